//! The forward pass, which gives each entry its first state.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::Solver;
use super::work_array::{CHUNK, WorkArray, WorkEntry, chunk_of};
use crate::board::{Bitboard, Colour, KindSet, Piece, Square};
use crate::cpu::dispatch;
use crate::movegen::{All, MoveList, Sink};
use crate::position::{CheckInfo, Move, Position};
use crate::tablebase::error::TbError;
use crate::tablebase::lookahead;
use crate::tablebase::value::{TbEntry, TbValue};

/// Counts the moves that are sure to stay in the table, and lists the rest.
#[derive(Default)]
struct MoveSplitter<B> {
    empty: B,
    /// The pieces whose quiet moves must be looked at one by one.
    double_steppers: B,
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
        let inner =
            if self.double_steppers.contains(from) { B::EMPTY } else { targets & self.empty };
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
    /// The kinds whose quiet moves may allow a capture en passant.
    double_steppers: KindSet,
    has_decisive_exit: bool,
}

impl<B: Bitboard> Solver<'_, B> {
    /// Fills the array of each metric. Returns whether some move that leaves the table may be a win
    /// or a loss.
    pub(super) fn forward(
        &self,
        dtm: Option<&WorkArray>,
        dtz: &WorkArray,
    ) -> Result<bool, TbError> {
        let (count, has_decisive_exit) = (self.index.arrangements(), AtomicBool::new(false));
        let double_steps =
            |&man: &Piece| self.move_tables.pieces[man].ep_sources.iter().any(|it| it.any());
        let double_steppers =
            self.index.men.iter().copied().filter(double_steps).map(Piece::kind).collect();
        self.control.for_each(count.div_ceil(CHUNK), &|chunk| {
            let mut scratch = ForwardScratch {
                position: Position::empty(Arc::clone(self.move_tables)),
                splitter: MoveSplitter::default(),
                moves: Box::default(),
                double_steppers,
                has_decisive_exit: false,
            };
            dispatch!({
                for arrangement in chunk_of(chunk, count) {
                    let is_possible = self.arrange(arrangement, &mut scratch.position);
                    for side in Colour::BOTH {
                        scratch.position.set_side_to_move(side);
                        let [by_dtm, by_dtz] = match is_possible && scratch.position.is_valid() {
                            true => self.first_states(&mut scratch)?,
                            false => [WorkEntry::closed(TbValue::ILLEGAL); 2],
                        };
                        let entry = self.index.entry(side, arrangement);
                        dtz.set(entry, by_dtz);
                        if let Some(dtm) = dtm {
                            dtm.set(entry, by_dtm);
                        }
                    }
                }
                Ok(())
            })?;
            has_decisive_exit.fetch_or(scratch.has_decisive_exit, Relaxed);
            Ok(2 * chunk_of(chunk, count).len() as u64)
        })?;
        Ok(has_decisive_exit.into_inner())
    }

    /// The states of a legal position, for DTM and for DTZ.
    #[inline(always)]
    fn first_states(&self, scratch: &mut ForwardScratch<B>) -> Result<[WorkEntry; 2], TbError> {
        let mut is_irregular = self.split_moves(scratch);
        let ForwardScratch { position, splitter, has_decisive_exit, .. } = scratch;
        let (mut inner, others) = (splitter.inner, &splitter.others);
        if let Some(outcome) = position.outcome(inner > 0 || !others.is_empty()) {
            let value = TbValue::of_outcome(&outcome, position.side_to_move());
            return Ok([WorkEntry::closed(value); 2]);
        }
        let mut best_exit = TbEntry::WORST;
        for &mv in others {
            if position.is_noisy(mv) {
                let value = lookahead::value_of_move(position, mv, &|it| self.smaller.find(it));
                let value = value.ok_or(TbError::Unreadable)?;
                *has_decisive_exit |= value.dtm != TbValue::DRAW;
                best_exit = best_exit.best(value);
            } else {
                inner += 1;
                is_irregular |= allows_en_passant(position, mv);
            }
        }
        if is_irregular && inner > 0 {
            *has_decisive_exit = true;
            return Ok([WorkEntry::irregular(TbValue::DRAW); 2]);
        }
        Ok([WorkEntry::counting(inner, best_exit.dtm), WorkEntry::counting(inner, best_exit.dtz)])
    }

    /// Gives the legal moves to the splitter. Returns whether a special rule makes them differ from
    /// what the un-moves would suggest.
    #[inline(always)]
    fn split_moves(&self, scratch: &mut ForwardScratch<B>) -> bool {
        let ForwardScratch { position, splitter, moves, double_steppers, .. } = scratch;
        splitter.others.clear();
        (splitter.empty, splitter.inner) = (!position.occupied(), 0);
        splitter.double_steppers = position.by_kinds(*double_steppers);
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
    /// position. `plain` is the number of plain quiet moves in `legal`.
    #[inline(always)]
    fn count_unmade_moves(&self, position: &mut Position<B>, legal: &[Move], plain: u32) -> u32 {
        let (occupied, rules) = (position.occupied(), self.smaller.rules());
        let ours = position.by_colour(position.side_to_move());
        let targets = |position: &Position<B>, from| {
            let piece = position.occupant(from);
            self.move_tables.targets(piece, from, occupied).quiet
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
