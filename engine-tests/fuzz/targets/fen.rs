//! FENs.

#![no_main]

use menagerie_fuzz::{check_game, split_input};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((compiled, dialect, text)) = split_input(bytes)
        && let Ok(game) = compiled.game_from_fen(dialect, &text)
    {
        check_game(compiled, &game);
    }
});
