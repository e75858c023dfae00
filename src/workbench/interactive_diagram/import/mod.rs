//! From a page or a definition to a variants file.

mod army;
mod array;
mod castling_keys;
mod default_moves;
mod game;
mod pawn_keys;
mod piece_keys;
mod promo_rule;
mod royal_keys;
mod section;
mod summary;

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::caveats::caveats;
use super::definition::{self, Definition};
use super::page;
use super::remarks::Remarks;
use crate::engine::Validation;
use crate::text::printable;
use crate::variant::{Effect, Library, MAX_NAME_CHARS, Variant, name_error};
use section::SectionText;
use summary::ImportedGame;

const MAX_GAMES: usize = 100;

/// What became of the games that a text defines.
pub struct Import {
    /// The variants file, with the games that could be carried over. It is empty if none could.
    pub ini: String,
    /// What was understood of those games, and what was left out.
    pub summary: String,
    /// The names of the games in it.
    pub names: Vec<String>,
    /// The name of each other game, and the rules that it is refused for.
    pub refusals: Vec<(String, Vec<String>)>,
}

/// Imports each game in `source`. If there are several, their names begin with `name`.
pub fn import(source: &str, name: &str) -> Result<Import> {
    let page = page::read(source);
    let mut found = Vec::new();
    for text in &page.definitions {
        let mut remarks = Remarks::default();
        let definitions = definition::read(text, &mut remarks);
        let with_pieces = definitions.into_iter().filter(|it| !it.pieces.is_empty());
        found.extend(with_pieces.map(|definition| (definition, remarks.clone())));
        ensure!(found.len() <= MAX_GAMES, "it defines more than {MAX_GAMES} games");
    }
    ensure!(
        !found.is_empty(),
        "it has no piece of an Interactive Diagram, such as knight:N:N::b1,g1. A browser must save \
         the page as HTML only, since the Diagram replaces its own definition"
    );

    let (mut games, mut refusals) = (Vec::<ImportedGame>::new(), Vec::new());
    let (mut library, mut names) = (Library::default(), Vec::new());
    for (definition, mut remarks) in found {
        let name = unique_name(name, &definition, &mut names);
        let section = game::section(&definition, &name, &mut remarks);
        let loaded = section.and_then(|section| {
            let variant = load(&section, &mut library, Validation::Full);
            Some((remarks.or_refuse(variant)?, section))
        });
        let Some((variant, section)) = loaded else {
            refusals.push((name, remarks.refusals.iter().map(|rule| printable(rule)).collect()));
            continue;
        };
        caveats(&variant).for_each(|caveat| remarks.note(caveat));
        let child = games.first().filter(|_| definition.set.is_some());
        let child = child.map(|first| section.inheriting(&first.section)).filter(|child| {
            load(child, &mut library.clone(), Validation::Quick).is_ok_and(|same| same == variant)
        });
        games.push(ImportedGame {
            variant,
            section: child.unwrap_or(section),
            notes: remarks.notes,
        });
    }
    let (ini, summary) = summary::write(&games, &page.hooks);
    let names = games.into_iter().map(|game| game.section.name).collect();
    Ok(Import { ini, summary, names, refusals })
}

/// Adds `section` to `library`, and returns its variant or else why it is refused.
fn load(
    section: &SectionText,
    library: &mut Library,
    validation: Validation,
) -> Result<Arc<Variant>, String> {
    let notices = validation.load(library, &section.to_string());
    match notices.into_iter().find(|notice| notice.effect != Effect::Warning) {
        Some(notice) => Err(format!("in a variants file, {}", notice.error.cause)),
        None => library.find(&section.name).map_err(|error| error.to_string()),
    }
}

/// Why `name` cannot be written as the name of a section.
pub fn section_name_error(name: &str) -> Option<&'static str> {
    let has_syntax = name.contains(['[', ']', ':', ';', '#']);
    name_error(name).or(has_syntax.then_some("needs a name with none of []:;# in it"))
}

/// The name of a section, made of `stem` and the name of its set, and added to those `taken`.
fn unique_name(stem: &str, definition: &Definition, taken: &mut Vec<String>) -> String {
    let set = definition.set.iter().map(|set| set.to_lowercase());
    let name = Vec::from_iter([stem.to_owned()].into_iter().chain(set)).join("-");
    let is_unfit = |letter: char| section_name_error(&letter.to_string()).is_some();
    let name = Vec::from_iter(name.split(is_unfit).filter(|word| !word.is_empty())).join("-");
    let numbered = |number: usize| {
        let suffix =
            if number > 1 || name.is_empty() { format!("-{number}") } else { String::new() };
        String::from_iter(name.chars().take(MAX_NAME_CHARS - suffix.len())) + &suffix
    };
    let is_free = |name: &String| taken.iter().all(|other| !other.eq_ignore_ascii_case(name));
    let name = (1..).map(numbered).find(is_free).expect("there are more numbers than names");
    taken.push(name.clone());
    name
}
