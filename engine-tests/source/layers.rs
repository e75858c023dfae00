//! Each top-level module uses only those below it, and general code names no game.

use menagerie::internals::Library;

use super::files::read_sources;

/// The path and text of each file of a top-level module.
fn sources_of(layer: &str) -> Vec<(String, String)> {
    let mut sources = read_sources();
    sources.retain(|(path, _)| path.split(['/', '.']).next() == Some(layer));
    assert!(!sources.is_empty(), "{layer}");
    sources
}

#[test]
fn each_layer_uses_only_those_declared_before_it() {
    let (_, lib) = sources_of("lib").remove(0);
    let layers: Vec<&str> =
        lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert_eq!((layers[0], layers[layers.len() - 1]), ("cpu", "cli"));
    for (index, layer) in layers.iter().enumerate() {
        for (path, text) in sources_of(layer) {
            for rest in text.split("crate::").skip(1) {
                let used = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                assert!(layers[..=index].contains(&used), "{path} uses crate::{used}");
            }
        }
    }
}

#[test]
fn no_game_is_named_in_the_generator_the_search_or_a_protocol() {
    let library = Library::built_in();
    for (path, text) in ["tables", "position", "movegen", "game", "eval", "search", "protocol"]
        .into_iter()
        .flat_map(sources_of)
    {
        // Some names, such as `standard`, are also words that a comment may need.
        let code: String =
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        // `atomic` is also a module of `std`, `extinction` a family of keys, `loop` a keyword, and
        // `placement` the pieces on the board. As a game's name, any of them would be a string.
        let code = code.replace("sync::atomic", "");
        let common_words = ["extinction", "loop", "placement"];
        assert!(common_words.iter().all(|word| !code.contains(&format!("\"{word}\""))), "{path}");
        for word in
            code.split(|c: char| !c.is_alphanumeric()).filter(|it| !common_words.contains(it))
        {
            assert!(library.variants().all(|variant| variant.name != word), "{path} names {word}");
        }
    }
}
