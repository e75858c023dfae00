//! The engine's options, each declared once for all protocols.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::core::{CommandResult, Core};
use super::evaluation::EvalFile;
use super::excerpt;
use super::settings::{DEFAULT_ELO, DEFAULT_OVERHEAD_MS};
use crate::engine::{Validation, VariantsFile};
use crate::game::DeclarationRule;
use crate::nnue::Network;
use crate::search::{Searcher, Skill, TUNABLES, Tunable};
use crate::tablebase::TbFolder;
use OfferedIn::{All, Uci, Usi, XBoard};
use OptionKind::{Button, Check, File, Folder};
use SpinSetter::Function;

const MAX_NOTICES: usize = 1000;
const FULL_SKILL: usize = Skill::FULL.0 as usize;

/// An option's type, with the function that applies a value.
#[derive(Clone)]
pub enum OptionKind {
    Spin {
        default: usize,
        range: RangeInclusive<usize>,
        /// The values that are not refused. One outside `range` stands for its nearer end.
        accepted: RangeInclusive<i64>,
        set: SpinSetter,
    },
    /// The function returns the setting to turn on or off.
    Check(fn(&mut Core) -> &mut bool),
    /// Empty by default.
    File(fn(&mut Core, &str) -> CommandResult),
    /// Likewise.
    Folder(fn(&mut Core, &str) -> CommandResult),
    Button(fn(&mut Core)),
    /// The name of a variant.
    Variant,
    /// The name of a rule for declaring a win.
    Declaration,
}

/// Where a spin option's value goes.
#[derive(Clone, Copy)]
pub enum SpinSetter {
    Function(fn(&mut Core, usize) -> CommandResult),
    Tunable(&'static Tunable),
}

/// The protocols in whose handshake an option is listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OfferedIn {
    All,
    /// XBoard's protocol has its own command or convention for the option, or no use for it.
    Uci,
    /// UCI has no way to express what the option does.
    XBoard,
    /// Only USI has a way to express it.
    Usi,
}

#[derive(Clone)]
pub struct EngineOption {
    pub name: &'static str,
    pub offered_in: OfferedIn,
    pub kind: OptionKind,
}

const fn declare(name: &'static str, offered_in: OfferedIn, kind: OptionKind) -> EngineOption {
    EngineOption { name, offered_in, kind }
}

const fn spin(default: usize, range: RangeInclusive<usize>, set: SpinSetter) -> OptionKind {
    let accepted = *range.start() as i64..=*range.end() as i64;
    OptionKind::Spin { default, range, accepted, set }
}

// Clients send the values that suit other engines. To refuse one would leave the strength far from
// what was asked for.
const SKILL_SPIN: OptionKind = OptionKind::Spin {
    default: FULL_SKILL,
    range: 0..=FULL_SKILL,
    accepted: i64::MIN..=FULL_SKILL as i64,
    set: Function(|core, level| store(&mut core.settings.skill, Skill(level as u8))),
};
const ELO_SPIN: OptionKind = OptionKind::Spin {
    default: DEFAULT_ELO,
    range: Skill::ELO_RANGE,
    accepted: i64::MIN..=i64::MAX,
    set: Function(|core, elo| store(&mut core.settings.elo, elo)),
};

/// UCCI's one option of its own: whether its clocks are in milliseconds, or in seconds.
pub const USE_MILLISEC: &str = "usemillisec";
pub const HASH: &str = "Hash";
pub const CLEAR_HASH: &str = "Clear Hash";
pub const THREADS: &str = "Threads";
pub const PONDER: &str = "Ponder";
pub const UCI_VARIANT: &str = "UCI_Variant";
pub const UCI_CHESS960: &str = "UCI_Chess960";
pub const UCI_SHOW_WDL: &str = "UCI_ShowWDL";
pub const RANKS_FROM_ZERO: &str = "Ranks From Zero";
pub const VARIANT_PATH: &str = "VariantPath";
pub const TABLEBASE_PATH: &str = "TablebasePath";
pub const ENTERING_KING_RULE: &str = "EnteringKingRule";
/// The value of that option with which no win is declared.
const NO_DECLARATION: &str = "NoEnteringKing";
/// USI's names for some options. Its GUIs set the first two whether or not an engine lists them.
pub const USI_NAMES: [(&str, &str); 3] =
    [("USI_Hash", HASH), ("USI_Ponder", PONDER), ("USI_Variant", UCI_VARIANT)];
/// UCCI's name for [`HASH`].
pub const UCCI_HASH: &str = "hashsize";

const OPTIONS: &[EngineOption] = &[
    declare(HASH, All, spin(Searcher::DEFAULT_MEGABYTES, 1..=1 << 20, Function(set_hash))),
    declare(CLEAR_HASH, All, Button(|core| core.engine.searcher().clear())),
    declare(THREADS, All, spin(1, 1..=256, Function(set_threads))),
    declare(PONDER, All, Check(|core| &mut core.settings.ponder)),
    declare("MultiPV", All, spin(1, 1..=500, Function(set_multipv))),
    declare("Move Overhead", All, spin(DEFAULT_OVERHEAD_MS, 0..=5000, Function(set_overhead))),
    declare("Skill Level", All, SKILL_SPIN),
    declare("UCI_LimitStrength", Uci, Check(|core| &mut core.settings.limits_strength)),
    declare("UCI_Elo", Uci, ELO_SPIN),
    declare("UCI_AnalyseMode", Uci, Check(|core| &mut core.settings.is_analysing)),
    declare(UCI_SHOW_WDL, Uci, Check(|core| &mut core.settings.shows_wdl)),
    declare("Resign", XBoard, Check(|core| &mut core.settings.resigns)),
    declare(UCI_VARIANT, Uci, OptionKind::Variant),
    declare(UCI_CHESS960, Uci, Check(|core| &mut core.settings.dialect.shuffled_start)),
    declare(RANKS_FROM_ZERO, Uci, Check(|core| &mut core.settings.dialect.ranks_from_zero)),
    declare(ENTERING_KING_RULE, Usi, OptionKind::Declaration),
    declare(VARIANT_PATH, All, File(load_variants)),
    declare("Use NNUE", All, Check(|core| &mut core.settings.use_nnue)),
    declare("EvalFile", All, File(load_network)),
    declare(TABLEBASE_PATH, All, Folder(open_tables)),
    declare("Solve Endgames", All, Check(|core| &mut core.settings.solves_endgames)),
    declare("Debug Log File", All, File(set_debug_log)),
];

/// The options of this build.
pub fn all() -> impl Iterator<Item = EngineOption> {
    let offered = if cfg!(feature = "tune") { &TUNABLES[..] } else { &[] };
    let as_option = |tunable: &'static _| {
        let Tunable { name, default, min, max, .. } = *tunable;
        let range = min as usize..=max as usize;
        declare(name, All, spin(default as usize, range, SpinSetter::Tunable(tunable)))
    };
    OPTIONS.iter().cloned().chain(offered.iter().map(as_option))
}

fn set_hash(core: &mut Core, megabytes: usize) -> CommandResult {
    let result = core.engine.searcher().set_hash(megabytes);
    result.map_err(|error| format!("{error}, so the old one stays"))
}

fn set_threads(core: &mut Core, threads: usize) -> CommandResult {
    core.engine.searcher().set_threads(threads);
    store(&mut core.settings.threads, threads)
}

fn set_multipv(core: &mut Core, lines: usize) -> CommandResult {
    store(&mut core.settings.multipv, lines)
}

fn set_overhead(core: &mut Core, millis: usize) -> CommandResult {
    store(&mut core.settings.overhead, Duration::from_millis(millis as u64))
}

fn load_variants(core: &mut Core, path: &str) -> CommandResult {
    if path.is_empty() {
        return core.set_library(core.start_library.clone());
    }
    let file = VariantsFile::load(&core.start_library, Path::new(path), Validation::Quick);
    let file = file.map_err(|error| error.to_string())?;
    core.notices = file.summary(MAX_NOTICES);
    core.set_library(file.library)
}

fn load_network(core: &mut Core, path: &str) -> CommandResult {
    let network = (!path.is_empty()).then(|| Network::load(Path::new(path))).transpose();
    let network = network.map_err(|error| error.to_string())?.map(Arc::new);
    core.set_eval_file(network.map(|network| EvalFile { network, path: path.into() }));
    Ok(())
}

/// A damaged file is an error, but no reason to do without the others.
fn open_tables(core: &mut Core, paths: &str) -> CommandResult {
    if paths.is_empty() {
        core.set_table_files(None);
        return Ok(());
    }
    let folders = std::env::split_paths(paths).filter(|path| !path.as_os_str().is_empty());
    let (files, refused) = TbFolder::open(folders).map_err(|error| format!("{error:#}"))?;
    core.set_table_files(Some(files));
    let causes = Vec::from_iter(refused.iter().map(ToString::to_string));
    if causes.is_empty() { Ok(()) } else { Err(causes.join("; ")) }
}

fn set_debug_log(core: &mut Core, path: &str) -> CommandResult {
    core.out.set_debug_log(path).map_err(|error| format!("cannot write {}: {error}", excerpt(path)))
}

/// The values of [`ENTERING_KING_RULE`], the default first.
pub fn declaration_names() -> Vec<&'static str> {
    DeclarationRule::NAMED.into_iter().map(|rule| rule.0).chain([NO_DECLARATION]).collect()
}

/// The rule that a value of [`ENTERING_KING_RULE`] stands for, or else a list of its values.
pub fn parse_declaration(value: &str) -> Result<Option<DeclarationRule>, String> {
    match DeclarationRule::named(value) {
        None if !value.eq_ignore_ascii_case(NO_DECLARATION) => Err(declaration_names().join(", ")),
        rule => Ok(rule),
    }
}

fn store<T>(setting: &mut T, value: T) -> CommandResult {
    *setting = value;
    Ok(())
}

/// The value of a check option, in any protocol's spelling.
pub fn parse_bool(value: &str) -> Option<bool> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "1" | "on" => Some(true),
        "false" | "0" | "off" => Some(false),
        _ => None,
    }
}

/// An option's name without regard to letter case. The names of UCCI and USI cannot hold a space,
/// so `_` counts as one.
pub fn normalise_name(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join("_").to_lowercase()
}

/// Sets the option with this name, in any letter case. A refused value changes nothing.
pub fn set(core: &mut Core, name: &str, value: &str) -> CommandResult {
    let alias = USI_NAMES.into_iter().find(|alias| alias.0.eq_ignore_ascii_case(name));
    let name = alias.map_or(name, |alias| alias.1);
    let wanted = normalise_name(name);
    let option = all().find(|option| normalise_name(option.name) == wanted);
    let option = option.ok_or_else(|| format!("there is no option '{}'", excerpt(name)))?;
    let invalid =
        |wanted: &str| format!("{} must be {wanted}, not '{}'", option.name, excerpt(value));
    match &option.kind {
        OptionKind::Spin { range, accepted, set, .. } => {
            let number = value.parse().ok().filter(|number| accepted.contains(number));
            let number =
                number.map(|n| n.clamp(*range.start() as i64, *range.end() as i64) as usize);
            let wanted = format!("a number from {} to {}", range.start(), range.end());
            let number = number.ok_or_else(|| invalid(&wanted))?;
            match set {
                Function(set) => set(core, number),
                SpinSetter::Tunable(tunable) => {
                    tunable.set(number as i32);
                    Ok(())
                }
            }
        }
        OptionKind::Check(setting) => {
            store(setting(core), parse_bool(value).ok_or_else(|| invalid("true or false"))?)
        }
        OptionKind::File(set) | OptionKind::Folder(set) => {
            set(core, if value == "<empty>" { "" } else { value })
        }
        OptionKind::Button(press) => {
            press(core);
            Ok(())
        }
        OptionKind::Variant => core.select_variant(value),
        OptionKind::Declaration => {
            let rule =
                parse_declaration(value).map_err(|names| invalid(&format!("one of {names}")))?;
            store(&mut core.settings.declaration, rule)
        }
    }
}
