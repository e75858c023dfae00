//! Zobrist hashing: the random numbers whose XOR is a position's key.

use crate::board::{PerColour, PerPiece, PerSquare};

/// One number for each feature that a position can have.
#[derive(Debug)]
pub struct Zobrist {
    /// A piece on a square.
    pub piece: PerPiece<PerSquare<u64>>,
    /// A king or its partner that may still castle from a square.
    pub castling: PerSquare<u64>,
    /// A square on which a pawn can be taken en passant.
    pub en_passant: PerSquare<u64>,
    /// The checks that a side has yet to give.
    pub checks_left: PerColour<[u64; 256]>,
    /// A piece that still has its first move on a square.
    pub first_move: PerSquare<u64>,
    /// A piece in hand. For several, this is multiplied by their number.
    pub in_hand: PerPiece<u64>,
    /// Black is to move.
    pub black_to_move: u64,
}

impl Zobrist {
    /// The same numbers on every run, so that searches can be reproduced.
    pub fn new() -> Box<Zobrist> {
        let mut random = fastrand::Rng::with_seed(0x6d65_6e61_6765_7269);
        let mut row = || std::array::from_fn(|_| random.u64(..));
        Box::new(Zobrist {
            piece: std::array::from_fn(|_| row()),
            castling: row(),
            en_passant: row(),
            black_to_move: random.u64(..),
            checks_left: [(); 2].map(|()| std::array::from_fn(|_| random.u64(..))),
            first_move: std::array::from_fn(|_| random.u64(..)),
            in_hand: std::array::from_fn(|_| random.u64(..) | 1),
        })
    }
}
