//! The summary of a game's PGN that the standings use.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use crate::board::{Colour, PerColour};
use crate::notation::pgn::{self, PgnGame, PgnMove, read_result, variant_name};
use crate::text::printable;

/// The PGN comment on a book move.
pub const BOOK_COMMENT: &str = "book";
/// The tag that holds a game's place in the schedule.
pub const NUMBER_TAG: &str = "GameNumber";
/// The tag that holds the seed of a tournament's openings.
pub const SEED_TAG: &str = "Seed";

/// All that the standings need of a game.
pub struct RatedGame {
    pub names: PerColour<String>,
    pub winner: Option<Colour>,
    /// The reason without its detail, so that endings can be counted by kind.
    pub reason: String,
    /// The game's [`opening_key`].
    pub opening: u64,
}

impl RatedGame {
    /// The summary of a game in the file at `path`, or a warning that it does not count.
    pub fn from_file(game: &PgnGame, path: &Path) -> Result<RatedGame, String> {
        let (line, file) = (game.line, path.display());
        RatedGame::from_pgn(game)
            .map_err(|why| format!("the game at line {line} of {file} {why}, and is not counted"))
    }

    /// The summary of a game, or why it does not count.
    pub fn from_pgn(game: &PgnGame) -> Result<RatedGame, &'static str> {
        let result = game.result.as_deref().ok_or("is cut short")?;
        let winner = read_result(result).ok_or("has no result")?;
        if game.tag("Result").is_some_and(|tag| tag != pgn::UNFINISHED && tag != result) {
            return Err("has two different results");
        }
        // Xiangqi's first player is Red.
        let white = game.tag("White").or(game.tag("Red"));
        let names = white.zip(game.tag("Black")).ok_or("does not name both players")?;
        let names = <[&str; 2]>::from(names).map(printable);
        if names[0] == names[1] {
            return Err("has the same name for both players");
        }
        // cutechess-cli puts the reason after the last move's score, behind a comma.
        let comment = game.last_comment.split(':').next().unwrap_or_default();
        let reason = Some(comment.rsplit(", ").next().unwrap_or_default())
            .filter(|reason| reason.starts_with(char::is_uppercase));
        Ok(RatedGame {
            names,
            winner,
            reason: printable(reason.unwrap_or("no reason given")),
            opening: opening_key(variant_name(game), game.tag("FEN"), &game.moves),
        })
    }
}

/// A hash of the variant, FEN and book moves, which is equal for games from the same opening.
pub fn opening_key(variant: &str, fen: Option<&str>, moves: &[PgnMove]) -> u64 {
    let book_moves = moves.iter().take_while(|mv| mv.comment == BOOK_COMMENT).map(|mv| &mv.text);
    let mut hasher = DefaultHasher::new();
    (variant, fen, Vec::from_iter(book_moves)).hash(&mut hasher);
    hasher.finish()
}
