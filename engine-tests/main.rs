//! The integration tests, in one program so that the library is linked once.

mod cli;
mod endings;
mod layers;
mod notation;
mod perft;
mod properties;
mod search;
mod slow_rules;
mod support;
mod uci;
mod xboard;
mod xboard_gui;
