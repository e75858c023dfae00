//! Moves, as coordinates and in SAN, from the position on the first line or else the start position.

#![no_main]

use menagerie_fuzz::split_input;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((compiled, dialect, text)) = split_input(bytes) else { return };
    let (fen, moves) = text.split_once('\n').unwrap_or(("", &text));
    let mut game = compiled.game_from_fen(dialect, fen).unwrap_or_else(|_| compiled.new_game());
    for word in moves.split(' ') {
        if let Ok(mv) = game.read_move(dialect, word) {
            assert!(game.legal_moves().contains(&mv));
            assert_eq!(game.read_move(dialect, &game.coordinates(dialect, mv)), Ok(mv));
            // USI has no SAN.
            if !dialect.is_usi {
                assert_eq!(game.read_move(dialect, &game.san(dialect, mv)), Ok(mv));
            }
            game.play(mv);
        }
    }
    game.outcome();
});
