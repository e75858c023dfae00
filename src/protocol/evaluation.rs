//! Which evaluation the options ask for.

use std::path::PathBuf;
use std::sync::Arc;

use crate::engine::Rulebook;
use crate::network::Network;

/// The network that `EvalFile` names.
pub struct UsersNetwork {
    pub network: Arc<Network>,
    pub path: PathBuf,
}

/// The evaluation that one variant gets.
pub struct Evaluation {
    pub rulebook: Rulebook,
    /// What `Use NNUE` was when this was chosen.
    pub allows_networks: bool,
    /// Why the user's network is not used, if there is one.
    pub refusal: Option<String>,
}

impl Evaluation {
    /// GUIs set the file and the variant in either order, so only a search can compare them.
    pub fn choose(
        rulebook: &Rulebook,
        allows_networks: bool,
        users: Option<&UsersNetwork>,
    ) -> Evaluation {
        let (rulebook, refusal) = match users {
            _ if !allows_networks => (rulebook.classical(), None),
            None => (rulebook.clone(), None),
            Some(UsersNetwork { network, path }) => match rulebook.with_network(network, path) {
                Ok(rulebook) => (rulebook, None),
                Err(error) => (rulebook.clone(), Some(error.to_string())),
            },
        };
        Evaluation { rulebook, allows_networks, refusal }
    }
}
