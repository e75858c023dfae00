//! The networks embedded in the program, each for one variant or a family of them.

use std::sync::{Arc, OnceLock};

use super::inference::Nnue;
use super::network::Network;
use super::rules_hash::VariantSignature;

/// A list of the files in `networks/` that have these names.
macro_rules! embed {
    ($($name:literal),*) => {
        [$(BuiltIn::new($name, include_bytes!(concat!("networks/", $name, ".net")))),*]
    };
}

static FILES: [BuiltIn; 15] = embed![
    "beast",
    "mir",
    "xiangqi",
    "chess",
    "3check",
    "antichess",
    "atomic",
    "crazyhouse",
    "horde",
    "janggi",
    "kingofthehill",
    "makruk",
    "minishogi",
    "racingkings",
    "shogi"
];

/// A network's file, which is parsed when a game first needs it.
struct BuiltIn {
    name: &'static str,
    bytes: &'static [u8],
    network: OnceLock<Arc<Network>>,
}

impl BuiltIn {
    const fn new(name: &'static str, bytes: &'static [u8]) -> BuiltIn {
        BuiltIn { name, bytes, network: OnceLock::new() }
    }
}

/// The built-in network that was trained for these rules, if one was.
pub fn built_in(signature: &VariantSignature) -> Option<Nnue> {
    const SOUND: &str = "a built-in network is sound";
    FILES.iter().find_map(|BuiltIn { name, bytes, network }| {
        Network::peek_feature_set(bytes).expect(SOUND).variant_index(signature.hash)?;
        let read = || Arc::new(Network::read(&mut &bytes[..]).expect(SOUND));
        Nnue::new(network.get_or_init(read), name, signature)
    })
}
