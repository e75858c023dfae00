//! Reads a file's sections into a library, each after its parent.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use super::betza::Compiler;
use super::draft::Draft;
use super::fault::{DefinitionError, quoted, suggestion};
use super::ini::{self, Section};
use super::library::{Library, Shelved};
use super::rules::Variant;
use super::unsupported;
use super::{assemble, lints};

const MAX_SECTIONS: usize = 2000;
/// A suggestion takes about a millisecond.
const MAX_HINTS: usize = 200;

/// Something that a file's author should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// What and where.
    pub fault: DefinitionError,
    /// What comes of it.
    pub effect: Effect,
}

/// How much a notice matters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The section is played as it is written, which may not be what was meant.
    Warning,
    /// Some lines are not used.
    Ignored,
    /// The section of this name cannot be played.
    Refused(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.effect {
            Effect::Warning => write!(f, "{} (a warning)", self.fault),
            Effect::Ignored => write!(f, "{}", self.fault),
            Effect::Refused(name) => write!(f, "{}; [{name}] is refused", self.fault),
        }
    }
}

/// Finds what only a higher layer can see in a variant: a fault, or else perhaps a warning. Each
/// is the key to blame, and the cause.
type Examiner<'a> =
    dyn Fn(&Arc<Variant>) -> Result<Option<(String, String)>, (String, String)> + 'a;

impl Library {
    /// The variants that are part of the program.
    pub fn built_in() -> Library {
        let mut library = Library::default();
        let notices = library.load(include_str!("variants.ini"), &|_| Ok(None));
        assert!(notices.is_empty(), "the built-in variants are valid: {notices:?}");
        library.shelf.iter_mut().for_each(|shelved| shelved.is_built_in = true);
        library
    }

    /// Adds the sections of a variants file, and returns all that is wrong with it.
    ///
    /// A section that has a known name replaces that variant. A faulty one is refused alone, and
    /// so is one that `examine` finds fault with.
    pub fn load(&mut self, text: &str, examine: &Examiner) -> Vec<Notice> {
        let (sections, strays) = ini::parse(text);
        let notice = |fault| Notice { fault, effect: Effect::Ignored };
        if let Some(section) = sections.get(MAX_SECTIONS) {
            return vec![notice(
                section.fault("a file may have 2,000 sections, so none is loaded"),
            )];
        }
        let names = sections.iter().map(|section| section.name.to_ascii_lowercase());
        let mut loader = Loader {
            library: self,
            examine,
            compiler: Compiler::default(),
            hints: MAX_HINTS,
            sections: &sections,
            places: names.enumerate().rev().map(|(place, name)| (name, place)).collect(),
            progress: vec![ReadState::Unread; sections.len()],
            notices: strays.into_iter().map(notice).collect(),
        };
        (0..sections.len()).for_each(|place| loader.read_with_ancestors(place));
        loader.notices.sort_by_key(|notice| notice.fault.line);
        loader.notices
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ReadState {
    Unread,
    /// It waits for its parent.
    Waiting,
    Done,
}

struct Loader<'a> {
    library: &'a mut Library,
    examine: &'a Examiner<'a>,
    compiler: Compiler,
    sections: &'a [Section],
    /// The first section of each lower-case name.
    places: HashMap<String, usize>,
    progress: Vec<ReadState>,
    notices: Vec<Notice>,
    /// How many more unknown keys get a suggestion.
    hints: usize,
}

impl Loader<'_> {
    fn read_with_ancestors(&mut self, place: usize) {
        let (mut lineage, mut next) = (Vec::new(), Some(place));
        while let Some(place) = next.filter(|&place| self.progress[place] == ReadState::Unread) {
            self.progress[place] = ReadState::Waiting;
            lineage.push(place);
            next = self.parent_to_come(place);
        }
        if let Some(start) = lineage.iter().position(|&place| Some(place) == next) {
            self.refuse_cycle(&lineage.split_off(start));
        }
        for place in lineage.into_iter().rev() {
            self.read(place);
            self.progress[place] = ReadState::Done;
        }
    }

    /// The section that must be read first. A name that is known already means that variant, so
    /// that `[chess:chess]` amends the built-in game.
    fn parent_to_come(&self, place: usize) -> Option<usize> {
        let parent = self.sections[place].parent.as_ref()?;
        let later = self.places.get(&parent.to_ascii_lowercase()).copied();
        later.filter(|_| self.library.shelved(parent).is_none())
    }

    fn refuse_cycle(&mut self, cycle: &[usize]) {
        let sections = self.sections;
        let describe =
            |&place: &usize| format!("[{}] on line {}", sections[place].name, sections[place].line);
        let members: Vec<String> = cycle.iter().take(8).map(describe).collect();
        for &place in cycle {
            let cause = format!("the parents form a cycle: {}", members.join(", "));
            self.shelve(&sections[place], Err(vec![sections[place].fault(cause)]));
            self.progress[place] = ReadState::Done;
        }
    }

    fn read(&mut self, place: usize) {
        let sections = self.sections;
        let (section, first) =
            (&sections[place], self.places[&sections[place].name.to_ascii_lowercase()]);
        if first != place {
            let cause =
                format!("[{}] is defined already, on line {}", section.name, sections[first].line);
            self.notices.push(Notice {
                fault: section.fault(cause + ", and that one stands"),
                effect: Effect::Ignored,
            });
            return;
        }
        self.note_repeated_keys(section);
        let built = self.build(section);
        self.shelve(section, built);
    }

    /// Fairy-Stockfish takes the last value, and files that it loads rely on that.
    fn note_repeated_keys(&mut self, section: &Section) {
        let mut lines = HashMap::new();
        for entry in &section.entries {
            if let Some(earlier) = lines.insert(entry.key.to_ascii_lowercase(), entry.line) {
                let fault =
                    entry.fault(format!("this key overrides the same one on line {earlier}"));
                self.notices.push(Notice { fault, effect: Effect::Ignored });
            }
        }
    }

    fn build(&mut self, section: &Section) -> Result<(Arc<Variant>, Draft), Vec<DefinitionError>> {
        let mut faults = section.faults.clone();
        let parent = match self.inheritance(section) {
            Ok(draft) => draft,
            // The keys could be judged only against the wrong pieces, but their names can be.
            Err(fault) => {
                return Err([
                    vec![fault],
                    faults,
                    Draft::unknown_key_errors(section, &mut self.hints),
                ]
                .concat());
            }
        };
        let mut draft = parent.clone();
        faults.extend(draft.apply(section, &mut self.hints));
        if !faults.is_empty() {
            faults.extend(assemble::faulty_pieces(&draft, &mut self.compiler));
            return Err(faults);
        }
        let variant = Arc::new(assemble::variant(&draft, section, &mut self.compiler)?);
        let blame = |(key, cause): (String, String)| draft.blame(section, &key, cause);
        let doubt = (self.examine)(&variant).map_err(|remark| vec![blame(remark)])?.map(blame);
        let warnings = lints::warnings(section, &parent, &draft, &variant).into_iter().chain(doubt);
        self.notices.extend(warnings.map(|fault| Notice { fault, effect: Effect::Warning }));
        Ok((variant, draft))
    }

    fn inheritance(&self, section: &Section) -> Result<Draft, DefinitionError> {
        let Some(parent) = &section.parent else { return Ok(Draft::default()) };
        let name = quoted(parent);
        match self.library.shelved(parent).map(|shelved| &shelved.contents) {
            Some(Ok((_, draft))) => Ok(Draft::clone(draft)),
            Some(Err(fault)) => {
                Err(section.fault(format!("the parent {name} was refused, on line {}", fault.line)))
            }
            None if unsupported::is_game(parent) => Err(section.fault(format!(
                "the parent {name} is Fairy-Stockfish's, and is not built in here"
            ))),
            None => {
                let hint = suggestion(parent, self.library.names());
                Err(section.fault(format!("the parent {name} is not defined{hint}")))
            }
        }
    }

    fn shelve(
        &mut self,
        section: &Section,
        built: Result<(Arc<Variant>, Draft), Vec<DefinitionError>>,
    ) {
        let name = section.name.clone();
        let contents = built.map(|(variant, draft)| (variant, Arc::new(draft))).map_err(|faults| {
            let notice = |fault| Notice { fault, effect: Effect::Refused(name.clone()) };
            self.notices.extend(faults.iter().cloned().map(notice));
            faults.into_iter().min_by_key(|fault| fault.line).expect("a refusal has a cause")
        });
        self.library.shelve(Shelved { name, contents, is_built_in: false });
    }
}
