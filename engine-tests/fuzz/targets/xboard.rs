//! XBoard's protocol.

#![no_main]

use menagerie_fuzz::run_session;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run_session("xboard\noption Solve Endgames=0", bytes, "quit");
});
