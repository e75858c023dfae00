//! The `edit` command's mode, in which a position is built piece by piece.

use crate::board::{Colour, Piece};
use crate::notation::{Dialect, fen};
use crate::position::Setup;
use crate::protocol::excerpt;
use crate::variant::Variant;

/// A position that is being edited.
pub struct Editor {
    setup: Setup,
    /// The side whose pieces are being placed.
    colour: Colour,
    /// The error for the first bad line, which makes the whole position invalid.
    error: Option<String>,
}

impl Editor {
    pub fn new(setup: Setup) -> Editor {
        Editor { setup, colour: Colour::White, error: None }
    }

    /// Executes `#` (clear the board), `c` (change colour), `Pe4` (place) or `xe4` (remove).
    pub fn execute(&mut self, variant: &Variant, line: &str) {
        match line {
            "#" => self.setup.pieces.clear(),
            "c" => self.colour = !self.colour,
            _ if self.place(variant, line).is_some() => {}
            _ => self.reject_line(line),
        }
    }

    pub fn reject_line(&mut self, line: &str) {
        self.error.get_or_insert_with(|| {
            format!("'{}' is not a piece and a square of this game", excerpt(line))
        });
    }

    fn place(&mut self, variant: &Variant, line: &str) -> Option<()> {
        let letter = line.chars().next().filter(char::is_ascii_alphabetic)?;
        let (square, "") = Dialect::XBOARD.read_square(variant.geometry, &line[1..])? else {
            return None;
        };
        let kind = if letter == 'x' { None } else { Some(variant.kind_of(letter)?) };
        self.setup.pieces.retain(|placed| placed.1 != square);
        self.setup.pieces.extend(kind.map(|kind| (Piece::new(self.colour, kind), square)));
        Some(())
    }

    /// The position as a FEN. As the protocol says, pieces on their start squares may castle.
    pub fn finish(self, variant: &Variant) -> Result<String, String> {
        let content = |square| self.setup.piece_on(square).map(|piece| variant.letter(piece));
        let board = fen::write_board(variant.geometry, content);
        let fen = format!("{board} {} KQkq", ['w', 'b'][self.setup.side]);
        self.error.map_or(Ok(fen), Err)
    }
}
