//! The integration tests, in one program so that the library is linked once.

mod cli;
mod conversion;
mod custom_rules;
mod cutechess;
mod endings;
mod evaluation;
mod exchange;
#[cfg(unix)]
mod forfeits;
mod layers;
mod mangled;
mod networks;
mod notation;
mod openings;
mod perft;
mod properties;
mod python_chess;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod release;
mod search;
mod skill;
mod slow_rules;
mod support;
mod tournaments;
mod training;
mod uci;
mod uci_bad_input;
mod variants_files;
mod workbench;
mod xboard;
mod xboard_extras;
#[cfg(unix)]
mod xboard_gui;
