//! A slow implementation of the rules, against which the move generator is checked.
//!
//! It plays each move and tests the position that results. It reads the variant's paths, but shares
//! no table and no code with the engine, and keeps its own state from move to move.

mod castling;
mod check;
mod endings;
mod hands;
mod moves;
mod play;
mod promotion;

use menagerie::internals::{Bitboard, Colour, Kind, Piece, Setup, Square, Variant};

use castling::CastlingRight;

/// What a promoted piece was.
#[derive(Clone, Copy, PartialEq)]
enum Promoted {
    Pawn,
    From(Kind),
}

/// A position on a plain array.
#[derive(Clone)]
pub struct ReferencePosition<'a> {
    variant: &'a Variant,
    board: [Option<Piece>; 128],
    promoted: [Option<Promoted>; 128],
    hands: Vec<Piece>,
    us: Colour,
    castling_rights: Vec<CastlingRight>,
    /// The squares of the pieces that still have their first move, or stand on a gate.
    unmoved: Vec<Square>,
    /// Where the last move ended and the squares that it passed, if it can be taken en passant.
    double_step: Option<(Square, Vec<Square>)>,
    checks_left: [u8; 2],
    /// How many of the latest moves were passes.
    passes: u32,
    has_castled_to_win: bool,
}

impl<'a> ReferencePosition<'a> {
    /// `setup` must have no en passant square.
    pub fn new(variant: &'a Variant, setup: &Setup) -> Self {
        let mut board = [None; 128];
        setup.pieces.iter().for_each(|&(piece, square)| board[square] = Some(piece));
        let mut promoted = [None; 128];
        for &(square, origin) in &setup.origins {
            promoted[square] = Some(origin.other_face().map_or(Promoted::Pawn, Promoted::From));
        }
        let right = |partner| {
            let colour = setup.piece_on(partner).unwrap().colour();
            CastlingRight { colour, king: setup.castling_king(variant, colour).unwrap(), partner }
        };
        ReferencePosition {
            variant,
            board,
            promoted,
            hands: setup.hands.clone(),
            us: setup.side,
            castling_rights: setup.castling_partners.squares().map(right).collect(),
            unmoved: setup.unmoved.squares().collect(),
            double_step: None,
            checks_left: setup.checks_left,
            passes: 0,
            has_castled_to_win: false,
        }
    }

    /// Whether `setup` has the same pieces, hands, side to move, rights and checks left.
    pub fn matches(&self, setup: &Setup) -> bool {
        let state = |it: &Self| {
            let partners = Vec::from_iter(it.castling_rights.iter().map(|right| right.partner));
            let mut hands = it.hands.clone();
            hands.sort_by_key(|piece| piece.index());
            (it.board, it.promoted, hands, it.us, partners, it.unmoved.clone(), it.checks_left)
        };
        state(self) == state(&ReferencePosition::new(self.variant, setup))
    }

    fn squares_of(&self, colour: Colour) -> impl Iterator<Item = Square> {
        let is_owned = move |&at: &Square| self.board[at].is_some_and(|it| it.colour() == colour);
        self.variant.geometry.squares().filter(is_owned)
    }

    fn kind_on(&self, square: Square) -> Kind {
        self.board[square].unwrap().kind()
    }

    /// The number of `colour`'s pieces of one kind or, with none given, of all kinds.
    fn count(&self, colour: Colour, kind: Option<Kind>) -> u32 {
        let is_counted = |&at: &Square| kind.is_none_or(|kind| self.kind_on(at) == kind);
        self.squares_of(colour).filter(is_counted).count() as u32
    }

    fn king(&self, colour: Colour) -> Option<Square> {
        self.squares_of(colour).find(|&at| self.kind_on(at) == Kind::KING)
    }

    /// Whether a piece or a hole is on `square`.
    fn is_blocked(&self, square: Square) -> bool {
        self.board[square].is_some() || self.variant.holes.contains(square)
    }

    /// The files and the ranks from one square to another.
    fn distance(&self, a: Square, b: Square) -> [usize; 2] {
        let geometry = self.variant.geometry;
        [geometry.file(a).abs_diff(geometry.file(b)), geometry.rank(a).abs_diff(geometry.rank(b))]
    }

    fn are_adjacent(&self, a: Square, b: Square) -> bool {
        self.distance(a, b).into_iter().max() == Some(1)
    }
}
