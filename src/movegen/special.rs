//! Promotion, castling and en passant.

use super::generate::{GenType, Generator};
use super::sink::Sink;
use crate::board::{Bitboard, Piece, Square};
use crate::position::Move;

/// The squares that castling crosses, with its first and last.
pub struct CastlingPaths<B> {
    pub king: B,
    /// The king's, the partner's, and those between the two.
    pub all: B,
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
            for &(kind, limit) in &self.tables.variant.promotion[self.us].choices {
                if self.position.pieces(Piece::new(self.us, kind)).count() < limit {
                    for to in promoting.squares() {
                        sink.push(Move::promoting(from, to, kind));
                    }
                }
            }
        }
        targets & !self.tables.sides[self.us].forced_promotion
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
        let king = self.check_info.king;
        for partner in self.position.castling_partners(self.us).squares() {
            let others = self.occupied ^ B::of(king) ^ B::of(partner);
            if (span::<B>(king, partner) & others).is_empty() && self.may_castle(partner, others) {
                sink.push(Move::castling(king, partner));
            }
        }
    }

    #[inline(always)]
    pub(super) fn castling_paths(&self, partner: Square) -> CastlingPaths<B> {
        let (king_to, partner_to) =
            self.position.castling_destinations(self.check_info.king, partner);
        let king = span(self.check_info.king, king_to);
        CastlingPaths {
            king,
            all: king | span(partner, partner_to) | span(self.check_info.king, partner),
        }
    }

    #[inline(always)]
    fn may_castle(&self, partner: Square, others: B) -> bool {
        let king = self.check_info.king;
        let (king_to, partner_to) = self.position.castling_destinations(king, partner);
        let paths = self.castling_paths(partner);
        if self.check_info.is_check() || (paths.all & others).any() {
            return false;
        }
        for square in (paths.king ^ B::of(king)).squares() {
            if self.position.king_attackers(self.us, square, self.occupied).any() {
                return false;
            }
        }
        // The partner may have shielded the king's new square, or may now screen a hopper.
        let after = others | B::of(king_to) | B::of(partner_to);
        self.position.king_attackers(self.us, king_to, after).is_empty()
    }
}

/// The squares from `a` to `b` on their rank, both included.
#[inline(always)]
fn span<B: Bitboard>(a: Square, b: Square) -> B {
    let from = |square: Square| B::from_region(!0 << square.index());
    (from(a) ^ from(b)) | B::of(a.max(b))
}
