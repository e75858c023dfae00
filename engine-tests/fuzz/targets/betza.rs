//! XBetza, on a board whose size the first byte gives.

#![no_main]

use menagerie::internals::{Geometry, betza, decode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&size, rest)) = bytes.split_first() else { return };
    let [files, ranks] = [size & 15, size >> 4].map(|side| usize::from(side) + 1);
    let (Some(geometry), text) = (Geometry::new(files, ranks), decode(rest)) else { return };
    if betza::compile(&text, geometry).is_ok() {
        betza::unroll(&text, geometry).unwrap();
    }
});
