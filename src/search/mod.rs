//! Iterative-deepening principal-variation search.

mod alphabeta;
mod exchange;
mod history;
mod limits;
mod params;
mod picker;
mod pruning;
mod quiescence;
mod report;
mod root;
mod table;
mod threads;
mod worker;

pub use limits::{Clock, Limits};
pub use report::{Conclusion, Report};
pub use table::Bound;
pub use threads::{Control, Request, Searcher};
