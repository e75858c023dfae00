//! The networks embedded in the program, one for each family of variants.

use std::sync::{Arc, OnceLock};

use super::inference::Nnue;
use super::network::Network;
use super::rules_hash::VariantSignature;

static FILES: [BuiltIn; 4] = [
    BuiltIn::new("beast", include_bytes!("beast.net")),
    BuiltIn::new("mir", include_bytes!("mir.net")),
    BuiltIn::new("xiangqi", include_bytes!("xiangqi.net")),
    BuiltIn::new("chess", include_bytes!("chess.net")),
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
