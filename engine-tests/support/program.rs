//! Runs the program to its end.

use std::io::Write;
use std::process::{Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_menagerie");

/// The exit status and the output of one run.
pub struct RunOutput {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the program to its end, which must not be a panic.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> RunOutput {
    let mut command = Command::new(PROGRAM);
    let mut child = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The program is allowed to quit before it has read everything.
    std::thread::spawn(move || drop(stdin.write_all(&input)));
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!stderr.contains("panicked") && output.status.code().is_some(), "{stderr}");
    RunOutput { succeeded: output.status.success(), stdout, stderr }
}

pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Checks that `command` fails with `cause`, and prints nothing on standard output.
pub fn assert_refused(command: &str, cause: &str) {
    let output = run(&words(command), "");
    assert!(
        !output.succeeded && output.stdout.is_empty() && output.stderr.contains(cause),
        "{command}: {}",
        output.stderr
    );
}

/// The output of one of the tests' Python scripts, which must succeed and log no warning.
pub fn run_python(script: &str, arguments: &[&str]) -> String {
    let script = format!("{}/engine-tests/{script}", env!("CARGO_MANIFEST_DIR"));
    let output = Command::new("python3").arg(script).args(arguments).output();
    let output = output.expect("python3 is installed");
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success() && stderr.is_empty(), "{stdout}{stderr}");
    stdout
}
