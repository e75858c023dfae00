//! Which evaluation the options ask for.

use std::path::PathBuf;
use std::sync::Arc;

use crate::engine::CompiledVariant;
use crate::nnue::Network;

/// The network that `EvalFile` names.
pub struct UsersNetwork {
    pub network: Arc<Network>,
    pub path: PathBuf,
}

/// The evaluation that one variant gets.
pub struct ChosenEvaluation {
    pub compiled: CompiledVariant,
    /// What `Use NNUE` was when this was chosen.
    pub allows_networks: bool,
    /// Why the user's network is not used, if there is one.
    pub refusal: Option<String>,
}

impl ChosenEvaluation {
    /// GUIs set the file and the variant in either order, so only a search can compare them.
    pub fn choose(
        compiled: &CompiledVariant,
        allows_networks: bool,
        users: Option<&UsersNetwork>,
    ) -> ChosenEvaluation {
        let (compiled, refusal) = match users {
            _ if !allows_networks => (compiled.classical(), None),
            None => (compiled.clone(), None),
            Some(UsersNetwork { network, path }) => match compiled.with_network(network, path) {
                Ok(compiled) => (compiled, None),
                Err(error) => (compiled.clone(), Some(error.to_string())),
            },
        };
        ChosenEvaluation { compiled, allows_networks, refusal }
    }
}
