//! FENs.

#![no_main]

use menagerie_fuzz::{choose, exercise};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((compiled, dialect, text)) = choose(bytes)
        && let Ok(game) = compiled.game_from_fen(dialect, &text)
    {
        exercise(compiled, &game);
    }
});
