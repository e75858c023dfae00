//! Reads lines, whatever bytes they are made of.

use std::io::{BufRead, Read};
use std::sync::mpsc::SyncSender;

use super::command_queue::Event;

/// The longest line that is kept, in bytes.
pub const LONGEST_LINE: u64 = 1 << 20;

/// Sends each line that is not blank, and then the end of the input.
pub fn forward_lines(mut input: impl BufRead, events: &SyncSender<Event>) {
    let mut bytes = Vec::new();
    while input
        .by_ref()
        .take(LONGEST_LINE + 1)
        .read_until(b'\n', &mut bytes)
        .is_ok_and(|read| read > 0)
    {
        let event = if bytes.len() as u64 > LONGEST_LINE && !bytes.ends_with(b"\n") {
            // An error here shows again at the next read, which ends the loop.
            let _ = input.skip_until(b'\n');
            Some(Event::Overlong(super::excerpt(String::from_utf8_lossy(&bytes[..200]).trim())))
        } else {
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim();
            (!line.is_empty()).then(|| Event::Line(line.to_owned()))
        };
        if event.is_some_and(|event| events.send(event).is_err()) {
            return;
        }
        bytes.clear();
    }
    let _ = events.send(Event::EndOfInput);
}
