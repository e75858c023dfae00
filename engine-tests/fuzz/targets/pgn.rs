//! PGN files.

#![no_main]

use menagerie::internals::{decode, pgn};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    let lines = text.lines().map(|line| Ok(line.to_owned()));
    for game in pgn::PgnReader::new(lines).map_while(Result::ok) {
        game.write(0);
    }
});
