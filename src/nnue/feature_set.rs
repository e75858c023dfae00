//! The feature set: the games that a network or data file is for, and the numbering of its inputs.

use super::file_format::{FormatError, require, take};
use super::rules_hash::{HashedRules, PieceHash, RulesHash};
use crate::board::{Geometry, Square};

/// A data file stores twice a piece's number plus its colour in a byte, and keeps 255 for no piece.
pub const MAX_PIECES: usize = 127;
pub const MAX_GAMES: usize = 255;

/// One game of a feature set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CoveredGame {
    /// Its name, which is used only in messages.
    pub name: String,
    pub hash: RulesHash,
}

/// Games on one board. Pieces that move alike share their features, whichever game they are in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FeatureSet {
    pub geometry: Geometry,
    pub games: Vec<CoveredGame>,
    pub pieces: Vec<PieceHash>,
}

impl FeatureSet {
    pub fn new(geometry: Geometry) -> FeatureSet {
        FeatureSet { geometry, games: Vec::new(), pieces: Vec::new() }
    }

    pub fn add(&mut self, name: &str, hashed_rules: &HashedRules) {
        self.games.push(CoveredGame { name: name.into(), hash: hashed_rules.hash });
        for &key in &hashed_rules.pieces {
            if self.piece(key).is_none() {
                self.pieces.push(key);
            }
        }
    }

    pub fn game(&self, hash: RulesHash) -> Option<usize> {
        self.games.iter().position(|game| game.hash == hash)
    }

    pub fn piece(&self, key: PieceHash) -> Option<usize> {
        self.pieces.iter().position(|&piece| piece == key)
    }

    /// The feature set's number for each of a variant's kinds, if it has them all.
    pub fn numbers(&self, hashed_rules: &HashedRules) -> Option<Vec<usize>> {
        hashed_rules.pieces.iter().map(|&key| self.piece(key)).collect()
    }

    /// The numbers that the games, and then the pieces, have in `wider`, which must cover them all.
    pub fn numbers_in(&self, wider: &FeatureSet) -> Result<[Vec<usize>; 2], FormatError> {
        let mut uncovered = self.clone();
        uncovered.games.retain(|game| wider.game(game.hash).is_none());
        if !uncovered.games.is_empty() {
            return Err(FormatError::Mismatched {
                made_for: uncovered.names(),
                wanted: wider.names(),
            });
        }
        let games = self.games.iter().filter_map(|game| wider.game(game.hash));
        let pieces = Vec::from_iter(self.pieces.iter().filter_map(|&key| wider.piece(key)));
        let fits = self.geometry == wider.geometry && pieces.len() == self.pieces.len();
        require(fits, "its board or its pieces are not those of its games")?;
        Ok([games.collect(), pieces])
    }

    pub fn names(&self) -> String {
        Vec::from_iter(self.games.iter().map(|game| game.name.as_str())).join(", ")
    }

    /// The feature of a piece on a square, both from one side's perspective.
    #[inline]
    pub fn feature(&self, piece: usize, is_enemy: bool, square: Square) -> usize {
        (2 * piece + usize::from(is_enemy)) * self.geometry.area() + square.index()
    }

    /// The feature that is always active in one game, so that a network can allow for its rules.
    pub fn game_feature(&self, game: usize) -> usize {
        2 * self.pieces.len() * self.geometry.area() + game
    }

    pub fn features(&self) -> usize {
        self.game_feature(self.games.len())
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        let FeatureSet { geometry, games, pieces } = self;
        bytes.extend(
            [geometry.files(), geometry.ranks(), games.len(), pieces.len()].map(|n| n as u8),
        );
        for CoveredGame { name, hash } in games {
            let name = &name[..name.floor_char_boundary(u8::MAX.into())];
            bytes.extend(hash.0.to_le_bytes());
            bytes.push(name.len() as u8);
            bytes.extend(name.as_bytes());
        }
        bytes.extend(pieces.iter().flat_map(|key| key.0.to_le_bytes()));
    }

    pub fn read(bytes: &mut &[u8]) -> Result<FeatureSet, FormatError> {
        let [files, ranks, games, pieces] = take(bytes)?.map(usize::from);
        let geometry =
            Geometry::new(files, ranks).ok_or(FormatError::Malformed("no board has that size"))?;
        require(games > 0 && (1..=MAX_PIECES).contains(&pieces), "it has no game, or no pieces")?;
        let mut feature_set = FeatureSet::new(geometry);
        for _ in 0..games {
            let hash = RulesHash(u64::from_le_bytes(take(bytes)?));
            let [length] = take(bytes)?;
            let name = bytes.split_off(..length.into()).ok_or(FormatError::Truncated)?;
            // The name will be printed in a protocol's line.
            let name = String::from_utf8_lossy(name).replace(char::is_control, "?");
            feature_set.games.push(CoveredGame { name, hash });
        }
        for _ in 0..pieces {
            feature_set.pieces.push(PieceHash(u64::from_le_bytes(take(bytes)?)));
        }
        Ok(feature_set)
    }
}
