//! A variant, compiled for the fastest instantiation that can play it, with the evaluation that
//! plays it.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use thiserror::Error;

use super::instantiation::{AnyOf, Instantiation, with_any};
use crate::board::Bitboard;
use crate::eval::{ClassicalEval, Evaluator, Weights};
use crate::nnue::{self, Network, Nnue, VariantSignature};
use crate::notation::Dialect;
use crate::notation::fen::{self, FenError};
use crate::position::{Position, Setup, SetupError};
use crate::storage::file_format::{FileError, FormatError};
use crate::tables::{TableError, Tables};
use crate::variant::{Library, Variant};

type AnyPosition = AnyOf!(Position);

/// Why a game cannot be started.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum StartError {
    /// The variant cannot be compiled.
    #[error(transparent)]
    Tables(#[from] TableError),
    /// The text is not a FEN.
    #[error("bad FEN: {0}")]
    Fen(FenError),
    /// The position breaks the rules.
    #[error("illegal position: {0}")]
    Position(SetupError),
}

/// A compiled variant, from which games are started. Clones share the tables.
#[derive(Clone, Debug)]
pub struct CompiledVariant {
    pub(super) start: Arc<AnyPosition>,
    pub(super) start_fullmove_number: u32,
    evaluator: Evaluator,
    signature: Arc<VariantSignature>,
}

impl CompiledVariant {
    /// Builds the variant's tables and evaluation, and checks its start position.
    pub fn compile(variant: Arc<Variant>) -> Result<CompiledVariant, StartError> {
        fn start<B: Bitboard>(
            variant: Arc<Variant>,
            setup: &Setup,
        ) -> Result<Position<B>, StartError> {
            Position::new(Arc::new(Tables::new(variant)?), setup).map_err(StartError::Position)
        }
        let (started, name) = (Instant::now(), variant.name.clone());
        let setup =
            fen::read(&variant, Dialect::default(), &variant.start_fen).map_err(StartError::Fen)?;
        let start = match (variant.is_general(), variant.geometry.area()) {
            (false, ..=64) => Instantiation::Narrow(start(variant, &setup)?),
            (false, _) => Instantiation::Wide(start(variant, &setup)?),
            (true, ..=64) => Instantiation::NarrowGeneral(start(variant, &setup)?),
            (true, _) => Instantiation::WideGeneral(start(variant, &setup)?),
        };
        let classical = with_any!(&start, position => ClassicalEval::new(position));
        let signature = Arc::new(with_any!(&start, position => VariantSignature::of(position)));
        let evaluator = Evaluator::new(classical, nnue::built_in(&signature));
        log::info!("compiled {name} in {:.1?}", started.elapsed());
        Ok(CompiledVariant {
            start: Arc::new(start),
            start_fullmove_number: setup.fullmove_number,
            evaluator,
            signature,
        })
    }

    /// The variant of this name, compiled.
    pub fn named(library: &Library, name: &str) -> anyhow::Result<CompiledVariant> {
        CompiledVariant::compile(library.find(name)?).with_context(|| format!("variant {name}"))
    }

    /// The same rules, played by the classical evaluation with other weights.
    pub fn with_weights(&self, weights: Weights) -> CompiledVariant {
        let evaluator = Evaluator::new(self.evaluator.classical.with_weights(weights), None);
        CompiledVariant { evaluator, ..self.clone() }
    }

    /// The same rules, played by the classical evaluation.
    pub fn classical(&self) -> CompiledVariant {
        self.with_nnue(None)
    }

    /// The same rules, played by the network in the file at `path`, if it was trained for them.
    pub fn with_network(
        &self,
        network: &Arc<Network>,
        path: &Path,
    ) -> Result<CompiledVariant, FileError> {
        let nnue = Nnue::new(network, &path.to_string_lossy(), &self.signature);
        let nnue = nnue.ok_or_else(|| {
            let (made_for, wanted) = (network.feature_set.names(), self.variant().name.clone());
            FormatError::Mismatched { made_for, wanted }.of(path)
        })?;
        Ok(self.with_nnue(Some(Arc::new(nnue))))
    }

    fn with_nnue(&self, nnue: Option<Arc<Nnue>>) -> CompiledVariant {
        CompiledVariant { evaluator: Evaluator { nnue, ..self.evaluator.clone() }, ..self.clone() }
    }

    /// The evaluation, piece values and margins that the search uses.
    pub fn evaluator(&self) -> &Evaluator {
        &self.evaluator
    }

    /// The name of the evaluation in use, as it is shown to the user.
    pub fn evaluation_name(&self) -> String {
        let nnue = self.evaluator.nnue.as_ref();
        nnue.map_or("classical".into(), |nnue| format!("network {}", nnue.name))
    }

    /// The hashes by which networks and data files identify these rules.
    pub fn signature(&self) -> &VariantSignature {
        &self.signature
    }

    /// The rules.
    pub fn variant(&self) -> &Arc<Variant> {
        with_any!(&*self.start, position => &position.tables().variant)
    }
}
