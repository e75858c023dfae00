//! What endgame tables show, in words.

mod bare_king;
mod report;
mod words;

pub use bare_king::against_bare_king;
pub use report::EndgameReport;
