//! Positions and moves as text.

mod castling_rights;
pub mod coordinates;
pub mod diagram;
mod dialect;
pub mod epd;
pub mod fen;
mod move_error;
mod outcome;
pub mod pgn;
pub mod san;
pub mod xboard_setup;

pub use dialect::Dialect;
pub use move_error::MoveError;
