//! Network files. The bytes are also tried with a valid checksum, which a fuzzer would never guess.

#![no_main]

use menagerie::internals::{Network, frame};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Network::read(&mut { bytes });
    let file = [b"MNGR-NET\x01\0\0\0", &frame(bytes)[..]].concat();
    if let Ok(network) = Network::read(&mut &file[..]) {
        let reread = Network::read(&mut &network.to_bytes()[..]).unwrap();
        assert_eq!(reread.feature_weights, network.feature_weights);
    }
});
