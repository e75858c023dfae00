//! The games that one network is trained for.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::engine::Rulebook;
use crate::network::Network;
use crate::network::coverage::{Coverage, MOST_GAMES, MOST_PIECES};

/// One of the games.
#[derive(Clone)]
pub struct Member {
    pub rulebook: Rulebook,
    /// Its number in the coverage, which games that differ only in their arrays share.
    pub game: usize,
    /// The number there of each of its kinds.
    pub pieces: Vec<usize>,
}

/// Games on one board, each with the evaluation that plays it.
#[derive(Clone)]
pub struct Family {
    pub members: Vec<Member>,
    pub coverage: Coverage,
}

impl Family {
    pub fn new(rulebooks: Vec<Rulebook>) -> Result<Family> {
        let first = Arc::clone(rulebooks.first().context("no game is named")?.variant());
        let mut family = Family { members: Vec::new(), coverage: Coverage::new(first.geometry) };
        for rulebook in rulebooks {
            let (name, identity) = (&rulebook.variant().name, rulebook.identity());
            ensure!(
                rulebook.variant().geometry == first.geometry,
                "{name} and {} have different boards, so they cannot share a network",
                first.name
            );
            rulebook.ensure_playable()?;
            let coverage = &mut family.coverage;
            let game = coverage.game(identity.fingerprint).unwrap_or_else(|| {
                coverage.add(name, identity);
                coverage.games.len() - 1
            });
            let pieces = coverage.numbers(identity).expect("the game is covered");
            family.members.push(Member { rulebook, game, pieces });
        }
        let Coverage { games, pieces, .. } = &family.coverage;
        ensure!(
            games.len() <= MOST_GAMES && pieces.len() <= MOST_PIECES,
            "one network can be for at most {MOST_GAMES} games and {MOST_PIECES} kinds of piece"
        );
        Ok(family)
    }

    /// The same games, played by the network in a file.
    pub fn with_network(&self, path: &Path) -> Result<Family> {
        let (network, mut family) = (Arc::new(Network::load(path)?), self.clone());
        for Member { rulebook, .. } in &mut family.members {
            *rulebook = rulebook.with_network(&network, path)?;
        }
        Ok(family)
    }

    /// Says which evaluations are in use.
    pub fn evaluations(&self) -> String {
        let all =
            BTreeSet::from_iter(self.members.iter().map(|member| member.rulebook.evaluation()));
        Vec::from_iter(all).join(", ")
    }

    /// The members take turns.
    pub fn member(&self, turn: u64) -> &Member {
        &self.members[(turn % self.members.len() as u64) as usize]
    }

    /// The first member that has the rules of a game of the coverage.
    pub fn with_rules_of(&self, game: usize) -> &Member {
        self.members.iter().find(|member| member.game == game).expect("every game has a member")
    }
}
