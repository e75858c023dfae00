//! Reads lines of bounded length, which need not be valid UTF-8.

use std::io::{BufRead, Read};
use std::sync::mpsc::SyncSender;

use super::command_queue::Event;

pub const MAX_LINE_BYTES: u64 = 1 << 20;

/// The next line with its line ending, cut off after `max_bytes`. `None` at the end or on an error.
pub fn read_line(input: &mut impl BufRead, max_bytes: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(max_bytes).read_until(b'\n', &mut bytes).ok()?;
    (!bytes.is_empty()).then_some(bytes)
}

/// Sends each line that is not blank, and then the end of the input.
pub fn send_events(mut input: impl BufRead, events: &SyncSender<Event>) {
    while let Some(bytes) = read_line(&mut input, MAX_LINE_BYTES + 1) {
        let event = if bytes.len() as u64 > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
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
    }
    let _ = events.send(Event::EndOfInput);
}
