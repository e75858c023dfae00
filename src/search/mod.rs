//! Alpha-beta: a principal variation search (PVS) with iterative deepening and Lazy SMP.

mod alphabeta;
mod correction_history;
mod extension;
mod history;
mod history_updates;
mod lazy_eval;
mod limits;
mod move_picker;
mod move_scoring;
mod node;
mod params;
mod pruning;
mod quiescence;
mod report;
mod request;
mod root;
mod see;
mod skill;
mod static_eval;
mod terminal;
mod threads;
mod threats;
mod time;
mod tt;
mod tunable;
mod worker;

pub use limits::{Clock, Limits};
pub use params::TUNABLES;
pub use report::{SearchInfo, SearchResult};
pub use request::{Request, SearchControl};
pub use see::see_ge;
pub use skill::Skill;
pub use threads::Searcher;
pub use tt::Bound;
pub use tunable::Tunable;
