//! Data files. The bytes are also tried with valid checksums, which a fuzzer would never guess.

#![no_main]

use menagerie::internals::{count_data, frame};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = count_data(bytes);
    let frames = Vec::from_iter(bytes.split(|&byte| byte == b'|').flat_map(frame));
    for version in [1_u32, 2] {
        let _ = count_data(&[b"MNGR-DAT", &version.to_le_bytes()[..], &frames].concat());
    }
});
