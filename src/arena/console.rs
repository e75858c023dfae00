//! What a tournament prints, and its progress bar.

use std::io::{self, Write};
use std::sync::OnceLock;
use std::time::Instant;

use crate::progress::Progress;

/// Standard output and standard error, shared by every game.
pub struct Console {
    /// Set once it is known how many games an earlier run played.
    pub progress: OnceLock<Progress>,
    started: Instant,
    shows_traffic: bool,
}

impl Console {
    pub fn new(shows_traffic: bool) -> Console {
        Console { progress: OnceLock::new(), started: Instant::now(), shows_traffic }
    }

    /// Errors are ignored: the games matter more than the output, so they go on if nobody reads it.
    fn write(&self, out: &mut impl Write, line: &str) {
        let _ = match self.progress.get() {
            Some(progress) => progress.write_line(out, line),
            None => writeln!(out, "{line}"),
        };
    }

    pub fn print(&self, line: &str) {
        self.write(&mut io::stdout(), line);
    }

    pub fn warn(&self, line: &str) {
        self.write(&mut io::stderr(), &format!("Warning: {line}"));
    }

    /// Prints a line to or from an engine, under `-debug`.
    pub fn traffic(&self, direction: char, engine: &str, line: &str) {
        if self.shows_traffic {
            let millis = self.started.elapsed().as_millis();
            self.print(&format!("{millis} {direction}{engine}: {line}"));
        }
    }
}
