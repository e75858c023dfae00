//! Perft suites: one position a line, as `FEN ;D1 count ;D2 count`.

use thiserror::Error;

use crate::movegen::perft::DEEPEST;

/// A position with its expected counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerftCase {
    /// The line of the file, from 1.
    pub line: usize,
    /// The position.
    pub fen: String,
    /// Each depth with its count.
    pub counts: Vec<(u32, u64)>,
}

/// A line that is not a perft case.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {cause}")]
pub struct SuiteError {
    line: usize,
    cause: String,
}

/// Reads a suite, skipping blank lines and `#` comments.
pub fn read_perft_suite(text: &str) -> Result<Vec<PerftCase>, SuiteError> {
    let lines = (1..)
        .zip(text.lines())
        .map(|(line, text)| (line, text.split('#').next().unwrap_or_default().trim()));
    lines.filter(|(_, text)| !text.is_empty()).map(|(line, text)| read_case(line, text)).collect()
}

fn read_case(line: usize, text: &str) -> Result<PerftCase, SuiteError> {
    let mut parts = text.split(';').map(str::trim);
    let fen = parts.next().unwrap_or_default().to_owned();
    let read_count = |part: &str| {
        let pair =
            part.strip_prefix(['D', 'd']).and_then(|rest| rest.split_once(char::is_whitespace));
        pair.and_then(|(depth, count)| {
            depth.parse().ok().filter(|&depth| depth <= DEEPEST).zip(count.trim().parse().ok())
        })
        .ok_or_else(|| SuiteError {
            line,
            cause: format!("'{part}' is not a depth and a count, such as 'D3 8902'"),
        })
    };
    let counts: Vec<_> =
        parts.filter(|part| !part.is_empty()).map(read_count).collect::<Result<_, _>>()?;
    if counts.is_empty() {
        return Err(SuiteError {
            line,
            cause: "the position has no counts, such as ';D3 8902'".into(),
        });
    }
    Ok(PerftCase { line, fen, counts })
}
