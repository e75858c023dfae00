//! The `edit` command's mode, in which a position is built piece by piece.

use crate::board::{Colour, Piece};
use crate::notation::{Dialect, fen};
use crate::position::{Origin, Setup};
use crate::protocol::excerpt;
use crate::variant::Variant;
use crate::variant::fen_board::PROMOTED_PIECE;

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

    /// Executes `#` (clear the board), `c` (change colour), `Pe4` or `+Pe4` (place), `xe4` (remove)
    /// or `P@2` (put that many in hand).
    pub fn execute(&mut self, variant: &Variant, line: &str) {
        match line {
            "#" => self.setup = Setup::new(Vec::new(), self.setup.side),
            "c" => self.colour = !self.colour,
            _ if self.hold(variant, line).or_else(|| self.place(variant, line)).is_some() => {}
            _ => self.reject_line(line),
        }
    }

    pub fn reject_line(&mut self, line: &str) {
        self.error.get_or_insert_with(|| {
            format!("'{}' is not a piece and a square of this game", excerpt(line))
        });
    }

    fn hold(&mut self, variant: &Variant, line: &str) -> Option<()> {
        let (letter, count) = line.split_once('@').filter(|_| variant.special.hands.is_some())?;
        let piece = Piece::new(self.colour, variant.kind_of(letter.parse().ok()?)?);
        let count = count.parse::<u8>().ok()?;
        self.setup.hands.retain(|&held| held != piece);
        self.setup.hands.extend(std::iter::repeat_n(piece, count.into()));
        Some(())
    }

    fn place(&mut self, variant: &Variant, line: &str) -> Option<()> {
        let (is_promoted, line) =
            line.strip_prefix(PROMOTED_PIECE).map_or((false, line), |rest| (true, rest));
        let letter = line.chars().next().filter(char::is_ascii_alphabetic)?;
        let (square, "") = Dialect::XBOARD.read_square(variant.geometry, &line[1..])? else {
            return None;
        };
        let kind = if letter == 'x' { None } else { Some(variant.kind_of(letter)?) };
        let origin = kind.filter(|_| is_promoted);
        let kind = if is_promoted { Some(variant.special.promoted(kind?)?) } else { kind };
        self.setup.origins.retain(|marked| marked.0 != square);
        self.setup.origins.extend(origin.map(|kind| (square, Origin::flipped(kind))));
        self.setup.pieces.retain(|placed| placed.1 != square);
        self.setup.pieces.extend(kind.map(|kind| (Piece::new(self.colour, kind), square)));
        Some(())
    }

    /// The position as a FEN. As the protocol says, pieces on their start squares may castle, and
    /// likewise the gates are open.
    pub fn finish(self, variant: &Variant) -> Result<String, String> {
        let board = fen::write_pieces(variant, Dialect::default(), &self.setup);
        let hands = fen::write_hands(variant, Dialect::default(), &self.setup);
        let gates =
            variant.start_fen.split_whitespace().nth(2).filter(|_| variant.special.has_gating());
        let (side, rights) = (['w', 'b'][self.setup.side], gates.unwrap_or("KQkq"));
        let fen = format!("{board}[{hands}] {side} {rights}");
        self.error.map_or(Ok(fen), Err)
    }
}
