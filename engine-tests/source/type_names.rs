//! No two types share a name, so that a search for one finds only that one.

use std::collections::BTreeMap;

use super::files::read_sources;
use super::module_tree::ModuleTree;

/// Each name that several types have, with their modules.
fn shared_names(sources: &[(impl AsRef<str>, impl AsRef<str>)]) -> Vec<String> {
    let mut definitions: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (path, module) in ModuleTree::new(sources).modules {
        for name in module.types {
            definitions.entry(name).or_default().push(path.join("::"));
        }
    }
    let shared = definitions.iter().filter(|(_, modules)| modules.len() > 1);
    shared.map(|(name, modules)| format!("{name}: {}", modules.join(", "))).collect()
}

#[test]
fn no_two_types_in_the_source_share_a_name() {
    let shared = shared_names(&read_sources());
    assert!(shared.is_empty(), "{shared:#?}");
}

#[test]
fn every_kind_of_type_counts_except_an_associated_one() {
    let beside_item = |text| shared_names(&[("a.rs", "pub struct Item;"), ("b/mod.rs", text)]);
    for text in [
        "struct Item<T>(T);",
        "pub(crate) enum Item {}",
        "trait Item {}",
        "pub type Item = u8;",
        "fn run(_: impl Copy) { type Item = u8; }",
        "impl B { fn run() { struct Item; } }",
    ] {
        assert_eq!(beside_item(text), ["Item: a, b"], "{text}");
    }
    for text in [
        "impl Iterator for B { fn next() {} type Item = u8; }",
        "impl IntoIterator for [B; 2] { type Item = u8; }",
        "trait B { type Item; }",
        "use crate::a::Item; // struct Item;",
    ] {
        assert_eq!(beside_item(text), [""; 0], "{text}");
    }
}
