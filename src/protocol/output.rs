//! The one place where a protocol writes.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

/// Standard output, and the file to which the traffic is copied. Clones share the file.
#[derive(Clone, Default)]
pub struct Output {
    debug_log: Arc<Mutex<Option<File>>>,
}

impl Output {
    /// Writes one whole line, whatever text of a user's it quotes. Exits if standard output is
    /// closed, since the GUI has then gone.
    pub fn line(&self, line: impl Display) {
        self.tabbed_line(&[line.to_string()]);
    }

    /// Likewise, for a line of fields with a tab between each two.
    pub fn tabbed_line(&self, fields: &[String]) {
        let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        let fields = fields.iter().map(|field| field.replace(breaks_line, " "));
        let text = Vec::from_iter(fields).join("\t") + "\n";
        self.record('<', text.trim_end());
        let mut stdout = io::stdout().lock();
        if let Err(error) = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            log::info!("stdout is closed: {error}");
            std::process::exit(0);
        }
    }

    pub fn lines(&self, lines: impl IntoIterator<Item = impl Display>) {
        lines.into_iter().for_each(|line| self.line(line));
    }

    /// Copies a line of traffic to the log and to the `Debug Log File`.
    pub fn record(&self, direction: char, line: &str) {
        log::debug!("{direction} {line}");
        let mut debug_log = self.debug_log.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(file) = debug_log.as_mut()
            && let Err(error) = file.write_all(format!("{direction} {line}\n").as_bytes())
        {
            log::error!("the debug log file is given up: {error}");
            *debug_log = None;
        }
    }

    /// Copies the traffic to the end of this file from now on, or to none if `path` is empty.
    pub fn set_debug_log(&self, path: &str) -> io::Result<()> {
        let open = || File::options().create(true).append(true).open(path);
        let file = (!path.is_empty()).then(open).transpose()?;
        *self.debug_log.lock().unwrap_or_else(PoisonError::into_inner) = file;
        Ok(())
    }
}
