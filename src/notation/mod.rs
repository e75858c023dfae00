//! Positions and moves as text.

mod castling_rights;
pub mod coordinates;
pub mod diagram;
mod dialect;
mod drops;
pub mod epd;
pub mod fen;
mod move_error;
mod move_notation;
mod outcome;
pub mod pgn;
mod san;
pub mod sfen;
mod wxf;
pub mod xboard_setup;

pub use dialect::Dialect;
pub use move_error::MoveError;
pub use move_notation::{MoveNotation, plain_coordinates, read_move};
