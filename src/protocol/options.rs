//! The engine's options, each declared once for both protocols.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::core::{Applied, Core};
use super::evaluation::UsersNetwork;
use super::excerpt;
use super::settings::DEFAULT_OVERHEAD;
use crate::engine::{Validation, VariantsFile};
use crate::nnue::Network;
use crate::search::{Searcher, Skill};
use Offered::{Both, Uci, XBoard};
use OptionKind::{Button, Check, File};

const MAX_NOTICES: usize = 1000;
const FULL_SKILL: usize = Skill::FULL.0 as usize;

/// An option's type, with what setting it does.
pub enum OptionKind {
    Spin {
        default: usize,
        range: RangeInclusive<usize>,
        set: fn(&mut Core, usize) -> Applied,
    },
    /// The setting that it turns on and off.
    Check(fn(&mut Core) -> &mut bool),
    /// Empty by default.
    File(fn(&mut Core, &str) -> Applied),
    Button(fn(&mut Core)),
    /// The name of a variant.
    Variant,
}

/// The protocols in whose handshake an option is listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offered {
    Both,
    /// XBoard's protocol settles this by itself.
    Uci,
    /// UCI has no way to say this.
    XBoard,
}

pub struct Declaration {
    pub name: &'static str,
    pub offered: Offered,
    pub control: OptionKind,
}

const fn declare(name: &'static str, offered: Offered, control: OptionKind) -> Declaration {
    Declaration { name, offered, control }
}

const fn spin(
    default: usize,
    range: RangeInclusive<usize>,
    set: fn(&mut Core, usize) -> Applied,
) -> OptionKind {
    OptionKind::Spin { default, range, set }
}

pub const HASH: &str = "Hash";
pub const CLEAR_HASH: &str = "Clear Hash";
pub const THREADS: &str = "Threads";
pub const PONDER: &str = "Ponder";
pub const VARIANT_PATH: &str = "VariantPath";

pub const OPTIONS: &[Declaration] = &[
    declare(HASH, Both, spin(Searcher::DEFAULT_MEGABYTES, 1..=1 << 20, set_hash)),
    declare(CLEAR_HASH, Both, Button(|core| core.engine.searcher().clear())),
    declare(THREADS, Both, spin(1, 1..=256, set_threads)),
    declare(PONDER, Both, Check(|core| &mut core.settings.ponder)),
    declare(
        "MultiPV",
        Both,
        spin(1, 1..=500, |core, lines| store(&mut core.settings.lines, lines)),
    ),
    declare("Move Overhead", Both, spin(DEFAULT_OVERHEAD, 0..=5000, set_overhead)),
    declare("Skill Level", Both, spin(FULL_SKILL, 0..=FULL_SKILL, set_skill)),
    declare("Resign", XBoard, Check(|core| &mut core.settings.resigns)),
    declare("UCI_Variant", Uci, OptionKind::Variant),
    declare("UCI_Chess960", Uci, Check(|core| &mut core.settings.dialect.shuffles)),
    declare("Ranks From Zero", Uci, Check(|core| &mut core.settings.dialect.ranks_from_zero)),
    declare(VARIANT_PATH, Both, File(load_variants)),
    declare("Use NNUE", Both, Check(|core| &mut core.settings.allows_networks)),
    declare("EvalFile", Both, File(load_network)),
    declare("Debug Log File", Both, File(open_transcript)),
];

fn set_hash(core: &mut Core, megabytes: usize) -> Applied {
    core.engine
        .searcher()
        .set_hash(megabytes)
        .map_err(|error| format!("{error}, so the old one stays"))
}

fn set_threads(core: &mut Core, threads: usize) -> Applied {
    core.engine.searcher().set_threads(threads);
    store(&mut core.settings.threads, threads)
}

fn set_overhead(core: &mut Core, millis: usize) -> Applied {
    store(&mut core.settings.overhead, Duration::from_millis(millis as u64))
}

fn set_skill(core: &mut Core, level: usize) -> Applied {
    store(&mut core.settings.skill, Skill(level as u8))
}

fn load_variants(core: &mut Core, path: &str) -> Applied {
    if path.is_empty() {
        return core.set_library(core.first_library.clone());
    }
    let file = VariantsFile::load(&core.first_library, Path::new(path), Validation::Quick);
    let file = file.map_err(|error| error.to_string())?;
    core.notices = file.summary(MAX_NOTICES);
    core.set_library(file.library)
}

fn load_network(core: &mut Core, path: &str) -> Applied {
    let network = (!path.is_empty()).then(|| Network::load(Path::new(path))).transpose();
    let network = network.map_err(|error| error.to_string())?.map(Arc::new);
    core.set_network(network.map(|network| UsersNetwork { network, path: path.into() }));
    Ok(())
}

fn open_transcript(core: &mut Core, path: &str) -> Applied {
    core.out.transcribe_to(path).map_err(|error| format!("cannot write {}: {error}", excerpt(path)))
}

fn store<T>(setting: &mut T, value: T) -> Applied {
    *setting = value;
    Ok(())
}

/// The value of a check option, in any protocol's spelling.
pub fn flag(value: &str) -> Option<bool> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "1" | "on" => Some(true),
        "false" | "0" | "off" => Some(false),
        _ => None,
    }
}

/// Sets the option with this name, in any letter case. A refused value changes nothing.
pub fn set(core: &mut Core, name: &str, value: &str) -> Applied {
    // UCCI's names cannot hold a space.
    let plain = |name: &str| name.to_ascii_lowercase().replace('_', " ");
    let option = OPTIONS.iter().find(|option| plain(option.name) == plain(name));
    let option = option.ok_or_else(|| format!("there is no option '{}'", excerpt(name)))?;
    let refuse =
        |wanted: &str| format!("{} must be {wanted}, not '{}'", option.name, excerpt(value));
    match &option.control {
        OptionKind::Spin { range, set, .. } => {
            let number = value.parse().ok().filter(|number| range.contains(number));
            set(
                core,
                number.ok_or_else(|| {
                    refuse(&format!("a number from {} to {}", range.start(), range.end()))
                })?,
            )
        }
        OptionKind::Check(setting) => {
            store(setting(core), flag(value).ok_or_else(|| refuse("true or false"))?)
        }
        OptionKind::File(set) => set(core, if value == "<empty>" { "" } else { value }),
        OptionKind::Button(press) => {
            press(core);
            Ok(())
        }
        OptionKind::Variant => core.select_variant(value),
    }
}
