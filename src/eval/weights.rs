//! The evaluation's weights. Each is declared here, and its value is fitted to self-play games.

use std::fmt;

use super::piece_traits::{CLASSES, TIERS, VALUE_TERMS};
use super::tapered::Tapered;
use super::weight_set::WeightSet;

/// One weight, or an array of them to any depth.
trait WeightArray {
    const ZERO: Self;

    fn cells(&mut self) -> Vec<&mut Tapered>;
}

impl WeightArray for Tapered {
    const ZERO: Tapered = Tapered::ZERO;

    fn cells(&mut self) -> Vec<&mut Tapered> {
        vec![self]
    }
}

impl<T: WeightArray, const N: usize> WeightArray for [T; N] {
    const ZERO: [T; N] = [T::ZERO; N];

    fn cells(&mut self) -> Vec<&mut Tapered> {
        self.iter_mut().flat_map(WeightArray::cells).collect()
    }
}

macro_rules! weights {
    ($($(#[$doc:meta])+ $name:ident: $shape:ty,)+) => {
        /// What each feature of a position is worth, in thousandths of a pawn.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Weights {
            $($(#[$doc])+ pub(super) $name: $shape,)+
        }

        impl Weights {
            const ZERO: Weights = Weights { $($name: WeightArray::ZERO,)+ };

            fn rows(&mut self) -> Vec<(&'static str, Vec<&mut Tapered>)> {
                vec![$((stringify!($name), self.$name.cells()),)+]
            }
        }
    };
}

type PerClass<T> = [T; CLASSES];
type PerTier<T> = [T; TIERS];

weights! {
    /// A piece's value for each unit of its value terms.
    value_terms: [Tapered; VALUE_TERMS],
    /// What a piece's class adds to its value.
    class: PerClass<Tapered>,
    /// Having two of a kind, like the bishop pair.
    pair: PerClass<Tapered>,
    /// Each other piece on the board. Hoppers need them as screens, and riders are hindered.
    density_bonus: PerClass<Tapered>,

    /// The PSQT by rank, as points from the piece's own edge to the far one.
    rank: PerClass<[Tapered; 10]>,
    /// The PSQT by file, as points from the edge to the centre.
    file: PerClass<[Tapered; 5]>,
    /// The PSQT by the square's expected mobility, in units of the piece's average.
    square_mobility: PerClass<Tapered>,
    /// The PSQT at a Manhattan distance of 1 to 5 from the enemy king's start square.
    king_start_distance: PerClass<[Tapered; 5]>,

    /// Safe mobility, as points from no moves to one and a half times the average.
    mobility: PerClass<[Tapered; 5]>,
    /// Each step away from its own king, and from the enemy's.
    distance: PerClass<[Tapered; 2]>,
    /// Standing on an open or half-open file.
    open_file: PerClass<Tapered>,
    /// Standing where a pawn defends it, and no enemy pawn can attack it.
    outpost: PerClass<Tapered>,
    /// Two guards of a kind that defend each other.
    connected_guards: PerClass<Tapered>,
    /// Each attacked square of the enemy's half.
    space: Tapered,
    /// Each piece of the middle tiers that another defends.
    defended: Tapered,

    /// Each enemy that a lower tier attacks, without the move and with it, by its tier.
    threat: [PerTier<Tapered>; 2],
    /// Each enemy that is attacked and not defended, indexed like `threat`.
    hanging: [PerTier<Tapered>; 2],

    /// Each pawn that another defends.
    supported: Tapered,
    /// Each pair of pawns side by side.
    phalanx: Tapered,
    /// Each pawn with none on a neighbouring file.
    isolated: Tapered,
    /// Each pawn that has no neighbour level with it or behind it, and no enemy pawn in front.
    backward: Tapered,
    /// Each pawn with another behind it.
    doubled: Tapered,
    /// Each pawn that cannot advance.
    blocked: Tapered,
    /// A passed pawn, 1 to 6 steps from promotion.
    passed: [Tapered; 6],
    /// A passed pawn's stop square being empty, being safe too, and the pawn being defended. These
    /// and the next term grow as it advances.
    passed_path: [Tapered; 3],
    /// Each step from a passed pawn's stop square to its own king, and to the enemy's.
    passed_king_distance: [Tapered; 2],
    /// A passed pawn that the enemy king cannot catch, when the enemy has only pawns.
    unstoppable: Tapered,

    /// Each pawn one rank in front of its king, and two ranks.
    pawn_shelter: [Tapered; 2],
    /// Each enemy pawn on those squares.
    pawn_storm: Tapered,
    /// Each right to castle.
    castling: Tapered,
    /// A route to the enemy king that lacks a screen, or has one or two pieces too many.
    x_ray: PerClass<[Tapered; 3]>,

    /// The base of a king's danger, which is squared to give its penalty.
    danger: Tapered,
    /// Danger from each kind of enemy piece that attacks the king ring.
    danger_attacker: PerClass<Tapered>,
    /// Danger from each ring square that a kind attacks.
    danger_attack: Tapered,
    /// Danger from each attacked ring square that only the king defends.
    danger_weak_square: Tapered,
    /// Danger from each flight square.
    danger_flight: Tapered,
    /// Danger from a safe check, by the tier of the checking piece.
    danger_check: PerTier<Tapered>,
    /// Danger from a check on a defended square.
    danger_unsafe_check: Tapered,
    /// Danger from each hopper that needs only a screen to give check.
    danger_open_line: Tapered,
    /// Danger from each sheltering pawn.
    danger_shelter: Tapered,
    /// Danger from each palace guard, and each other guard, that the king has left.
    danger_guard: [Tapered; 2],
    /// Danger from each 100 centipawns of the enemy's non-pawn material.
    danger_material: Tapered,

    /// Having 1 to 4 pieces besides the king, where a bare king loses.
    last_pieces: [Tapered; 4],
    /// Being the side to move.
    tempo: Tapered,

    /// Having 1 to 8 pieces in all, where to have too few ends the game.
    few_pieces: [Tapered; 8],
    /// What a pawn of a side with no king adds to the PSQT by rank, and to that by file.
    kingless_pawn: [[Tapered; 8]; 2],
    /// Leading on points, and each half point of the lead.
    points_lead: [Tapered; 2],
    /// Being bound to capture, being able to do so where the enemy must recapture, and having
    /// several victims to choose from.
    forced_capture: [Tapered; 3],
    /// Having 0 to 4 squares on which to offer a piece. This and the next four terms are without
    /// the move and with it.
    offers: [[Tapered; 5]; 2],
    /// Having 0 to 4 on which to offer one with no duty to recapture.
    gifts: [[Tapered; 5]; 2],
    /// Having 0 to 4 pieces with a move that offers nothing.
    waiting_moves: [[Tapered; 5]; 2],
    /// Each 50 centipawns that the best explosion would win.
    blast_gain: [Tapered; 2],
    /// A threat to blow up the enemy king.
    royal_blast: [Tapered; 2],
    /// Each enemy beside its king, each beside a piece that would explode, and each attacked square
    /// beside such a piece.
    blast_neighbours: [Tapered; 3],
    /// A king 1 to 7 steps from its goal: without the move and with it, and with 0 to 2 barriers.
    goal_steps: [[[Tapered; 7]; 3]; 2],
    /// A barrier 1 to 4 steps ahead of it: a step that it cannot make safely by any straight route.
    goal_barrier: [[Tapered; 4]; 2],
    /// Each square of those routes that is attacked or blocked, 1 to 3 steps ahead.
    goal_closed_square: [Tapered; 3],

    /// What each 100 centipawns that a piece would gain by promotion as in shogi adds to its value.
    promotion_gain: Tapered,
    /// The thousandths of its value that a piece gains by being in hand.
    hand_share: Tapered,
    /// What a piece in hand gains by its class: each one, and the first of its kind.
    in_hand: PerClass<[Tapered; 2]>,
    /// Each friend and then each enemy beside its king, and two steps from it: a pawn, a piece of
    /// the lower tiers, and one of the higher.
    king_neighbours: [[[Tapered; 3]; 2]; 2],
    /// Each empty square of its own half that no piece defends, for each piece in the enemy's hand.
    drop_hole: Tapered,
    /// Danger from each piece in the enemy's hand, up to two of a kind.
    danger_hand: PerClass<Tapered>,
    /// Danger from each kind that can be dropped with a safe check: from a distance, and beside the
    /// king. It is without the move and with it, and by the kind's tier.
    danger_drop_check: [[PerTier<Tapered>; 2]; 2],
    /// Danger from each empty square of the ring, and each that the enemy also attacks, for each
    /// piece in its hand.
    danger_drop_square: [Tapered; 2],
    /// Danger from each square of the ring that pieces of two tiers attack, and from each attacked
    /// square two steps from the king.
    danger_pressure: [Tapered; 2],
    /// Danger from each piece in its own hand, up to three, which can be dropped to defend.
    danger_own_hand: Tapered,

    /// The base of the scale factor, in thousandths: without a baring rule, and with one.
    scale_factor: [Tapered; 2],
    /// What each of the leader's pawns adds to the scale factor, up to four.
    scale_pawns: Tapered,
    /// What each 100 centipawns of non-pawn material adds: the leader's, and the other side's.
    scale_material: [Tapered; 2],
    /// What each guard of the other side adds to the scale factor.
    scale_guard: Tapered,
    /// What it adds that the kings touch, where captures explode.
    scale_shielded: Tapered,
}

impl Weights {
    /// The fitted weights of one set.
    pub fn of(weight_set: WeightSet) -> Weights {
        let words = weight_set.text().split([' ', ',', '\n']);
        Weights::from_numbers(words.filter_map(|word| word.parse().ok()))
    }

    /// The inverse of [`Weights::numbers`].
    pub fn from_numbers(numbers: impl IntoIterator<Item = i32>) -> Weights {
        let (mut weights, mut numbers) = (Weights::ZERO, numbers.into_iter());
        for cell in weights.rows().into_iter().flat_map(|(_, cells)| cells) {
            *cell = Tapered::new([(); 2].map(|()| numbers.next().expect("no weight is missing")));
        }
        weights
    }

    /// Each weight's two amounts, in the order of declaration.
    pub fn numbers(&self) -> Vec<i32> {
        let mut copy = self.clone();
        copy.rows().into_iter().flat_map(|(_, cells)| cells).flat_map(|cell| cell.split()).collect()
    }
}

impl fmt::Display for Weights {
    /// A line for each term: its name, then `middlegame,endgame` for each of its weights.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, cells) in self.clone().rows() {
            write!(f, "{name}")?;
            for [middlegame, endgame] in cells.into_iter().map(|cell| cell.split()) {
                write!(f, " {middlegame},{endgame}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_have_every_term_in_the_order_of_declaration() {
        for &weight_set in WeightSet::ALL {
            assert_eq!(Weights::of(weight_set).to_string(), weight_set.text());
        }
    }
}
