//! Menagerie, a fairy-chess engine whose rules are data.
//!
//! The product is the `menagerie` program, and [`run`] is all that this library promises.

// The layers, lowest first. Each may use only those above it, and a test holds them to that.
// The blank lines keep rustfmt from sorting them.
mod cpu;

mod text;

mod progress;

mod board;

mod variant;

mod tables;

mod position;

mod movegen;

mod notation;

mod game;

mod network;

mod eval;

mod search;

mod engine;

mod protocol;

mod arena;

mod training;

mod workbench;

mod cli;

pub use cli::run;

/// What the tests, benchmarks and fuzz targets need. Any of it may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::board::{Bitboard, Colour, Geometry, Kind, Offset, Piece, Square};
    pub use crate::engine::{AnyGame, Rulebook};
    pub use crate::eval::{Evaluator, FINENESS, Family, Score, Weights};
    pub use crate::game::{Outcome, Reason};
    pub use crate::movegen::perft::{Memo, Perft};
    pub use crate::movegen::{Noisy, Quiet, Threats};
    pub use crate::network::Network;
    pub use crate::network::framing::frame;
    pub use crate::notation::{Dialect, epd, fen, pgn};
    pub use crate::position::{Move, Position, Setup};
    pub use crate::protocol::{Launch, serve};
    pub use crate::search::{Clock, Limits, Request, Searcher, Skill, exchange_wins};
    pub use crate::tables::Tables;
    pub use crate::text::decode;
    pub use crate::training::survey as survey_data;
    pub use crate::variant::{Baring, Library, Mode, Variant, betza, key_names, named_pieces};
}
