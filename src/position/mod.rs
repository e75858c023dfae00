//! A position, and what can be read from it.

mod arrangement;
mod attacks;
mod check;
mod doubts;
mod extinction;
mod from_setup;
mod general;
mod holdings;
mod make;
mod moves;
mod packed;
mod peek;
mod placement;
mod rights;
mod setup;
mod snipers;
mod variant_end;

use std::sync::Arc;

pub use check::{CheckInfo, safe_for_king};
pub use general::{Blast, Count};
pub use holdings::Origin;
pub use make::Undo;
pub use moves::{Changes, Move, PlacedPiece};
pub use packed::PackedPosition;
pub use setup::{Setup, SetupError};
pub use variant_end::VariantEnd;

use crate::board::{Bitboard, Colour, Kind, PerColour, Piece, Square};
use crate::tables::{Tables, WinConditions};
use crate::variant::{Variant, Wing};
use general::ExtraState;
use holdings::Holdings;
use placement::Placement;
use snipers::Snipers;

/// A position of one variant.
#[derive(Clone, Debug)]
pub struct Position<B: Bitboard> {
    tables: Arc<Tables<B>>,
    placement: Placement<B>,
    side: Colour,
    state: State<B>,
    holdings: Holdings,
    /// The holdings before each move that has been made, in a game that has any.
    earlier_holdings: Vec<Holdings>,
}

/// What unmaking a move cannot work out from its [`Changes`], and so is saved.
#[derive(Clone, Copy, Debug, Default)]
struct State<B: Bitboard> {
    key: u64,
    kings: PerColour<Square>,
    snipers: PerColour<Snipers<B>>,
    /// The squares of the kings and their partners that may still castle.
    castling_rights: B,
    /// The squares on which a legal capture en passant lands.
    en_passant: B,
    /// The square of the piece that an en passant capture takes.
    ep_victim: Square,
    /// The plies since the last zeroing move: a capture, a promotion or an irreversible pawn move.
    halfmove_clock: u32,
    checks_left: PerColour<u8>,
    extra: B::Extra<ExtraState<B>>,
}

impl<B: Bitboard> Position<B> {
    /// The compiled rules.
    #[inline(always)]
    pub fn tables(&self) -> &Arc<Tables<B>> {
        &self.tables
    }

    /// The rules.
    #[inline(always)]
    pub fn variant(&self) -> &Variant {
        &self.tables.variant
    }

    /// How a game of the variant can be won.
    #[inline(always)]
    pub fn win_conditions(&self) -> &WinConditions {
        &self.tables.win_conditions
    }

    /// The side to move.
    #[inline(always)]
    pub fn side_to_move(&self) -> Colour {
        self.side
    }

    /// The Zobrist key: a hash of all that decides which moves are legal, now and later.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.state.key
    }

    /// The plies since the last zeroing move: a capture, a promotion or an irreversible pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.state.halfmove_clock
    }

    /// The piece on `square`, if there is one.
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.placement.by_square[square]
    }

    /// The piece on a square that is known to be occupied.
    #[inline(always)]
    pub fn occupant(&self, square: Square) -> Piece {
        self.piece_on(square).expect("the square is occupied")
    }

    /// Every piece with its square.
    pub fn placed(&self) -> impl Iterator<Item = PlacedPiece> {
        self.placed_on(self.occupied())
    }

    /// The piece on each of `squares`, which are occupied.
    #[inline(always)]
    pub fn placed_on(&self, squares: B) -> impl Iterator<Item = PlacedPiece> {
        squares.squares().map(
            #[inline(always)]
            |square| (self.occupant(square), square),
        )
    }

    /// The squares of all pieces.
    #[inline(always)]
    pub fn occupied(&self) -> B {
        self.by_colour(Colour::White) | self.by_colour(Colour::Black)
    }

    /// The squares of one side's pieces.
    #[inline(always)]
    pub fn by_colour(&self, colour: Colour) -> B {
        self.placement.by_colour[colour]
    }

    /// The number of pieces that the side to move has, its king and its hand included.
    #[inline(always)]
    pub fn our_piece_count(&self) -> u32 {
        self.by_colour(self.side).count() + self.hand_size(self.side)
    }

    /// The squares of one kind's pieces, of both sides.
    #[inline(always)]
    pub fn by_kind(&self, kind: Kind) -> B {
        self.placement.by_kind[kind]
    }

    /// The squares on which `piece` stands.
    #[inline(always)]
    pub fn pieces(&self, piece: Piece) -> B {
        self.by_kind(piece.kind()) & self.by_colour(piece.colour())
    }

    /// The square of one side's king, which it must have.
    #[inline(always)]
    pub fn king(&self, colour: Colour) -> Square {
        debug_assert!(self.variant().has_king[colour]);
        self.state.kings[colour]
    }

    /// The square of one side's king, if it has one on the board.
    #[inline(always)]
    pub fn king_if_any(&self, colour: Colour) -> Option<Square> {
        (!B::IS_GENERAL || self.pieces(Piece::new(colour, Kind::KING)).any())
            .then(|| self.king(colour))
    }

    /// One side's king, or else the rearmost of the pieces that [stand in for
    /// it](Variant::main_royal).
    #[inline(always)]
    pub fn main_royal(&self, colour: Colour) -> Option<PlacedPiece> {
        if !B::IS_GENERAL {
            return Some((Piece::new(colour, Kind::KING), self.king(colour)));
        }
        let piece = self.tables.sides[colour].main_royal?;
        let (royals, geometry) = (self.pieces(piece), self.variant().geometry);
        let square = match royals.without_lsb().is_empty() {
            true => royals.squares().next(),
            false => royals.squares().min_by_key(|&at| geometry.own_rank(colour, at)),
        };
        Some((piece, square?))
    }

    /// The squares of the pieces of the kind that castles as `colour`'s king.
    #[inline(always)]
    fn castling_kings(&self, colour: Colour) -> B {
        self.by_kind(if B::IS_GENERAL { self.variant().castling_king(colour) } else { Kind::KING })
    }

    /// The square of the piece that castles as `colour`'s king. That side must have a right.
    #[inline(always)]
    pub fn castling_king(&self, colour: Colour) -> Square {
        if !B::IS_GENERAL {
            return self.king(colour);
        }
        (self.state.castling_rights & self.by_colour(colour) & self.castling_kings(colour)).lsb()
    }

    /// The squares of the pieces with which `colour`'s king may still castle.
    #[inline(always)]
    pub fn castling_partners(&self, colour: Colour) -> B {
        self.state.castling_rights & self.by_colour(colour) & !self.castling_kings(colour)
    }

    /// The kinds that a pawn of the side to move may now promote to.
    #[inline(always)]
    pub fn promotion_choices(&self) -> impl Iterator<Item = Kind> {
        self.variant().promotion[self.side].choices.iter().filter_map(
            #[inline(always)]
            |&(kind, limit)| {
                (self.pieces(Piece::new(self.side, kind)).count() < limit).then_some(kind)
            },
        )
    }

    /// Where the king of the side to move and its partner land when they castle from these squares.
    #[inline(always)]
    pub fn castling_destinations(&self, king: Square, partner: Square) -> (Square, Square) {
        let variant = self.variant();
        let castling =
            &variant.castling.as_ref().expect("the variant has castling").sides[self.side];
        let at = |file| variant.geometry.at(file, variant.geometry.rank(king));
        let (king_file, partner_file) = castling.files_after(Wing::of(partner, king));
        (at(king_file), at(partner_file))
    }

    /// The squares on which a legal capture en passant lands.
    #[inline(always)]
    pub fn en_passant_squares(&self) -> B {
        self.state.en_passant
    }

    /// Whether `mv` takes a piece.
    #[inline(always)]
    pub fn is_capture(&self, mv: Move) -> bool {
        self.by_colour(!self.side).contains(mv.to()) || mv.is_en_passant()
    }

    /// Whether `mv` captures or promotes.
    #[inline(always)]
    pub fn is_noisy(&self, mv: Move) -> bool {
        self.is_capture(mv) || self.promotes_for_good(mv)
    }

    /// Whether `mv` promotes. A flip does not count where pieces turn back as readily.
    #[inline(always)]
    fn promotes_for_good(&self, mv: Move) -> bool {
        mv.promotion().is_some()
            && !(B::IS_GENERAL && mv.is_flip() && self.variant().special.has_demotion())
    }

    /// The piece that makes `mv` or, for a drop, the one that it puts down.
    #[inline(always)]
    pub fn moved_piece(&self, mv: Move) -> Piece {
        match mv.dropped().filter(|_| B::IS_GENERAL) {
            Some(kind) if mv.is_promoted_drop() => {
                Piece::new(self.side, self.variant().special.promoted(kind).unwrap_or(kind))
            }
            Some(kind) => Piece::new(self.side, kind),
            None => self.occupant(mv.from()),
        }
    }

    /// The checks that `colour` has yet to give, in a game that counts them.
    #[inline(always)]
    pub fn checks_left(&self, colour: Colour) -> u8 {
        self.state.checks_left[colour]
    }
}
