//! The one place where a protocol writes.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

/// Standard output, and the file to which the traffic is copied. Clones share the file.
#[derive(Clone, Default)]
pub struct Output {
    transcript: Arc<Mutex<Option<File>>>,
}

impl Output {
    /// Writes one whole line. With nobody left to read it, the program has no more to do.
    pub fn line(&self, line: impl Display) {
        let text = format!("{line}\n");
        self.record('<', text.trim_end());
        let mut stdout = io::stdout().lock();
        if let Err(error) = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            log::info!("stdout is closed: {error}");
            std::process::exit(0);
        }
    }

    /// Notes a line of traffic in the log and the transcript.
    pub fn record(&self, direction: char, line: &str) {
        log::debug!("{direction} {line}");
        let mut transcript = self.transcript.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(Err(error)) = transcript
            .as_mut()
            .map(|file| file.write_all(format!("{direction} {line}\n").as_bytes()))
        {
            log::error!("the debug log file is given up: {error}");
            *transcript = None;
        }
    }

    /// Copies the traffic to the end of this file from now on, or to none if `path` is empty.
    pub fn transcribe_to(&self, path: &str) -> io::Result<()> {
        let file = (!path.is_empty())
            .then(|| File::options().create(true).append(true).open(path))
            .transpose()?;
        *self.transcript.lock().unwrap_or_else(PoisonError::into_inner) = file;
        Ok(())
    }
}
