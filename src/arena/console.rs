//! What a tournament prints, and its progress bar.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};

/// Standard output, shared by every game. The bar is on standard error, and only on a terminal.
#[derive(Clone)]
pub struct Console {
    bar: ProgressBar,
    started: Instant,
    shows_traffic: bool,
}

impl Console {
    pub fn new(games: u64, shows_traffic: bool) -> Console {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")
            .expect("the template is valid");
        Console {
            bar: ProgressBar::new(games).with_style(style),
            started: Instant::now(),
            shows_traffic,
        }
    }

    /// Prints a line. The games matter more than the commentary, so they go on if nobody reads it.
    pub fn say(&self, line: impl Display) {
        let _ = self.bar.suspend(|| writeln!(io::stdout(), "{line}"));
    }

    pub fn warn(&self, line: impl Display) {
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "Warning: {line}"));
    }

    /// Prints a line to or from an engine, if that was asked for.
    pub fn traffic(&self, direction: char, engine: &str, line: &str) {
        if self.shows_traffic {
            self.say(format_args!(
                "{} {direction}{engine}: {line}",
                self.started.elapsed().as_millis()
            ));
        }
    }

    /// Starts the bar at games that were played earlier, which say nothing about the time left.
    pub fn start_at(&self, games: u64) {
        self.bar.set_position(games);
        self.bar.reset_eta();
    }

    pub fn count_game(&self) {
        self.bar.inc(1);
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}
