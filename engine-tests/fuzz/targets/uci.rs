//! UCI and UCCI.

#![no_main]

use menagerie_fuzz::converse;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    converse("isready", bytes, "stop\nquit");
});
