//! Loads variants and starts games.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use menagerie::internals::{AnyGame, CompiledVariant, Dialect, Library, Limits, Score, Searcher};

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
    game_of(&compiled(variant), fen, moves)
}

fn game_of(compiled: &CompiledVariant, fen: &str, moves: &str) -> AnyGame {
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

/// A game of chess that `keys` have changed, from `fen` or else the start, and after `moves`.
pub fn chess_with(keys: &str, fen: &str, moves: &str) -> AnyGame {
    let mut library = Library::built_in();
    library.load(&format!("[mine:chess]\n{keys}"), &|_| Ok(None));
    game_of(&CompiledVariant::named(&library, "mine").unwrap(), fen, moves)
}

/// The move that a search chooses, as coordinates, and its score.
pub fn best(game: &AnyGame, limits: Limits) -> (String, Score) {
    let result = game.think(&mut Searcher::default(), limits);
    (game.coordinates(Dialect::default(), result.best_move().unwrap()), result.score.unwrap())
}
