//! What the pieces can do: their moves, their posts and their threats.

use super::context::EvalContext;
use super::piece_tables::{MAX_MOVES, PieceEval};
use super::piece_traits::TIERS;
use super::tapered::Tapered;
use crate::board::{Bitboard, Colour, Geometry, Piece};
use crate::tables::{Movement, Targets};

impl<B: Bitboard> EvalContext<'_, B> {
    /// Scores all but the king and the infantry, and finds what they attack.
    #[inline(always)]
    pub fn pieces(&mut self, us: Colour) -> Tapered {
        let (position, mut worth) = (self.position, Tapered::ZERO);
        for (piece, movement) in &position.tables().sides[us].piecewise {
            let pieces = position.by_kind(piece.kind()) & position.by_colour(us);
            if pieces.is_empty() {
                continue;
            }
            let piece_eval = self.classical.piece_eval(*piece);
            let (activity, attacks) = if piece_eval.class.is_defender() {
                self.defenders(*piece, piece_eval, pieces)
            } else {
                self.attackers(us, (*piece, piece_eval, movement), pieces)
            };
            let is_pair = pieces.without_lsb().any();
            worth += activity + self.weights.pair[piece_eval.class] * u32::from(is_pair);
            self.attacks[us].members[piece_eval.tier % TIERS] |= pieces;
            self.attacks[us].attacks[piece_eval.tier % TIERS] |= attacks;
        }
        let ring = B::from_region(self.king_zone(us).ring);
        let side = &mut self.attacks[us];
        side.guarded = side.attacks[0] | side.attacks[1] | side.attacks[2] | side.attacks[3];
        side.controlled = side.guarded | ring;
        let enemy_half = B::from_region(self.info.geometries[us].enemy_half);
        let lighter = side.members[1] | side.members[2];
        worth
            + self.weights.space * (side.guarded & enemy_half).count()
            + self.weights.defended * (side.guarded & lighter).count()
    }

    /// The worth and the attacks of the pieces of a kind that can go after the enemy king.
    #[inline(always)]
    fn attackers(
        &mut self,
        us: Colour,
        (piece, piece_eval, movement): (Piece, &PieceEval, &Movement<B>),
        pieces: B,
    ) -> (Tapered, B) {
        let (position, weights, info) = (self.position, self.weights, self.info);
        let (ours, theirs, occupied) = (&self.attacks[us], &self.attacks[!us], position.occupied());
        let (tables, class, safe) = (position.tables(), piece_eval.class, !theirs.infantry_attacks);
        let open = Targets { quiet: safe & !occupied, capture: safe & position.by_colour(!us) };

        let (mut worth, mut attacks, mut attack_sources) = (Tapered::ZERO, B::EMPTY, B::EMPTY);
        let steps = |king, from| info.distance(king, from) as usize % Geometry::MAX_SIDE;
        movement.for_each(
            &tables.magic_table,
            pieces,
            occupied,
            #[inline(always)]
            |from, targets| {
                let moves = targets.within(open);
                worth += piece_eval.mobility[(moves.count() as usize).min(MAX_MOVES)]
                    + piece_eval.distance[0][steps(ours.king, from)]
                    + piece_eval.distance[1][steps(theirs.king, from)];
                attacks |= targets.capture;
                attack_sources |= moves;
            },
        );
        if self.classical.has_pawns {
            let outposts = ours.infantry_attacks & !theirs.pawn_scope;
            worth += weights.open_file[class] * (pieces & !ours.pawn_files).count()
                + weights.outpost[class] * (pieces & outposts).count();
        }

        let (king, ring) = (theirs.king, B::from_region(self.king_zone(!us).ring));
        let (side, hits) = (&mut self.attacks[us], (attacks & ring).count());
        side.pressure +=
            weights.danger_attacker[class] * hits.min(1) + weights.danger_attack * hits;
        if (attack_sources & tables.attack_sources.of(piece, king)).any() {
            side.checks[piece_eval.tier % TIERS] |=
                attack_sources & tables.check_squares(piece, king, occupied);
        }
        (worth, attacks)
    }

    /// The same for a kind that stays at home. Its short routes are taken to be open.
    #[inline(always)]
    fn defenders(&self, piece: Piece, piece_eval: &PieceEval, pieces: B) -> (Tapered, B) {
        let (ends, mut attacks) = (&self.position.tables().pieces[piece].pseudo_targets, B::EMPTY);
        for from in pieces.squares() {
            attacks |= ends[from.index()].capture;
        }
        (self.weights.linked[piece_eval.class] * u32::from((attacks & pieces).any()), attacks)
    }

    /// The enemies that stand to be won.
    #[inline(always)]
    pub fn threats(&self, us: Colour) -> Tapered {
        let (weights, ours, theirs) = (self.weights, &self.attacks[us], &self.attacks[!us]);
        let (mut threatened, mut by_lesser) = (B::EMPTY, B::EMPTY);
        for tier in 1..TIERS {
            by_lesser |= ours.attacks[tier - 1];
            threatened |= theirs.members[tier] & by_lesser;
        }
        let hanging = self.position.by_colour(!us) & ours.controlled & !theirs.controlled;
        let (turn, mut worth) = (usize::from(self.position.side_to_move() == us), Tapered::ZERO);
        for victim in (threatened | hanging).squares() {
            let tier = self.classical.piece_eval(self.position.occupant(victim)).tier % TIERS;
            worth += weights.threat[turn][tier] * u32::from(threatened.contains(victim))
                + weights.hanging[turn][tier] * u32::from(hanging.contains(victim));
        }
        worth
    }
}
