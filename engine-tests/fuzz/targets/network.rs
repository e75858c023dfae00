//! Network files. The bytes are also tried with a valid checksum, which a fuzzer would never guess.

#![no_main]

use menagerie::internals::{Network, frame};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Network::read(&mut { bytes });
    for version in [1_u32, 2] {
        let file = [b"MNGR-NET", &version.to_le_bytes()[..], &frame(bytes)].concat();
        if let Ok(network) = Network::read(&mut &file[..]) {
            let reread = Network::read(&mut &network.to_bytes()[..]).unwrap();
            assert_eq!(reread.feature_weights, network.feature_weights);
            assert_eq!(reread.orientation, network.orientation);
        }
    }
});
