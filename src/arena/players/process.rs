//! An engine's process. Whatever the engine does, no call here blocks past its deadline.

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::EngineError;
use crate::arena::config::{EngineSpec, Protocol};
use crate::arena::console::Console;
use crate::protocol::{MAX_LINE_BYTES, read_line};
use crate::text::printable;

/// How often a waiting thread checks whether the tournament has been stopped.
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long an engine has to exit after `quit`, before it is killed.
const QUIT_TIMEOUT: Duration = Duration::from_secs(1);

/// Unread lines are buffered, as while an engine ponders. Beyond this many, its writes block.
const MAX_BUFFERED_LINES: usize = 4096;
/// An engine floods if it writes this much after one command, and a tenth more for each second.
const FLOOD_BYTES: f64 = 10e6;
/// The bytes added for each line, so that a flood of empty lines is caught too.
const LINE_COST: usize = 100;

/// The error that an engine reports in `line`, such as a network that cannot be loaded.
pub fn reported_error(protocol: Protocol, line: &str) -> Option<&str> {
    let prefixes: &[&str] = match protocol {
        Protocol::Uci | Protocol::Ucci | Protocol::Usi => {
            &["info string error:", "info string ERROR:"]
        }
        Protocol::XBoard => &["tellusererror "],
    };
    prefixes.iter().find_map(|prefix| line.strip_prefix(prefix)).map(str::trim_start)
}

/// A line, with the moment at which it was read.
pub struct TimedLine {
    pub text: String,
    pub at: Instant,
}

/// What every engine of a tournament shares.
pub struct EngineContext {
    pub console: Console,
    pub stop: Arc<AtomicBool>,
}

pub struct Process {
    child: Child,
    input: Option<Sender<String>>,
    output: Receiver<Result<TimedLine, EngineError>>,
    /// The engine's name in `-debug` output.
    label: String,
    protocol: Protocol,
    context: Arc<EngineContext>,
    last_command: Instant,
    bytes_since_command: usize,
    has_reported_error: bool,
}

impl Process {
    pub fn start(
        spec: &EngineSpec,
        label: String,
        context: Arc<EngineContext>,
    ) -> Result<Process, EngineError> {
        let child = command(spec).and_then(|mut command| command.spawn());
        let mut child = child.map_err(|error| EngineError::Launch(error.to_string()))?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).expect("both streams are piped");
        let (input, to_write) = mpsc::channel::<String>();
        let (sender, output) = mpsc::sync_channel(MAX_BUFFERED_LINES);
        // An engine that stops reading would block a write for ever, so a thread does the writing.
        thread::spawn(move || {
            to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes()))
        });
        thread::spawn(move || send_timed_lines(stdout, &sender));
        Ok(Process {
            child,
            input: Some(input),
            output,
            label,
            protocol: spec.protocol,
            context,
            last_command: Instant::now(),
            bytes_since_command: 0,
            has_reported_error: false,
        })
    }

    /// Sends one or more lines. If the engine is gone, the next read says so.
    pub fn send(&mut self, lines: impl Into<String>) {
        let lines = lines.into();
        lines.lines().for_each(|line| self.context.console.traffic('>', &self.label, line));
        (self.last_command, self.bytes_since_command) = (Instant::now(), 0);
        let _ = self.input.as_ref().map(|input| input.send(lines + "\n"));
    }

    /// The next line, if one was read by `deadline`.
    pub fn read(&mut self, deadline: Instant) -> Result<Option<TimedLine>, EngineError> {
        loop {
            if self.context.stop.load(Relaxed) {
                return Err(EngineError::Stopped);
            }
            let wait = deadline.saturating_duration_since(Instant::now()).min(POLL_INTERVAL);
            let line = match self.output.recv_timeout(wait) {
                Ok(line) => line?,
                Err(RecvTimeoutError::Disconnected) => return Err(EngineError::Disconnected),
                Err(RecvTimeoutError::Timeout) if Instant::now() >= deadline => return Ok(None),
                Err(RecvTimeoutError::Timeout) => continue,
            };
            self.context.console.traffic('<', &self.label, &line.text);
            self.bytes_since_command += line.text.len() + LINE_COST;
            let allowed = FLOOD_BYTES * (1.0 + self.last_command.elapsed().as_secs_f64() / 10.0);
            if self.bytes_since_command as f64 > allowed {
                return Err(EngineError::Flooded);
            }
            self.warn_of_first_error(&line.text);
            return Ok(Some(line));
        }
    }

    /// An engine may play on after an error, and so not as the user meant. It may also repeat the
    /// error at every move.
    fn warn_of_first_error(&mut self, line: &str) {
        if let Some(cause) = reported_error(self.protocol, line)
            && !std::mem::replace(&mut self.has_reported_error, true)
        {
            self.warn(cause);
        }
    }

    /// Reads until `is_awaited` is true of a line, which must come within `timeout`.
    pub fn await_line(
        &mut self,
        timeout: Duration,
        mut is_awaited: impl FnMut(&str) -> bool,
    ) -> Result<(), EngineError> {
        let deadline = Instant::now() + timeout;
        loop {
            match self.read(deadline)? {
                Some(line) if is_awaited(&line.text) => return Ok(()),
                Some(line) if line.at <= deadline => {}
                _ => return Err(EngineError::Stalled),
            }
        }
    }

    pub fn warn(&self, message: &str) {
        self.context.console.warn(&format!("{}: {message}", self.label));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.input = None;
        let deadline = Instant::now() + QUIT_TIMEOUT;
        let is_closed = || {
            matches!(self.output.recv_timeout(POLL_INTERVAL), Err(RecvTimeoutError::Disconnected))
        };
        while Instant::now() < deadline && !is_closed() {}
        // The engine may be a script, whose children must end with it.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn send_timed_lines(stdout: ChildStdout, lines: &SyncSender<Result<TimedLine, EngineError>>) {
    let mut stdout = BufReader::new(stdout);
    while let Some(bytes) = read_line(&mut stdout, MAX_LINE_BYTES) {
        let text = printable(&String::from_utf8_lossy(&bytes)).trim().to_owned();
        let line = TimedLine { text, at: Instant::now() };
        let is_too_long = bytes.len() as u64 == MAX_LINE_BYTES;
        if lines.send(if is_too_long { Err(EngineError::Flooded) } else { Ok(line) }).is_err() {
            return;
        }
    }
}

fn command(spec: &EngineSpec) -> std::io::Result<Command> {
    let folder = spec.folder.as_deref().unwrap_or(Path::new("."));
    let locate = |program: &str| {
        let names = [program.to_owned(), format!("{program}{}", std::env::consts::EXE_SUFFIX)];
        let mut paths = names.iter().flat_map(|name| [folder.join(name), PathBuf::from(name)]);
        paths.find(|path| path.is_file())
    };
    // A command may carry its own arguments, unless the whole of it is a file's name.
    let is_file = locate(&spec.command).is_some();
    let words = if is_file { vec![spec.command.as_str()] } else { split_command(&spec.command) };
    let (program, arguments) =
        words.split_first().ok_or_else(|| std::io::Error::other("the command is empty"))?;
    let mut command =
        Command::new(locate(program).map_or_else(|| Ok(program.into()), path::absolute)?);
    let open = |path| File::options().create(true).append(true).open(path);
    let stderr = spec.stderr.as_ref().map(open).transpose()?.map_or_else(Stdio::null, Stdio::from);
    command.args(arguments).args(&spec.arguments).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);
    // Ctrl-C must reach only the runner, or the engines' deaths would be recorded as forfeits.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    {
        use std::os::windows::process::CommandExt;
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    }
    Ok(command)
}

/// Splits at spaces outside double quotes. A backslash is no escape, since Windows paths have them.
fn split_command(text: &str) -> Vec<&str> {
    let parts = text.split('"').zip([false, true].into_iter().cycle());
    let words =
        parts.flat_map(
            |(part, is_quoted)| {
                if is_quoted { vec![part] } else { part.split_whitespace().collect() }
            },
        );
    words.collect()
}
