//! What the pieces can do: their moves, their posts and their threats.

use super::appraisal::{Appraisal, MOST_MOVES};
use super::phased::Phased;
use super::profile::TIERS;
use super::scene::Scene;
use crate::board::{Bitboard, Colour, Geometry, Piece};
use crate::tables::{Movement, Targets};

impl<B: Bitboard> Scene<'_, B> {
    /// Scores all but the king and the infantry, and finds what they attack.
    #[inline(always)]
    pub fn officers(&mut self, us: Colour) -> Phased {
        let (position, mut worth) = (self.position, Phased::ZERO);
        for (piece, movement) in &position.tables().armies[us].officers {
            let pieces = position.of_kind(piece.kind()) & position.army(us);
            if pieces.is_empty() {
                continue;
            }
            let appraisal = self.evaluator.appraisal(*piece);
            let (activity, attacks) = if appraisal.class.stays_home() {
                self.defenders(*piece, appraisal, pieces)
            } else {
                self.attackers(us, (*piece, appraisal, movement), pieces)
            };
            let is_pair = pieces.without_first().any();
            worth += activity + self.weights.pair[appraisal.class] * u32::from(is_pair);
            self.camps[us].members[appraisal.tier % TIERS] |= pieces;
            self.camps[us].attacks[appraisal.tier % TIERS] |= attacks;
        }
        let ring = B::from_region(self.surroundings(us).ring);
        let camp = &mut self.camps[us];
        camp.guarded = camp.attacks[0] | camp.attacks[1] | camp.attacks[2] | camp.attacks[3];
        camp.controlled = camp.guarded | ring;
        let enemy_half = B::from_region(self.survey.outlooks[us].enemy_half);
        let lighter = camp.members[1] | camp.members[2];
        worth
            + self.weights.space * (camp.guarded & enemy_half).count()
            + self.weights.defended * (camp.guarded & lighter).count()
    }

    /// The worth and the attacks of the pieces of a kind that can go after the enemy king.
    #[inline(always)]
    fn attackers(
        &mut self,
        us: Colour,
        (piece, appraisal, movement): (Piece, &Appraisal, &Movement<B>),
        pieces: B,
    ) -> (Phased, B) {
        let (position, weights, survey) = (self.position, self.weights, self.survey);
        let (ours, theirs, occupied) = (&self.camps[us], &self.camps[!us], position.occupied());
        let (tables, class, safe) = (position.tables(), appraisal.class, !theirs.infantry_attacks);
        let open = Targets { quiet: safe & !occupied, capture: safe & position.army(!us) };

        let (mut worth, mut attacks, mut reach) = (Phased::ZERO, B::EMPTY, B::EMPTY);
        let steps = |king, from| survey.distance(king, from) as usize % Geometry::LONGEST_SIDE;
        movement.for_each(
            &tables.pool,
            pieces,
            occupied,
            #[inline(always)]
            |from, targets| {
                let moves = targets.within(open);
                worth += appraisal.mobility[(moves.count() as usize).min(MOST_MOVES)]
                    + appraisal.distance[0][steps(ours.king, from)]
                    + appraisal.distance[1][steps(theirs.king, from)];
                attacks |= targets.capture;
                reach |= moves;
            },
        );
        if self.evaluator.has_pawns {
            let outposts = ours.infantry_attacks & !theirs.pawn_scope;
            worth += weights.open_file[class] * (pieces & !ours.pawn_files).count()
                + weights.outpost[class] * (pieces & outposts).count();
        }

        let (king, ring) = (theirs.king, B::from_region(self.surroundings(!us).ring));
        let (camp, hits) = (&mut self.camps[us], (attacks & ring).count());
        camp.pressure +=
            weights.danger_attacker[class] * hits.min(1) + weights.danger_attack * hits;
        if (reach & tables.reach.of(piece, king)).any() {
            camp.checks[appraisal.tier % TIERS] |= reach & tables.posts(piece, king, occupied);
        }
        (worth, attacks)
    }

    /// The same for a kind that stays at home. Its short routes are taken to be open.
    #[inline(always)]
    fn defenders(&self, piece: Piece, appraisal: &Appraisal, pieces: B) -> (Phased, B) {
        let (ends, mut attacks) = (&self.position.tables().pieces[piece].ends, B::EMPTY);
        for from in pieces.squares() {
            attacks |= ends[from.index()].capture;
        }
        (self.weights.linked[appraisal.class] * u32::from((attacks & pieces).any()), attacks)
    }

    /// The enemies that stand to be won.
    #[inline(always)]
    pub fn threats(&self, us: Colour) -> Phased {
        let (weights, ours, theirs) = (self.weights, &self.camps[us], &self.camps[!us]);
        let (mut threatened, mut by_lesser) = (B::EMPTY, B::EMPTY);
        for tier in 1..TIERS {
            by_lesser |= ours.attacks[tier - 1];
            threatened |= theirs.members[tier] & by_lesser;
        }
        let hanging = self.position.army(!us) & ours.controlled & !theirs.controlled;
        let (turn, mut worth) = (usize::from(self.position.side() == us), Phased::ZERO);
        for victim in (threatened | hanging).squares() {
            let tier = self.evaluator.appraisal(self.position.occupant(victim)).tier % TIERS;
            worth += weights.threat[turn][tier] * u32::from(threatened.contains(victim))
                + weights.hanging[turn][tier] * u32::from(hanging.contains(victim));
        }
        worth
    }
}
