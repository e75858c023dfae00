//! The moves of each kind of piece.

use super::sink::Sink;
use super::threats::Threats;
use crate::board::{Bitboard, Colour, Kind, Piece, Square};
use crate::position::{Move, Position};
use crate::tables::{Step, Steps, Tables, Targets};

/// Which of the legal moves to generate.
pub trait Selection {
    /// Captures and promotions.
    const NOISY: bool;
    /// All other moves.
    const QUIET: bool;
}

/// Every move.
pub struct All;
/// Captures and promotions.
pub struct Noisy;
/// Moves that neither capture nor promote.
pub struct Quiet;

impl Selection for All {
    const NOISY: bool = true;
    const QUIET: bool = true;
}

impl Selection for Noisy {
    const NOISY: bool = true;
    const QUIET: bool = false;
}

impl Selection for Quiet {
    const NOISY: bool = false;
    const QUIET: bool = true;
}

/// What the generation of one position's moves keeps at hand.
pub struct Generator<'a, B> {
    pub(super) position: &'a Position<B>,
    pub(super) tables: &'a Tables<B>,
    pub(super) threats: &'a Threats<B>,
    pub(super) us: Colour,
    pub(super) occupied: B,
    pub(super) enemies: B,
}

impl<'a, B: Bitboard> Generator<'a, B> {
    #[inline(always)]
    pub fn new(position: &'a Position<B>, threats: &'a Threats<B>) -> Self {
        let us = position.side();
        let (occupied, enemies) = (position.occupied(), position.army(!us));
        Generator { position, tables: position.tables(), threats, us, occupied, enemies }
    }

    #[inline(always)]
    pub fn all_pieces<S: Selection>(&self, sink: &mut impl Sink<B>) {
        let army = &self.tables.armies[self.us];
        let ours = self.position.army(self.us);
        let awkward = self.threats.bound | ours & army.promotes_from & !B::of(self.threats.king);
        let free = ours & !awkward;
        let landing = self.wanted::<S>(self.threats.landing);

        for steps in &army.infantry {
            self.set_wise(steps, self.position.of_kind(steps.piece.kind()) & free, landing, sink);
        }
        for (piece, moves) in &army.officers {
            let pieces = self.position.of_kind(piece.kind()) & free;
            if pieces.any() {
                moves.for_each(
                    &self.tables.pool,
                    pieces,
                    self.occupied,
                    #[inline(always)]
                    |from, targets| sink.spread(from, targets.within(landing)),
                );
            }
        }
        for from in awkward.squares() {
            self.any_piece::<S>(from, sink);
        }
        self.king::<S>(sink);
        if S::QUIET {
            self.castling(sink);
        }
        if S::NOISY {
            self.en_passant(sink);
        }
    }

    /// Generates a few moves, among which `mv` is if it is legal. Our piece is on its first square.
    #[inline(always)]
    pub fn like(&self, mv: Move, sink: &mut impl Sink<B>) {
        if mv.is_castling() {
            self.castling(sink);
        } else if mv.is_en_passant() {
            self.en_passant(sink);
        } else if mv.from() == self.threats.king {
            self.king::<All>(sink);
        } else {
            self.any_piece::<All>(mv.from(), sink);
        }
    }

    /// The squares among `squares` on which the selected moves and captures may end.
    #[inline(always)]
    fn wanted<S: Selection>(&self, squares: B) -> Targets<B> {
        Targets {
            quiet: if S::QUIET { squares & !self.occupied } else { B::EMPTY },
            capture: if S::NOISY { squares & self.enemies } else { B::EMPTY },
        }
    }

    #[inline(always)]
    fn set_wise(&self, steps: &Steps<B>, pieces: B, landing: Targets<B>, sink: &mut impl Sink<B>) {
        for [first, second, third] in &steps.leaps {
            take_step(first, pieces, landing, sink);
            take_step(second, pieces, landing, sink);
            take_step(third, pieces, landing, sink);
        }
        for step in &steps.lame {
            let unblocked = pieces & step.from & !self.occupied.shifted(-step.via_delta);
            if unblocked.any() {
                take_step(step, unblocked, landing, sink);
            }
        }
    }

    /// The general case: any piece but the king, pinned or about to promote.
    #[inline(always)]
    fn any_piece<S: Selection>(&self, from: Square, sink: &mut impl Sink<B>) {
        let piece = self.position.occupant(from);
        let landing = self.wanted::<All>(self.threats.landing_for(self.position, from));
        let mut targets = self.tables.targets(piece, from, self.occupied).within(landing);
        if self.tables.pieces[piece].promotes_from.contains(from) {
            targets = self.promotions::<S>(from, targets, sink);
        }
        let wanted = self.wanted::<S>(targets);
        sink.spread(from, wanted.quiet | wanted.capture);
    }

    #[inline(always)]
    fn king<S: Selection>(&self, sink: &mut impl Sink<B>) {
        let from = self.threats.king;
        let reachable = self.tables.targets(Piece::new(self.us, Kind::KING), from, self.occupied);
        let mut targets = reachable.within(self.wanted::<S>(B::FULL));
        if targets.is_empty() {
            return;
        }
        // The king neither blocks nor screens an attack on the square that it moves to.
        let lifted = self.occupied ^ B::of(from);
        for enemy in self.position.aiming_around(from, !self.us).squares() {
            targets &= !self.tables.attacks(self.position.occupant(enemy), enemy, lifted);
        }
        sink.spread(from, targets);
    }
}

#[inline(always)]
fn take_step<B: Bitboard>(step: &Step<B>, pieces: B, landing: Targets<B>, sink: &mut impl Sink<B>) {
    let ends = Targets { quiet: step.quiet, capture: step.capture }.within(landing);
    sink.shifted(step.delta, (pieces & step.from).shifted(step.delta) & ends);
}
