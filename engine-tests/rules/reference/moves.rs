//! The moves that the pieces can make, and the choice among them.

use menagerie::internals::{Bitboard, Colour, Kind, Mode, Move, MoveRule, Offset, Passing, Square};

use super::ReferencePosition;

/// A path that nothing blocks.
pub struct OpenPath {
    pub to: Square,
    pub mode: Mode,
    /// The squares on which the piece can then be taken en passant.
    pub passed: Vec<Square>,
}

impl ReferencePosition<'_> {
    /// The legal moves, sorted.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.is_variant_end() { Vec::new() } else { self.moves_if_not_over() }
    }

    pub(super) fn moves_if_not_over(&self) -> Vec<Move> {
        let mut moves = Vec::from_iter(self.squares_of(self.us).flat_map(|at| self.moves_from(at)));
        moves.extend(self.castling_rights.iter().filter_map(|&right| self.castling(right)));
        moves.extend(self.standing_promotions());
        moves.retain(|&mv| self.is_legal(mv));
        moves.extend(Vec::from_iter(moves.iter().flat_map(|&mv| self.gatings(mv))));
        let drops = self.drops();
        if self.variant.special.must_capture && moves.iter().any(|&mv| self.is_capture(mv)) {
            moves.retain(|&mv| self.is_capture(mv));
        } else if self.must_drop() && !drops.is_empty() {
            moves = drops;
        } else {
            moves.extend(drops);
            moves.extend(self.pass(moves.is_empty()));
        }
        moves.sort();
        moves.dedup();
        moves
    }

    pub(super) fn is_capture(&self, mv: Move) -> bool {
        mv.is_en_passant() || self.board[mv.to()].is_some_and(|piece| piece.colour() != self.us)
    }

    fn pass(&self, is_only_move: bool) -> Option<Move> {
        let is_offered = match self.variant.special.passing[self.us] {
            Passing::Never => false,
            Passing::OnStalemate => is_only_move,
            Passing::Always => true,
        };
        let square = self.king(self.us).or(self.squares_of(self.us).next())?;
        (is_offered && (!self.in_check() || self.is_bikjang())).then(|| Move::pass(square))
    }

    /// The pseudo-legal moves of one piece, other than castling.
    fn moves_from(&self, from: Square) -> Vec<Move> {
        let mut moves = self.first_moves(from);
        for OpenPath { to, mode, .. } in self.open_paths(from) {
            let may_land = self.board[to].map_or(mode.allows(Mode::QUIET), |other| {
                other.colour() != self.us && mode.allows(Mode::CAPTURE) && !self.is_immune(to, from)
            });
            if may_land {
                moves.extend(self.with_promotions(from, to));
            }
            let is_en_passant = mode.allows(Mode::EN_PASSANT)
                && self.double_step.as_ref().is_some_and(|(_, passed)| passed.contains(&to))
                && self.variant.en_passant_region[self.us].contains(to);
            moves.extend(is_en_passant.then(|| Move::en_passant(from, to)));
        }
        moves
    }

    fn is_immune(&self, victim: Square, attacker: Square) -> bool {
        let (rules, kind) = (&self.variant.special, self.kind_on(attacker));
        self.kind_on(victim) == kind
            && (rules.mutually_immune.contains(kind) || rules.immune_hoppers.contains(kind))
    }

    fn first_moves(&self, from: Square) -> Vec<Move> {
        let kind = self.kind_on(from);
        let is_barred = self.variant.special.king_leap.is_some()
            && kind == Kind::KING
            && self.is_king_in_check(self.us);
        let rule = self.variant.piece(kind).first_moves.iter();
        let rule = rule.filter(|_| self.unmoved.contains(&from) && !is_barred);
        let paths = rule.flat_map(|rule| self.open_paths_of(rule, from));
        let quiet = paths.filter(|path| self.board[path.to].is_none());
        quiet.map(|path| Move::new(from, path.to)).collect()
    }

    pub(super) fn open_paths(&self, from: Square) -> Vec<OpenPath> {
        let rules = self.variant.piece(self.kind_on(from)).move_rules.iter();
        rules.flat_map(|rule| self.open_paths_of(rule, from)).collect()
    }

    fn open_paths_of(&self, rule: &MoveRule, from: Square) -> Vec<OpenPath> {
        let (variant, piece) = (self.variant, self.board[from].unwrap());
        let place =
            |offset: &Offset| variant.geometry.shifted(from, offset.seen_by(piece.colour()));
        let may_end = |&to: &Square| {
            (variant.zone(piece) & !variant.holes).contains(to)
                && rule.to.is_none_or(|ends| ends.contains(to))
        };
        let is_cannon = |at: Square| {
            self.board[at].is_some_and(|it| variant.special.immune_hoppers.contains(it.kind()))
        };
        let paths = rule.paths.iter().filter(|_| rule.from[piece.colour()].contains(from));
        let open = paths.filter_map(|path| {
            let to = place(&path.to).filter(may_end)?;
            let via = path.via.iter().map(place);
            let blockers = via
                .clone()
                .try_fold(0, |count, at| Some(count + u8::from(self.is_blocked(at?))))?;
            let is_open = blockers == path.screens
                && path.screen.is_none_or(|screen| self.is_blocked(place(&screen).unwrap()))
                && path.over.iter().all(|offset| place(offset).is_some())
                && !(is_cannon(from) && via.clone().flatten().any(is_cannon));
            let is_passable = (path.initial || path.is_passable) && blockers == 0;
            let passed = via.take_while(|_| is_passable).flatten();
            is_open.then(|| OpenPath { to, mode: path.mode, passed: passed.collect() })
        });
        open.collect()
    }

    pub(super) fn is_attacked(&self, target: Square, by: Colour, mode: Mode) -> bool {
        let mut paths = self.squares_of(by).flat_map(|from| self.open_paths(from));
        paths.any(|path| path.to == target && path.mode.allows(mode))
    }
}
