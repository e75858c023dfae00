//! The places in XBoard's piece table to which it gives moves or rules of their own.

pub const PAWN_INDEX: usize = 0;
pub const KNIGHT_INDEX: usize = 1;
pub const BISHOP_INDEX: usize = 2;
/// XBoard castles only with the piece at this index.
pub const ROOK_INDEX: usize = 3;
pub const QUEEN_INDEX: usize = 4;
pub const FERS_INDEX: usize = 5;
pub const ELEPHANT_INDEX: usize = 6;
pub const XIANGQI_KING_INDEX: usize = 9;
pub const CANNON_INDEX: usize = 11;
/// XBoard limits the capture of the piece at this index.
pub const LION_INDEX: usize = 21;
/// XBoard promotes only the pieces at these two indices.
pub const PAWN_INDICES: [usize; 2] = [PAWN_INDEX, 18];
