//! What each module of a crate defines and imports, and which module a path leads to.

use std::collections::BTreeMap;

use super::lexer::{is_word, tokens};

const TYPE_KEYWORDS: [&str; 4] = ["struct", "enum", "trait", "type"];
const ITEM_KEYWORDS: [&str; 7] = ["struct", "enum", "trait", "type", "fn", "const", "static"];

/// The segments of a path. A module's path starts at the crate's root, and omits `crate`.
pub type Segments<'a> = Vec<&'a str>;

#[derive(Default)]
pub struct Module<'a> {
    /// The names of the items that it defines.
    items: Vec<&'a str>,
    /// Each name that a `use` binds, which is `*` for a glob, with its path.
    imports: Vec<(&'a str, Segments<'a>)>,
    /// Every path outside a `use`, including those of one segment.
    paths: Vec<Segments<'a>>,
    /// Its structs, enums, traits and type aliases, even inside functions. No associated types.
    pub types: Vec<&'a str>,
}

pub struct ModuleTree<'a> {
    pub modules: BTreeMap<Segments<'a>, Module<'a>>,
}

/// What a path names: a module, or an item that is defined in one.
struct Target<'a> {
    module: Segments<'a>,
    is_item: bool,
}

/// What a pair of braces encloses.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Module,
    ImplOrTrait,
    Other,
}

impl<'a> ModuleTree<'a> {
    /// Parses a crate's files, each given as its path within `src` and its text.
    pub fn new(sources: &'a [(impl AsRef<str>, impl AsRef<str>)]) -> ModuleTree<'a> {
        let mut tree = ModuleTree { modules: BTreeMap::new() };
        for (file, text) in sources {
            let mut path = Vec::from_iter(file.as_ref().trim_end_matches(".rs").split('/'));
            path.pop_if(|last| ["mod", "lib"].contains(last));
            tree.parse(path, &tokens(text.as_ref()));
        }
        tree
    }

    fn parse(&mut self, mut path: Segments<'a>, mut tokens: &[&'a str]) {
        let mut scopes = vec![Scope::Module];
        // The tokens since the last item, statement or block ended.
        let mut header: Vec<&str> = Vec::new();
        self.modules.entry(path.clone()).or_default();
        while let Some(&token) = tokens.split_off_first() {
            let module = self.modules.entry(path.clone()).or_default();
            let scope = *scopes.last().unwrap();
            match (token, header.last().copied().unwrap_or_default()) {
                // `use<>` lists the generics that an `impl Trait` captures.
                ("use", _) if tokens[0] != "<" => module.parse_use(Vec::new(), &mut tokens),
                ("{", _) => {
                    scopes.push(scope_after(&header));
                    path.extend(header.last().filter(|_| scope_after(&header) == Scope::Module));
                }
                ("}", _) => {
                    scopes.pop();
                    path.pop_if(|_| scope == Scope::Module);
                }
                (_, "type") if scope == Scope::ImplOrTrait => {}
                (name, keyword)
                    if is_word(name)
                        && ITEM_KEYWORDS.contains(&keyword)
                        && !header.ends_with(&["'", "static"]) =>
                {
                    module.items.extend((scope == Scope::Module).then_some(name));
                    module.types.extend(TYPE_KEYWORDS.contains(&keyword).then_some(name));
                }
                (name, "::") if is_word(name) => module.paths.last_mut().unwrap().push(name),
                (name, _) if is_word(name) => module.paths.push(vec![name]),
                _ => {}
            }
            header.push(token);
            let count = |bracket| header.iter().filter(|&&token| token == bracket).count();
            if ["{", "}"].contains(&token) || token == ";" && count("[") <= count("]") {
                header.clear();
            }
        }
    }

    /// The modules that define what `user` imports or names, with re-exports followed to the end.
    pub fn dependencies(&self, user: &[&'a str]) -> Vec<Segments<'a>> {
        let module = &self.modules[user];
        // Macros, and the items that they define, are not listed, so their module has to do.
        let resolve = |path: &Segments<'a>| {
            (1..=path.len()).rev().find_map(|end| self.resolve(user, &path[..end], &mut Vec::new()))
        };
        let imported = module.imports.iter().filter_map(|(_, path)| resolve(path));
        // A single word that matches a module's name is a variable, since a module is no value.
        let named = (module.paths.iter())
            .filter_map(|path| resolve(path).filter(|target| target.is_item || path.len() > 1));
        imported.chain(named).map(|target| target.module).collect()
    }

    /// There is no target if the path leads into another crate, or is a local name.
    /// `pending` holds the look-ups under way, since globs can import one another.
    fn resolve(
        &self,
        from: &[&'a str],
        path: &[&'a str],
        pending: &mut Vec<Segments<'a>>,
    ) -> Option<Target<'a>> {
        let mut target = Target { module: from.to_vec(), is_item: false };
        for &segment in path {
            match segment {
                _ if target.is_item => break,
                "crate" => target.module.clear(),
                "super" => _ = target.module.pop(),
                "self" => {}
                name => target = self.look_up(&target.module, name, pending)?,
            }
        }
        Some(target)
    }

    fn look_up(
        &self,
        within: &[&'a str],
        name: &'a str,
        pending: &mut Vec<Segments<'a>>,
    ) -> Option<Target<'a>> {
        let (module, child) = (self.modules.get(within)?, [within, &[name]].concat());
        if self.modules.contains_key(&child) {
            return Some(Target { module: child, is_item: false });
        }
        if module.items.contains(&name) {
            return Some(Target { module: within.to_vec(), is_item: true });
        }
        if pending.contains(&child) {
            return None;
        }
        pending.push(child);
        let bound_to = |name| module.imports.iter().filter(move |import| import.0 == name);
        let explicit = bound_to(name).map(|(_, path)| path.clone());
        let through_globs = bound_to("*").map(|(_, path)| [&path[..], &[name]].concat());
        let is_explicit = bound_to(name).next().is_some();
        let mut paths = explicit.chain(through_globs.filter(|_| !is_explicit));
        let target = paths.find_map(|path| self.resolve(within, &path, pending));
        pending.pop();
        target
    }
}

impl<'a> Module<'a> {
    /// Takes one tree of a `use`, such as `a::{self, b as c, d::*}`, off the front of `tokens`.
    fn parse_use(&mut self, mut path: Segments<'a>, tokens: &mut &[&'a str]) {
        let mut name = "";
        while ![",", "}", ";"].contains(&tokens[0]) {
            match *tokens.split_off_first().unwrap() {
                "{" => loop {
                    self.parse_use(path.clone(), tokens);
                    if tokens.split_off_first() == Some(&"}") {
                        return;
                    }
                },
                "as" => name = tokens.split_off_first().unwrap(),
                "self" => name = path.last().unwrap_or(&""),
                "*" => name = "*",
                "::" | "$" => {}
                segment => {
                    path.push(segment);
                    name = segment;
                }
            }
        }
        // There is no name after a trailing comma.
        self.imports.extend((!name.is_empty()).then_some((name, path)));
    }
}

fn scope_after(header: &[&str]) -> Scope {
    match header.iter().find(|token| ["mod", "impl", "trait", "fn"].contains(token)) {
        Some(&"mod") => Scope::Module,
        Some(&"impl" | &"trait") => Scope::ImplOrTrait,
        _ => Scope::Other,
    }
}
