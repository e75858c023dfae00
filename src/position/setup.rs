//! A position as a FEN or an editor describes it, and its validation.

use std::sync::Arc;

use thiserror::Error;

use super::{PlacedPiece, Placement, Position, State};
use crate::board::{Bitboard, Colour, Kind, PerColour, Piece, Region, Square};
use crate::tables::Tables;
use crate::variant::{Mode, Variant};

/// A position of any board width, which may break the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The pieces, each on a square of its own.
    pub pieces: Vec<PlacedPiece>,
    /// The side to move.
    pub side: Colour,
    /// The pieces with which their king may castle. Each shares its king's rank.
    pub castling_partners: Region,
    /// The en passant squares: those that the last move passed over.
    pub en_passant: Region,
    /// The plies since the last zeroing move.
    pub halfmove_clock: u32,
    /// The checks that each side has yet to give, in a game that counts them.
    pub checks_left: PerColour<u8>,
    /// The number of the move about to be made, from 1.
    pub fullmove_number: u32,
}

/// Why a setup cannot be played.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SetupError {
    /// A side has no king, or several.
    #[error("{0} has {1} kings, and must have one")]
    Kings(Colour, usize),
    /// A piece is off the squares to which it is confined.
    #[error("{0}'s {1} on {2} is outside its zone")]
    Zone(Colour, String, String),
    /// The side to move could take the king.
    #[error("{0} is in check but it is not {0}'s move")]
    Check(Colour),
    /// The kings share an open line.
    #[error("the kings face each other")]
    Facing,
}

impl Setup {
    /// These pieces, with no history.
    pub fn new(pieces: Vec<PlacedPiece>, side: Colour) -> Setup {
        Setup {
            pieces,
            side,
            castling_partners: 0,
            en_passant: 0,
            halfmove_clock: 0,
            checks_left: [0; 2],
            fullmove_number: 1,
        }
    }

    /// The piece on `square`, if there is one.
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.pieces.iter().find(|placed| placed.1 == square).map(|placed| placed.0)
    }

    /// The squares on which `piece` stands.
    pub fn squares_of(&self, piece: Piece) -> impl Iterator<Item = Square> {
        self.pieces.iter().filter(move |placed| placed.0 == piece).map(|placed| placed.1)
    }

    /// Whether each side has one king, and each piece stands where it may.
    pub fn check_placement(&self, variant: &Variant) -> Result<(), SetupError> {
        for colour in Colour::BOTH {
            let kings = self.squares_of(Piece::new(colour, Kind::KING)).count();
            if kings != 1 {
                return Err(SetupError::Kings(colour, kings));
            }
        }
        let is_misplaced = |&&(piece, square): &&PlacedPiece| {
            let promotion = &variant.promotion[piece.colour()];
            let is_on_last_rank = variant.geometry.own_rank(!piece.colour(), square) == 0;
            !variant.zone(piece).contains(square)
                || promotion.pawns.contains(piece.kind())
                    && promotion.forced.contains(square)
                    && is_on_last_rank
        };
        match self.pieces.iter().find(is_misplaced) {
            Some(&(piece, square)) => {
                let name = variant.piece(piece.kind()).name.clone();
                Err(SetupError::Zone(piece.colour(), name, variant.geometry.name(square)))
            }
            None => Ok(()),
        }
    }
}

impl<B: Bitboard> Position<B> {
    /// The position that `setup` describes. En passant squares that cannot apply are dropped.
    pub fn new(tables: Arc<Tables<B>>, setup: &Setup) -> Result<Position<B>, SetupError> {
        setup.check_placement(&tables.variant)?;
        let (us, them) = (setup.side, !setup.side);
        let key = [0, tables.zobrist.black_to_move][us];
        let state = State { key, halfmove_clock: setup.halfmove_clock, ..State::default() };
        let mut position = Position { tables, placement: Placement::empty(), side: us, state };
        setup.pieces.iter().for_each(|&placed| position.put(placed));
        for colour in Colour::BOTH {
            position.find_snipers(colour, position.pieces(Piece::new(colour, Kind::KING)).lsb());
        }

        if position.checkers(them).any() {
            let facing =
                position.attackers(position.king(them), us, position.occupied(), Mode::FACING);
            return Err(if facing.any() { SetupError::Facing } else { SetupError::Check(them) });
        }

        let partners = B::from_region(setup.castling_partners);
        let mut rights = partners;
        for colour in Colour::BOTH {
            if (position.by_colour(colour) & partners).any() {
                rights |= B::of(position.king(colour));
            }
            position.set_checks_left(colour, setup.checks_left[colour]);
        }
        position.set_castling_rights(rights);
        let passed = B::from_region(setup.en_passant);
        if let Some(ep_victim) = position.find_ep_victim(passed) {
            position.set_en_passant(passed, ep_victim);
        }
        Ok(position)
    }

    /// The square of the piece whose last move can have passed over all of `passed`.
    fn find_ep_victim(&self, passed: B) -> Option<Square> {
        if passed.is_empty() {
            return None;
        }
        let occupied = self.occupied();
        self.by_colour(!self.side).squares().find(|&to| {
            let tables = &self.tables.pieces[self.occupant(to)];
            self.variant().geometry.squares().any(|from| {
                !occupied.contains(from)
                    && tables.squares_passed(from, to, occupied) & passed == passed
            })
        })
    }

    /// The setup that describes this position, at the given move of its game.
    pub fn setup(&self, fullmove_number: u32) -> Setup {
        Setup {
            castling_partners: (self.state.castling_rights & !self.by_kind(Kind::KING)).region(),
            en_passant: self.state.en_passant.region(),
            halfmove_clock: self.state.halfmove_clock,
            checks_left: self.state.checks_left,
            fullmove_number,
            ..Setup::new(self.placed().collect(), self.side)
        }
    }
}
