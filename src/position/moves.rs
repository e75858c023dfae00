//! A move, and what it changes on the board.

use crate::board::{Kind, Piece, Square};

/// A move in 22 bits: two squares, a kind, and a type.
///
/// Castling is stored as the king taking its partner, which is unambiguous in Chess960 too. A drop
/// starts on the square on which it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u32);

impl Move {
    /// How many bits [`Move::bits`] uses.
    pub const WIDTH: u32 = 22;
    const FROM_SHIFT: u32 = 7;
    const KIND_SHIFT: u32 = 14;
    const KIND: u32 = 31 << Move::KIND_SHIFT;
    const TYPE: u32 = 7 << 19;
    /// Tells a castling that gates on the partner's square, and a promoted drop, from the others.
    const SUBTYPE: u32 = 1 << 19;
    const EN_PASSANT: u32 = 1 << 19;
    const CASTLING: u32 = 2 << 19;
    /// A flip: promotion as in shogi, or demotion. With no kind, it is a pass.
    const FLIP: u32 = 4 << 19;
    const GATING: u32 = 5 << 19;
    const DROP: u32 = 6 << 19;

    /// A move or capture with nothing special about it.
    #[inline(always)]
    pub const fn new(from: Square, to: Square) -> Move {
        Move((from.index() << Move::FROM_SHIFT | to.index()) as u32)
    }

    /// A pawn's move that ends by promoting to `kind`, which is never the king.
    #[inline(always)]
    pub const fn promoting(from: Square, to: Square, kind: Kind) -> Move {
        Move::new(from, to).with(0, kind)
    }

    /// A move that ends by turning the piece over to `kind`: shogi's promotion, or a demotion.
    #[inline(always)]
    pub const fn flipping(from: Square, to: Square, kind: Kind) -> Move {
        Move::new(from, to).with(Move::FLIP, kind)
    }

    /// The drop of a `kind` from the hand, perhaps turned over.
    #[inline(always)]
    pub const fn drop(kind: Kind, to: Square, is_promoted: bool) -> Move {
        Move::new(to, to).with(Move::DROP | (Move::SUBTYPE * is_promoted as u32), kind)
    }

    /// This plain move or castling, with a `kind` from the hand entering on `gate`, which it
    /// leaves.
    #[inline(always)]
    pub fn with_gating(self, kind: Kind, gate: Square) -> Move {
        match self.is_castling() {
            true => self.with(Move::SUBTYPE * u32::from(gate == self.to()), kind),
            false => self.with(Move::GATING, kind),
        }
    }

    #[inline(always)]
    const fn with(self, move_type: u32, kind: Kind) -> Move {
        Move(self.0 | move_type | (kind.index() as u32) << Move::KIND_SHIFT)
    }

    #[inline(always)]
    const fn kind(self) -> Kind {
        Kind::new((self.0 >> Move::KIND_SHIFT) as usize % 32)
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
        Move(Move::new(square, square).0 | Move::FLIP)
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

    /// The kind that it becomes, if it promotes or turns over.
    #[inline(always)]
    pub fn promotion(self) -> Option<Kind> {
        let is_flip_or_untyped = self.0 & Move::TYPE & !Move::FLIP == 0;
        Some(self.kind()).filter(|&kind| kind != Kind::KING && is_flip_or_untyped)
    }

    /// Whether the piece turns over.
    #[inline(always)]
    pub const fn is_flip(self) -> bool {
        self.0 & Move::TYPE == Move::FLIP && self.0 & Move::KIND != 0
    }

    /// Whether it is a drop.
    #[inline(always)]
    pub const fn is_drop(self) -> bool {
        self.0 >= Move::DROP
    }

    /// Whether it drops a piece turned over.
    #[inline(always)]
    pub const fn is_promoted_drop(self) -> bool {
        self.0 >= Move::DROP | Move::SUBTYPE
    }

    /// The kind that leaves the hand, if it is a drop.
    #[inline(always)]
    pub fn dropped(self) -> Option<Kind> {
        self.is_drop().then(|| self.kind())
    }

    /// The kind that enters by gating, with its square.
    #[inline(always)]
    pub fn gating(self) -> Option<(Kind, Square)> {
        let gates = self.0 & Move::TYPE == Move::GATING || self.is_castling();
        let is_on_partner = self.0 & Move::TYPE == Move::CASTLING | Move::SUBTYPE;
        let gate = if is_on_partner { self.to() } else { self.from() };
        (gates && self.0 & Move::KIND != 0).then(|| (self.kind(), gate))
    }

    /// Whether the king castles.
    #[inline(always)]
    pub const fn is_castling(self) -> bool {
        self.0 & Move::TYPE & !Move::SUBTYPE == Move::CASTLING
    }

    /// Whether it captures en passant.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.0 & Move::TYPE == Move::EN_PASSANT
    }

    /// Whether it is a pass.
    #[inline(always)]
    pub const fn is_pass(self) -> bool {
        self.0 & (Move::TYPE | Move::KIND) == Move::FLIP
    }

    /// Whether it only takes a piece from one square to another, and perhaps captures there.
    #[inline(always)]
    pub const fn is_plain(self) -> bool {
        self.0 >> Move::KIND_SHIFT == 0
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

/// The pieces that a move takes off the board and puts on it, but for one that enters from the
/// hand. So a drop, like a pass, has the same departure and arrival.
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
