//! No modules import one another in a cycle.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::files::read_sources;
use super::module_tree::{ModuleTree, Segments};

type Graph<'a> = BTreeMap<Segments<'a>, BTreeSet<Segments<'a>>>;

/// The shortest cycle through each module that is in one, as `a -> b -> a`.
///
/// Only siblings are compared, and a folder imports whatever any of its files does. A file is
/// part of its folder's module, so its use of an item that `mod.rs` defines is no dependency: that
/// is how the methods of one type are spread over several files. A name that `mod.rs` only imports
/// or re-exports counts against the file that defines it.
fn import_cycles(sources: &[(impl AsRef<str>, impl AsRef<str>)]) -> Vec<String> {
    let (tree, mut graph) = (ModuleTree::new(sources), Graph::new());
    for user in tree.modules.keys() {
        for used in tree.dependencies(user) {
            if let Some(fork) = user.iter().zip(&used).position(|(a, b)| a != b) {
                graph.entry(user[..=fork].to_vec()).or_default().insert(used[..=fork].to_vec());
            }
        }
    }
    graph.keys().filter_map(|start| shortest_cycle(&graph, start)).collect()
}

fn shortest_cycle(graph: &Graph, start: &Segments) -> Option<String> {
    let (mut queue, mut seen) = (VecDeque::from([(start, start.join("::"))]), BTreeSet::new());
    while let Some((module, chain)) = queue.pop_front() {
        for next in graph.get(module).into_iter().flatten().filter(|&next| seen.insert(next)) {
            let chain = format!("{chain} -> {}", next.join("::"));
            if next == start {
                return Some(chain);
            }
            queue.push_back((next, chain));
        }
    }
    None
}

#[test]
fn the_source_has_no_import_cycle() {
    let cycles = import_cycles(&read_sources());
    assert!(cycles.is_empty(), "{cycles:#?}");
}

/// The cycles in a folder `f` where `a` uses `b`, and `b` has the given files.
fn cycles_with(files_of_b: &[(&str, &str)]) -> Vec<String> {
    let others = [
        ("lib.rs", "mod f; pub use f::A as AtRoot;"),
        (
            "f/mod.rs",
            "mod a; mod b; mod c; mod d;
             pub use a::{A, A as Renamed}; pub use self::c::*; use a::helper;
             pub struct Shared(A, b::B);",
        ),
        ("f/a.rs", "use super::b::B; pub struct A(B); pub fn helper() {}"),
        ("f/c.rs", "pub use super::a::A as Globbed; use super::*; pub struct C(A);"),
        ("f/d.rs", "pub struct D;"),
    ];
    import_cycles(&[&others, files_of_b].concat())
}

#[test]
fn a_cycle_is_found_however_the_import_is_written() {
    for text in [
        "use super::a::A;",
        "use super::a;",
        "use super::a::*;",
        "use super::{a::A as Other};",
        "use super::{d::{D}, a::{self, A},};",
        "use super::super::f::a::A;",
        "use self::super::a::A;",
        "use crate::f::a::A;",
        "use crate::{f::{d::D, a::{A}}};",
        "use {std::fmt, super::a::A};",
        "use super::a::defined_by_a_macro;",
        "use super::A;",
        "use super::Renamed;",
        "use super::Globbed;",
        "use super::helper;",
        "use crate::f::A;",
        "use crate::AtRoot;",
        "use super::*; fn run() { helper() }",
        "use crate::f; fn run() { f::a::helper() }",
        "use crate::f::{self as folder}; struct B(folder::A);",
        "fn run() { super::a::helper() }",
        "fn run() { use super::A; }",
        "struct B(&'static crate::f::A);",
        "mod inner { use super::super::A; }",
        "mod inner { fn run() {} } use super::A;",
    ] {
        let expected = ["f::a -> f::b -> f::a", "f::b -> f::a -> f::b"];
        assert_eq!(cycles_with(&[("f/b.rs", text)]), expected, "{text}");
    }
}

#[test]
fn a_cycle_is_found_through_a_third_file_or_a_subfolder() {
    let cycles = cycles_with(&[("f/b.rs", "use super::C;")]);
    assert_eq!((cycles.len(), cycles[0].as_str()), (3, "f::a -> f::b -> f::c -> f::a"));

    let subfolder = [("f/b/mod.rs", "mod x; pub struct B;"), ("f/b/x.rs", "use super::super::A;")];
    assert_eq!(cycles_with(&subfolder), ["f::a -> f::b -> f::a", "f::b -> f::a -> f::b"]);
}

#[test]
fn text_that_only_looks_like_a_cycle_is_accepted() {
    for text in [
        "use super::Shared; impl Shared {}",
        "use super::d::D; pub(super) struct B;",
        "use super::*; fn run(a: u8) {}",
        "use super::*; use other_crate::A; struct B(A);",
        "// use super::A;\nconst TEXT: &str = \"super::a::A\";",
        "struct A; mod tests { use super::A; }",
    ] {
        assert_eq!(cycles_with(&[("f/b.rs", text)]), [""; 0], "{text}");
    }
}
