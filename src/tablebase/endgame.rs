//! An endgame's material.

use xxhash_rust::const_xxh64::xxh64;

use crate::board::{Bitboard, Colour, Kind, PerPiece, Piece};
use crate::position::Position;

/// What each man adds to the key of an endgame.
static PIECE_KEYS: PerPiece<u64> = {
    let (mut keys, mut at) = ([0; 64], 0);
    while at < keys.len() {
        keys[at] = xxh64(&[], at as u64);
        at += 1;
    }
    keys
};

/// The men of both sides, wherever they stand.
///
/// It has a byte for each man, in sorted order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Endgame(u128);

impl Endgame {
    /// The most men. Only pieces in small zones give a table of so many a size that can be solved.
    pub const MAX_MEN: usize = 12;

    /// The material of `position`, unless it has too many men.
    pub fn of<B: Bitboard>(position: &Position<B>) -> Option<Endgame> {
        if position.occupied().count() as usize > Endgame::MAX_MEN {
            return None;
        }
        Some(Endgame::new(position.placed().map(|(piece, _)| piece)))
    }

    /// The endgame of these men, who are not too many.
    pub fn new(men: impl IntoIterator<Item = Piece>) -> Endgame {
        let mut bytes = Vec::from_iter(men.into_iter().map(|man| man.index() as u8 + 1));
        bytes.sort_unstable();
        Endgame(bytes.into_iter().rfold(0, |all, byte| all << 8 | u128::from(byte)))
    }

    /// A hash, which is quicker to find for a position than the endgame itself.
    pub fn key(self) -> u64 {
        self.men().map(|man| PIECE_KEYS[man]).fold(0, u64::wrapping_add)
    }

    /// The [key](Self::key) of the material of `position`.
    #[inline(always)]
    pub fn key_of<B: Bitboard>(position: &Position<B>) -> u64 {
        position.placed().map(|(piece, _)| PIECE_KEYS[piece]).fold(0, u64::wrapping_add)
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
