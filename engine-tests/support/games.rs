//! Loads variants and starts games.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use menagerie::internals::{AnyGame, CompiledVariant, Dialect, Library};

use crate::support::data;

/// The variants that the engine was written for. Each has a built-in network.
pub const CORE_GAMES: [&str; 13] = [
    "beast",
    "mir32",
    "mir36",
    "mir32queen",
    "mir36queen",
    "mir32korean",
    "mir36korean",
    "dragonxiangqi",
    "sparrowxiangqi",
    "archerxiangqi",
    "maoriderxiangqi",
    "diplomatxiangqi",
    "modernxiangqi",
];

/// The built-in variants, and those that only the tests play.
pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let mut library = Library::built_in();
    let notices = library.load(&data("extremes.ini"), &|_| Ok(None));
    assert_eq!(notices, []);
    library
});

pub fn compiled(variant: &str) -> CompiledVariant {
    static COMPILED: LazyLock<Mutex<HashMap<String, CompiledVariant>>> =
        LazyLock::new(Mutex::default);
    let compile = || CompiledVariant::named(&LIBRARY, variant).unwrap();
    COMPILED.lock().unwrap().entry(variant.to_owned()).or_insert_with(compile).clone()
}

/// A variant with its built-in network, and with the classical evaluation.
pub fn evaluations(variant: &str) -> [CompiledVariant; 2] {
    assert!(compiled(variant).evaluator().nnue.is_some(), "{variant}");
    [compiled(variant), compiled(variant).classical()]
}

/// A game from `fen`, or from the start position if that is empty, after `moves`.
pub fn game(variant: &str, fen: &str, moves: &str) -> AnyGame {
    let compiled = compiled(variant);
    let mut game = if fen.is_empty() {
        compiled.new_game()
    } else {
        compiled.game_from_fen(Dialect::default(), fen).unwrap()
    };
    play(&mut game, Dialect::default(), moves);
    game
}

/// Plays moves that must be legal.
pub fn play(game: &mut AnyGame, dialect: Dialect, moves: &str) {
    for text in moves.split_whitespace() {
        game.play(
            game.read_move(dialect, text)
                .unwrap_or_else(|error| panic!("{error} in {}", game.fen())),
        );
    }
}

/// Compiles the text of a variants file that defines `mine`, and loads with no notice.
pub fn compile_section(section: &str) -> CompiledVariant {
    let mut library = Library::built_in();
    assert_eq!(library.load(section, &|_| Ok(None)), []);
    CompiledVariant::named(&library, "mine").unwrap()
}
