//! The feature set: the variants that a network or data file is for, and its numbering of inputs.

use super::rules_hash::{PieceHash, RulesHash, VariantSignature};
use crate::board::{Geometry, Square};
use crate::storage::file_format::{FormatError, require, take};

/// A data file stores twice a piece's number plus its colour in a byte, and keeps 255 for no piece.
pub const MAX_PIECES: usize = 127;
pub const MAX_VARIANTS: usize = 255;

/// One variant of a feature set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariantEntry {
    /// Its name, which is used only in messages.
    pub name: String,
    pub hash: RulesHash,
}

/// Variants on one board. Pieces that move alike share their features across the variants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FeatureSet {
    pub geometry: Geometry,
    pub variants: Vec<VariantEntry>,
    /// The pieces, and after them the [counters](super::Counter).
    pub pieces: Vec<PieceHash>,
}

impl FeatureSet {
    pub fn new(geometry: Geometry) -> FeatureSet {
        FeatureSet { geometry, variants: Vec::new(), pieces: Vec::new() }
    }

    pub fn add(&mut self, name: &str, signature: &VariantSignature) {
        self.variants.push(VariantEntry { name: name.into(), hash: signature.hash });
        signature.pieces.iter().for_each(|&key| _ = self.add_piece(key));
    }

    /// Adds a piece or a counter unless it is there already, and returns its number.
    pub fn add_piece(&mut self, key: PieceHash) -> usize {
        self.piece(key).unwrap_or_else(|| {
            self.pieces.push(key);
            self.pieces.len() - 1
        })
    }

    pub fn variant_index(&self, hash: RulesHash) -> Option<usize> {
        self.variants.iter().position(|variant| variant.hash == hash)
    }

    pub fn piece(&self, key: PieceHash) -> Option<usize> {
        self.pieces.iter().position(|&piece| piece == key)
    }

    /// The feature set's number for each of a variant's kinds, if it has them all.
    pub fn numbers(&self, signature: &VariantSignature) -> Option<Vec<usize>> {
        signature.pieces.iter().map(|&key| self.piece(key)).collect()
    }

    /// The numbers of the variants, and then of the pieces, in `wider`, which must have them all.
    pub fn numbers_in(&self, wider: &FeatureSet) -> Result<[Vec<usize>; 2], FormatError> {
        let mut missing = self.clone();
        missing.variants.retain(|variant| wider.variant_index(variant.hash).is_none());
        if !missing.variants.is_empty() {
            return Err(FormatError::Mismatched {
                made_for: missing.names(),
                wanted: wider.names(),
            });
        }
        let variants = self.variants.iter().filter_map(|variant| wider.variant_index(variant.hash));
        let pieces = Vec::from_iter(self.pieces.iter().filter_map(|&key| wider.piece(key)));
        let fits = self.geometry == wider.geometry && pieces.len() == self.pieces.len();
        require(fits, "its board or its pieces are not those of its games")?;
        Ok([variants.collect(), pieces])
    }

    pub fn names(&self) -> String {
        Vec::from_iter(self.variants.iter().map(|variant| variant.name.as_str())).join(", ")
    }

    /// The feature of a piece on a square, both from one side's perspective.
    #[inline]
    pub fn feature(&self, piece: usize, is_enemy: bool, square: Square) -> usize {
        (2 * piece + usize::from(is_enemy)) * self.geometry.area() + square.index()
    }

    /// The feature that is always active in one variant, so that a network can allow for its rules.
    pub fn variant_feature(&self, variant: usize) -> usize {
        2 * self.pieces.len() * self.geometry.area() + variant
    }

    pub fn features(&self) -> usize {
        self.variant_feature(self.variants.len())
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        let FeatureSet { geometry, variants, pieces } = self;
        bytes.extend(
            [geometry.files(), geometry.ranks(), variants.len(), pieces.len()].map(|n| n as u8),
        );
        for VariantEntry { name, hash } in variants {
            let name = &name[..name.floor_char_boundary(u8::MAX.into())];
            bytes.extend(hash.0.to_le_bytes());
            bytes.push(name.len() as u8);
            bytes.extend(name.as_bytes());
        }
        bytes.extend(pieces.iter().flat_map(|key| key.0.to_le_bytes()));
    }

    pub fn read(bytes: &mut &[u8]) -> Result<FeatureSet, FormatError> {
        let [files, ranks, variants, pieces] = take(bytes)?.map(usize::from);
        let geometry =
            Geometry::new(files, ranks).ok_or(FormatError::Malformed("no board has that size"))?;
        let is_valid = variants > 0 && (1..=MAX_PIECES).contains(&pieces);
        require(is_valid, "it has no game, or no pieces")?;
        let mut feature_set = FeatureSet::new(geometry);
        for _ in 0..variants {
            let hash = RulesHash(u64::from_le_bytes(take(bytes)?));
            let [length] = take(bytes)?;
            let name = bytes.split_off(..length.into()).ok_or(FormatError::Truncated)?;
            // The name will be printed in a protocol's line.
            let name = String::from_utf8_lossy(name).replace(char::is_control, "?");
            feature_set.variants.push(VariantEntry { name, hash });
        }
        for _ in 0..pieces {
            feature_set.pieces.push(PieceHash(u64::from_le_bytes(take(bytes)?)));
        }
        Ok(feature_set)
    }
}
