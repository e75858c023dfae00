//! The evaluation's weights. Each is declared here, and its value is fitted to self-play games.

use std::fmt;

use super::phased::Phased;
use super::profile::{CLASSES, TIERS, TRAITS};

/// One weight, or an array of them to any depth.
trait Term {
    const ZERO: Self;

    fn cells(&mut self) -> Vec<&mut Phased>;
}

impl Term for Phased {
    const ZERO: Phased = Phased::ZERO;

    fn cells(&mut self) -> Vec<&mut Phased> {
        vec![self]
    }
}

impl<T: Term, const N: usize> Term for [T; N] {
    const ZERO: [T; N] = [T::ZERO; N];

    fn cells(&mut self) -> Vec<&mut Phased> {
        self.iter_mut().flat_map(Term::cells).collect()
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
            const ZERO: Weights = Weights { $($name: Term::ZERO,)+ };

            fn rows(&mut self) -> Vec<(&'static str, Vec<&mut Phased>)> {
                vec![$((stringify!($name), self.$name.cells()),)+]
            }
        }
    };
}

type PerClass<T> = [T; CLASSES];
type PerTier<T> = [T; TIERS];

weights! {
    /// A piece's worth for each unit of its traits.
    traits: [Phased; TRAITS],
    /// And for being of its class.
    class: PerClass<Phased>,
    /// Having two of a kind.
    pair: PerClass<Phased>,
    /// Each other piece on the board. Hoppers need them as screens, and riders are hindered.
    crowd: PerClass<Phased>,

    /// Standing on a rank, as knots from the piece's own edge to the far one.
    rank: PerClass<[Phased; 10]>,
    /// Standing on a file, as knots from the edge to the centre.
    file: PerClass<[Phased; 5]>,
    /// Standing where it can expect twice its average of moves.
    freedom: PerClass<Phased>,
    /// Standing 1 to 5 straight steps from where the enemy king starts.
    approach: PerClass<[Phased; 5]>,

    /// Having safe moves, as knots from none to one and a half times its average.
    mobility: PerClass<[Phased; 5]>,
    /// Each step away from its own king, and from the enemy's.
    distance: PerClass<[Phased; 2]>,
    /// Standing on a file with none of its own pawns.
    open_file: PerClass<Phased>,
    /// Standing where a pawn guards it, and none can drive it off.
    outpost: PerClass<Phased>,
    /// Two guards of a kind that defend each other.
    linked: PerClass<Phased>,
    /// Each attacked square of the enemy's half.
    space: Phased,
    /// Each piece of the middle tiers that another defends.
    defended: Phased,

    /// Each enemy that a lesser piece attacks, for the side that waits and the side to move.
    threat: [PerTier<Phased>; 2],
    /// Each enemy that is attacked and not defended, likewise.
    hanging: [PerTier<Phased>; 2],

    /// Each infantryman that another guards.
    supported: Phased,
    /// Each pair of infantrymen that stand side by side.
    abreast: Phased,
    /// Each pawn with none on a neighbouring file.
    isolated: Phased,
    /// Each pawn that has no neighbour level with it or behind it, and no enemy pawn in front.
    exposed: Phased,
    /// Each pawn with another behind it.
    doubled: Phased,
    /// Each pawn that cannot advance.
    blocked: Phased,
    /// A passed pawn, 1 to 6 steps from promotion.
    passed: [Phased; 6],
    /// Its next square being empty, being safe as well, and a pawn's support. These and the next
    /// grow as it advances.
    passed_path: [Phased; 3],
    /// Each step from its next square to its own king, and to the enemy's.
    passed_escort: [Phased; 2],
    /// The enemy has only pawns, and a king that cannot catch it.
    unstoppable: Phased,

    /// Each infantryman one rank in front of the king, and two.
    shelter: [Phased; 2],
    /// Each enemy infantryman in those places.
    storm: Phased,
    /// Each right to castle.
    castling: Phased,
    /// A route to the enemy king that lacks a screen, or has one or two pieces too many.
    aim: PerClass<[Phased; 3]>,

    /// The danger to a king, which costs its square, begins at this.
    danger: Phased,
    /// Each kind of enemy that attacks a square beside it.
    danger_attacker: PerClass<Phased>,
    /// Each such square that a kind attacks.
    danger_attack: Phased,
    /// Each such square that is attacked, and that only the king defends.
    danger_weakness: Phased,
    /// Each such square that the king can flee to.
    danger_flight: Phased,
    /// A check that can be given from a safe square.
    danger_check: PerTier<Phased>,
    /// A check that can be given only from a guarded square.
    danger_bold_check: Phased,
    /// Each hopper that aims at the king and has no screen yet.
    danger_open_line: Phased,
    /// Each infantryman that shelters it.
    danger_shelter: Phased,
    /// Each attendant, and each other guard, that it has left.
    danger_guard: [Phased; 2],
    /// Each pawn's worth of attacking force that the enemy has left.
    danger_force: Phased,

    /// Having 1 to 4 pieces besides the king, where a bare king loses.
    scarcity: [Phased; 4],
    /// Being the side to move.
    tempo: Phased,

    /// The thousandths of a lead that count, in a game without baring and in one with it.
    grip: [Phased; 2],
    /// Those added for each of the leader's infantrymen, up to four.
    grip_infantry: Phased,
    /// For each pawn's worth of the leader's attacking force, and of the other side's.
    grip_force: [Phased; 2],
    /// For each guard that the other side has.
    grip_guard: Phased,
}

/// Games differ most in where the king may go, so each sort has weights of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The king may go anywhere.
    Roaming,
    /// The king is kept to a palace.
    Confined,
}

impl Family {
    fn text(self) -> &'static str {
        match self {
            Family::Roaming => include_str!("weights/roaming.txt"),
            Family::Confined => include_str!("weights/confined.txt"),
        }
    }
}

impl Weights {
    /// The weights that were fitted to a family's games.
    pub fn of(family: Family) -> Weights {
        let words = family.text().split([' ', ',', '\n']);
        Weights::from_numbers(words.filter_map(|word| word.parse().ok()))
    }

    /// The inverse of [`Weights::numbers`].
    pub fn from_numbers(numbers: impl IntoIterator<Item = i32>) -> Weights {
        let (mut weights, mut numbers) = (Weights::ZERO, numbers.into_iter());
        for cell in weights.rows().into_iter().flat_map(|(_, cells)| cells) {
            *cell = Phased::new([(); 2].map(|()| numbers.next().expect("no weight is missing")));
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
        for family in [Family::Roaming, Family::Confined] {
            assert_eq!(Weights::of(family).to_string(), family.text());
        }
    }
}
