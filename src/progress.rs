//! Shows how far a long step has got: as a bar on a terminal, and else as a line now and then.

use std::io::{self, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{
    HumanCount, HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle,
};

/// Seldom enough for the log of a job that runs for a day.
const LINE_INTERVAL: Duration = Duration::from_secs(30);
/// The bar is drawn this often, so that it shows even while the first unit is under way.
const TICK: Duration = Duration::from_millis(200);

pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    last_line: Mutex<Instant>,
}

impl Progress {
    /// A step of which `done` of the `total` units were done by an earlier run.
    pub fn new(step: &'static str, unit: &'static str, done: u64, total: u64) -> Progress {
        let style =
            ProgressStyle::with_template("{msg} {wide_bar} {figures}").expect("it is valid");
        let style = style.with_key(
            "figures",
            move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                let _ = out.write_str(&figures(unit, state.pos(), total, state.per_sec()));
            },
        );
        let bar = ProgressBar::new(total).with_style(style).with_message(step).with_position(done);
        bar.reset_eta();
        let bar = bar.with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(TICK);
        }
        Progress { bar, unit, last_line: Mutex::new(Instant::now()) }
    }

    pub fn advance(&self, units: u64) {
        let bar = &self.bar;
        bar.inc(units);
        if bar.is_hidden()
            && let Ok(mut last_line) = self.last_line.try_lock()
            && last_line.elapsed() >= LINE_INTERVAL
        {
            *last_line = Instant::now();
            let total = bar.length().unwrap_or_default();
            let figures = figures(self.unit, bar.position(), total, bar.per_sec());
            let _ = writeln!(io::stderr(), "{}: {figures}", bar.message());
        }
    }

    /// Writes a line of the report without tearing the bar.
    pub fn say(&self, out: &mut impl Write, line: &str) -> io::Result<()> {
        self.bar.suspend(|| writeln!(out, "{line}"))
    }
}

fn figures(unit: &str, done: u64, total: u64, rate: f64) -> String {
    let left = Duration::try_from_secs_f64(total.saturating_sub(done) as f64 / rate);
    let left = left.map_or("?".into(), |left| {
        HumanDuration(left.min(Duration::from_secs(1 << 32))).to_string()
    });
    let rate = if rate < 10.0 { format!("{rate:.2}") } else { HumanCount(rate as u64).to_string() };
    let [done, total] = [done, total].map(HumanCount);
    format!("{done} of {total} {unit}, {rate} a second, {left} left")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_rate_keeps_its_fraction() {
        assert_eq!(figures("games", 1, 31, 0.25), "1 of 31 games, 0.25 a second, 2 minutes left");
        assert_eq!(figures("games", 0, 31, 0.0), "0 of 31 games, 0.00 a second, ? left");
    }
}
