//! Promotion as in shogi (`promotedPieceType`), and demotion (`pieceDemotion`). Either turns a
//! piece over, and is called a flip. Also the ban on moving to a dead end (`immobilityIllegal`),
//! which makes a promotion compulsory.

use crate::board::{Bitboard, Kind, Piece, Square};
use crate::position::{Move, Origin, Position};

/// What one piece may do at the ends of its moves.
pub struct Flips<B> {
    /// The targets on which it may stay as it is.
    pub plain: B,
    /// The targets on which it may turn over.
    pub flipping: B,
    /// What it may then become, by promotion and by demotion.
    pub kinds: [Option<Kind>; 2],
}

impl<B: Bitboard> Position<B> {
    /// The pieces of the side to move that might turn over, or reach a dead end.
    #[inline(always)]
    pub fn flipping_pieces(&self) -> B {
        let mut pieces = B::EMPTY;
        for kind in self.tables.sides[self.side].flipping {
            pieces |=
                self.by_kind(kind) & self.tables.pieces[Piece::new(self.side, kind)].flips_from;
        }
        pieces
    }

    /// How the piece on `from` may end its moves to `targets`.
    #[inline(always)]
    pub fn flips(&self, from: Square, targets: B) -> Flips<B> {
        let piece = self.occupant(from);
        let mut plain = targets & !self.tables.pieces[piece].dead_ends;
        let Some(rule) = &self.variant().special.piece_promotion else {
            return Flips { plain, flipping: B::EMPTY, kinds: [None; 2] };
        };
        let is_pawn = rule.pawn == Some(piece.kind());
        let promoted = rule.promoted[piece.kind()].filter(|&kind| {
            let limit = rule.limits[kind];
            limit == u8::MAX
                || is_pawn
                || self.pieces(Piece::new(self.side, kind)).count() < limit.into()
        });
        let demoted = self.demotion_of(self.origin(from)).filter(|_| !is_pawn);
        let region = self.tables.sides[self.side].promotion_region;
        let mut flipping = match promoted.or(demoted) {
            None => B::EMPTY,
            Some(_) if region.contains(from) && !is_pawn => targets,
            Some(_) => targets & region,
        };
        if rule.needs_capture {
            flipping &= self.occupied();
        }
        if rule.is_mandatory && !is_pawn {
            plain &= !flipping;
        }
        Flips { plain, flipping, kinds: [promoted.filter(|_| promoted != demoted), demoted] }
    }

    /// Whether `mv` turns a promoted piece back.
    pub fn is_demotion(&self, mv: Move) -> bool {
        mv.is_flip() && self.demotion_of(self.origin(mv.from())) == mv.promotion()
    }

    /// The kind to which a piece with this origin demotes, if it does.
    #[inline(always)]
    pub(super) fn demotion_of(&self, origin: Option<Origin>) -> Option<Kind> {
        origin.filter(|_| self.variant().special.has_demotion())?.other_face()
    }
}
