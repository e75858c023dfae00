//! Iterative-deepening principal-variation search.

mod alphabeta;
mod correction;
mod exchange;
mod extension;
mod guess;
mod history;
mod learning;
mod limits;
mod node;
mod pacing;
mod params;
mod picker;
mod pruning;
mod quiescence;
mod ranking;
mod report;
mod request;
mod root;
mod skill;
mod table;
mod threads;
mod worker;

pub use exchange::wins as exchange_wins;
pub use limits::{Clock, Limits};
pub use report::{Conclusion, Report};
pub use request::{Control, Request};
pub use skill::Skill;
pub use table::Bound;
pub use threads::Searcher;
