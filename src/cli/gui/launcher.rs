//! XBoard's command line, on which a value must not turn into flags.
//!
//! XBoard joins its arguments into one line, with braces around each that has a space, and parses
//! that. Nothing can be escaped within braces.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;

/// XBoard cuts a longer argument short.
pub const MAX_VALUE_BYTES: usize = 1000;
/// XBoard cuts a longer command for an engine short.
const MAX_ENGINE_BYTES: usize = 500;

pub struct XBoardLauncher(Command);

impl XBoardLauncher {
    pub fn new(xboard: &Path) -> XBoardLauncher {
        XBoardLauncher(Command::new(xboard))
    }

    /// Adds words that hold no text of the user's.
    pub fn flags(&mut self, words: &str) {
        self.0.args(words.split(' '));
    }

    /// Adds a flag with a value, which must not begin with a brace or a quote that is part of it.
    pub fn value(&mut self, flag: &str, value: impl AsRef<OsStr>) -> Result<()> {
        let (value, text) = (value.as_ref(), value.as_ref().to_string_lossy());
        let ends_braces = text.contains([' ', '\t', '\n']) && text.contains('}');
        ensure!(!ends_braces, "XBoard cannot be given both a space and '}}', as in {text}");
        let limit = HumanCount(MAX_VALUE_BYTES as u64);
        ensure!(
            value.len() <= MAX_VALUE_BYTES,
            "XBoard cannot be given over {limit} bytes: {text}"
        );
        self.0.arg(flag).arg(value);
        Ok(())
    }

    /// Adds a flag with a path. After `./`, no first character has a meaning to XBoard or GTK.
    pub fn path(&mut self, flag: &str, path: &Path) -> Result<()> {
        let is_plain =
            path.to_string_lossy().starts_with(|c: char| c.is_alphanumeric() || c == '.');
        self.value(flag, if is_plain { path.into() } else { Path::new(".").join(path) })
    }

    /// Sets the command that starts both engines.
    pub fn engines(&mut self, words: &[OsString]) -> Result<()> {
        let line = words.iter().map(|word| quoted(word)).collect::<Result<Vec<_>>>()?.join(" ");
        ensure!(!line.contains("WBopt"), "XBoard takes what follows 'WBopt' for flags, in {line}");
        let is_short = line.len() <= MAX_ENGINE_BYTES;
        ensure!(
            is_short,
            "XBoard cannot start an engine with over {MAX_ENGINE_BYTES} bytes: {line}"
        );
        ["-fcp", "-scp"].into_iter().try_for_each(|flag| self.value(flag, &line))
    }

    /// The command. XBoard reads an engine's log as protocol, so that is turned off.
    pub fn finish(mut self) -> Command {
        self.0.env("RUST_LOG", "off");
        self.0
    }
}

/// One word of an engine's command, where a quote counts only at a word's start.
fn quoted(word: &OsStr) -> Result<String> {
    let word = word.to_str().with_context(|| format!("{} is not UTF-8", word.display()))?;
    if !word.contains(['/', ' ']) && !word.starts_with(['"', '\'']) {
        return Ok(word.into());
    }
    let quote = ['"', '\''].into_iter().find(|&quote| !word.contains(quote));
    let quote = quote
        .with_context(|| format!("XBoard cannot be given both kinds of quote, as in {word}"))?;
    Ok(format!("{quote}{word}{quote}"))
}
