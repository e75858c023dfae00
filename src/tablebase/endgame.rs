//! An endgame's material.

use crate::board::{Bitboard, Colour, Kind, Piece};
use crate::position::Position;

/// The men of both sides, wherever they stand.
///
/// It has a byte for each man, in sorted order, so an endgame with more men is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Endgame(u128);

impl Endgame {
    /// The most men. Only pieces in small zones give a table of so many a size that can be solved.
    pub const MAX_MEN: usize = 12;

    /// The material of `position`, unless it has too many men.
    #[inline(always)]
    pub fn of<B: Bitboard>(position: &Position<B>) -> Option<Endgame> {
        if position.occupied().count() as usize > Endgame::MAX_MEN {
            return None;
        }
        Some(Endgame::new(position.placed().map(|(piece, _)| piece)))
    }

    /// The endgame of these men, who are not too many.
    #[inline(always)]
    pub fn new(men: impl IntoIterator<Item = Piece>) -> Endgame {
        let (mut bytes, mut count) = ([0; 16], 0);
        for piece in men {
            let (byte, mut at) = (piece.index() as u8 + 1, count);
            while at > 0 && bytes[at - 1] > byte {
                bytes[at] = bytes[at - 1];
                at -= 1;
            }
            (bytes[at], count) = (byte, count + 1);
        }
        Endgame(bytes[..count].iter().rfold(0, |all, &byte| all << 8 | u128::from(byte)))
    }

    /// Each man.
    pub fn men(self) -> impl Iterator<Item = Piece> + Clone {
        let indices = self.0.to_le_bytes().into_iter().map_while(|byte| byte.checked_sub(1));
        indices.map(usize::from).map(|at| Piece::new(Colour::BOTH[at % 2], Kind::new(at / 2)))
    }

    /// The number of men that are `piece`.
    pub fn count(self, piece: Piece) -> usize {
        self.men().filter(|&man| man == piece).count()
    }

    /// The same material with the colours swapped.
    pub fn swapped(self) -> Endgame {
        Endgame::new(self.men().map(|man| Piece::new(!man.colour(), man.kind())))
    }

    /// The material that is left when the man with this number is captured.
    pub fn without(self, number: usize) -> Endgame {
        Endgame::new(self.men().take(number).chain(self.men().skip(number + 1)))
    }

    /// The material when the man with this number becomes `piece`.
    pub fn with_promotion(self, number: usize, piece: Piece) -> Endgame {
        Endgame::new(self.without(number).men().chain([piece]))
    }
}
