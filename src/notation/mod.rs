//! Positions and moves as text.

mod castling_rights;
pub mod coordinates;
pub mod diagram;
mod dialect;
pub mod epd;
pub mod fen;
pub mod pgn;
mod refusal;
pub mod san;
pub mod xboard_setup;

pub use dialect::Dialect;
pub use refusal::MoveError;
