//! The pieces other than king and pawns: mobility, outposts, open files and threats.

use super::context::EvalContext;
use super::piece_tables::{MAX_MOBILITY, PieceEval};
use super::piece_traits::{Class, TIERS};
use super::tapered::Tapered;
use crate::board::{Bitboard, Colour, Geometry, Piece, Square};
use crate::tables::{Movement, Targets};

impl<B: Bitboard> EvalContext<'_, B> {
    /// Scores all pieces but the king and the pawns, and records their attacks.
    #[inline(always)]
    pub fn pieces(&mut self, us: Colour) -> Tapered {
        let (position, mut score) = (self.position, Tapered::ZERO);
        for (piece, movement) in &position.tables().sides[us].piecewise {
            let pieces = position.by_kind(piece.kind()) & position.by_colour(us);
            if pieces.is_empty() {
                continue;
            }
            let piece_eval = self.classical.piece_eval(*piece);
            if B::IS_GENERAL && piece_eval.class == Class::King {
                continue;
            }
            let (activity, attacks) = if piece_eval.class.is_defender() {
                self.defenders(*piece, piece_eval, pieces)
            } else {
                self.attackers(us, (*piece, piece_eval, movement), pieces)
            };
            let is_pair = pieces.without_lsb().any();
            score += activity + self.weights.pair[piece_eval.class] * u32::from(is_pair);
            self.sides[us].by_tier[piece_eval.tier % TIERS] |= pieces;
            self.sides[us].attacks[piece_eval.tier % TIERS] |= attacks;
        }
        let ring = B::from_region(self.king_zone(us).ring);
        let side = &mut self.sides[us];
        side.non_king_attacks = side.attacks.iter().fold(B::EMPTY, |all, &tier| all | tier);
        side.all_attacks = side.non_king_attacks | ring;
        let enemy_half = B::from_region(self.info.geometries[us].enemy_half);
        let middle_tiers = side.by_tier[1] | side.by_tier[2];
        score
            + self.weights.space * (side.non_king_attacks & enemy_half).count()
            + self.weights.defended * (side.non_king_attacks & middle_tiers).count()
    }

    /// The score and the attacks of the pieces of one kind that can attack the enemy king.
    #[inline(always)]
    fn attackers(
        &mut self,
        us: Colour,
        (piece, piece_eval, movement): (Piece, &PieceEval, &Movement<B>),
        pieces: B,
    ) -> (Tapered, B) {
        let (position, weights, info) = (self.position, self.weights, self.info);
        let (ours, theirs, occupied) = (&self.sides[us], &self.sides[!us], position.occupied());
        let (tables, class, safe) = (position.tables(), piece_eval.class, !theirs.pawn_attacks);
        let open = Targets { quiet: safe & !occupied, capture: safe & position.by_colour(!us) };

        let (mut score, mut attacks, mut moves_to) = (Tapered::ZERO, B::EMPTY, B::EMPTY);
        let (kings, typical) =
            ([self.king(us), self.king(!us)], self.classical.geometry.ranks() / 2);
        // The remainder only spares a bounds check.
        let steps = |king: Option<Square>, from| {
            king.map_or(typical, |king| info.distance(king, from) as usize % Geometry::MAX_SIDE)
        };
        movement.for_each(
            &tables.magic_table,
            pieces,
            occupied,
            #[inline(always)]
            |from, targets| {
                let moves = targets.within(open);
                score += piece_eval.mobility[(moves.count() as usize).min(MAX_MOBILITY)]
                    + piece_eval.distance[0][steps(kings[0], from)]
                    + piece_eval.distance[1][steps(kings[1], from)];
                attacks |= targets.capture;
                moves_to |= moves;
            },
        );
        if self.classical.has_pawns {
            let outposts = ours.pawn_attacks & !theirs.pawn_attack_span;
            score += weights.open_file[class] * (pieces & !ours.pawn_files).count()
                + weights.outpost[class] * (pieces & outposts).count();
        }

        let ring = B::from_region(self.king_zone(!us).ring);
        let (side, hits) = (&mut self.sides[us], (attacks & ring).count());
        side.king_danger +=
            weights.danger_attacker[class] * hits.min(1) + weights.danger_attack * hits;
        if let Some(king) = kings[1]
            && (moves_to & tables.attack_sources.of(piece, king)).any()
        {
            side.checks[piece_eval.tier % TIERS] |=
                moves_to & tables.check_squares(piece, king, occupied);
        }
        (score, attacks)
    }

    /// The score and the attacks of a kind that only defends. Its short routes are taken as open.
    #[inline(always)]
    fn defenders(&self, piece: Piece, piece_eval: &PieceEval, pieces: B) -> (Tapered, B) {
        let (ends, mut attacks) = (&self.position.tables().pieces[piece].pseudo_targets, B::EMPTY);
        for from in pieces.squares() {
            attacks |= ends[from.index()].capture;
        }
        let is_connected = (attacks & pieces).any();
        (self.weights.connected_guards[piece_eval.class] * u32::from(is_connected), attacks)
    }

    /// The score for enemy pieces that are hanging, or attacked by a piece of a lower tier.
    #[inline(always)]
    pub fn threats(&self, us: Colour) -> Tapered {
        let (weights, ours, theirs) = (self.weights, &self.sides[us], &self.sides[!us]);
        let (mut threatened, mut by_lesser) = (B::EMPTY, B::EMPTY);
        for tier in 1..TIERS {
            by_lesser |= ours.attacks[tier - 1];
            threatened |= theirs.by_tier[tier] & by_lesser;
        }
        let hanging = self.position.by_colour(!us) & ours.all_attacks & !theirs.all_attacks;
        let (turn, mut score) = (self.turn(us), Tapered::ZERO);
        for victim in (threatened | hanging).squares() {
            let tier = self.classical.piece_eval(self.position.occupant(victim)).tier % TIERS;
            score += weights.threat[turn][tier] * u32::from(threatened.contains(victim))
                + weights.hanging[turn][tier] * u32::from(hanging.contains(victim));
        }
        score
    }
}
