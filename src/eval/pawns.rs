//! Infantry: what it attacks, how it hangs together, and how near it is to promotion.

use super::context::EvalContext;
use super::piece_traits::Class;
use super::tapered::Tapered;
use crate::board::{Bitboard, Colour, Square};

/// How much a passed pawn's prospects count, in eighths, 1 to 6 steps from promotion.
const URGENCY: [u32; 6] = [8, 5, 3, 1, 0, 0];
/// A king is no use, and no threat, to a passed pawn from further than this.
const FARTHEST_ESCORT: u32 = 5;
/// A passed pawn is worth its weights at a prize of this bulk, and half of them at none.
const TYPICAL_PROMOTION_VALUE: i32 = 850;

impl<B: Bitboard> EvalContext<'_, B> {
    /// Finds the infantry and its attacks, and scores the ways in which it holds together.
    #[inline(always)]
    pub fn pawns(&mut self, us: Colour) -> Tapered {
        let (mut infantry, mut attacks) = (B::EMPTY, B::EMPTY);
        for steps in &self.position.tables().sides[us].setwise {
            let pieces = self.position.pieces(steps.piece);
            infantry |= pieces;
            for step in steps.leaps.as_flattened() {
                attacks |= (pieces & step.from & step.capture).shifted(step.delta);
            }
        }
        let ring = B::from_region(self.king_zone(!us).ring);
        let side = &mut self.attacks[us];
        (side.infantry, side.members[0]) = (infantry, infantry);
        (side.infantry_attacks, side.attacks[0]) = (attacks, attacks);
        side.pressure = self.weights.danger_attacker[Class::Pawn] * (attacks & ring).count();
        let abreast = (infantry & !B::from_region(self.info.edges[1])).shifted(1) & infantry;
        self.weights.supported * (infantry & attacks).count()
            + self.weights.abreast * abreast.count()
    }

    /// White's lead in the structure of the pawns. Also finds those that are passed.
    #[inline(always)]
    pub fn pawn_structure(&mut self) -> Tapered {
        let [white, black] = Colour::BOTH;
        let ahead = |colour: Colour| self.ahead(colour, self.attacks[colour].infantry);
        let spans = [ahead(white), ahead(black)];
        self.attacks[white].pawn_scope = self.beside(spans[white]);
        self.attacks[black].pawn_scope = self.beside(spans[black]);
        self.structure_of(white, spans) - self.structure_of(black, spans)
    }

    /// `spans` holds the squares ahead of each side's pawns.
    #[inline(always)]
    fn structure_of(&mut self, us: Colour, spans: [B; 2]) -> Tapered {
        let pawns = self.attacks[us].infantry;
        let behind = self.ahead(!us, pawns);
        let files = spans[us] | pawns | behind;
        let unopposed = pawns & !spans[!us];
        self.attacks[us].pawn_files = files;
        self.attacks[us].passers = unopposed & !self.attacks[!us].pawn_scope & !behind;
        let supportable = self.attacks[us].pawn_scope | self.beside(pawns);
        self.weights.isolated * (pawns & !self.beside(files)).count()
            + self.weights.exposed * (unopposed & !supportable).count()
            + self.weights.doubled * (pawns & spans[us]).count()
            + self.weights.blocked
                * (self.advanced(us, pawns, 1) & self.position.occupied()).count()
    }

    #[inline(always)]
    pub fn passed_pawns(&self, us: Colour) -> Tapered {
        if self.attacks[us].passers.is_empty() {
            return Tapered::ZERO;
        }
        let mut worth = Tapered::ZERO;
        for pawn in self.attacks[us].passers.squares() {
            worth += self.passer(us, pawn);
        }
        let promotion_value = TYPICAL_PROMOTION_VALUE + self.info.geometries[us].promotion_value;
        Tapered::new(
            worth
                .split()
                .map(|eighths| eighths / 8 * promotion_value / (2 * TYPICAL_PROMOTION_VALUE)),
        )
    }

    /// The worth of one passed pawn, in eighths.
    #[inline(always)]
    fn passer(&self, us: Colour, pawn: Square) -> Tapered {
        let (weights, ours, theirs) = (self.weights, &self.attacks[us], &self.attacks[!us]);
        let next = self.advanced(us, B::of(pawn), 1);
        let steps = u32::from(self.info.geometries[us].steps_to_promote[pawn]);
        let stage = (steps as usize).min(URGENCY.len()) - 1;
        let stop = if next.any() { next.lsb() } else { pawn };
        let is_free = (next & !self.position.occupied()).any();
        let is_safe = is_free && (next & theirs.controlled & !ours.controlled).is_empty();
        let distance = |king| self.info.distance(king, stop).min(FARTHEST_ESCORT);
        let scaling = weights.passed_path[0] * u32::from(is_free)
            + weights.passed_path[1] * u32::from(is_safe)
            + weights.passed_path[2] * u32::from(ours.infantry_attacks.contains(pawn))
            + weights.passed_escort[0] * distance(ours.king)
            + weights.passed_escort[1] * distance(theirs.king);
        let is_unstoppable =
            self.material[!us].non_pawn_material == 0 && self.outruns_king(us, pawn, steps);
        (weights.passed[stage] + weights.unstoppable * u32::from(is_unstoppable)) * 8_u32
            + scaling * URGENCY[stage]
    }

    fn outruns_king(&self, us: Colour, pawn: Square, steps: u32) -> bool {
        let end = self.advanced(us, B::of(pawn), steps);
        let head_start = u32::from(self.position.side_to_move() != us);
        end.any() && self.info.distance(self.attacks[!us].king, end.lsb()) > steps + head_start
    }

    /// `squares`, moved up the board as `colour` sees it. Those that leave it are dropped.
    #[inline(always)]
    fn advanced(&self, colour: Colour, squares: B, ranks: u32) -> B {
        let geometry = self.classical.geometry;
        let shift = ranks * geometry.files() as u32;
        match colour {
            _ if shift >= geometry.area() as u32 => B::EMPTY,
            Colour::White => squares << shift & B::from_region(geometry.everywhere()),
            Colour::Black => squares >> shift,
        }
    }

    /// All that lies ahead of `squares` on their files.
    #[inline(always)]
    fn ahead(&self, colour: Colour, squares: B) -> B {
        let mut span = self.advanced(colour, squares, 1);
        for ranks in [1, 2, 4, 8] {
            span |= self.advanced(colour, span, ranks);
        }
        span
    }

    #[inline(always)]
    fn beside(&self, squares: B) -> B {
        let [first, last] = self.info.edges;
        (squares & !B::from_region(first)) >> 1 | (squares & !B::from_region(last)) << 1
    }
}
