//! The engine's two protocols: lines to commands, and events to lines. No rule of play is here.

mod command_queue;
mod core;
mod evaluation;
mod input;
mod options;
mod output;
mod settings;
mod uci;
mod xboard;

use std::io::{BufReader, Read};
use std::sync::mpsc;

use self::core::Core;
use crate::engine::{CompiledVariant, Engine};
use crate::variant::Library;
use command_queue::Event;
use output::Output;
use uci::Uci;
use xboard::XBoard;

/// The name by which the engine introduces itself.
const ENGINE_NAME: &str = concat!("Menagerie ", env!("CARGO_PKG_VERSION"));

/// The most lines that are read ahead of the one being obeyed.
const READ_AHEAD: usize = 64;

/// What the command line has said about the game.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// Whether the starting variant was chosen, rather than left to the protocol.
    pub variant_is_chosen: bool,
    /// A name of XBoard's own that is to stand for the starting variant.
    pub alias: Option<String>,
}

/// Speaks the protocol that the first line of `input` asks for, until it is told to quit.
pub fn serve(
    input: impl Read + Send + 'static,
    library: Library,
    start: CompiledVariant,
    launch: Launch,
) {
    let (sender, events) = mpsc::sync_channel(READ_AHEAD);
    let waker = sender.clone();
    // If the channel is full, the dialogue is awake already.
    let engine = Engine::new(move || drop(waker.try_send(Event::Wake)));
    std::thread::spawn(move || input::forward_lines(BufReader::new(input), &sender));

    let core = Core::new(Output::default(), library, start, launch, engine);
    let Ok(first) = events.recv() else { return };
    let speaks_xboard = matches!(&first, Event::Line(line) if xboard::opens_with(line));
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

/// As much of some input as is worth quoting back, with nothing in it that could break a line.
fn excerpt(text: &str) -> String {
    text.chars().take(80).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
