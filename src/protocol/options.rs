//! The engine's options, each declared once for both protocols.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::core::Core;
use super::excerpt;
use crate::search::Searcher;

/// Done, or why not.
pub type Applied = Result<(), String>;

/// The options that are read when they are needed, rather than applied when they are set.
pub struct Settings {
    pub threads: usize,
    pub ponder: bool,
    pub lines: usize,
    pub overhead: Duration,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            threads: 1,
            ponder: false,
            lines: 1,
            overhead: Duration::from_millis(DEFAULT_OVERHEAD as u64),
        }
    }
}

const DEFAULT_OVERHEAD: usize = 30;

/// An option's type, with what setting it does.
pub enum Control {
    Spin {
        default: usize,
        range: RangeInclusive<usize>,
        set: fn(&mut Core, usize) -> Applied,
    },
    /// Off by default.
    Check(fn(&mut Core, bool) -> Applied),
    /// Empty by default.
    File(fn(&mut Core, &str) -> Applied),
    Button(fn(&mut Core)),
    /// The name of a variant.
    Variant,
}

pub struct Declaration {
    pub name: &'static str,
    pub control: Control,
}

pub const HASH: &str = "Hash";
pub const THREADS: &str = "Threads";

pub const OPTIONS: &[Declaration] = &[
    Declaration {
        name: HASH,
        control: Control::Spin {
            default: Searcher::DEFAULT_MEGABYTES,
            range: 1..=1 << 20,
            set: |core, megabytes| {
                core.engine.searcher().set_hash(megabytes).map_err(|error| error.to_string())
            },
        },
    },
    Declaration {
        name: "Clear Hash",
        control: Control::Button(|core| core.engine.searcher().clear()),
    },
    Declaration {
        name: THREADS,
        control: Control::Spin {
            default: 1,
            range: 1..=256,
            set: |core, threads| {
                core.engine.searcher().set_threads(threads);
                store(&mut core.settings.threads, threads)
            },
        },
    },
    Declaration {
        name: "Ponder",
        control: Control::Check(|core, on| store(&mut core.settings.ponder, on)),
    },
    Declaration {
        name: "MultiPV",
        control: Control::Spin {
            default: 1,
            range: 1..=500,
            set: |core, lines| store(&mut core.settings.lines, lines),
        },
    },
    Declaration {
        name: "Move Overhead",
        control: Control::Spin {
            default: DEFAULT_OVERHEAD,
            range: 0..=5000,
            set: |core, millis| {
                store(&mut core.settings.overhead, Duration::from_millis(millis as u64))
            },
        },
    },
    Declaration { name: "UCI_Variant", control: Control::Variant },
    Declaration {
        name: "Debug Log File",
        control: Control::File(|core, path| {
            core.out.transcribe_to(path).map_err(|error| format!("cannot write {path}: {error}"))
        }),
    },
];

fn store<T>(setting: &mut T, value: T) -> Applied {
    *setting = value;
    Ok(())
}

/// Sets the option with this name, in any letter case. A refused value changes nothing.
pub fn set(core: &mut Core, name: &str, value: &str) -> Applied {
    let option = OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(name));
    let option = option.ok_or_else(|| format!("there is no option '{}'", excerpt(name)))?;
    let refuse =
        |wanted: &str| format!("{} must be {wanted}, not '{}'", option.name, excerpt(value));
    match &option.control {
        Control::Spin { range, set, .. } => {
            let number = value.parse().ok().filter(|number| range.contains(number));
            set(
                core,
                number.ok_or_else(|| {
                    refuse(&format!("a number from {} to {}", range.start(), range.end()))
                })?,
            )
        }
        Control::Check(set) => match value.to_ascii_lowercase().as_str() {
            "true" | "1" => set(core, true),
            "false" | "0" => set(core, false),
            _ => Err(refuse("true or false")),
        },
        Control::File(set) => set(core, if value == "<empty>" { "" } else { value }),
        Control::Button(press) => {
            press(core);
            Ok(())
        }
        Control::Variant => core.select_variant(value),
    }
}
