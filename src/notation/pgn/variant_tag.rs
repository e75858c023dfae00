//! Which variant a game's tags name.

use super::PgnGame;
use crate::variant::{DEFAULT_VARIANT, UCCI_VARIANT};

/// The value of the `Game` tag in the files of xiangqi's own programs.
pub const XIANGQI_GAME: &str = "Chinese Chess";

/// The [`usual_name`] of a game's variant.
pub fn variant_name(game: &PgnGame) -> &str {
    let is_xiangqi = game.tag("Game") == Some(XIANGQI_GAME) || game.tag("Red").is_some();
    game.tag("Variant").map_or(if is_xiangqi { UCCI_VARIANT } else { DEFAULT_VARIANT }, usual_name)
}

/// One name for chess and one for xiangqi, however a program spells them in its `Variant` tag.
pub fn usual_name(tag: &str) -> &str {
    match tag.to_ascii_lowercase().as_str() {
        "normal" | "standard" | DEFAULT_VARIANT => DEFAULT_VARIANT,
        UCCI_VARIANT => UCCI_VARIANT,
        _ => tag,
    }
}
