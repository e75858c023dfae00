//! UCI and UCCI.

#![no_main]

use menagerie_fuzz::run_session;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run_session("setoption name Solve Endgames value false", bytes, "stop\nquit");
});
