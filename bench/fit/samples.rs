//! Positions with their training targets, one a line: `FEN;target`.

use std::fmt;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use menagerie::internals::{
    CompiledVariant, Dialect, General, Position, Tables, WideBitboard, fen, sigmoid,
};

/// The lead, in centipawns, at which the odds of winning are e to one. Holding it fixed
/// keeps a pawn at about 100.
pub const SIGMOID_SCALE: f64 = 170.0;

/// The points that a side can expect from a game with this lead.
pub fn expected_points(lead: f64) -> f64 {
    sigmoid(lead / SIGMOID_SCALE)
}

pub struct TuningSample {
    pub fen: String,
    /// The points that the side to move could expect, as the rest of the game showed.
    pub target: f64,
}

impl TuningSample {
    fn parse(line: &str) -> Option<TuningSample> {
        let (fen, target) = line.split_once(';')?;
        Some(TuningSample { fen: fen.into(), target: target.parse().ok()? })
    }
}

impl fmt::Display for TuningSample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{};{:.4}", self.fen, self.target)
    }
}

/// The samples of one variant.
pub struct VariantSamples {
    pub compiled: CompiledVariant,
    pub samples: Vec<TuningSample>,
    /// The general instantiation serves any variant.
    tables: Arc<Tables<General<WideBitboard>>>,
}

impl VariantSamples {
    /// The last `max_samples` samples in a file.
    pub fn read(
        compiled: CompiledVariant,
        file: &Path,
        max_samples: usize,
    ) -> Result<VariantSamples> {
        let name = file.display();
        let text = fs::read_to_string(file).with_context(|| format!("cannot read {name}"))?;
        let parse =
            |line| TuningSample::parse(line).with_context(|| format!("{name}: bad line '{line}'"));
        let samples = text.lines().rev().take(max_samples).map(parse).collect::<Result<_>>()?;
        let tables = Arc::new(Tables::new(Arc::clone(compiled.variant()))?);
        Ok(VariantSamples { compiled, samples, tables })
    }

    pub fn position(&self, sample: &TuningSample) -> Position<General<WideBitboard>> {
        let setup = fen::read(self.compiled.variant(), Dialect::default(), &sample.fen);
        let setup = setup.expect("self-play wrote the FEN");
        Position::new(Arc::clone(&self.tables), &setup).expect("self-play reached the position")
    }
}
