//! The values of the options that are read when needed, rather than applied when set.

use std::time::Duration;

use crate::game::DeclarationRule;
use crate::notation::Dialect;
use crate::search::Skill;

pub const DEFAULT_OVERHEAD_MS: usize = 30;
pub const DEFAULT_ELO: usize = 1500;

#[derive(Clone, Copy)]
pub struct Settings {
    pub threads: usize,
    pub ponder: bool,
    pub multipv: usize,
    pub overhead: Duration,
    pub skill: Skill,
    /// Whether `elo` sets the skill level, in place of `skill`.
    pub limits_strength: bool,
    pub elo: usize,
    pub is_analysing: bool,
    pub shows_wdl: bool,
    pub resigns: bool,
    pub use_nnue: bool,
    pub solves_endgames: bool,
    /// The points with which a win is declared under USI, unless none is to be.
    pub declaration: Option<DeclarationRule>,
    /// How UCI spells moves. XBoard's protocol leaves no choice.
    pub dialect: Dialect,
}

impl Settings {
    /// The skill level that the options together ask for.
    pub fn skill_in_force(&self) -> Skill {
        match (self.is_analysing, self.limits_strength) {
            (true, _) => Skill::FULL,
            (false, true) => Skill::nearest(self.elo),
            (false, false) => self.skill,
        }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            threads: 1,
            ponder: false,
            multipv: 1,
            overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS as u64),
            skill: Skill::FULL,
            limits_strength: false,
            elo: DEFAULT_ELO,
            is_analysing: false,
            shows_wdl: false,
            resigns: false,
            use_nnue: true,
            solves_endgames: true,
            declaration: Some(DeclarationRule::default()),
            dialect: Dialect::default(),
        }
    }
}
