//! The program as an engine, under UCI, UCCI and the XBoard protocol.

mod cshogi;
mod cutechess;
mod pondering;
mod python_chess;
mod random_input;
mod uci;
mod uci_bad_input;
mod uci_leniency;
mod usi;
mod xboard_bad_input;
mod xboard_commands;
#[cfg(unix)]
mod xboard_gui;
mod xboard_play;
