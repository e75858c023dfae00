//! Promotion, castling and en passant.

use super::generate::{GenType, Generator};
use super::sink::Sink;
use crate::board::{Bitboard, Square};
use crate::position::Move;

/// The squares of one castling move.
pub struct CastlingPaths<B> {
    /// Those that the king crosses, with its first and last.
    pub king: B,
    /// Those that the king or its partner crosses, and those between the two.
    pub all: B,
    king_to: Square,
    partner_to: Square,
}

impl<B: Bitboard> Generator<'_, B> {
    /// Generates the promotions among `targets`, and returns those that are plain moves.
    #[inline(always)]
    pub(super) fn promotions<S: GenType>(
        &self,
        from: Square,
        targets: B,
        sink: &mut impl Sink<B>,
    ) -> B {
        let promoting = targets & self.tables.sides[self.us].promotion_region;
        if S::NOISY && promoting.any() {
            for kind in self.position.promotion_choices() {
                for to in promoting.squares() {
                    sink.push(Move::promoting(from, to, kind));
                }
            }
        }
        targets & !self.tables.sides[self.us].forced_promotion
    }

    /// Generates the flips among the moves from `from` to `targets`, and returns the targets on
    /// which the piece may stay as it is.
    #[inline(always)]
    pub(super) fn flips<S: GenType>(&self, from: Square, targets: B, sink: &mut impl Sink<B>) -> B {
        let flips = self.position.flips(from, targets);
        let noisy = if self.tables.variant.special.has_demotion() { self.enemies } else { B::FULL };
        let wanted = |is_wanted: bool, squares: B| if is_wanted { squares } else { B::EMPTY };
        let targets = flips.flipping & (wanted(S::NOISY, noisy) | wanted(S::QUIET, !noisy));
        for kind in flips.kinds.into_iter().flatten() {
            sink.push_flips(from, targets, kind);
        }
        flips.plain
    }

    #[inline(always)]
    pub(super) fn en_passant(&self, sink: &mut impl Sink<B>) {
        for to in self.position.en_passant_squares().squares() {
            for from in self.position.en_passant_capturers(to).squares() {
                sink.push(Move::en_passant(from, to));
            }
        }
    }

    #[inline(always)]
    pub(super) fn castling(&self, sink: &mut impl Sink<B>) {
        let partners = self.position.castling_partners(self.us);
        let king = match B::IS_GENERAL && partners.any() {
            true => self.position.castling_king(self.us),
            false => self.king,
        };
        for partner in partners.squares() {
            if (Generator { king, ..*self }).may_castle(partner) {
                sink.push(Move::castling(king, partner));
                if self.position.gates(self.us).any() {
                    self.castling_gatings(Move::castling(king, partner), sink);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn castling_paths(&self, partner: Square) -> CastlingPaths<B> {
        let (king_to, partner_to) = self.position.castling_destinations(self.king, partner);
        let king = B::span(self.king, king_to);
        let all = king | B::span(partner, partner_to) | B::span(self.king, partner);
        CastlingPaths { king, all, king_to, partner_to }
    }

    #[inline(always)]
    fn may_castle(&self, partner: Square) -> bool {
        let king = self.king;
        let others = self.occupied ^ B::of(king) ^ B::of(partner);
        // Most castling is blocked between the two, which needs no destinations to see.
        if (B::span(king, partner) & others).any() || !B::IS_GENERAL && self.check_info.is_check() {
            return false;
        }
        let paths = self.castling_paths(partner);
        if (paths.all & others).any() {
            return false;
        }
        if B::IS_GENERAL {
            return self.position.is_allowed_castling(
                Move::castling(king, partner),
                paths.king,
                paths.king_to,
            );
        }
        for square in (paths.king ^ B::of(king)).squares() {
            if self.position.king_attackers(self.us, square, self.occupied).any() {
                return false;
            }
        }
        // The partner may have shielded the king's new square, or may now screen a hopper.
        let after = others | B::of(paths.king_to) | B::of(paths.partner_to);
        self.position.king_attackers(self.us, paths.king_to, after).is_empty()
    }
}
