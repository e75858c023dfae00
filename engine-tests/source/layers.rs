//! The shape of the source: imports run one way, and general code names no game.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use menagerie::internals::Library;

fn source_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn is_punctuation(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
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
                let used = rest.split(is_punctuation).next().unwrap();
                assert!(layers[..=index].contains(&used), "{} uses crate::{used}", path.display());
            }
        }
    }
}

#[test]
fn the_files_of_a_folder_import_one_another_in_no_circle() {
    let mut imports = BTreeMap::new();
    for (path, text) in sources(".") {
        let lines = text.split("super::").skip(1).map(|rest| match rest.strip_prefix('{') {
            Some(list) => list.split('}').next().unwrap(),
            None => rest.split(is_punctuation).next().unwrap(),
        });
        let names = lines.flat_map(|line| line.split(is_punctuation));
        let siblings = names.map(|name| path.with_file_name(format!("{name}.rs")));
        let siblings = Vec::from_iter(siblings.filter(|sibling| *sibling != path));
        imports.insert(path, siblings);
    }
    // Whatever is in no circle comes, sooner or later, to import nothing that is left.
    while let Some((path, _)) =
        imports.iter().find(|(_, used)| used.iter().all(|path| !imports.contains_key(path)))
    {
        imports.remove(&path.clone());
    }
    assert!(imports.is_empty(), "{:?}", imports.keys());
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
