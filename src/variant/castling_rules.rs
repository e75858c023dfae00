//! The rules of castling.

use crate::board::{Kind, KindSet, PerColour, Square};

/// Queenside or kingside: where the castling partner (the rook, in chess) stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    /// Towards the a-file.
    Queen,
    /// Away from the a-file.
    King,
}

impl Wing {
    /// The wing on which `square` lies, for a king on the same rank.
    pub fn of(square: Square, king: Square) -> Wing {
        if square < king { Wing::Queen } else { Wing::King }
    }
}

/// How the king castles.
#[derive(Clone, Debug, PartialEq)]
pub struct Castling {
    /// The pieces and the files of each side.
    pub sides: PerColour<SideCastling>,
    /// The file of the king that castles, where several share the rank.
    pub king_file: usize,
    /// The rank on which the king castles, counted from its own side.
    pub rank: usize,
    /// Whether the pieces may start anywhere on that rank, as in Chess960.
    pub is_shuffled: bool,
}

/// How one side castles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SideCastling {
    /// The kind that castles as a king does. It need not be royal.
    pub king: Kind,
    /// The kinds that it may castle with.
    pub partners: KindSet,
    /// The king's file after castling on each wing.
    pub landing_files: [usize; 2],
    /// The first and the last file on which its partners may start.
    pub partner_files: [usize; 2],
}

impl SideCastling {
    /// The files of the king and of its partner after castling on `wing`.
    #[inline(always)]
    pub fn files_after(&self, wing: Wing) -> (usize, usize) {
        let [queenside, kingside] = self.landing_files;
        match wing {
            Wing::Queen => (queenside, queenside + 1),
            Wing::King => (kingside, kingside - 1),
        }
    }
}
