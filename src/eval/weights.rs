//! The evaluation's weights. Each is declared here, and its value is fitted to self-play games.

use std::fmt;

use super::piece_traits::{CLASSES, TIERS, VALUE_TERMS};
use super::tapered::Tapered;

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
    /// A piece's worth for each unit of its traits.
    value_terms: [Tapered; VALUE_TERMS],
    /// And for being of its class.
    class: PerClass<Tapered>,
    /// Having two of a kind.
    pair: PerClass<Tapered>,
    /// Each other piece on the board. Hoppers need them as screens, and riders are hindered.
    crowd: PerClass<Tapered>,

    /// Standing on a rank, as knots from the piece's own edge to the far one.
    rank: PerClass<[Tapered; 10]>,
    /// Standing on a file, as knots from the edge to the centre.
    file: PerClass<[Tapered; 5]>,
    /// Standing where it can expect twice its average of moves.
    freedom: PerClass<Tapered>,
    /// Standing 1 to 5 straight steps from where the enemy king starts.
    approach: PerClass<[Tapered; 5]>,

    /// Having safe moves, as knots from none to one and a half times its average.
    mobility: PerClass<[Tapered; 5]>,
    /// Each step away from its own king, and from the enemy's.
    distance: PerClass<[Tapered; 2]>,
    /// Standing on a file with none of its own pawns.
    open_file: PerClass<Tapered>,
    /// Standing where a pawn guards it, and none can drive it off.
    outpost: PerClass<Tapered>,
    /// Two guards of a kind that defend each other.
    linked: PerClass<Tapered>,
    /// Each attacked square of the enemy's half.
    space: Tapered,
    /// Each piece of the middle tiers that another defends.
    defended: Tapered,

    /// Each enemy that a lesser piece attacks, for the side that waits and the side to move.
    threat: [PerTier<Tapered>; 2],
    /// Each enemy that is attacked and not defended, likewise.
    hanging: [PerTier<Tapered>; 2],

    /// Each infantryman that another guards.
    supported: Tapered,
    /// Each pair of infantrymen that stand side by side.
    abreast: Tapered,
    /// Each pawn with none on a neighbouring file.
    isolated: Tapered,
    /// Each pawn that has no neighbour level with it or behind it, and no enemy pawn in front.
    exposed: Tapered,
    /// Each pawn with another behind it.
    doubled: Tapered,
    /// Each pawn that cannot advance.
    blocked: Tapered,
    /// A passed pawn, 1 to 6 steps from promotion.
    passed: [Tapered; 6],
    /// Its next square being empty, being safe as well, and a pawn's support. These and the next
    /// grow as it advances.
    passed_path: [Tapered; 3],
    /// Each step from its next square to its own king, and to the enemy's.
    passed_escort: [Tapered; 2],
    /// The enemy has only pawns, and a king that cannot catch it.
    unstoppable: Tapered,

    /// Each infantryman one rank in front of the king, and two.
    shelter: [Tapered; 2],
    /// Each enemy infantryman in those places.
    storm: Tapered,
    /// Each right to castle.
    castling: Tapered,
    /// A route to the enemy king that lacks a screen, or has one or two pieces too many.
    aim: PerClass<[Tapered; 3]>,

    /// The danger to a king, which costs its square, begins at this.
    danger: Tapered,
    /// Each kind of enemy that attacks a square beside it.
    danger_attacker: PerClass<Tapered>,
    /// Each such square that a kind attacks.
    danger_attack: Tapered,
    /// Each such square that is attacked, and that only the king defends.
    danger_weakness: Tapered,
    /// Each such square that the king can flee to.
    danger_flight: Tapered,
    /// A check that can be given from a safe square.
    danger_check: PerTier<Tapered>,
    /// A check that can be given only from a guarded square.
    danger_bold_check: Tapered,
    /// Each hopper that aims at the king and has no screen yet.
    danger_open_line: Tapered,
    /// Each infantryman that shelters it.
    danger_shelter: Tapered,
    /// Each attendant, and each other guard, that it has left.
    danger_guard: [Tapered; 2],
    /// Each pawn's worth of attacking force that the enemy has left.
    danger_force: Tapered,

    /// Having 1 to 4 pieces besides the king, where a bare king loses.
    scarcity: [Tapered; 4],
    /// Being the side to move.
    tempo: Tapered,

    /// The thousandths of a lead that count, in a game without baring and in one with it.
    grip: [Tapered; 2],
    /// Those added for each of the leader's infantrymen, up to four.
    grip_infantry: Tapered,
    /// For each pawn's worth of the leader's attacking force, and of the other side's.
    grip_force: [Tapered; 2],
    /// For each guard that the other side has.
    grip_guard: Tapered,
}

/// Games differ most in where the king may go, so each sort has weights of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeightSet {
    /// The king may go anywhere.
    Roaming,
    /// The king is kept to a palace.
    Confined,
}

impl WeightSet {
    fn text(self) -> &'static str {
        match self {
            WeightSet::Roaming => include_str!("weights/roaming.txt"),
            WeightSet::Confined => include_str!("weights/confined.txt"),
        }
    }
}

impl Weights {
    /// The weights that were fitted to a family's games.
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
    /// A line for each term: its name, then `middlegame,ending` for each of its weights.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, cells) in self.clone().rows() {
            write!(f, "{name}")?;
            for [middlegame, ending] in cells.into_iter().map(|cell| cell.split()) {
                write!(f, " {middlegame},{ending}")?;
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
        for weight_set in [WeightSet::Roaming, WeightSet::Confined] {
            assert_eq!(Weights::of(weight_set).to_string(), weight_set.text());
        }
    }
}
