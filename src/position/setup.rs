//! A position as a FEN or an editor describes it, and its validation.

use thiserror::Error;

use super::{Count, Holdings, Origin, PlacedPiece};
use crate::board::{Bitboard, Colour, Kind, PerColour, Piece, Region, Square};
use crate::variant::Variant;

/// A position of any board width, which may break the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The pieces, each on a square of its own.
    pub pieces: Vec<PlacedPiece>,
    /// What each promoted piece was, where the rules need to know.
    pub origins: Vec<(Square, Origin)>,
    /// The pieces in both hands.
    pub hands: Vec<Piece>,
    /// The side to move.
    pub side: Colour,
    /// The pieces with which their king may castle. Each shares its king's rank.
    pub castling_partners: Region,
    /// The pieces that still have their first move, or stand on a gate.
    pub unmoved: Region,
    /// The count, if a counting rule has started one.
    pub count: Option<Count>,
    /// The en passant squares: those that the last move passed over. It may also have the square
    /// on which that move ended.
    pub en_passant: Region,
    /// The plies since the last zeroing move.
    pub halfmove_clock: u32,
    /// The checks that each side has yet to give, in a game that counts them.
    pub checks_left: PerColour<u8>,
    /// The number of the move about to be made, from 1.
    pub fullmove_number: u32,
    /// Whether a side may lack its king, as the attacker does in a tsume problem.
    pub is_problem: bool,
}

/// Why a setup cannot be played.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SetupError {
    /// A side has no king, or several.
    #[error("{0} has {1} kings, and must have one")]
    Kings(Colour, usize),
    /// A side that plays without a king has one.
    #[error("{0} has a king, and plays without one in this game")]
    NeedlessKing(Colour),
    /// A side has none of its pseudo-royal pieces, the last of which cannot be captured.
    #[error("{0} has no royal piece, and must have one")]
    NoRoyal(Colour),
    /// A piece stands on a square that is not part of the board.
    #[error("{0}'s {1} on {2} stands in a hole")]
    Hole(Colour, String, String),
    /// There are more pieces than a count holds.
    #[error("there are more than {} pieces, on the board and in hand", Holdings::MAX_PIECES)]
    TooManyPieces,
    /// A king is in a hand from which it could not be dropped.
    #[error("{0}'s king is in hand, and this game does not let it be dropped")]
    KingInHand(Colour),
    /// A king is in check in a game that allows none.
    #[error("{0} is in check, and no move of this game gives check")]
    BannedCheck(Colour),
    /// The game would have ended before the second side was reduced too.
    #[error("both sides have too few pieces left, which no game can lead to")]
    BothExtinct,
    /// A piece is off the squares to which it is confined.
    #[error("{0}'s {1} on {2} is outside its zone")]
    Zone(Colour, String, String),
    /// A pawn is on the last rank, where it must promote.
    #[error("{0}'s {1} on {2} would have promoted")]
    Unpromoted(Colour, String, String),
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
            origins: Vec::new(),
            hands: Vec::new(),
            side,
            castling_partners: 0,
            unmoved: 0,
            count: None,
            en_passant: 0,
            halfmove_clock: 0,
            checks_left: [0; 2],
            fullmove_number: 1,
            is_problem: false,
        }
    }

    /// The number of the next ply, with White's move 1 as 0.
    pub fn ply_number(&self) -> u64 {
        2 * u64::from(self.fullmove_number.saturating_sub(1)) + self.side.index() as u64
    }

    /// The piece on `square`, if there is one.
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.pieces.iter().find(|placed| placed.1 == square).map(|placed| placed.0)
    }

    /// What the piece on `square` was before it promoted.
    pub fn origin(&self, square: Square) -> Option<Origin> {
        self.origins.iter().find(|marked| marked.0 == square).map(|marked| marked.1)
    }

    /// How many of `piece` its side has in hand.
    pub fn in_hand(&self, piece: Piece) -> usize {
        self.hands.iter().filter(|&&held| held == piece).count()
    }

    /// The squares on which `piece` stands.
    pub fn squares_of(&self, piece: Piece) -> impl Iterator<Item = Square> {
        self.pieces.iter().filter(move |placed| placed.0 == piece).map(|placed| placed.1)
    }

    /// The square of the piece that castles as `colour`'s king, if it is on the castling rank.
    pub fn castling_king(&self, variant: &Variant, colour: Colour) -> Option<Square> {
        let (castling, geometry) = (variant.castling.as_ref()?, variant.geometry);
        let kings = self.squares_of(Piece::new(colour, castling.sides[colour].king));
        let on_rank = kings.filter(|&at| geometry.own_rank(colour, at) == castling.rank);
        on_rank.min_by_key(|&at| (geometry.file(at) != castling.king_file, at))
    }

    /// Whether the side of `piece` has one, on the board or in hand, or can promote a pawn to one.
    pub fn can_have(&self, variant: &Variant, piece: Piece) -> bool {
        self.count_with_hand(piece) > 0 || variant.promotion[piece.colour()].leads_to(piece.kind())
    }

    fn count_with_hand(&self, piece: Piece) -> usize {
        self.squares_of(piece).count() + self.in_hand(piece)
    }

    /// Whether each side has its one king or none, and each piece stands where it may.
    pub fn check_placement(&self, variant: &Variant) -> Result<(), SetupError> {
        if self.pieces.len() + self.hands.len() > Holdings::MAX_PIECES {
            return Err(SetupError::TooManyPieces);
        }
        for colour in Colour::BOTH {
            let king = Piece::new(colour, Kind::KING);
            let (special, kings) = (&variant.special, self.count_with_hand(king));
            if self.in_hand(king) > 0 && !special.can_drop_king() {
                return Err(SetupError::KingInHand(colour));
            }
            match (variant.has_king[colour], kings) {
                (true, 1) | (false, 0) => {}
                (true, 0) if self.is_problem && special.captures_to_hand() && !special.bikjang => {}
                (true, _) => return Err(SetupError::Kings(colour, kings)),
                (false, _) => return Err(SetupError::NeedlessKing(colour)),
            }
            let has_some = |kind| self.count_with_hand(Piece::new(colour, kind)) > 0;
            if special.lacks_royal(colour, has_some) {
                return Err(SetupError::NoRoyal(colour));
            }
        }
        let is_misplaced = |&&(piece, square): &&PlacedPiece| {
            let promotion = &variant.promotion[piece.colour()];
            let is_on_last_rank = variant.geometry.own_rank(!piece.colour(), square) == 0;
            !(variant.standing_squares(piece) & !variant.holes).contains(square)
                || promotion.pawns.contains(piece.kind())
                    && promotion.forced.contains(square)
                    && is_on_last_rank
                    && !variant.piece(piece.kind()).drop_region[piece.colour()].contains(square)
                    && !variant.special.has_demotion()
        };
        match self.pieces.iter().find(is_misplaced) {
            Some(&(piece, square)) => {
                let name = variant.piece(piece.kind()).name.clone();
                let error = if variant.holes.contains(square) {
                    SetupError::Hole
                } else if variant.standing_squares(piece).contains(square) {
                    SetupError::Unpromoted
                } else {
                    SetupError::Zone
                };
                Err(error(piece.colour(), name, variant.geometry.name(square)))
            }
            None => Ok(()),
        }
    }
}
