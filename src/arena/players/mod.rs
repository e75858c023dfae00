//! The GUI's side of both protocols.

mod process;
mod uci;
mod xboard;

use std::path::Path;
use std::time::{Duration, Instant};

use thiserror::Error;

pub use process::EngineContext;

use super::config::{EngineSpec, Protocol};
use crate::board::PerColour;
use crate::engine::AnyGame;
use crate::notation::Dialect;
use crate::position::Move;
use crate::protocol::time_control::PlayerClock;
use crate::variant::Variant;
use process::Process;
use uci::UciPlayer;
use xboard::XBoardPlayer;

/// With no clock to run out, an engine may think in silence this many times longer than it may
/// take over an answer.
const SILENCE_FACTOR: u32 = 20;

/// Why an engine gave no move, or cannot play at all. Each completes "White ...".
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum EngineError {
    #[error("cannot be started: {0}")]
    Launch(String),
    #[error("does not offer the variant {0}")]
    LacksVariant(String),
    #[error("disconnects")]
    Disconnected,
    #[error("does not answer")]
    Stalled,
    #[error("floods its output")]
    Flooded,
    #[error("loses on time")]
    OutOfTime,
    #[error("makes an illegal move: {0}")]
    IllegalMove(String),
    #[error("refuses a legal move or position: {0}")]
    Refused(String),
    #[error("makes an invalid result claim: {0}")]
    FalseClaim(String),
    #[error("resigns")]
    Resigned,
    /// Not the engine's fault: the tournament is ending.
    #[error("is stopped")]
    Stopped,
}

impl EngineError {
    /// Whether the process is of no more use.
    pub fn is_fatal(&self) -> bool {
        use EngineError::*;
        matches!(self, Launch(_) | LacksVariant(_) | Disconnected | Stalled | Flooded | Stopped)
    }
}

/// An engine's score, as it sees the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineScore {
    Centipawns(i32),
    /// Negative if the engine is mated.
    MateIn(i32),
}

/// An engine's move, and what it last said of its search.
pub struct Reply {
    pub text: String,
    pub opinion: Option<(EngineScore, u32)>,
    pub elapsed: Duration,
}

/// A running engine.
pub trait Player: Send {
    /// What it calls itself.
    fn name(&self) -> Option<&str>;
    fn dialect(&self) -> Dialect;
    /// Whether it can play another game without being restarted.
    fn is_reusable(&self) -> bool;
    /// Starts a game from the position in which `game` stands.
    fn begin(&mut self, game: &AnyGame) -> Result<(), EngineError>;
    /// Notes a move of either side, before it is played on `game`.
    fn observe(&mut self, game: &AnyGame, mv: Move);
    fn choose_move(
        &mut self,
        game: &AnyGame,
        clocks: &PerColour<PlayerClock>,
    ) -> Result<Reply, EngineError>;
    /// Lets it think on the opponent's time, if it is to, after its own move has been played.
    fn ponder(&mut self, game: &AnyGame, clocks: &PerColour<PlayerClock>);
    /// Tells it the result, and waits until it is idle.
    fn end(&mut self, result: &str, reason: &str) -> Result<(), EngineError>;
}

/// What an engine is started for.
pub struct EngineLaunch<'a> {
    pub spec: &'a EngineSpec,
    pub variant: &'a Variant,
    /// The arbiter's variants file, which goes to each engine that has an option for one.
    pub variants_file: Option<&'a Path>,
}

impl EngineLaunch<'_> {
    /// Starts the engine, sets its options and checks that it plays the variant.
    pub fn start(
        &self,
        label: String,
        context: EngineContext,
    ) -> Result<Box<dyn Player>, EngineError> {
        let mut process = Process::start(self.spec, label, context)?;
        self.spec.preamble.iter().for_each(|line| process.send(line));
        Ok(match self.spec.protocol {
            Protocol::Uci => Box::new(UciPlayer::start(process, self)?),
            Protocol::XBoard => Box::new(XBoardPlayer::start(process, self)?),
        })
    }

    /// The options to set on an engine that offers those for which `is_offered` is true.
    fn options(&self, is_offered: impl Fn(&str) -> bool) -> Vec<(String, String)> {
        const VARIANT_PATH: &str = "VariantPath";
        let is_set =
            self.spec.options.iter().any(|(name, _)| name.eq_ignore_ascii_case(VARIANT_PATH));
        let file = self.variants_file.filter(|_| !is_set && is_offered(VARIANT_PATH));
        file.map(|file| (VARIANT_PATH.into(), file.display().to_string()))
            .into_iter()
            .chain(self.spec.options.clone())
            .collect()
    }

    /// Whether this is the game that every engine plays unless it is told otherwise.
    fn is_default_variant(&self) -> bool {
        self.variant.xboard.native_name.as_deref() == Some("normal")
    }
}

/// The time that a move is taking.
struct Stopwatch {
    started: Instant,
    flag_falls: Option<Instant>,
}

impl Stopwatch {
    fn start(clock: &PlayerClock, margin: Duration) -> Stopwatch {
        let started = Instant::now();
        Stopwatch {
            started,
            flag_falls: clock.remaining.map(|remaining| started + remaining + margin),
        }
    }

    /// The engine's next line and the time used by then, or nothing after `silence` without one.
    fn read(
        &self,
        process: &mut Process,
        silence: Duration,
    ) -> Result<Option<(String, Duration)>, EngineError> {
        let line = process.read(self.flag_falls.unwrap_or_else(|| Instant::now() + silence))?;
        if self
            .flag_falls
            .is_some_and(|flag_falls| line.as_ref().is_none_or(|line| line.at > flag_falls))
        {
            return Err(EngineError::OutOfTime);
        }
        Ok(line.map(|line| (line.text, line.at.saturating_duration_since(self.started))))
    }
}

/// As much of an engine's words as is worth recording.
pub fn quote(text: &str) -> String {
    text.chars().take(80).collect()
}
