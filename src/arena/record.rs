//! A finished game: in full for the files, and in brief for the standings.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use super::result_files::NUMBER_TAG;
use crate::board::{Colour, PerColour};
use crate::notation::pgn::{self, PgnGame};

/// The comment on a move that was made for an engine.
pub const BOOK: &str = "book";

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

/// All that the standings need of a game.
pub struct Summary {
    pub names: PerColour<String>,
    pub winner: Option<Colour>,
    /// The reason without its detail, so that there are few kinds.
    pub reason: String,
    /// The same for any two games from one opening.
    pub opening: u64,
    /// Whether this was the first game of its schedule.
    pub opens_schedule: bool,
}

impl Summary {
    /// The summary of a game in the file at `path`, or a warning that it does not count.
    pub fn of_filed(game: &PgnGame, path: &Path) -> Result<Summary, String> {
        let (line, file) = (game.line, path.display());
        Summary::of(game)
            .map_err(|flaw| format!("the game at line {line} of {file} {flaw}, and is not counted"))
    }

    /// The summary of a game, or why it does not count.
    pub fn of(game: &PgnGame) -> Result<Summary, &'static str> {
        let winner = match game.result.as_deref() {
            None => return Err("is cut short"),
            Some("1-0") => Some(Colour::White),
            Some("0-1") => Some(Colour::Black),
            Some("1/2-1/2") => None,
            Some(_) => return Err("has no result"),
        };
        if game.tag("Result").is_some_and(|tag| tag != "*" && Some(tag) != game.result.as_deref()) {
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
        let book = game.moves.iter().take_while(|mv| mv.comment == BOOK).map(|mv| mv.text.as_str());
        Ok(Summary {
            names: [names.0.into(), names.1.into()],
            winner,
            reason: reason.unwrap_or("no reason given").into(),
            opening: opening_key(game.tag("Variant"), game.tag("FEN"), book),
            opens_schedule: game.tag(NUMBER_TAG) == Some("1"),
        })
    }
}

/// What tells one opening from another.
pub fn opening_key<'a>(
    variant: Option<&str>,
    fen: Option<&str>,
    moves: impl Iterator<Item = &'a str>,
) -> u64 {
    let mut hasher = DefaultHasher::new();
    (variant, fen, moves.collect::<Vec<_>>()).hash(&mut hasher);
    hasher.finish()
}
