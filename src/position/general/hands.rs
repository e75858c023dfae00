//! Hands (`capturesToHand`, `dropLoop`): how pieces come into them and leave them, and how a
//! promoted piece remembers what it was.

use crate::board::{Bitboard, Colour, Kind, KindSet, Piece, Square};
use crate::position::{Changes, Move, Origin, PlacedPiece, Position};

impl<B: Bitboard> Position<B> {
    /// Whether the game has hands, or promotion as in shogi.
    #[inline(always)]
    pub fn has_holdings(&self) -> bool {
        B::IS_GENERAL && self.tables.has_holdings
    }

    /// How many of `piece` its side has in hand.
    #[inline(always)]
    pub fn in_hand(&self, piece: Piece) -> u32 {
        if B::IS_GENERAL { self.holdings.counts[piece].into() } else { 0 }
    }

    /// The kinds that `colour` has in hand.
    #[inline(always)]
    pub fn kinds_in_hand(&self, colour: Colour) -> KindSet {
        if B::IS_GENERAL { self.holdings.kinds[colour] } else { KindSet::EMPTY }
    }

    /// The number of pieces that `colour` has in hand.
    #[inline(always)]
    pub fn hand_size(&self, colour: Colour) -> u32 {
        if B::IS_GENERAL { self.holdings.totals[colour].into() } else { 0 }
    }

    /// Whether either side has a piece in hand that could still enter.
    #[inline(always)]
    pub fn has_reserves(&self) -> bool {
        self.can_enter(Colour::White) || self.can_enter(Colour::Black)
    }

    /// Whether `colour` has a piece in hand, and drops or a gate for it.
    #[inline(always)]
    pub fn can_enter(&self, colour: Colour) -> bool {
        self.hand_size(colour) > 0
            && (self.variant().special.drops().is_some() || self.gates(colour).any())
    }

    /// Each piece in either hand, as many times as it is there.
    pub fn hands(&self) -> impl Iterator<Item = Piece> {
        let held = |colour| self.kinds_in_hand(colour).map(move |kind| Piece::new(colour, kind));
        let copies = |piece| std::iter::repeat_n(piece, self.in_hand(piece) as usize);
        Colour::BOTH.into_iter().flat_map(held).flat_map(copies)
    }

    /// Calls `visit` with each piece whose number in hand the last move changed, and with its
    /// numbers before and after. The game must have holdings.
    #[inline(always)]
    pub fn visit_hand_changes(&self, mut visit: impl FnMut(Piece, u32, u32)) {
        let (before, after) = (self.earlier_holdings.last(), &self.holdings);
        let before = before.expect("a move has been made");
        for colour in Colour::BOTH {
            // Gating by a capture takes one piece from a hand, and adds another.
            let may_differ = before.totals[colour] != after.totals[colour]
                || self.variant().special.has_gating();
            for kind in before.kinds[colour].union(after.kinds[colour]).filter(|_| may_differ) {
                let piece = Piece::new(colour, kind);
                if before.counts[piece] != after.counts[piece] {
                    visit(piece, before.counts[piece].into(), after.counts[piece].into());
                }
            }
        }
    }

    /// What the piece on `square` was before it promoted, where the rules need to know.
    #[inline(always)]
    pub fn origin(&self, square: Square) -> Option<Origin> {
        self.holdings.origins[square].filter(|_| B::IS_GENERAL)
    }

    /// The kind as which a piece would go to the captor's hand, if it would.
    #[inline(always)]
    pub fn kind_when_captured(&self, (piece, square): PlacedPiece) -> Option<Kind> {
        let rules = self.variant().special.hands.as_ref().filter(|rules| rules.takes_captures)?;
        match self.origin(square).filter(|_| !rules.keeps_promotions) {
            Some(origin) => origin.other_face().or(rules.pawn[piece.colour()]),
            None => Some(piece.kind()),
        }
    }

    /// The piece that `mv` brings from the hand to the board.
    #[inline(always)]
    pub fn entering(&self, mv: Move) -> Option<PlacedPiece> {
        if mv.is_drop() {
            return Some((self.moved_piece(mv), mv.to()));
        }
        mv.gating().map(|(kind, gate)| (Piece::new(self.side, kind), gate))
    }

    /// Updates the hands and the origins for `mv`, whose `changes` have been made on the board, and
    /// puts down the piece that it brings from the hand.
    #[inline(always)]
    pub(in crate::position) fn update_holdings(
        &mut self,
        mv: Move,
        changes: &Changes,
    ) -> Option<PlacedPiece> {
        self.earlier_holdings.push(self.holdings);
        if let Some(victim) = changes.captured() {
            self.take_into_hand(victim);
        }
        let origin = self.replace_origin(mv.from(), None);
        if let (Some((_, from)), Some((_, to))) = (changes.removed, changes.added) {
            let partners_origin = self.replace_origin(from, None);
            self.replace_origin(to, partners_origin);
        }
        self.replace_origin(changes.arrival.1, self.origin_after(mv, changes, origin));
        let entering = self.entering(mv)?;
        self.add_to_hand(Piece::new(self.side, mv.dropped().unwrap_or(entering.0.kind())), -1);
        self.put(entering);
        Some(entering)
    }

    /// The origin of the piece that makes `mv`, given the one that it had.
    #[inline(always)]
    fn origin_after(&self, mv: Move, changes: &Changes, origin: Option<Origin>) -> Option<Origin> {
        match mv.promotion() {
            _ if mv.is_promoted_drop() => mv.dropped().map(Origin::flipped),
            None => origin,
            Some(_) if !mv.is_flip() => {
                self.variant().special.marks_promoted_pawns().then_some(Origin::PAWN)
            }
            Some(kind) if self.demotion_of(origin) == Some(kind) => None,
            Some(_) => Some(Origin::flipped(changes.departure.0.kind())),
        }
    }

    /// Gives a piece that has left the board to its enemy's hand, if the game has that rule.
    #[inline(always)]
    pub(super) fn take_into_hand(&mut self, (piece, square): PlacedPiece) {
        if let Some(kind) = self.kind_when_captured((piece, square)) {
            self.add_to_hand(Piece::new(!piece.colour(), kind), 1);
        }
        self.replace_origin(square, None);
    }

    #[inline(always)]
    pub(in crate::position) fn add_to_hand(&mut self, piece: Piece, change: i8) {
        let key = self.tables.zobrist.in_hand[piece];
        self.state.key ^= key.wrapping_mul(self.in_hand(piece).into());
        self.holdings.add(piece, change);
        self.state.key ^= key.wrapping_mul(self.in_hand(piece).into());
    }

    /// Sets the origin of the piece on `square`, and returns the one that was there.
    #[inline(always)]
    pub(in crate::position) fn replace_origin(
        &mut self,
        square: Square,
        origin: Option<Origin>,
    ) -> Option<Origin> {
        let old = std::mem::replace(&mut self.holdings.origins[square], origin);
        for origin in [old, origin].into_iter().flatten() {
            // An origin's key is a piece's key, rotated.
            let piece = Piece::new(Colour::White, Kind::new(origin.index()));
            self.state.key ^= self.tables.zobrist.piece[piece][square].rotate_left(23);
        }
        old
    }

    /// Takes back what [`Self::update_holdings`] did to the hands and the origins.
    #[inline(always)]
    pub(in crate::position) fn restore_holdings(&mut self) {
        self.holdings = self.earlier_holdings.pop().expect("a move has been made");
    }
}
