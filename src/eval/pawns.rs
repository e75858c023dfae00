//! Pawns and soldiers: their attacks, pawn structure, and passed pawns.

use super::context::EvalContext;
use super::piece_traits::Class;
use super::tapered::Tapered;
use crate::board::{Bitboard, Colour, Square};

/// The weight of a passed pawn's path and king terms, in eighths, 1 to 6 steps from promotion.
const PASSED_RANK_FACTOR: [u32; 6] = [8, 5, 3, 1, 0, 0];
/// A king further than this from a passed pawn neither helps nor stops it.
const MAX_KING_DISTANCE: u32 = 5;
/// A passed pawn gets its full weights if it promotes to a piece of this rough value, and half of
/// them for a piece worth nothing.
const TYPICAL_PROMOTION: i32 = 850;

impl<B: Bitboard> EvalContext<'_, B> {
    /// Records the pawns and their attacks, and scores supported and phalanx pawns.
    #[inline(always)]
    pub fn pawns(&mut self, us: Colour) -> Tapered {
        let (mut pawns, mut attacks) = (B::EMPTY, B::EMPTY);
        for shifts in &self.position.tables().sides[us].setwise {
            let pieces = self.position.pieces(shifts.piece);
            pawns |= pieces;
            for shift in shifts.leaps.as_flattened() {
                attacks |= (pieces & shift.from & shift.capture).shifted(shift.delta);
            }
        }
        let ring = B::from_region(self.king_zone(!us).ring);
        let side = &mut self.sides[us];
        (side.pawns, side.by_tier[0]) = (pawns, pawns);
        (side.pawn_attacks, side.attacks[0]) = (attacks, attacks);
        side.king_danger = self.weights.danger_attacker[Class::Pawn] * (attacks & ring).count();
        let phalanx = (pawns & !B::from_region(self.info.edges[1])).shifted(1) & pawns;
        self.weights.supported * (pawns & attacks).count() + self.weights.phalanx * phalanx.count()
    }

    /// White's lead in pawn structure. Also records the passed pawns.
    #[inline(always)]
    pub fn pawn_structure(&mut self) -> Tapered {
        let [white, black] = Colour::BOTH;
        let front_span = |colour: Colour| self.front_span(colour, self.sides[colour].pawns);
        let spans = [front_span(white), front_span(black)];
        self.sides[white].pawn_attack_span = self.adjacent_files(spans[white]);
        self.sides[black].pawn_attack_span = self.adjacent_files(spans[black]);
        self.structure_of(white, spans) - self.structure_of(black, spans)
    }

    /// `spans` holds each side's front spans: the squares ahead of its pawns.
    #[inline(always)]
    fn structure_of(&mut self, us: Colour, spans: [B; 2]) -> Tapered {
        let pawns = self.sides[us].pawns;
        let behind = self.front_span(!us, pawns);
        let files = spans[us] | pawns | behind;
        let unopposed = pawns & !spans[!us];
        self.sides[us].pawn_files = files;
        self.sides[us].passed = unopposed & !self.sides[!us].pawn_attack_span & !behind;
        let supportable = self.sides[us].pawn_attack_span | self.adjacent_files(pawns);
        self.weights.isolated * (pawns & !self.adjacent_files(files)).count()
            + self.weights.backward * (unopposed & !supportable).count()
            + self.weights.doubled * (pawns & spans[us]).count()
            + self.weights.blocked
                * (self.advanced(us, pawns, 1) & self.position.occupied()).count()
    }

    #[inline(always)]
    pub fn passed_pawns(&self, us: Colour) -> Tapered {
        if self.sides[us].passed.is_empty() {
            return Tapered::ZERO;
        }
        let mut score = Tapered::ZERO;
        for pawn in self.sides[us].passed.squares() {
            score += self.passed_pawn(us, pawn);
        }
        let factor = TYPICAL_PROMOTION + self.info.geometries[us].promotion_value;
        Tapered::new(score.split().map(|eighths| eighths / 8 * factor / (2 * TYPICAL_PROMOTION)))
    }

    /// The score of one passed pawn, in eighths.
    #[inline(always)]
    fn passed_pawn(&self, us: Colour, pawn: Square) -> Tapered {
        let (weights, ours, theirs) = (self.weights, &self.sides[us], &self.sides[!us]);
        let next = self.advanced(us, B::of(pawn), 1);
        let steps = u32::from(self.info.geometries[us].steps_to_promote[pawn]);
        let index = (steps as usize).min(PASSED_RANK_FACTOR.len()) - 1;
        let stop = if next.any() { next.lsb() } else { pawn };
        let is_free = (next & !self.position.occupied()).any();
        let is_safe = is_free && (next & theirs.all_attacks & !ours.all_attacks).is_empty();
        let distance =
            |colour| self.king_distance(colour, stop, MAX_KING_DISTANCE).min(MAX_KING_DISTANCE);
        let bonus = weights.passed_path[0] * u32::from(is_free)
            + weights.passed_path[1] * u32::from(is_safe)
            + weights.passed_path[2] * u32::from(ours.pawn_attacks.contains(pawn))
            + weights.passed_king_distance[0] * distance(us)
            + weights.passed_king_distance[1] * distance(!us);
        let is_unstoppable =
            self.material[!us].non_pawn_material == 0 && self.outruns_king(us, pawn, steps);
        (weights.passed[index] + weights.unstoppable * u32::from(is_unstoppable)) * 8_u32
            + bonus * PASSED_RANK_FACTOR[index]
    }

    fn outruns_king(&self, us: Colour, pawn: Square, steps: u32) -> bool {
        let end = self.advanced(us, B::of(pawn), steps);
        let head_start = u32::from(self.position.side_to_move() != us);
        end.any() && self.king_distance(!us, end.lsb(), u32::MAX) > steps + head_start
    }

    /// `squares`, moved up the board as `colour` sees it. Those that leave it are dropped.
    #[inline(always)]
    pub fn advanced(&self, colour: Colour, squares: B, ranks: u32) -> B {
        let geometry = self.classical.geometry;
        let shift = ranks * geometry.files() as u32;
        match colour {
            _ if shift >= geometry.area() as u32 => B::EMPTY,
            Colour::White => squares << shift & B::from_region(geometry.everywhere()),
            Colour::Black => squares >> shift,
        }
    }

    /// The front span: all squares ahead of `squares` on their files.
    #[inline(always)]
    fn front_span(&self, colour: Colour, squares: B) -> B {
        let mut span = self.advanced(colour, squares, 1);
        for ranks in [1, 2, 4, 8] {
            span |= self.advanced(colour, span, ranks);
        }
        span
    }

    #[inline(always)]
    pub fn adjacent_files(&self, squares: B) -> B {
        let [first, last] = self.info.edges;
        (squares & !B::from_region(first)) >> 1 | (squares & !B::from_region(last)) << 1
    }
}
