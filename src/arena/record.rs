//! How a game ended, and the summary of its PGN that the standings use.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use super::result_files::NUMBER_TAG;
use crate::board::{Colour, PerColour};
use crate::notation::pgn::{self, PgnGame, PgnMove};

/// The PGN comment on a book move.
pub const BOOK_COMMENT: &str = "book";

/// How a game ended.
#[derive(Clone, Debug)]
pub struct Ending {
    pub winner: Option<Colour>,
    /// In words. Any detail follows a colon.
    pub reason: String,
    /// The value of the PGN's `Termination` tag.
    pub termination: &'static str,
}

impl Ending {
    pub fn result(&self) -> &'static str {
        pgn::result(self.winner)
    }
}

/// The winner that a PGN result gives, which is `Some(None)` for a draw.
pub fn read_result(text: &str) -> Option<Option<Colour>> {
    [Some(Colour::White), Some(Colour::Black), None]
        .into_iter()
        .find(|&winner| pgn::result(winner) == text)
}

/// All that the standings need of a game.
pub struct RatedGame {
    pub names: PerColour<String>,
    pub winner: Option<Colour>,
    /// The reason without its detail, so that endings can be counted by kind.
    pub reason: String,
    /// The game's [`opening_key`].
    pub opening: u64,
    /// Whether this was the first game of its schedule.
    pub is_first_game: bool,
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
        if game.tag("Result").is_some_and(|tag| tag != "*" && tag != result) {
            return Err("has two different results");
        }
        let names = game.tag("White").zip(game.tag("Black")).ok_or("does not name both players")?;
        if names.0 == names.1 {
            return Err("has the same name for both players");
        }
        // cutechess-cli puts the reason after the last move's score, behind a comma.
        let comment = game.last_comment.split(':').next().unwrap_or_default();
        let reason = Some(comment.rsplit(", ").next().unwrap_or_default())
            .filter(|reason| reason.starts_with(char::is_uppercase));
        Ok(RatedGame {
            names: [names.0.into(), names.1.into()],
            winner,
            reason: reason.unwrap_or("no reason given").into(),
            opening: opening_key(game.tag("Variant"), game.tag("FEN"), &game.moves),
            is_first_game: game.tag(NUMBER_TAG) == Some("1"),
        })
    }
}

/// A hash of the variant, FEN and book moves, which is equal for games from the same opening.
pub fn opening_key(variant: Option<&str>, fen: Option<&str>, moves: &[PgnMove]) -> u64 {
    let book_moves = moves.iter().take_while(|mv| mv.comment == BOOK_COMMENT).map(|mv| &mv.text);
    let mut hasher = DefaultHasher::new();
    (variant, fen, Vec::from_iter(book_moves)).hash(&mut hasher);
    hasher.finish()
}
