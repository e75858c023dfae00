//! Talks to the program over UCI, USI or the XBoard protocol.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::support::PROGRAM;

/// Only a hang takes this long. No test measures speed.
const TIMEOUT: Duration = Duration::from_secs(60);

/// The program, running as an engine.
pub struct EngineClient {
    child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
    /// A command that is answered only after all earlier ones, and its answer.
    barrier: (&'static str, &'static str),
}

impl EngineClient {
    pub fn start(arguments: &[&str], barrier: (&'static str, &'static str)) -> EngineClient {
        let mut child = Command::new(PROGRAM)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        EngineClient { stdin: child.stdin.take(), child, lines, barrier }
    }

    pub fn uci() -> EngineClient {
        let mut engine = EngineClient::start(&[], ("isready", "readyok"));
        engine.ask("uci", "uciok");
        engine
    }

    pub fn usi() -> EngineClient {
        let mut engine = EngineClient::start(&[], ("isready", "readyok"));
        engine.ask("usi", "usiok");
        engine
    }

    pub fn xboard() -> EngineClient {
        let mut engine = EngineClient::start(&[], ("ping 999", "pong 999"));
        engine.ask("xboard\nprotover 2", "feature done=1");
        engine
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, lines: &str) {
        self.send_bytes(format!("{lines}\n").as_bytes());
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            lines.push(
                self.lines
                    .recv_timeout(TIMEOUT)
                    .unwrap_or_else(|_| panic!("no '{prefix}' after {lines:#?}")),
            );
        }
        lines
    }

    pub fn ask(&mut self, lines: &str, prefix: &str) -> Vec<String> {
        self.send(lines);
        self.until(prefix)
    }

    /// The rest of the first line of the answer that starts with `prefix`.
    pub fn answer(&mut self, lines: &str, prefix: &str) -> String {
        self.ask(lines, prefix).pop().unwrap()[prefix.len()..].trim().to_owned()
    }

    /// Sends `lines` and then `isready` or `ping`, and returns all that comes before its answer.
    pub fn replies(&mut self, lines: &str) -> Vec<String> {
        let (question, answer) = self.barrier;
        let mut replies = self.ask(&format!("{lines}\n{question}"), answer);
        replies.pop();
        replies
    }

    /// Closes the input, waits for a successful exit, and returns the remaining output.
    pub fn close(mut self) -> Vec<String> {
        self.stdin = None;
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(TIMEOUT) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Timeout) => {
                    panic!("the engine did not exit after {lines:#?}")
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        assert!(self.child.wait().unwrap().success(), "{lines:#?}");
        lines
    }
}

impl Drop for EngineClient {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// No lines of output.
pub const NOTHING: [&str; 0] = [];

/// An engine in force mode on a position, with a shallow depth limit.
pub fn engine_at(variant: &str, fen: &str) -> EngineClient {
    let mut engine = EngineClient::xboard();
    engine.replies(&format!(
        "accepted usermove\nnew\nvariant {variant}\nsd 5\nforce\nsetboard {fen}"
    ));
    engine
}

pub fn user_moves(moves: &str) -> String {
    moves.split(' ').map(|mv| format!("usermove {mv}\n")).collect()
}
