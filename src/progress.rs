//! Shows the progress of a long task on standard error: a bar on a terminal, or periodic lines.

use std::fmt;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{
    HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressState,
    ProgressStyle,
};

/// Seldom enough for the log of a job that runs for a day.
const LINE_INTERVAL: Duration = Duration::from_secs(30);
/// The bar is drawn this often, so that it shows even while the first unit is under way.
const TICK: Duration = Duration::from_millis(200);

/// The bar is cleared when this is dropped.
pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    /// When the last periodic line was written. `None` if there are to be no such lines.
    last_line: Option<Mutex<Instant>>,
}

impl Progress {
    /// A task of which `done` of the `total` units were done by an earlier run.
    pub fn new(task: &'static str, unit: &'static str, done: u64, total: u64) -> Progress {
        let write_figures = move |state: &ProgressState, out: &mut dyn fmt::Write| {
            _ = out.write_str(&figures(unit, state.pos(), total, state.per_sec()));
        };
        let style = ProgressStyle::with_template("{msg} {wide_bar} {figures}");
        let style = style.expect("the template is valid").with_key("figures", write_figures);
        let bar = ProgressBar::hidden().with_style(style).with_message(task).with_position(done);
        let bar = bar.with_finish(ProgressFinish::AndClear);
        bar.set_length(total);
        // The earlier run's units must not count towards the rate. The estimate is reset only after
        // it has seen them, and nothing is drawn until then.
        bar.tick();
        bar.reset_eta();
        bar.set_draw_target(ProgressDrawTarget::stderr());
        if !bar.is_hidden() {
            bar.enable_steady_tick(TICK);
        }
        Progress { bar, unit, last_line: Some(Mutex::new(Instant::now())) }
    }

    /// For a task whose own output already shows its progress in a log.
    pub fn without_periodic_lines(self) -> Progress {
        Progress { last_line: None, ..self }
    }

    pub fn advance(&self, units: u64) {
        let Progress { bar, unit, last_line } = self;
        bar.inc(units);
        if bar.is_hidden()
            && let Some(Ok(mut last_line)) = last_line.as_ref().map(Mutex::try_lock)
            && last_line.elapsed() >= LINE_INTERVAL
        {
            *last_line = Instant::now();
            let total = bar.length().unwrap_or_default();
            let figures = figures(unit, bar.position(), total, bar.per_sec());
            let _ = writeln!(io::stderr(), "{}: {figures}", bar.message());
        }
    }

    /// Writes a line without tearing the bar.
    pub fn write_line(&self, out: &mut impl Write, line: &str) -> io::Result<()> {
        self.bar.suspend(|| writeln!(out, "{line}"))
    }

    /// Clears the bar for good.
    pub fn finish(&self) {
        self.bar.finish_and_clear();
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
    fn an_earlier_run_does_not_count_towards_the_rate() {
        let progress = Progress::new("Playing", "games", 1_000_000, 2_000_000);
        std::thread::sleep(Duration::from_millis(20));
        progress.advance(1);
        assert!(progress.bar.per_sec() < 100.0, "{}", progress.bar.per_sec());
    }

    #[test]
    fn a_slow_rate_keeps_its_fraction() {
        assert_eq!(figures("games", 1, 31, 0.25), "1 of 31 games, 0.25 a second, 2 minutes left");
        assert_eq!(figures("games", 0, 31, 0.0), "0 of 31 games, 0.00 a second, ? left");
    }
}
