//! The engine's two protocols: UCI (with UCCI and USI) and XBoard. No rule of play is here.

mod command_queue;
mod core;
mod evaluation;
mod input;
mod options;
mod output;
mod settings;
mod tablebases;
pub mod time_control;
mod uci;
mod xboard;

use std::io::{BufReader, Read};
use std::sync::mpsc;

pub use input::{MAX_LINE_BYTES, read_line};
pub use options::{
    ENTERING_KING_RULE, PONDER, RANKS_FROM_ZERO, UCCI_HASH, UCI_CHESS960, UCI_VARIANT,
    USE_MILLISEC, USI_NAMES, VARIANT_PATH, normalise_name, parse_bool, parse_declaration,
};
pub use xboard::XBOARD_MATE;

use self::core::Core;
use crate::engine::{CompiledVariant, Engine};
use crate::search::Searcher;
use crate::text::printable;
use crate::variant::Library;
use command_queue::Event;
use output::Output;
use uci::Uci;
use xboard::XBoard;

/// The name by which the engine introduces itself.
const NAME_AND_VERSION: &str = concat!("Menagerie ", env!("CARGO_PKG_VERSION"));

/// The most lines that are read ahead of the one being executed.
const READ_AHEAD: usize = 64;

/// The command-line flags that affect the protocols.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// Whether the starting variant was named by `--variant`, rather than left to the protocol.
    pub variant_is_chosen: bool,
    /// One of XBoard's built-in variant names, which is to select the starting variant.
    pub alias: Option<String>,
    /// Whether XBoard is known to have its legality testing off.
    pub legality_is_off: bool,
}

/// Speaks the protocol that the first line of `input` asks for, until it is told to quit.
/// It starts in the first of the `compiled` variants, and need not compile the others again.
pub fn serve(
    input: impl Read + Send + 'static,
    library: Library,
    compiled: Vec<CompiledVariant>,
    searcher: Searcher,
    launch: Launch,
) {
    let (sender, events) = mpsc::sync_channel(READ_AHEAD);
    let waker = sender.clone();
    // If the channel is full, the main thread has events to wake it already.
    let engine = Engine::new(searcher, move || drop(waker.try_send(Event::Wake)));
    std::thread::spawn(move || input::send_events(BufReader::new(input), &sender));

    let core = Core::new(Output::default(), library, compiled, launch, engine);
    let Ok(first) = events.recv() else { return };
    let speaks_xboard = matches!(&first, Event::Line(line) if xboard::is_first_command(line));
    let events = std::iter::once(first).chain(events);
    if speaks_xboard {
        command_queue::run(XBoard::new(core), events);
    } else {
        command_queue::run(Uci::new(core), events);
    }
}

/// The first word of `line`, and the rest.
fn split_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace)
        .map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The text before and after the first whole `word` in `text`.
fn split_at_word<'a>(text: &'a str, word: &str) -> (&'a str, &'a str) {
    let is_boundary = |c: Option<char>| c.is_none_or(char::is_whitespace);
    let mut halves =
        text.match_indices(word).map(|(at, _)| (&text[..at], &text[at + word.len()..]));
    let found = halves.find(|(before, after)| {
        is_boundary(before.chars().next_back()) && is_boundary(after.chars().next())
    });
    found.map_or((text, ""), |(before, after)| (before.trim(), after.trim()))
}

/// The start of `text`: as much as a message quotes.
pub fn truncate(text: &str) -> String {
    text.chars().take(80).collect()
}

/// The start of some input, with no control character that could break a reply's line.
fn excerpt(text: &str) -> String {
    printable(&truncate(text))
}
