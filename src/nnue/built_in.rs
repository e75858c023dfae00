//! The networks embedded in the program, one for each family of variants.

use std::sync::{Arc, LazyLock};

use super::inference::Nnue;
use super::network::Network;
use super::rules_hash::VariantSignature;

const FILES: &[(&str, &[u8])] = &[
    ("beast", include_bytes!("beast.net")),
    ("mir", include_bytes!("mir.net")),
    ("xiangqi", include_bytes!("xiangqi.net")),
    ("chess", include_bytes!("chess.net")),
];

static NETWORKS: LazyLock<Vec<(&str, Arc<Network>)>> = LazyLock::new(|| {
    let read = |mut bytes| Network::read(&mut bytes).expect("a built-in network is sound");
    FILES.iter().map(|&(name, bytes)| (name, Arc::new(read(bytes)))).collect()
});

/// The built-in network that was trained for these rules, if one was.
pub fn built_in(signature: &VariantSignature) -> Option<Nnue> {
    NETWORKS.iter().find_map(|(name, network)| Nnue::new(network, name, signature))
}
