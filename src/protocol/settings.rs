//! The values of the options that have no other home.

use std::time::Duration;

use crate::notation::Dialect;
use crate::search::Skill;

/// In milliseconds.
pub const DEFAULT_OVERHEAD: usize = 30;

/// The options that are read when they are needed, rather than applied when they are set.
pub struct Settings {
    pub threads: usize,
    pub ponder: bool,
    pub lines: usize,
    pub overhead: Duration,
    pub skill: Skill,
    pub resigns: bool,
    pub allows_networks: bool,
    /// How UCI spells moves. XBoard's protocol leaves no choice.
    pub dialect: Dialect,
}

impl Default for Settings {
    fn default() -> Settings {
        let overhead = Duration::from_millis(DEFAULT_OVERHEAD as u64);
        Settings {
            threads: 1,
            ponder: false,
            lines: 1,
            overhead,
            skill: Skill::FULL,
            resigns: false,
            allows_networks: true,
            dialect: Dialect::default(),
        }
    }
}
