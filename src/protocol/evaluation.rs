//! Chooses the evaluation from the options `Use NNUE` and `EvalFile`.

use std::path::PathBuf;
use std::sync::Arc;

use crate::engine::CompiledVariant;
use crate::nnue::Network;

/// The network that `EvalFile` names.
pub struct EvalFile {
    pub network: Arc<Network>,
    pub path: PathBuf,
}

/// A variant together with the evaluation that was chosen for it.
pub struct ChosenEvaluation {
    pub compiled: CompiledVariant,
    /// What `Use NNUE` was when this was chosen.
    pub use_nnue: bool,
    /// Why the `EvalFile` network is not used, if one was given.
    pub error: Option<String>,
}

impl ChosenEvaluation {
    /// GUIs set the file and the variant in either order, so this is put off until a search.
    pub fn choose(
        compiled: &CompiledVariant,
        use_nnue: bool,
        eval_file: Option<&EvalFile>,
    ) -> ChosenEvaluation {
        let (compiled, error) = match eval_file {
            _ if !use_nnue => (compiled.classical(), None),
            None => (compiled.clone(), None),
            Some(EvalFile { network, path }) => match compiled.with_network(network, path) {
                Ok(compiled) => (compiled, None),
                Err(error) => (compiled.clone(), Some(error.to_string())),
            },
        };
        ChosenEvaluation { compiled, use_nnue, error }
    }
}
