//! Compiles each XBetza string once for each board size, since sections share most of their pieces.

use std::collections::HashMap;
use std::sync::Arc;

use super::{BetzaError, Path, SyntaxError};
use crate::board::Geometry;

/// The most paths that a file's distinct pieces may have in all, which bounds memory and time.
const MAX_FILE_PATHS: usize = 500_000;

/// A piece's paths, with its initial (`i`) moves apart.
#[derive(Clone)]
pub struct Moves {
    pub usual: Arc<[Path]>,
    pub initial: Arc<[Path]>,
}

/// A cache of compiled XBetza strings.
#[derive(Default)]
pub struct Compiler {
    cache: HashMap<(String, [usize; 2]), Result<Moves, BetzaError>>,
    path_count: usize,
}

impl Compiler {
    /// The moves that `text` stands for, on a board of this size.
    pub fn compile(&mut self, text: &str, geometry: Geometry) -> Result<Moves, BetzaError> {
        let compile = || {
            if self.path_count > MAX_FILE_PATHS {
                let cause = "the file's pieces have too many routes in all";
                return Err(SyntaxError(0, cause.into()).within(text));
            }
            let paths = super::compile(text, geometry);
            self.path_count += paths.as_ref().map_or(super::MAX_PATHS, Vec::len);
            let (initial, usual): (Vec<_>, Vec<_>) =
                paths?.into_iter().partition(|path| path.initial);
            Ok(Moves { usual: usual.into(), initial: initial.into() })
        };
        let key = (text.to_owned(), [geometry.files(), geometry.ranks()]);
        self.cache.entry(key).or_insert_with(compile).clone()
    }
}
