//! Promotion as in chess, shogi and Sittuyin.

use menagerie::internals::{Bitboard, Kind, Mode, Move, Piece, Square};

use super::{Promoted, ReferencePosition};

impl ReferencePosition<'_> {
    /// Each way in which the move from `from` to `to` may end.
    pub(super) fn with_promotions(&self, from: Square, to: Square) -> Vec<Move> {
        let (promotion, kind) = (&self.variant.promotion[self.us], self.kind_on(from));
        let mut moves = self.flips(from, to);
        let must_flip =
            self.variant.special.piece_promotion.is_some_and(|rule| {
                rule.is_mandatory && rule.pawn != Some(kind) && !moves.is_empty()
            });
        let may_stay = !must_flip && !self.is_dead_end(kind, to);
        let promotes = promotion.pawns.contains(kind) && promotion.region.contains(to);
        if promotes {
            moves.extend(self.promotion_choices().map(|kind| Move::promoting(from, to, kind)));
        }
        if may_stay && !(promotes && promotion.forced.contains(to)) {
            moves.push(Move::new(from, to));
        }
        moves
    }

    pub(super) fn is_dead_end(&self, kind: Kind, square: Square) -> bool {
        self.variant.piece(kind).dead_ends[self.us].contains(square)
    }

    fn promotion_choices(&self) -> impl Iterator<Item = Kind> {
        let choices = self.variant.promotion[self.us].choices.iter();
        choices.filter(|&&(kind, limit)| self.count(self.us, Some(kind)) < limit).map(|it| it.0)
    }

    fn flips(&self, from: Square, to: Square) -> Vec<Move> {
        let Some(rule) = self.variant.special.piece_promotion else { return Vec::new() };
        let (region, kind) = (self.variant.promotion[self.us].region, self.kind_on(from));
        let is_pawn = rule.pawn == Some(kind);
        let is_in_region = region.contains(to) || region.contains(from) && !is_pawn;
        if !is_in_region || rule.needs_capture && self.board[to].is_none() {
            return Vec::new();
        }
        let has_room =
            |&kind: &Kind| is_pawn || self.count(self.us, Some(kind)) < rule.limits[kind].into();
        let kinds = rule.promoted[kind]
            .filter(has_room)
            .into_iter()
            .chain(self.demoted(from).filter(|_| !is_pawn));
        kinds.map(|kind| Move::flipping(from, to, kind)).collect()
    }

    fn demoted(&self, square: Square) -> Option<Kind> {
        match self.promoted[square] {
            Some(Promoted::From(kind)) if self.variant.special.has_demotion() => Some(kind),
            _ => None,
        }
    }

    /// What the piece that makes `mv` will have been promoted from.
    pub(super) fn promoted_after(&self, mv: Move) -> Option<Promoted> {
        match mv.promotion() {
            None => self.promoted[mv.from()],
            _ if !mv.is_flip() => {
                self.variant.special.marks_promoted_pawns().then_some(Promoted::Pawn)
            }
            kind if kind == self.demoted(mv.from()) => None,
            _ => Some(Promoted::From(self.kind_on(mv.from()))),
        }
    }

    /// Sittuyin's pseudo-legal promotions.
    pub(super) fn standing_promotions(&self) -> Vec<Move> {
        let Some(rule) = self.variant.special.standing_promotion else { return Vec::new() };
        let is_pawn =
            |&at: &Square| self.variant.promotion[self.us].pawns.contains(self.kind_on(at));
        let (pawns, mut moves) =
            (Vec::from_iter(self.squares_of(self.us).filter(is_pawn)), Vec::new());
        let attacks = |position: &Self, from| {
            let paths = position.open_paths(from).into_iter();
            Vec::from_iter(paths.filter(|path| path.mode.allows(Mode::CAPTURE)).map(|path| path.to))
        };
        for &from in
            pawns.iter().filter(|&&at| pawns.len() == 1 || rule.region[self.us].contains(at))
        {
            for kind in self.promotion_choices() {
                let steps =
                    attacks(&self.with_pieces_moved(Move::promoting(from, from, kind)), from);
                let targets =
                    steps.into_iter().filter(|&to| self.board[to].is_none()).chain([from]);
                moves.extend(targets.map(|to| Move::promoting(from, to, kind)));
            }
        }
        moves.retain(|&mv| {
            let after = self.with_pieces_moved(mv);
            let is_enemy = |at: Square| after.board[at].map(Piece::colour) == Some(!self.us);
            !attacks(&after, mv.to()).into_iter().any(is_enemy) && !after.is_king_in_check(!self.us)
        });
        moves
    }
}
