//! The shape of the source: imports run one way, and general code names no game.

use std::fs;
use std::path::{Path, PathBuf};

use menagerie::internals::Library;

fn source_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each Rust file of a layer, with its text.
fn sources(layer: &str) -> Vec<(PathBuf, String)> {
    let mut unread = vec![source_root().join(layer), source_root().join(format!("{layer}.rs"))];
    let mut files = Vec::new();
    while let Some(path) = unread.pop() {
        if path.is_dir() {
            unread.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.is_file() && path.extension().is_some_and(|extension| extension == "rs") {
            files.push((path.clone(), fs::read_to_string(path).unwrap()));
        }
    }
    assert!(!files.is_empty(), "{layer}");
    files
}

#[test]
fn each_layer_uses_only_those_declared_before_it() {
    let lib = fs::read_to_string(source_root().join("lib.rs")).unwrap();
    let layers: Vec<&str> =
        lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert_eq!((layers[0], layers[layers.len() - 1]), ("cpu", "cli"));
    for (index, layer) in layers.iter().enumerate() {
        for (path, text) in sources(layer) {
            for rest in text.split("crate::").skip(1) {
                let used = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                assert!(layers[..=index].contains(&used), "{} uses crate::{used}", path.display());
            }
        }
    }
}

#[test]
fn no_game_is_named_in_the_generator_the_search_or_a_protocol() {
    let library = Library::built_in();
    for (path, text) in ["tables", "position", "movegen", "game", "eval", "search", "protocol"]
        .into_iter()
        .flat_map(sources)
    {
        // Some names, such as `standard`, are also words that a comment may need.
        let code: String =
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for word in code.split(|c: char| !c.is_alphanumeric()) {
            assert!(
                library.variants().all(|variant| variant.name != word),
                "{} names {word}",
                path.display()
            );
        }
    }
}
