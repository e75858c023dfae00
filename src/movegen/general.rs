//! The generation of moves under any rules. It finds targets as for ordinary rules. Where checks
//! and pins do not decide their legality, it tests the few moves that are in doubt.

use super::generate::{All, GenType, Generator};
use super::sink::{MoveCounter, Sink};
use crate::board::{Bitboard, Kind, Piece, Square};
use crate::cpu::dispatch;
use crate::position::{Move, Position};
use crate::variant::Passing;

/// Passes on the legal moves among those that it is given.
struct Tester<'a, B: Bitboard, T> {
    position: &'a Position<B>,
    /// The targets that are known to be legal.
    legal: B,
    /// Those that are legal unless the piece would itself give a banned check.
    legal_unless_checking: B,
    sink: &'a mut T,
}

impl<'a, B: Bitboard, T> Tester<'a, B, T> {
    #[inline(always)]
    fn new(position: &'a Position<B>, legal: B, sink: &'a mut T) -> Self {
        Tester { position, legal, legal_unless_checking: legal, sink }
    }

    /// The same, but if `bans_check` it also tests the moves by which `piece` might give check.
    #[inline(always)]
    fn banning_checks(mut self, bans_check: bool, piece: Piece) -> Self {
        if bans_check {
            self.legal &= !self.position.possibly_banned_checks(piece);
        }
        self
    }
}

impl<B: Bitboard, T: Sink<B>> Sink<B> for Tester<'_, B, T> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        if self.legal.contains(mv.to()) || self.position.is_allowed(mv) {
            self.sink.push(mv);
        }
    }

    #[inline(always)]
    fn push_from(&mut self, from: Square, mut targets: B) {
        if (targets & !self.legal).any() {
            targets ^= illegal_targets_from(
                self.position,
                from,
                targets & !self.legal,
                self.legal_unless_checking,
            );
        }
        self.sink.push_from(from, targets);
    }

    #[inline(always)]
    fn push_shifted(&mut self, delta: i8, mut targets: B) {
        if (targets & !self.legal).any() {
            let origin = |to: Square| Square::new(to.index().wrapping_sub(delta as usize));
            targets ^= illegal_targets(self.position, targets & !self.legal, origin);
        }
        self.sink.push_shifted(delta, targets);
    }
}

/// Those of `targets` to which the plain move from `from` is illegal.
#[inline(never)]
fn illegal_targets_from<B: Bitboard>(
    position: &Position<B>,
    from: Square,
    targets: B,
    legal_unless_checking: B,
) -> B {
    let checks = dispatch!(position.banned_checks(from, targets));
    let doubtful = targets & !checks & !legal_unless_checking;
    if doubtful.any() { checks | illegal_targets(position, doubtful, |_| from) } else { checks }
}

/// Those of `targets` to which the plain move from their `origin` is illegal.
#[inline(never)]
fn illegal_targets<B: Bitboard>(
    position: &Position<B>,
    targets: B,
    origin: impl Fn(Square) -> Square,
) -> B {
    B::from_squares(targets.squares().filter(|&to| !position.is_allowed(Move::new(origin(to), to))))
}

/// Gives moves to a sink of any type, so that the generator is not compiled again for each.
struct AnySink<'a, B>(&'a mut dyn Sink<B>);

impl<B: Bitboard> Sink<B> for AnySink<'_, B> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.0.push(mv);
    }

    #[inline(always)]
    fn push_from(&mut self, from: Square, targets: B) {
        if targets.any() {
            self.0.push_from(from, targets);
        }
    }

    #[inline(always)]
    fn push_shifted(&mut self, delta: i8, targets: B) {
        if targets.any() {
            self.0.push_shifted(delta, targets);
        }
    }

    #[inline(always)]
    fn push_flips(&mut self, from: Square, targets: B, kind: Kind) {
        if targets.any() {
            self.0.push_flips(from, targets, kind);
        }
    }

    #[inline(always)]
    fn push_drops(&mut self, kind: Kind, targets: B, is_promoted: bool) {
        if targets.any() {
            self.0.push_drops(kind, targets, is_promoted);
        }
    }
}

impl<B: Bitboard> Generator<'_, B> {
    /// The same as [`Self::general`], but not inlined.
    #[inline(never)]
    pub fn general_out_of_line<S: GenType>(&self, sink: &mut dyn Sink<B>) {
        dispatch!(self.general::<S>(&mut AnySink(sink)));
    }

    /// Generates the legal moves of type `S`.
    #[inline(always)]
    pub fn general<S: GenType>(&self, sink: &mut impl Sink<B>) {
        let must_capture = self.check_info.must_capture();
        if must_capture && !S::NOISY {
            return;
        }
        if self.position.hand_size(self.us) > 0 && !must_capture {
            if S::QUIET {
                self.drops(self.position.kinds_in_hand(self.us), B::FULL, sink);
            }
            if self.has_compulsory_drop() {
                return;
            }
        }
        if self.check_info.is_exact() {
            self.with_king().ordinary_moves::<S>(sink);
        } else {
            self.tested_moves::<S>(sink);
        }
        if S::NOISY {
            self.en_passant(sink);
        }
        if S::NOISY && !must_capture {
            self.standing_promotions(sink);
        }
        if S::QUIET && !must_capture {
            self.castling(sink);
            self.pass(sink);
        }
    }

    /// Generates a few moves that include `mv` if it is legal. It must be a drop, or else its
    /// from-square must hold our piece.
    #[inline(never)]
    pub(super) fn general_candidates_for(&self, mv: Move, sink: &mut impl Sink<B>) {
        dispatch!(match () {
            () if self.check_info.must_capture() && !self.position.is_capture(mv) => {}
            () if mv.is_drop() => {
                let kinds = self.position.kinds_in_hand(self.us);
                self.drops(
                    kinds.intersection(mv.dropped().into_iter().collect()),
                    B::of(mv.to()),
                    sink,
                );
            }
            () if !self.check_info.must_capture() && self.has_compulsory_drop() => {}
            () if mv.is_en_passant() => self.en_passant(sink),
            () if mv.is_castling() => self.castling(sink),
            () if mv.is_pass() => self.pass(sink),
            () => {
                match self.check_info.is_exact() {
                    true => self.with_king().one_piece(mv.from(), sink),
                    false => self.tested_piece::<All>(mv.from(), B::of(mv.to()), sink),
                }
                self.standing_promotions(sink);
            }
        });
    }

    /// The ordinary moves and the promotions, where there are doubts.
    #[inline(always)]
    fn tested_moves<S: GenType>(&self, sink: &mut impl Sink<B>) {
        let Generator { position, tables, check_info, us, .. } = *self;
        let wanted = if check_info.must_capture() { self.enemies } else { B::FULL };
        let free = self.free_pieces() & !position.irregular_pieces();
        // Only a capture or a piece on a route can answer a check.
        let evasions =
            if check_info.is_check() { check_info.doubts().routes | self.enemies } else { B::FULL };
        let mask = self.filter_targets::<S>(wanted & evasions);
        let (bans_check, legal) = (tables.variant.special.bans_check, check_info.check_mask);
        for shifts in &tables.sides[us].setwise {
            let tester =
                &mut Tester::new(position, legal, sink).banning_checks(bans_check, shifts.piece);
            self.setwise(shifts, position.by_kind(shifts.piece.kind()) & free, mask, tester);
        }
        for (piece, moves) in &tables.sides[us].piecewise {
            let pieces = position.by_kind(piece.kind()) & free;
            if pieces.any() {
                let tester =
                    &mut Tester::new(position, legal, sink).banning_checks(bans_check, *piece);
                moves.for_each(
                    &tables.magic_table,
                    pieces,
                    self.occupied,
                    #[inline(always)]
                    |from, targets| tester.push_from(from, targets.within(mask)),
                );
            }
        }
        for from in (position.by_colour(us) & !free).squares() {
            self.tested_piece::<S>(from, wanted, sink);
        }
    }

    /// The slow path: the moves to `wanted` of any piece, even one that is royal or may promote.
    #[inline(always)]
    fn tested_piece<S: GenType>(&self, from: Square, wanted: B, sink: &mut impl Sink<B>) {
        let Generator { position, tables, check_info, .. } = *self;
        let piece = position.occupant(from);
        let mut targets = position.pseudo_legal_targets(from) & wanted;
        let mut plain = B::FULL;
        if tables.pieces[piece].flips_from.contains(from) {
            plain = self.tested_flips::<S>(from, targets, sink);
        }
        if tables.pieces[piece].promotes_from.contains(from) {
            let legal = position.known_promotions(&check_info.doubts(), from);
            let tester = &mut Tester::new(position, legal, sink);
            targets = self.promotions::<S>(from, targets, tester);
        }
        let targets = self.filter_targets::<S>(targets & plain);
        let mut targets = targets.quiet | targets.capture;
        if targets.any() {
            targets = self.legal_targets(from, targets ^ position.banned_checks(from, targets));
            sink.push_from(from, targets);
            if position.gates(self.us).contains(from) {
                self.gatings(from, targets, sink);
            }
        }
    }

    /// The same as [`Self::flips`], for pseudo-legal `targets`.
    #[inline(never)]
    fn tested_flips<S: GenType>(&self, from: Square, targets: B, sink: &mut impl Sink<B>) -> B {
        let legal = self.position.known_promotions(&self.check_info.doubts(), from);
        self.flips::<S>(from, targets, &mut Tester::new(self.position, legal, sink))
    }

    /// Those of `targets`, which give no banned check, to which the plain move from `from` is
    /// legal.
    #[inline(always)]
    fn legal_targets(&self, from: Square, mut targets: B) -> B {
        let known = self.position.known_targets(&self.check_info.doubts(), from, targets);
        targets &= !known.illegal;
        if (targets & !known.legal).any() {
            targets ^= illegal_targets(self.position, targets & !known.legal, |_| from);
        }
        targets
    }

    #[inline(always)]
    fn standing_promotions(&self, sink: &mut impl Sink<B>) {
        if let Some(rule) = &self.tables.variant.special.standing_promotion {
            self.position.visit_standing_promotions(rule, &mut |mv| sink.push(mv));
        }
    }

    #[inline(always)]
    fn pass(&self, sink: &mut impl Sink<B>) {
        let may_pass = match self.tables.variant.special.passing[self.us] {
            Passing::Never => false,
            Passing::OnStalemate => self.has_only_pass(),
            Passing::Always => true,
        };
        if may_pass && let Some(pass) = self.position.pass(self.check_info.is_check()) {
            sink.push(pass);
        }
    }

    #[inline(never)]
    fn has_only_pass(&self) -> bool {
        let mut others = MoveCounter(0);
        for from in self.position.by_colour(self.us).squares() {
            self.tested_piece::<All>(from, B::FULL, &mut others);
        }
        self.en_passant(&mut others);
        self.castling(&mut others);
        self.standing_promotions(&mut others);
        self.drops(self.position.kinds_in_hand(self.us), B::FULL, &mut others);
        others.0 == 0
    }
}
