//! A variant, compiled at the width that its board needs, with the evaluation that plays it.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use thiserror::Error;

use super::width::{Width, either};
use crate::board::Bitboard;
use crate::eval::Evaluator;
use crate::network::framing::{FileError, Flaw};
use crate::network::{self, Identity, Inference, Network};
use crate::notation::Dialect;
use crate::notation::fen::{self, FenError};
use crate::position::{Position, Setup, SetupError};
use crate::tables::{TableError, Tables};
use crate::variant::{Library, Variant};

/// Why a game cannot be started.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SetupFault {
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
pub struct Rulebook {
    pub(super) start: Arc<Width<Position<u64>, Position<u128>>>,
    pub(super) start_move_number: u32,
    evaluator: Arc<Evaluator>,
    identity: Arc<Identity>,
    network: Option<Arc<Inference>>,
}

impl Rulebook {
    /// Builds the variant's tables, and checks its opening array.
    pub fn compile(variant: Arc<Variant>) -> Result<Rulebook, SetupFault> {
        fn start<B: Bitboard>(
            variant: Arc<Variant>,
            setup: &Setup,
        ) -> Result<Position<B>, SetupFault> {
            Position::new(Arc::new(Tables::new(variant)?), setup).map_err(SetupFault::Position)
        }
        let (started, name) = (Instant::now(), variant.name.clone());
        let setup =
            fen::read(&variant, Dialect::default(), &variant.start_fen).map_err(SetupFault::Fen)?;
        let start = match variant.geometry.area() {
            ..=64 => Width::Narrow(start(variant, &setup)?),
            _ => Width::Wide(start(variant, &setup)?),
        };
        let evaluator = Arc::new(either!(&start, position => Evaluator::new(position)));
        let identity = Arc::new(either!(&start, position => Identity::of(position)));
        let network = network::built_in(&identity).map(Arc::new);
        log::info!("compiled {name} in {:.1?}", started.elapsed());
        Ok(Rulebook {
            start: Arc::new(start),
            start_move_number: setup.move_number,
            evaluator,
            network,
            identity,
        })
    }

    /// The variant of this name, compiled.
    pub fn named(library: &Library, name: &str) -> anyhow::Result<Rulebook> {
        Rulebook::compile(library.find(name)?).with_context(|| format!("variant {name}"))
    }

    /// The same rules, played by another classical evaluation of them.
    pub fn with_evaluator(&self, evaluator: Evaluator) -> Rulebook {
        Rulebook { evaluator: Arc::new(evaluator), network: None, ..self.clone() }
    }

    /// The same rules, played by the classical evaluation.
    pub fn classical(&self) -> Rulebook {
        Rulebook { network: None, ..self.clone() }
    }

    /// The same rules, played by the network in the file at `path`, if it was trained for them.
    pub fn with_network(&self, network: &Arc<Network>, path: &Path) -> Result<Rulebook, FileError> {
        let inference = Inference::new(network, &path.to_string_lossy(), &self.identity);
        let inference = inference.ok_or_else(|| {
            let (made_for, wanted) = (network.coverage.names(), self.variant().name.clone());
            Flaw::Mismatched { made_for, wanted }.of(path)
        })?;
        Ok(Rulebook { network: Some(Arc::new(inference)), ..self.clone() })
    }

    /// The classical evaluation, whose piece values guide the search under a network too.
    pub fn evaluator(&self) -> &Evaluator {
        &self.evaluator
    }

    /// The network that scores positions, if one does.
    pub fn network(&self) -> Option<&Inference> {
        self.network.as_deref()
    }

    /// Says which evaluation is in use.
    pub fn evaluation(&self) -> String {
        self.network().map_or("classical".into(), |network| format!("network {}", network.name))
    }

    /// What networks and data files know these rules by.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The rules.
    pub fn variant(&self) -> &Arc<Variant> {
        either!(&*self.start, position => &position.tables().variant)
    }
}
