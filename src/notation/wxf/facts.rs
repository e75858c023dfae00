//! What WXF and Chinese notation say of a move.

use std::cmp::Ordering;

use crate::board::{Bitboard, Colour, Kind, Square};
use crate::position::{Move, Position};
use crate::variant::{Template, Variant};

/// Whether the game is xiangqi or one of its kin, on a board whose distances are single digits.
/// A game with hands, or with promotion as in shogi, never has xiangqi's template.
pub fn suits(variant: &Variant) -> bool {
    let geometry = variant.geometry;
    variant.xboard.template == Template::Xiangqi && geometry.files() <= 9 && geometry.ranks() <= 10
}

/// The WXF letter of `kind`, if it is one of xiangqi's seven pieces.
pub fn letter(variant: &Variant, kind: Kind) -> Option<char> {
    match variant.piece(kind).catalogue_name {
        _ if kind == Kind::KING => Some('K'),
        Some("fers") => Some('A'),
        Some("elephant") => Some('E'),
        Some("horse") => Some('H'),
        Some("rook") => Some('R'),
        Some("cannon") => Some('C'),
        _ => variant.piece(kind).is_pawn_like.then_some('P'),
    }
}

/// What the notations can say of a legal move, in the signs of WXF.
pub struct MoveFacts {
    pub letter: char,
    pub file: char,
    /// How many like pieces are in front of this one on its file, and how many are behind it.
    pub in_front: usize,
    pub behind: usize,
    /// Of the like pieces that share a file with another, how many are on files to the right of
    /// this one's, and how many on files to the left.
    tandem_on_right: usize,
    tandem_on_left: usize,
    pub direction: char,
    pub target: char,
}

fn digit(number: usize) -> char {
    char::from_digit(number as u32, 10).unwrap_or('?')
}

impl MoveFacts {
    /// `None` for a promotion, or a piece that xiangqi lacks. The notations have no form for those.
    pub fn of<B: Bitboard>(position: &Position<B>, mv: Move) -> Option<MoveFacts> {
        let (variant, piece) = (position.variant(), position.occupant(mv.from()));
        let (geometry, side) = (variant.geometry, piece.colour());
        let rank = |square| geometry.own_rank(side, square);
        let file = |square| match side {
            Colour::White => geometry.files() - geometry.file(square),
            Colour::Black => geometry.file(square) + 1,
        };
        let like = || position.pieces(piece).squares();
        let count = |test: &dyn Fn(Square) -> bool| like().filter(|&other| test(other)).count();
        let is_tandem = |square| count(&|other| file(other) == file(square)) > 1;
        let (from, to) = (mv.from(), mv.to());
        let steps = rank(from).abs_diff(rank(to));
        Some(MoveFacts {
            letter: letter(variant, piece.kind()).filter(|_| mv.promotion().is_none())?,
            file: digit(file(from)),
            in_front: count(&|other| file(other) == file(from) && rank(other) > rank(from)),
            behind: count(&|other| file(other) == file(from) && rank(other) < rank(from)),
            tandem_on_right: count(&|other| file(other) < file(from) && is_tandem(other)),
            tandem_on_left: count(&|other| file(other) > file(from) && is_tandem(other)),
            direction: match rank(to).cmp(&rank(from)) {
                Ordering::Greater => '+',
                Ordering::Less => '-',
                Ordering::Equal => '=',
            },
            target: digit(if file(from) == file(to) { steps } else { file(to) }),
        })
    }

    pub fn on_file(&self) -> usize {
        self.in_front + 1 + self.behind
    }

    /// Whether like pieces stand in tandem on some other file.
    pub fn has_other_tandem(&self) -> bool {
        self.tandem_on_right + self.tandem_on_left > 0
    }

    /// Its number from the front of its file.
    pub fn number_on_file(&self) -> char {
        digit(self.in_front + 1)
    }

    /// Its number among all like pieces in tandem: from right to left, and then from the front.
    pub fn number_in_tandem(&self) -> char {
        digit(self.tandem_on_right + self.in_front + 1)
    }

    /// 前, 中 or 后, if it is the front, middle or rear one of several on its file.
    pub fn place(&self) -> Option<char> {
        match (self.in_front, self.behind) {
            (0, 0) => None,
            (0, _) => Some('前'),
            (_, 0) => Some('后'),
            (in_front, behind) => (in_front == behind).then_some('中'),
        }
    }
}
