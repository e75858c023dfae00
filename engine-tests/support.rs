//! Helpers for starting games, reading data files and talking to the program.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use menagerie::internals::{AnyGame, CompiledVariant, Dialect, Library};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_menagerie");

pub const CORE_GAMES: [&str; 13] = [
    "beast",
    "mir32",
    "mir36",
    "mir32queen",
    "mir36queen",
    "mir32korean",
    "mir36korean",
    "dragonxiangqi",
    "sparrowxiangqi",
    "archerxiangqi",
    "maoriderxiangqi",
    "diplomatxiangqi",
    "modernxiangqi",
];

/// Only a hang takes this long. No test measures speed.
const PATIENCE: Duration = Duration::from_secs(60);

/// The built-in variants, and those that only the tests play.
pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let mut library = Library::built_in();
    let notices = library.load(&data("extremes.ini"), &|_| Ok(None));
    assert_eq!(notices, []);
    library
});

pub fn data_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("engine-tests/data").join(name)
}

pub fn data(name: &str) -> String {
    std::fs::read_to_string(data_path(name)).unwrap()
}

/// The `|`-separated fields of each line of a data file that is not a comment.
pub fn cases<const N: usize>(name: &str) -> Vec<[String; N]> {
    let fields = |line: &str| {
        line.split('|').map(|field| field.trim().to_owned()).collect::<Vec<_>>().try_into().unwrap()
    };
    data(name)
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(fields)
        .collect()
}

pub fn compiled(variant: &str) -> CompiledVariant {
    static COMPILED: LazyLock<Mutex<HashMap<String, CompiledVariant>>> =
        LazyLock::new(Mutex::default);
    let compile = || CompiledVariant::compile(LIBRARY.find(variant).unwrap()).unwrap();
    COMPILED.lock().unwrap().entry(variant.to_owned()).or_insert_with(compile).clone()
}

/// A game that has a network, with it and without.
pub fn evaluations(variant: &str) -> [CompiledVariant; 2] {
    assert!(compiled(variant).evaluator().nnue.is_some(), "{variant}");
    [compiled(variant), compiled(variant).classical()]
}

/// A game from `fen`, or from the opening array if that is empty, after `moves`.
pub fn game(variant: &str, fen: &str, moves: &str) -> AnyGame {
    let compiled = compiled(variant);
    let mut game = if fen.is_empty() {
        compiled.new_game()
    } else {
        compiled.game_from_fen(Dialect::default(), fen).unwrap()
    };
    play(&mut game, Dialect::default(), moves);
    game
}

/// Plays moves that must be legal.
pub fn play(game: &mut AnyGame, dialect: Dialect, moves: &str) {
    for text in moves.split_whitespace() {
        game.play(
            game.read_move(dialect, text)
                .unwrap_or_else(|error| panic!("{error} in {}", game.fen())),
        );
    }
}

/// What a run of the program came to.
pub struct Ran {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the program to its end, which must not be a panic.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut command = Command::new(PROGRAM);
    let mut child = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The program may rightly quit before it has read everything.
    std::thread::spawn(move || drop(stdin.write_all(&input)));
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!stderr.contains("panicked") && output.status.code().is_some(), "{stderr}");
    Ran { succeeded: output.status.success(), stdout, stderr }
}

/// The program, running as an engine.
pub struct Engine {
    child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
    barrier: (&'static str, &'static str),
}

impl Engine {
    pub fn start(arguments: &[&str], barrier: (&'static str, &'static str)) -> Engine {
        let mut child = Command::new(PROGRAM)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Engine { stdin: child.stdin.take(), child, lines, barrier }
    }

    pub fn uci() -> Engine {
        let mut engine = Engine::start(&[], ("isready", "readyok"));
        engine.ask("uci", "uciok");
        engine
    }

    pub fn xboard() -> Engine {
        let mut engine = Engine::start(&[], ("ping 999", "pong 999"));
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
                    .recv_timeout(PATIENCE)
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

    /// All that the engine says to `lines` before it answers an `isready` or `ping` sent after them.
    pub fn replies(&mut self, lines: &str) -> Vec<String> {
        let (question, answer) = self.barrier;
        let mut replies = self.ask(&format!("{lines}\n{question}"), answer);
        replies.pop();
        replies
    }

    /// Ends the input, and returns what is said before the program exits, which it must.
    pub fn close(mut self) -> Vec<String> {
        self.stdin = None;
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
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

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
