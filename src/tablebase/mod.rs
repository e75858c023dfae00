//! Endgame tables for any pieces: solving them, their files, and probing them.

mod background;
mod endgame;
mod error;
mod file;
mod folder;
mod generate;
mod index;
mod lookahead;
mod names;
mod piece_rules;
mod plan;
mod probe;
mod repetition;
mod rules;
mod rules_hash;
mod solver;
mod statistics;
mod symmetry;
mod table;
mod value;

pub use background::BackgroundSolver;
pub use endgame::Endgame;
pub use error::TbError;
pub use folder::TbFolder;
pub use plan::TbPlan;
pub use probe::{Tablebases, TbResult};
pub use repetition::RepeatedPositions;
pub use rules::TbRules;
pub use solver::SolveControl;
pub use statistics::TbStatistics;
pub use value::TbValue;
