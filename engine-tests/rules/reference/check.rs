//! Check on kings and on pseudo-royal pieces, and the rules that forbid a move.

use menagerie::internals::{Colour, Mode, Move, Offset, Square};

use super::ReferencePosition;

impl ReferencePosition<'_> {
    pub fn in_check(&self) -> bool {
        let is_exposed = |&at: &Square| self.is_exposed(at, self);
        let duple = self.duple_pieces();
        self.is_king_in_check(self.us)
            || self.pseudo_royals(self.us).iter().any(is_exposed)
            || !duple.is_empty() && duple.iter().all(is_exposed)
    }

    /// Whether a pseudo-legal move is legal, unless a compulsory capture rules it out.
    pub(super) fn is_legal(&self, mv: Move) -> bool {
        let (rules, after) = (&self.variant.special, self.with_pieces_moved(mv));
        let is_forbidden = after.is_king_in_check(self.us)
            || rules.bans_check && after.is_king_in_check(!self.us)
            || self.is_bikjang() && after.is_bikjang()
            || rules.bans_flight && self.flees_from_check(mv);
        !is_forbidden && self.keeps_pseudo_royals(mv, &after)
    }

    pub(super) fn is_king_in_check(&self, colour: Colour) -> bool {
        self.king(colour).is_some_and(|king| self.is_unsafe_for_king(king, colour))
    }

    pub(super) fn is_unsafe_for_king(&self, target: Square, colour: Colour) -> bool {
        self.variant.kings_may_not_face && self.faces_king(target, !colour)
            || self.is_attacked(target, !colour, Mode::CHECK)
    }

    pub(super) fn is_bikjang(&self) -> bool {
        self.variant.special.bikjang && self.faces_king(self.king(self.us).unwrap(), !self.us)
    }

    fn faces_king(&self, from: Square, colour: Colour) -> bool {
        let Some(king) = self.king(colour) else { return false };
        [(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter().any(|(right, forward)| {
            let next =
                |&at: &Square| self.variant.geometry.shifted(at, Offset::new(right, forward));
            std::iter::successors(next(&from), next).find(|&at| self.is_blocked(at)) == Some(king)
        })
    }

    /// Whether the king moves, and a piece other than the one that it takes is checking it.
    fn flees_from_check(&self, mv: Move) -> bool {
        let checks = |at: Square| {
            let mut paths = self.open_paths(at).into_iter();
            paths.any(|path| path.to == mv.from() && path.mode.allows(Mode::CHECK))
        };
        self.king(self.us) == Some(mv.from())
            && self.squares_of(!self.us).any(|at| at != mv.to() && checks(at))
    }

    pub(super) fn pseudo_royals(&self, colour: Colour) -> Vec<Square> {
        let Some(rule) = self.variant.special.pseudo_royals else { return Vec::new() };
        let are_few = |kind| self.count(colour, kind) <= rule.max_count;
        let is_royal = |&at: &Square| {
            rule.kinds.contains(self.kind_on(at)) && are_few(Some(self.kind_on(at)))
                || rule.of_all_pieces && are_few(None)
        };
        self.squares_of(colour).filter(is_royal).collect()
    }

    fn duple_pieces(&self) -> Vec<Square> {
        let rule = self.variant.special.pseudo_royals.filter(|rule| rule.has_duple_check);
        let Some(rule) = rule else { return Vec::new() };
        let counts = |&at: &Square| rule.of_all_pieces || rule.kinds.contains(self.kind_on(at));
        self.squares_of(self.us).filter(counts).collect()
    }

    /// Whether the enemy could take on `square` in `after`, without blowing up a royal of its own.
    pub(super) fn is_exposed(&self, square: Square, after: &Self) -> bool {
        let is_shielded = self.variant.special.explosions.is_some()
            && self.pseudo_royals(!self.us).iter().any(|&at| self.are_adjacent(at, square));
        !is_shielded && after.is_attacked(square, !self.us, Mode::CAPTURE)
    }

    /// The pieces that were royal before the move are the ones that must be safe after it. Only a
    /// pawn's promotion or a piece from the hand changes which they are.
    fn keeps_pseudo_royals(&self, mv: Move, after: &Self) -> bool {
        let Some(rule) = self.variant.special.pseudo_royals else { return true };
        let follow = |at: Square| match mv.is_castling().then(|| self.castling_targets(mv)) {
            Some([king_to, _]) if at == mv.from() => king_to,
            Some([_, partner_to]) if at == mv.to() => partner_to,
            None if at == mv.from() => mv.to(),
            _ => at,
        };
        let (mut royals, mut duple) = (self.pseudo_royals(self.us), self.duple_pieces());
        let entering = self.entering(mv).filter(|&(kind, _)| rule.kinds.contains(kind));
        if let Some(kind) =
            mv.promotion().filter(|&kind| rule.kinds.contains(kind) && !mv.is_flip())
        {
            if self.count(self.us, Some(kind)) < rule.max_count {
                royals.push(mv.from());
            } else {
                royals.retain(|&at| self.kind_on(at) != kind);
            }
            duple.extend(rule.has_duple_check.then_some(mv.from()));
        }
        let is_gone = |&at: &Square| after.board[follow(at)].is_none();
        let is_exposed = |&at: &Square| self.is_exposed(follow(at), after);
        let blows_up_royal =
            self.pseudo_royals(!self.us).iter().any(|&at| after.board[at].is_none());
        !royals.iter().any(is_gone)
            && (blows_up_royal
                || !royals.iter().any(is_exposed)
                    && !entering.is_some_and(|(_, at)| self.is_exposed(at, after)))
            && (duple.is_empty() || !duple.iter().all(is_exposed))
    }
}
