//! A tournament's settings, as plain data.

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use super::adjudication::{Adjudication, DrawRule, ResignRule};
use super::openings::OpeningsSource;
pub use super::schedule::{OpeningPolicy, Schedule, TournamentFormat};
use super::sprt::Sprt;
use crate::game::DeclarationRule;
use crate::notation::MoveNotation;
use crate::protocol::time_control::TimeControl;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    Ucci,
    Usi,
    XBoard,
}

/// Whether an engine is restarted between games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Restart {
    /// Only if the engine says that it cannot be reused.
    #[default]
    Auto,
    Always,
    Never,
}

/// The settings of one `-engine`.
#[derive(Clone, Debug)]
pub struct EngineSpec {
    /// By default, the name that the engine gives itself.
    pub name: Option<String>,
    pub command: String,
    pub arguments: Vec<String>,
    pub folder: Option<PathBuf>,
    pub stderr: Option<PathBuf>,
    /// Lines to send before the handshake.
    pub init_strings: Vec<String>,
    pub protocol: Protocol,
    pub restart: Restart,
    pub ponders: bool,
    /// Whether the engine is sent UCI's `debug on`.
    pub debugs: bool,
    /// Whether the engine's claim of a result, or its score of a mate, ends the game.
    pub is_trusted: bool,
    /// Whether the engine's scores are from White's point of view, rather than its own.
    pub scores_for_white: bool,
    pub options: Vec<(String, String)>,
    pub time_control: TimeControl,
    /// The time for each move once the clock has run out.
    pub byoyomi: Duration,
    /// The rule by which its wins are declared.
    pub declaration: Option<DeclarationRule>,
    /// How far the engine may overstep its clock without losing on time.
    pub time_margin: Duration,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// How long the engine may take to answer anything but a request for a move.
    pub timeout: Duration,
}

/// The files that the games are written to, and their PGN tags.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    pub pgn: Option<PathBuf>,
    /// Whether the PGN has no comments, and no tags that it can do without.
    pub is_minimal: bool,
    pub notation: MoveNotation,
    pub epd: Option<PathBuf>,
    pub event: Option<String>,
    pub site: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct MatchConfig {
    pub engines: Vec<EngineSpec>,
    pub variant: Option<String>,
    pub variants_file: Option<PathBuf>,
    pub schedule: Schedule,
    pub concurrency: usize,
    pub openings: Option<OpeningsSource>,
    pub seed: Option<u64>,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    pub rating_interval: u64,
    pub recovers: bool,
    pub resumes: bool,
    pub outputs: Outputs,
    pub wait: Duration,
    pub shows_traffic: bool,
}

impl MatchConfig {
    /// The PGN file of the earlier run, under `-resume`.
    pub fn resume_file(&self) -> Option<&Path> {
        self.outputs.pgn.as_deref().filter(|_| self.resumes)
    }
}
