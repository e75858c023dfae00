//! The games that one network is trained for.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::board::{Colour, Square};
use crate::engine::CompiledVariant;
use crate::nnue::feature_set::{FeatureSet, MAX_PIECES, MAX_VARIANTS};
use crate::nnue::{Counter, Network, Orientation};

#[derive(Clone)]
pub struct FamilyMember {
    pub compiled: CompiledVariant,
    /// Its number in the feature set. Games that differ only in their start positions share one.
    pub variant: usize,
    /// The number in the feature set of each of its kinds of piece.
    pub pieces: Vec<usize>,
    /// Each of its counters, with its number in the feature set.
    pub counters: Vec<(Counter, usize)>,
}

/// Games on one board, each with the evaluation that plays it.
#[derive(Clone)]
pub struct Family {
    pub members: Vec<FamilyMember>,
    pub feature_set: FeatureSet,
    /// The first game's, since a network has only one.
    pub orientation: Orientation,
}

impl Family {
    pub fn new(compiled_variants: Vec<CompiledVariant>) -> Result<Family> {
        let first = Arc::clone(compiled_variants.first().context("no game is named")?.variant());
        let (mut members, mut feature_set) = (Vec::new(), FeatureSet::new(first.geometry));
        for compiled in compiled_variants {
            let (name, signature) = (&compiled.variant().name, compiled.signature());
            ensure!(
                compiled.variant().geometry == first.geometry,
                "{name} and {} have different boards, so they cannot share a network",
                first.name
            );
            compiled.ensure_playable()?;

            let variant = feature_set.variant_index(signature.hash).unwrap_or_else(|| {
                feature_set.add(name, signature);
                feature_set.variants.len() - 1
            });
            let pieces = feature_set.numbers(signature).expect("the game is covered");
            members.push(FamilyMember { compiled, variant, pieces, counters: Vec::new() });
        }
        // These come last, so that the pieces have the numbers that they have in a file without
        // any.
        for FamilyMember { compiled, counters, .. } in &mut members {
            let numbered = |&(counter, key)| (counter, feature_set.add_piece(key));
            counters.extend(compiled.signature().counters.iter().map(numbered));
        }
        let FeatureSet { variants, pieces, .. } = &feature_set;
        ensure!(
            variants.len() <= MAX_VARIANTS && pieces.len() <= MAX_PIECES,
            "one network can be for at most {MAX_VARIANTS} games and {MAX_PIECES} kinds of piece"
        );
        let orientation = members[0].compiled.signature().orientation;
        Ok(Family { members, feature_set, orientation })
    }

    /// `square` from `colour`'s perspective.
    pub fn seen_by(&self, colour: Colour, square: Square) -> Square {
        self.orientation.seen_by(self.feature_set.geometry, colour, square)
    }

    /// The same games, played by the network in a file.
    pub fn with_network(&self, path: &Path) -> Result<Family> {
        let (network, mut family) = (Arc::new(Network::load(path)?), self.clone());
        for FamilyMember { compiled, .. } in &mut family.members {
            *compiled = compiled.with_network(&network, path)?;
        }
        Ok(family)
    }

    /// Whether any of the games has counters.
    pub fn has_counters(&self) -> bool {
        self.members.iter().any(|member| !member.counters.is_empty())
    }

    /// The names of the evaluations in use.
    pub fn evaluations(&self) -> String {
        let names = self.members.iter().map(|member| member.compiled.evaluation_name());
        Vec::from_iter(BTreeSet::from_iter(names)).join(", ")
    }

    /// The member that plays game number `turn`. The members take turns.
    pub fn member(&self, turn: u64) -> &FamilyMember {
        &self.members[(turn % self.members.len() as u64) as usize]
    }

    /// The first member that has this number in the feature set.
    pub fn member_with_rules(&self, variant: usize) -> &FamilyMember {
        self.members
            .iter()
            .find(|member| member.variant == variant)
            .expect("every game has a member")
    }
}
