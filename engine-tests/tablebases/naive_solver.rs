//! A second opinion, with no index, symmetry or un-move: it lists every position that play can
//! reach, and looks only forward.

use std::collections::HashMap;

use menagerie::internals::{General, Position, Wdl};

pub type AnyRulesPosition = Position<General<u64>>;

pub struct NaiveSolver {
    pub positions: Vec<AnyRulesPosition>,
    /// For each position, its result if the game is over.
    endings: Vec<Option<Wdl>>,
    /// For each position, each move's position and whether the move is a zeroing move.
    moves: Vec<Vec<(usize, bool)>>,
}

impl NaiveSolver {
    /// The first of its positions are `starts`, which must differ.
    pub fn new(starts: Vec<AnyRulesPosition>) -> NaiveSolver {
        let mut numbers: HashMap<_, _> = starts.iter().map(Position::tt_key).zip(0..).collect();
        let mut solver = NaiveSolver { positions: starts, endings: Vec::new(), moves: Vec::new() };
        while let Some(mut position) = solver.positions.get(solver.moves.len()).cloned() {
            let (side, legal) = (position.side_to_move(), position.legal_moves());
            let ending = position.outcome(!legal.is_empty()).map(|outcome| match outcome.winner {
                None => Wdl::Draw,
                Some(winner) if winner == side => Wdl::Win,
                Some(_) => Wdl::Loss,
            });
            let play = |mv| {
                let undo = position.make(mv);
                let number = *numbers.entry(position.tt_key()).or_insert_with(|| {
                    solver.positions.push(position.clone());
                    solver.positions.len() - 1
                });
                let is_zeroing = position.halfmove_clock() == 0;
                position.unmake(&undo);
                (number, is_zeroing)
            };
            let moves = legal.into_iter().filter(|_| ending.is_none()).map(play).collect();
            solver.moves.push(moves);
            solver.endings.push(ending);
        }
        solver
    }

    /// The result of a position, from those of its children.
    fn minimax(&self, number: usize, result_of: impl FnMut(&(usize, bool)) -> Wdl) -> Wdl {
        let best = self.moves[number].iter().map(result_of).max_by_key(|&result| result as u8);
        self.endings[number].unwrap_or_else(|| best.unwrap().reversed())
    }

    /// Each position's result with no n-move rule, and the plies to a win or a loss.
    pub fn distances(&self) -> Vec<(Wdl, Option<u32>)> {
        let mut values = vec![(Wdl::Draw, None); self.positions.len()];
        for plies in 0.. {
            let result = |number| self.minimax(number, |&(child, _)| values[child].0);
            let unknown = (0..values.len()).filter(|&number| values[number].1.is_none());
            let mut found = Vec::from_iter(unknown.map(|number| (number, result(number))));
            found.retain(|&(_, result)| result != Wdl::Draw);
            if found.is_empty() {
                break;
            }
            found.into_iter().for_each(|(number, result)| values[number] = (result, Some(plies)));
        }
        values
    }

    /// By halfmove clock, each position's result when a clock of `limit` draws.
    pub fn results_by_clock(&self, limit: usize) -> Vec<Vec<Wdl>> {
        let count = self.positions.len();
        let ended = Vec::from_iter(self.endings.iter().map(|ending| ending.unwrap_or(Wdl::Draw)));
        let mut results = vec![ended; limit + 1];
        loop {
            let at_zero = results[0].clone();
            for clock in (0..limit).rev() {
                let result_of = |&(child, is_zeroing): &(usize, bool)| match is_zeroing {
                    true => at_zero[child],
                    false => results[clock + 1][child],
                };
                results[clock] = (0..count).map(|number| self.minimax(number, result_of)).collect();
            }
            if results[0] == at_zero {
                return results;
            }
        }
    }
}
