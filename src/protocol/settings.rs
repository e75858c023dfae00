//! The values of the options that are read when needed, rather than applied when set.

use std::time::Duration;

use crate::notation::Dialect;
use crate::search::Skill;

pub const DEFAULT_OVERHEAD_MS: usize = 30;

pub struct Settings {
    pub threads: usize,
    pub ponder: bool,
    pub multipv: usize,
    pub overhead: Duration,
    pub skill: Skill,
    pub resigns: bool,
    pub use_nnue: bool,
    /// How UCI spells moves. XBoard's protocol leaves no choice.
    pub dialect: Dialect,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            threads: 1,
            ponder: false,
            multipv: 1,
            overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS as u64),
            skill: Skill::FULL,
            resigns: false,
            use_nnue: true,
            dialect: Dialect::default(),
        }
    }
}
