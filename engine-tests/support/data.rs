//! The files in `engine-tests/data`.

use std::path::{Path, PathBuf};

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
