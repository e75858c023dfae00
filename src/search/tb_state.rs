//! The endgame tables that one iteration uses, and what they say of the root.

use std::sync::Arc;

use crate::board::Bitboard;
use crate::game::Game;
use crate::tablebase::{RepeatedPositions, Tablebases, TbResult};

/// The default has no tables.
#[derive(Default)]
pub struct TbState {
    pub tables: Option<Arc<Tablebases>>,
    /// The most men that they have, or 0 if there are none.
    pub max_men: u32,
    pub repeated: Arc<RepeatedPositions>,
    root: Option<TbResult>,
}

impl TbState {
    pub fn new<B: Bitboard>(tables: Option<Arc<Tablebases>>, game: &Game<B>) -> TbState {
        let Some(tables) = tables else { return TbState::default() };
        let position = game.position();
        let is_in_tables = |mv| {
            let mut child = position.clone();
            child.make(mv);
            tables.probe(&child).is_some()
        };
        // If a smaller table is missing, the move into it would look worse than wins that only go
        // round in circles.
        match tables.probe(position) {
            Some(_) if !position.legal_moves().into_iter().all(is_in_tables) => TbState::default(),
            root => {
                let repeated = root.map(|_| RepeatedPositions::of(game, &tables));
                let repeated = Arc::new(repeated.unwrap_or_default());
                TbState { max_men: tables.max_men(), tables: Some(tables), repeated, root }
            }
        }
    }

    /// Whether every root move gets its exact score at once, and the best decides the game.
    pub fn decides_root(&self) -> bool {
        self.root.is_some_and(|root| {
            matches!(root, TbResult::Mate(_) | TbResult::Conversion(_))
                && !self.repeated.may_affect(root)
        })
    }

    pub fn draws_root(&self) -> bool {
        matches!(self.root, Some(TbResult::Draw(_)))
    }
}
