//! The games that a network or a data file is for, and how their pieces are numbered as inputs.

use super::framing::{Flaw, require, take};
use super::identity::{Fingerprint, Identity, PieceKey};
use crate::board::{Geometry, Square};

/// A piece's number, doubled and with its colour added, must leave a byte one spare value.
pub const MOST_PIECES: usize = 127;
pub const MOST_GAMES: usize = 255;

/// One of the games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Covered {
    /// What it was called, which serves only for messages.
    pub name: String,
    pub fingerprint: Fingerprint,
}

/// Games on one board. Pieces that move alike are one piece, in whichever of the games they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    pub geometry: Geometry,
    pub games: Vec<Covered>,
    pub pieces: Vec<PieceKey>,
}

impl Coverage {
    pub fn new(geometry: Geometry) -> Coverage {
        Coverage { geometry, games: Vec::new(), pieces: Vec::new() }
    }

    pub fn add(&mut self, name: &str, identity: &Identity) {
        self.games.push(Covered { name: name.into(), fingerprint: identity.fingerprint });
        for &key in &identity.pieces {
            if self.piece(key).is_none() {
                self.pieces.push(key);
            }
        }
    }

    pub fn game(&self, fingerprint: Fingerprint) -> Option<usize> {
        self.games.iter().position(|game| game.fingerprint == fingerprint)
    }

    pub fn piece(&self, key: PieceKey) -> Option<usize> {
        self.pieces.iter().position(|&piece| piece == key)
    }

    /// The number of each of a game's kinds, if all are covered.
    pub fn numbers(&self, identity: &Identity) -> Option<Vec<usize>> {
        identity.pieces.iter().map(|&key| self.piece(key)).collect()
    }

    /// The numbers that the games, and then the pieces, have in `wider`, which must cover them all.
    pub fn numbers_in(&self, wider: &Coverage) -> Result<[Vec<usize>; 2], Flaw> {
        let mut strangers = self.clone();
        strangers.games.retain(|game| wider.game(game.fingerprint).is_none());
        if !strangers.games.is_empty() {
            return Err(Flaw::Mismatched { made_for: strangers.names(), wanted: wider.names() });
        }
        let games = self.games.iter().filter_map(|game| wider.game(game.fingerprint));
        let pieces = Vec::from_iter(self.pieces.iter().filter_map(|&key| wider.piece(key)));
        let fits = self.geometry == wider.geometry && pieces.len() == self.pieces.len();
        require(fits, "its board or its pieces are not those of its games")?;
        Ok([games.collect(), pieces])
    }

    pub fn names(&self) -> String {
        Vec::from_iter(self.games.iter().map(|game| game.name.as_str())).join(", ")
    }

    /// The input for a piece on a square, both as one player sees them.
    #[inline]
    pub fn input(&self, piece: usize, is_enemy: bool, square: Square) -> usize {
        (2 * piece + usize::from(is_enemy)) * self.geometry.area() + square.index()
    }

    /// The input that is always on in one game, and lets a network allow for its rules.
    pub fn game_input(&self, game: usize) -> usize {
        2 * self.pieces.len() * self.geometry.area() + game
    }

    pub fn inputs(&self) -> usize {
        self.game_input(self.games.len())
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        let Coverage { geometry, games, pieces } = self;
        bytes.extend(
            [geometry.files(), geometry.ranks(), games.len(), pieces.len()].map(|n| n as u8),
        );
        for Covered { name, fingerprint } in games {
            let name = &name[..name.floor_char_boundary(u8::MAX.into())];
            bytes.extend(fingerprint.0.to_le_bytes());
            bytes.push(name.len() as u8);
            bytes.extend(name.as_bytes());
        }
        bytes.extend(pieces.iter().flat_map(|key| key.0.to_le_bytes()));
    }

    pub fn read(bytes: &mut &[u8]) -> Result<Coverage, Flaw> {
        let [files, ranks, games, pieces] = take(bytes)?.map(usize::from);
        let geometry =
            Geometry::new(files, ranks).ok_or(Flaw::Malformed("no board has that size"))?;
        require(games > 0 && (1..=MOST_PIECES).contains(&pieces), "it has no game, or no pieces")?;
        let mut coverage = Coverage::new(geometry);
        for _ in 0..games {
            let fingerprint = Fingerprint(u64::from_le_bytes(take(bytes)?));
            let [length] = take(bytes)?;
            let name = bytes.split_off(..length.into()).ok_or(Flaw::Cut)?;
            // The name will be printed in a protocol's line.
            let name = String::from_utf8_lossy(name).replace(char::is_control, "?");
            coverage.games.push(Covered { name, fingerprint });
        }
        for _ in 0..pieces {
            coverage.pieces.push(PieceKey(u64::from_le_bytes(take(bytes)?)));
        }
        Ok(coverage)
    }
}
