//! A move, and what it changes on the board.

use crate::board::{Kind, Piece, Square};

/// A move in 21 bits: two squares, the kind promoted to, and a type.
///
/// Castling is stored as the king taking its partner, which is unambiguous in Chess960 too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u32);

impl Move {
    /// How many bits [`Move::bits`] uses.
    pub const WIDTH: u32 = 21;
    const FROM_SHIFT: u32 = 7;
    const PROMOTION_SHIFT: u32 = 14;
    const TYPE: u32 = 3 << 19;
    const CASTLING: u32 = 1 << 19;
    const EN_PASSANT: u32 = 2 << 19;
    const PASS: u32 = 3 << 19;

    /// A move or capture with nothing special about it.
    #[inline(always)]
    pub const fn new(from: Square, to: Square) -> Move {
        Move((from.index() << Move::FROM_SHIFT | to.index()) as u32)
    }

    /// A move that ends by promoting to `kind`, which is never the king.
    #[inline(always)]
    pub const fn promoting(from: Square, to: Square, kind: Kind) -> Move {
        Move(Move::new(from, to).0 | (kind.index() as u32) << Move::PROMOTION_SHIFT)
    }

    /// The king on `king` castles with the piece on `partner`.
    #[inline(always)]
    pub const fn castling(king: Square, partner: Square) -> Move {
        Move(Move::new(king, partner).0 | Move::CASTLING)
    }

    /// A capture that lands on the square which its victim has just passed.
    #[inline(always)]
    pub const fn en_passant(from: Square, to: Square) -> Move {
        Move(Move::new(from, to).0 | Move::EN_PASSANT)
    }

    /// A pass, which is written as a move of the piece on `square` to the same square.
    #[inline(always)]
    pub const fn pass(square: Square) -> Move {
        Move(Move::new(square, square).0 | Move::PASS)
    }

    /// Where the moving piece starts.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::new((self.0 >> Move::FROM_SHIFT) as usize % Square::LIMIT)
    }

    /// Where it ends or, in castling, where its partner stands.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::new(self.0 as usize % Square::LIMIT)
    }

    /// The kind that it becomes, if it promotes.
    #[inline(always)]
    pub fn promotion(self) -> Option<Kind> {
        Some(Kind::new((self.0 >> Move::PROMOTION_SHIFT) as usize % 32))
            .filter(|&kind| kind != Kind::KING)
    }

    /// Whether the king castles.
    #[inline(always)]
    pub const fn is_castling(self) -> bool {
        self.0 & Move::TYPE == Move::CASTLING
    }

    /// Whether it captures en passant.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.0 & Move::TYPE == Move::EN_PASSANT
    }

    /// Whether it is a pass.
    #[inline(always)]
    pub const fn is_pass(self) -> bool {
        self.0 & Move::TYPE == Move::PASS
    }

    /// Whether it neither promotes, castles, captures en passant nor passes.
    #[inline(always)]
    pub const fn is_plain(self) -> bool {
        self.0 >> Move::PROMOTION_SHIFT == 0
    }

    /// The move as a number, which is never 0.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The inverse of [`Move::bits`].
    #[inline(always)]
    pub fn from_bits(bits: u32) -> Option<Move> {
        (bits != 0).then_some(Move(bits))
    }
}

/// A piece on a square.
pub type PlacedPiece = (Piece, Square);

/// The pieces that a move takes off the board and puts on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// Without this the struct is passed packed in one register, and unpacked at every use.
#[repr(align(16))]
pub struct Changes {
    /// The moving piece, on its old square.
    pub departure: PlacedPiece,
    /// The moving piece, or the one that it promotes to, on its new square.
    pub arrival: PlacedPiece,
    /// The captured piece or, in castling, the king's partner on its old square.
    pub removed: Option<PlacedPiece>,
    /// In castling, the king's partner on its new square.
    pub added: Option<PlacedPiece>,
}

impl Changes {
    /// The enemy piece that the move takes.
    #[inline(always)]
    pub fn captured(&self) -> Option<PlacedPiece> {
        self.removed.filter(|_| self.added.is_none())
    }

    /// Calls `visit` with each piece that leaves a square and -1, and each that arrives and +1.
    #[inline(always)]
    pub fn visit(&self, mut visit: impl FnMut(PlacedPiece, i8)) {
        visit(self.departure, -1);
        visit(self.arrival, 1);
        if let Some(removed) = self.removed {
            visit(removed, -1);
        }
        if let Some(added) = self.added {
            visit(added, 1);
        }
    }
}
