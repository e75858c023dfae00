//! How a game ended.

use crate::board::Colour;
use crate::notation::pgn;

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
    /// The reason may quote an engine, and is written in braces, so its own become parentheses.
    pub fn new(winner: Option<Colour>, reason: &str, termination: &'static str) -> Ending {
        Ending { winner, reason: reason.replace('{', "(").replace('}', ")"), termination }
    }

    pub fn result(&self) -> &'static str {
        pgn::result(self.winner)
    }
}
