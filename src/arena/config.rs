//! What a tournament is asked to be, as plain data.

use std::path::PathBuf;
use std::time::Duration;

pub use super::adjudication::{Adjudication, DrawRule, ResignRule};
use super::openings::OpeningsSource;
pub use super::schedule::{Policy, Schedule, TournamentFormat};
use super::statistics::Sprt;
use crate::protocol::time_control::TimeControl;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    XBoard,
}

/// When an engine's process is started afresh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Restart {
    /// After each game, if the engine says that it cannot be reused.
    #[default]
    Auto,
    Always,
    Never,
}

/// One participant.
#[derive(Clone, Debug)]
pub struct EngineSpec {
    /// By default, the name that the engine gives itself.
    pub name: Option<String>,
    pub command: String,
    pub arguments: Vec<String>,
    pub folder: Option<PathBuf>,
    pub stderr: Option<PathBuf>,
    /// Lines to send before the handshake.
    pub preamble: Vec<String>,
    pub protocol: Protocol,
    pub restart: Restart,
    pub ponders: bool,
    /// Whether its scores are White's, rather than its own.
    pub scores_for_white: bool,
    pub options: Vec<(String, String)>,
    pub time_control: TimeControl,
    /// How long it may take over its clock.
    pub time_margin: Duration,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// How long it may take to answer anything but a request for a move.
    pub patience: Duration,
}

/// Where the games go.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    pub pgn: Option<PathBuf>,
    /// Whether to leave the engines' scores out of the PGN.
    pub is_minimal: bool,
    pub epd: Option<PathBuf>,
    pub event: Option<String>,
    pub site: Option<String>,
}

/// A whole tournament.
#[derive(Clone, Debug, Default)]
pub struct Config {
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
