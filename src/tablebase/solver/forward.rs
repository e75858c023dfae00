//! The forward pass, which gives each entry its first state.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::work_array::{CHUNK, WorkEntry, chunk_of};
use super::{Metric, Solver};
use crate::board::{Bitboard, Colour, Square};
use crate::cpu::dispatch;
use crate::movegen::{All, MoveList, Sink};
use crate::position::{CheckInfo, Move, Position};
use crate::tablebase::error::TbError;
use crate::tablebase::value::{TbEntry, TbValue};

/// Counts the moves that are sure to stay in the table, and lists the rest.
struct MoveSplitter<B> {
    empty: B,
    /// The pieces whose quiet moves must be looked at one by one.
    pawns: B,
    inner: u32,
    others: Vec<Move>,
}

impl<B: Bitboard> Sink<B> for MoveSplitter<B> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.others.push(mv);
    }

    #[inline(always)]
    fn push_from(&mut self, from: Square, targets: B) {
        let inner = if self.pawns.contains(from) { B::EMPTY } else { targets & self.empty };
        self.inner += inner.count();
        for to in (targets ^ inner).squares() {
            self.push(Move::new(from, to));
        }
    }
}

/// What one thread reuses from entry to entry.
struct ForwardScratch<B: Bitboard> {
    position: Position<B>,
    splitter: MoveSplitter<B>,
    moves: Box<MoveList>,
    has_decisive_exit: bool,
}

impl<B: Bitboard> Solver<'_, B> {
    /// Returns whether some move that leaves the table may be a win or a loss.
    pub(super) fn forward(&self) -> Result<bool, TbError> {
        let (count, has_decisive_exit) = (self.index.arrangements(), AtomicBool::new(false));
        self.control.for_each(count.div_ceil(CHUNK), &|chunk| {
            let mut scratch = ForwardScratch {
                position: Position::empty(Arc::clone(self.tables)),
                splitter: MoveSplitter {
                    empty: B::EMPTY,
                    pawns: B::EMPTY,
                    inner: 0,
                    others: vec![],
                },
                moves: Box::default(),
                has_decisive_exit: false,
            };
            dispatch!({
                for arrangement in chunk_of(chunk, count) {
                    self.start_entries(arrangement, &mut scratch)?;
                }
                Ok(())
            })?;
            has_decisive_exit.fetch_or(scratch.has_decisive_exit, Relaxed);
            Ok(2 * chunk_of(chunk, count).len() as u64)
        })?;
        Ok(has_decisive_exit.into_inner())
    }

    /// Sets the two entries of an arrangement.
    #[inline(always)]
    fn start_entries(
        &self,
        arrangement: usize,
        scratch: &mut ForwardScratch<B>,
    ) -> Result<(), TbError> {
        let entries = Colour::BOTH.map(|side| self.index.entry(side, arrangement));
        // What is no win with any number of moves is none under the n-move rule.
        let known = |entry| {
            self.earlier.get(entry).map(|it: &TbEntry| it.dtm).filter(|it| it.plies().is_none())
        };
        let mut known = entries.map(known);
        if known.contains(&None) && !self.arrange(arrangement, &mut scratch.position) {
            known = [Some(TbValue::ILLEGAL); 2];
        }
        for side in Colour::BOTH {
            let state = match known[side] {
                Some(value) => WorkEntry::closed(value),
                None => {
                    scratch.position.set_side_to_move(side);
                    self.first_state(scratch)?
                }
            };
            self.work.set(entries[side], state);
        }
        Ok(())
    }

    /// Sets up an arrangement, unless two of its men share a square.
    #[inline(always)]
    pub(super) fn arrange(&self, arrangement: usize, position: &mut Position<B>) -> bool {
        let (men, squares) = (&self.index.men, self.index.squares(arrangement));
        let occupied = B::from_squares(squares[..men.len()].iter().copied());
        let is_possible = occupied.count() as usize == men.len();
        if is_possible {
            position.arrange(men.iter().copied().zip(squares));
        }
        is_possible
    }

    #[inline(always)]
    fn first_state(&self, scratch: &mut ForwardScratch<B>) -> Result<WorkEntry, TbError> {
        if !scratch.position.is_valid() {
            return Ok(WorkEntry::closed(TbValue::ILLEGAL));
        }
        let mut is_irregular = self.split_moves(scratch);
        let ForwardScratch { position, splitter, moves, has_decisive_exit } = scratch;
        if let Some(outcome) = position.outcome(splitter.inner > 0 || !splitter.others.is_empty()) {
            return Ok(WorkEntry::closed(TbValue::of_outcome(&outcome, position.side_to_move())));
        }
        let MoveSplitter { inner, others: exits, .. } = splitter;
        if !exits.is_empty() {
            let count = exits.len();
            exits.retain(|&mv| {
                let is_exit = self.leaves_table(position, mv);
                is_irregular |= !is_exit && allows_en_passant(position, mv);
                is_exit
            });
            *inner += (count - exits.len()) as u32;
        }
        if is_irregular && *inner > 0 {
            *has_decisive_exit = true;
            position.list_moves(moves);
            return Ok(WorkEntry::irregular(self.best_of(position, moves)?));
        }
        if exits.is_empty() {
            return Ok(WorkEntry::counting(*inner, TbValue::loss_in(0)));
        }
        let best_exit = self.best_of(position, exits)?;
        *has_decisive_exit |= best_exit != TbValue::DRAW;
        Ok(WorkEntry::counting(*inner, best_exit))
    }

    /// Gives the legal moves to the splitter. Returns whether a special rule makes them differ from
    /// what the un-moves would suggest.
    #[inline(always)]
    fn split_moves(&self, scratch: &mut ForwardScratch<B>) -> bool {
        let ForwardScratch { position, splitter, moves, .. } = scratch;
        splitter.others.clear();
        (splitter.empty, splitter.inner) = (!position.occupied(), 0);
        splitter.pawns = position.by_kinds(self.pawn_kinds);
        if !B::IS_GENERAL {
            position.generate::<All>(&CheckInfo::of(position), splitter);
            return false;
        }
        position.list_moves(moves);
        let mut plain = 0;
        for &mv in moves.iter() {
            plain += u32::from(mv.is_plain() && splitter.empty.contains(mv.to()));
            match mv.is_plain() {
                true => splitter.push_from(mv.from(), B::of(mv.to())),
                false => splitter.push(mv),
            }
        }
        position.variant().special.allows_passes()
            || plain > 0 && plain != self.count_unmade_moves(position, moves, plain)
    }

    /// The moves that the backward passes would unmake: those along an open route to a legal
    /// position. Of `legal`, so many are `plain` quiet moves.
    #[inline(always)]
    fn count_unmade_moves(&self, position: &mut Position<B>, legal: &[Move], plain: u32) -> u32 {
        let (occupied, rules) = (position.occupied(), self.smaller.rules());
        let ours = position.by_colour(position.side_to_move());
        let targets = |position: &Position<B>, from| {
            let piece = position.occupant(from);
            self.tables.targets(piece, from, occupied).quiet
                & !occupied
                & B::from_region(rules.squares(piece))
        };
        let mut count = ours.squares().map(|from| targets(position, from).count()).sum();
        if count == plain {
            return count;
        }
        for from in ours.squares() {
            let moves = legal.iter().filter(|mv| mv.is_plain() && mv.from() == from);
            for to in
                (targets(position, from) & !B::from_squares(moves.map(|mv| mv.to()))).squares()
            {
                count -= u32::from(!after(position, Move::new(from, to), Position::is_valid));
            }
        }
        count
    }

    /// Whether the value of `mv` is known before the backward passes begin.
    #[inline(always)]
    fn leaves_table(&self, position: &Position<B>, mv: Move) -> bool {
        let is_zeroing =
            || self.tables.pieces[position.occupant(mv.from())].is_zeroing(mv.from(), mv.to());
        position.is_noisy(mv) || self.metric == Metric::Dtz && !mv.is_pass() && is_zeroing()
    }
}

#[inline(always)]
fn allows_en_passant<B: Bitboard>(position: &mut Position<B>, mv: Move) -> bool {
    position.tables().pieces[position.occupant(mv.from())].ep_sources[mv.from().index()]
        & position.by_colour(!position.side_to_move())
        != B::EMPTY
        && after(position, mv, |it| it.en_passant_squares().any())
}

/// Whether the position after `mv` passes a test.
#[inline(never)]
fn after<B: Bitboard>(
    position: &mut Position<B>,
    mv: Move,
    test: fn(&Position<B>) -> bool,
) -> bool {
    let undo = position.make(mv);
    let passes = test(position);
    position.unmake(&undo);
    passes
}
