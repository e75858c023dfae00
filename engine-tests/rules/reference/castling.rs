//! Castling.

use menagerie::internals::{Colour, Kind, Move, Square};

use super::ReferencePosition;

/// A king and a partner that may still castle.
#[derive(Clone, Copy)]
pub struct CastlingRight {
    pub colour: Colour,
    pub king: Square,
    pub partner: Square,
}

impl CastlingRight {
    /// 0 for the queenside, and 1 for the kingside.
    pub fn wing(self) -> usize {
        usize::from(self.partner > self.king)
    }
}

impl ReferencePosition<'_> {
    /// Where the king and its partner land.
    pub(super) fn castling_targets(&self, mv: Move) -> [Square; 2] {
        let (geometry, castling) = (self.variant.geometry, self.variant.castling.as_ref().unwrap());
        let [queenside, kingside] = castling.sides[self.us].landing_files;
        let files =
            if mv.to() > mv.from() { [kingside, kingside - 1] } else { [queenside, queenside + 1] };
        files.map(|file| geometry.at(file, geometry.rank(mv.from())))
    }

    /// The castling, if nothing stands in its way and no attack stops the king on its way.
    pub(super) fn castling(&self, right: CastlingRight) -> Option<Move> {
        let CastlingRight { king, partner, .. } = Some(right).filter(|it| it.colour == self.us)?;
        let mv = Move::castling(king, partner);
        let [king_to, partner_to] = self.castling_targets(mv);
        let span = |a: Square, b: Square| (a.min(b).index()..=a.max(b).index()).map(Square::new);
        let is_clear = (span(king, king_to).chain(span(partner, partner_to)))
            .chain(span(king, partner))
            .all(|square| !self.is_blocked(square) || [king, partner].contains(&square));
        let is_stopped_on = |square| {
            if self.kind_on(king) == Kind::KING {
                return self.is_unsafe_for_king(square, self.us);
            }
            let mut lifted = self.clone();
            lifted.board[king] = None;
            self.pseudo_royals(self.us).contains(&king)
                && (square != king_to || square == king)
                && self.is_exposed(square, &lifted)
        };
        (is_clear && !span(king, king_to).any(is_stopped_on)).then_some(mv)
    }
}
