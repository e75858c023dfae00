//! The `position` command, and advice for a GUI that means another game or other ranks.

use crate::engine::{AnyGame, VARIANT_FLAG};
use crate::notation::{Dialect, MoveError, fen};
use crate::protocol::core::{Core, play_null_move};
use crate::protocol::options::{RANKS_FROM_ZERO, UCI_CHESS960, UCI_VARIANT};
use crate::protocol::{excerpt, split_at_word, split_word};
use crate::variant::{UCCI_VARIANT, Variant};

/// A FEN, or `None` for the start position, and the moves played since.
pub struct PositionArguments {
    fen: Option<String>,
    /// Whether that is in USI's form.
    is_sfen: bool,
    moves: String,
}

impl PositionArguments {
    pub fn parse(text: &str) -> Result<PositionArguments, String> {
        let (origin, moves) = split_at_word(text, "moves");
        let usage = "position takes 'startpos' or 'fen FEN', then 'moves'";
        let is_sfen = split_word(origin).0 == "sfen";
        let fen = match split_word(origin) {
            ("startpos", "") => None,
            ("fen" | "sfen", fen) => Some(fen.to_owned()),
            _ => return Err(format!("{usage}, not '{}'", excerpt(origin))),
        };
        Ok(PositionArguments { fen, is_sfen, moves: moves.into() })
    }

    /// The game that is described.
    pub fn game(&self, core: &Core, dialect: Dialect) -> Result<AnyGame, String> {
        let compiled = core.compiled()?;
        let start = match &self.fen {
            None => compiled.new_game(),
            Some(sfen) if self.is_sfen => {
                compiled.game_from_sfen(sfen).map_err(|error| error.to_string())?
            }
            Some(fen) => compiled.game_from_fen(dialect, fen).map_err(|error| {
                error.with_hint(
                    &core.library,
                    fen,
                    &format!("{VARIANT_FLAG} or the option {UCI_VARIANT}"),
                )
            })?,
        };
        self.play(start.clone(), dialect).map_err(|(ply, error)| {
            let ranks_from_zero = !dialect.ranks_from_zero;
            let retry = self.play(start, Dialect { ranks_from_zero, ..dialect });
            if retry.is_err_and(|(other_ply, _)| other_ply <= ply) {
                let hint = self.ucci_variant_hint(core).unwrap_or_default();
                return format!("ply {ply}: {error}{hint}");
            }
            let first_rank = u8::from(!ranks_from_zero);
            format!(
                "ply {ply}: {error}; if the ranks count from {first_rank}, \
                 set {RANKS_FROM_ZERO} to {ranks_from_zero}"
            )
        })
    }

    /// Advice for a GUI that names no variant, if its moves are legal in the game of UCCI.
    fn ucci_variant_hint(&self, core: &Core) -> Option<String> {
        if self.fen.is_some() {
            return None;
        }
        let start = core.new_game_of(UCCI_VARIANT)?;
        self.play(start, Dialect { ranks_from_zero: true, ..Dialect::default() }).ok()?;
        let flag = VARIANT_FLAG.replace("NAME", UCCI_VARIANT);
        Some(format!("; the moves fit {UCCI_VARIANT}, so use {flag} and set {RANKS_FROM_ZERO}"))
    }

    /// A warning, if the FEN has castling rights that only a shuffled game would keep.
    pub fn warning(&self, variant: &Variant, dialect: Dialect) -> Option<String> {
        let text = self.fen.as_deref().filter(|_| !self.is_sfen)?;
        let drops_right = |shuffled_start| {
            let setup = fen::read(variant, Dialect { shuffled_start, ..dialect }, text);
            setup.is_ok_and(|setup| fen::drops_castling_right(variant, text, &setup))
        };
        (drops_right(dialect.shuffled_start) && !drops_right(true))
            .then(|| format!("a castling right is dropped, which {UCI_CHESS960} would keep"))
    }

    /// Plays the moves. An error comes with the number of its ply.
    fn play(&self, mut game: AnyGame, dialect: Dialect) -> Result<AnyGame, (usize, MoveError)> {
        for (ply, text) in (1..).zip(self.moves.split_whitespace()) {
            match text {
                "0000" => play_null_move(&mut game).map_err(|cause| MoveError::new(text, cause)),
                _ => game.read_refereed_move(dialect, text).map(|mv| game.play(mv)),
            }
            .map_err(|error| (ply, error))?;
        }
        Ok(game)
    }
}
