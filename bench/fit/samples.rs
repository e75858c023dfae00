//! Positions with what became of them, one a line: `FEN;target`.

use std::fmt;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use menagerie::internals::{CompiledVariant, Dialect, Position, Tables, fen, sigmoid};

/// The lead, in hundredths of a pawn, at which the odds of winning are e to one. Holding it fixed
/// keeps a pawn at about 100.
pub const ODDS_SCALE: f64 = 170.0;

/// The points that a side can expect from a game with this lead.
pub fn expectation(lead: f64) -> f64 {
    sigmoid(lead / ODDS_SCALE)
}

/// One position.
pub struct Sample {
    pub fen: String,
    /// The points that the side to move could expect, as the rest of the game showed.
    pub target: f64,
}

impl Sample {
    fn parse(line: &str) -> Option<Sample> {
        let (fen, target) = line.split_once(';')?;
        Some(Sample { fen: fen.into(), target: target.parse().ok()? })
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{};{:.4}", self.fen, self.target)
    }
}

/// The samples of one game.
pub struct Set {
    pub compiled: CompiledVariant,
    pub samples: Vec<Sample>,
    /// The wide tables serve a board of any size.
    tables: Arc<Tables<u128>>,
}

impl Set {
    /// The last `most` samples in a file.
    pub fn read(compiled: CompiledVariant, file: &Path, most: usize) -> Result<Set> {
        let name = file.display();
        let text = fs::read_to_string(file).with_context(|| format!("cannot read {name}"))?;
        let parse =
            |line| Sample::parse(line).with_context(|| format!("{name}: bad line '{line}'"));
        let samples = text.lines().rev().take(most).map(parse).collect::<Result<_>>()?;
        let tables = Arc::new(Tables::new(Arc::clone(compiled.variant()))?);
        Ok(Set { compiled, samples, tables })
    }

    pub fn position(&self, sample: &Sample) -> Position<u128> {
        let setup = fen::read(self.compiled.variant(), Dialect::default(), &sample.fen);
        let setup = setup.expect("self-play wrote the FEN");
        Position::new(Arc::clone(&self.tables), &setup).expect("self-play reached the position")
    }
}
