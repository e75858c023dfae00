//! Data files. The bytes are also tried with valid checksums, which a fuzzer would never guess.

#![no_main]

use menagerie::internals::{count_data, frame};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = count_data(bytes);
    let frames = bytes.split(|&byte| byte == b'|').flat_map(frame);
    let _ = count_data(&Vec::from_iter(b"MNGR-DAT\x01\0\0\0".iter().copied().chain(frames)));
});
