//! The numbering of an endgame's positions.
//!
//! An entry's number has these digits, the highest first: the side to move, the squares of the
//! leaders, and the squares of each group of identical men. The leaders are up to two men that have
//! no twin, as a rule the kings. Of the placements of them that are symmetric to one another, only
//! one is numbered. If that is symmetric to itself, as on a diagonal, its positions are stored
//! twice, which is simpler than to break the tie.

use std::ops::Range;

use super::endgame::Endgame;
use super::rules::TbRules;
use super::symmetry::BoardSymmetry;
use crate::board::{Bitboard, Colour, PerSquare, Piece, Region, Square};
use crate::position::Position;

/// The square of each man, in the order of [`TbIndex::men`].
pub type MenSquares = [Square; Endgame::MAX_MEN];

/// `BINOMIALS[k][n]` is the number of ways to choose `k` of `n`.
static BINOMIALS: [[u64; Square::LIMIT + 1]; Endgame::MAX_MEN + 1] = {
    let (mut table, mut k) = ([[0; Square::LIMIT + 1]; Endgame::MAX_MEN + 1], 1);
    table[0] = [1; _];
    while k <= Endgame::MAX_MEN {
        let mut n = 1;
        while n <= Square::LIMIT {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    table
};

#[derive(Debug)]
pub struct TbIndex {
    /// The leaders, and then each group.
    pub men: Vec<Piece>,
    /// The squares on which each man may stand.
    pub regions: Vec<Region>,
    leaders: usize,
    /// The identity comes first.
    symmetries: Vec<BoardSymmetry>,
    /// By [`TbIndex::leader_key`].
    leader_slots: Vec<LeaderSlot>,
    /// The leaders' squares, by their digit.
    leader_squares: Vec<[Square; 2]>,
    groups: Vec<MenGroup>,
    /// The group of each man but the leaders.
    group_of: [u8; Endgame::MAX_MEN],
    /// The arrangements that share one digit of the leaders.
    leader_stride: usize,
    size: u128,
    area: usize,
}

/// How one placement of the leaders is numbered.
#[derive(Clone, Copy, Debug, Default)]
struct LeaderSlot {
    digit: u16,
    /// A bit for each symmetry that takes it to the placement with that digit. Positions are looked
    /// up by the lowest.
    symmetries: u8,
}

/// Identical men. Their digit is the rank of their set of squares among all such sets.
#[derive(Debug)]
struct MenGroup {
    men: Range<usize>,
    squares: Vec<Square>,
    /// The place of each of those squares in that list.
    places: PerSquare<u8>,
    size: usize,
    stride: usize,
}

impl MenGroup {
    fn new(men: Range<usize>, region: Region, stride: usize) -> MenGroup {
        let (squares, mut places) = (Vec::from_iter(region.squares()), [0; Square::LIMIT]);
        (0..).zip(&squares).for_each(|(place, &square)| places[square] = place);
        let size = BINOMIALS[men.len()][squares.len()] as usize;
        MenGroup { men, squares, places, size, stride }
    }

    /// The group's share of the number of an arrangement, in which a man stands on `square(man)`.
    #[inline(always)]
    fn offset(&self, square: impl Fn(usize) -> Square) -> usize {
        let place = |man| usize::from(self.places[square(man)]);
        if self.men.len() == 1 {
            return place(self.men.start) * self.stride;
        }
        let mut digit = 0;
        for man in self.men.clone() {
            let lower = self.men.clone().filter(|&other| place(other) < place(man)).count();
            digit += BINOMIALS[lower + 1][place(man)] as usize;
        }
        digit * self.stride
    }

    #[inline(always)]
    fn place_men(&self, mut digit: usize, squares: &mut MenSquares) {
        for man in (self.men.start + 1..self.men.end).rev() {
            let binomials = &BINOMIALS[man - self.men.start + 1];
            let place = binomials.partition_point(|&sets| sets <= digit as u64) - 1;
            (squares[man], digit) = (self.squares[place], digit - binomials[place] as usize);
        }
        squares[self.men.start] = self.squares[digit];
    }
}

impl TbIndex {
    pub fn new(rules: &TbRules, endgame: Endgame) -> TbIndex {
        let mut men = Colour::BOTH.map(|colour| rules.men(endgame, colour)).concat();
        men.sort_by_key(|&man| (endgame.count(man) > 1, !rules.is_king(man)));
        let leaders = men.iter().take(2).take_while(|&&man| endgame.count(man) == 1).count();
        // The most mobile men have the lowest digits, so that most moves lead to a nearby entry.
        men[leaders..].sort_by_key(|&man| rules.mobility(man));

        // Strides wrap only in a table that is refused for its size.
        let (mut groups, mut group_of, mut stride) = (Vec::new(), [0; _], 1_u128);
        let mut end = men.len();
        for twins in men[leaders..].chunk_by(Piece::eq).rev() {
            let range = end - twins.len()..end;
            group_of[range.clone()].fill(groups.len() as u8);
            let group = MenGroup::new(range, rules.squares(twins[0]), stride as usize);
            (stride, end) = (stride * group.size as u128, group.men.start);
            groups.push(group);
        }
        let mut index = TbIndex {
            regions: men.iter().map(|&man| rules.squares(man)).collect(),
            men,
            leaders,
            symmetries: rules.symmetries(endgame),
            leader_slots: Vec::new(),
            leader_squares: Vec::new(),
            groups,
            group_of,
            leader_stride: stride as usize,
            size: 0,
            area: rules.variant.geometry.area(),
        };
        index.symmetries.truncate(if leaders == 0 { 1 } else { usize::MAX });
        index.number_leaders();
        index.size = 2 * stride * index.leader_squares.len() as u128;
        index
    }

    fn number_leaders(&mut self) {
        self.leader_slots = vec![LeaderSlot::default(); self.area.pow(self.leaders as u32)];
        // A leader that the endgame lacks is given one square, which no key depends on.
        let [firsts, seconds] =
            [0, 1].map(|man| if man < self.leaders { self.regions[man] } else { 1 });
        for pair in firsts.squares().flat_map(|first| seconds.squares().map(move |it| [first, it]))
        {
            let is_numbered = self.leader_slots[self.leader_key(|man| pair[man])].symmetries != 0;
            if is_numbered || self.leaders == 2 && pair[0] == pair[1] {
                continue;
            }
            for (bit, symmetry) in self.symmetries.iter().enumerate() {
                let inverse = self.symmetries.iter().find(|other| other.is_inverse_of(symmetry));
                let inverse = inverse.expect("symmetries form a group");
                let key = self.leader_key(|man| inverse.square(pair[man]));
                self.leader_slots[key].digit = self.leader_squares.len() as u16;
                self.leader_slots[key].symmetries |= 1 << bit;
            }
            self.leader_squares.push(pair);
        }
    }

    #[inline(always)]
    fn leader_key(&self, square: impl Fn(usize) -> Square) -> usize {
        match self.leaders {
            0 => 0,
            1 => square(0).index(),
            _ => square(0).index() * self.area + square(1).index(),
        }
    }

    #[inline(always)]
    fn leader_slot(&self, square: impl Fn(usize) -> Square) -> LeaderSlot {
        self.leader_slots[self.leader_key(square)]
    }

    /// The number of entries, which may be more than any memory holds.
    pub fn size(&self) -> u128 {
        self.size
    }

    /// The number of arrangements, each of which has an entry for each side to move.
    #[inline(always)]
    pub fn arrangements(&self) -> usize {
        self.size as usize / 2
    }

    #[inline(always)]
    pub fn entry(&self, side: Colour, arrangement: usize) -> usize {
        side.index() * self.arrangements() + arrangement
    }

    /// The inverse of [`Self::entry`].
    #[inline(always)]
    pub fn split(&self, entry: usize) -> (Colour, usize) {
        match entry.checked_sub(self.arrangements()) {
            None => (Colour::White, entry),
            Some(arrangement) => (Colour::Black, arrangement),
        }
    }

    /// The entry for a position with this material or, under `swap`, with the colours swapped. It
    /// has none if a man is off the squares that tables give it.
    #[inline(always)]
    pub fn entry_of<B: Bitboard>(
        &self,
        position: &Position<B>,
        swap: Option<&BoardSymmetry>,
    ) -> Option<usize> {
        let own = |colour: Colour| if swap.is_some() { !colour } else { colour };
        let (mut squares, mut unseen) = (MenSquares::default(), position.occupied());
        for (man, (piece, region)) in self.men.iter().zip(&self.regions).enumerate() {
            let square =
                (position.pieces(Piece::new(own(piece.colour()), piece.kind())) & unseen).lsb();
            unseen ^= B::of(square);
            squares[man] = swap.map_or(square, |symmetry| symmetry.square(square));
            if !region.contains(squares[man]) {
                return None;
            }
        }
        let slot = self.leader_slot(|man| squares[man]);
        let symmetry = &self.symmetries[slot.symmetries.trailing_zeros() as usize];
        let first = usize::from(slot.digit) * self.leader_stride;
        Some(
            self.entry(
                own(position.side_to_move()),
                first + self.offset_of_groups(&squares, symmetry),
            ),
        )
    }

    #[inline(always)]
    fn offset_of_groups(&self, squares: &MenSquares, symmetry: &BoardSymmetry) -> usize {
        let mut offset = 0;
        for group in &self.groups {
            offset += group.offset(|man| symmetry.square(squares[man]));
        }
        offset
    }

    /// Puts the men of an arrangement on their squares, which two may share. It fills `squares` in
    /// place, since to copy bytes that have just been written stalls the CPU.
    #[inline(always)]
    pub fn place_men(&self, mut arrangement: usize, squares: &mut MenSquares) {
        for group in &self.groups {
            group.place_men(arrangement % group.size, squares);
            arrangement /= group.size;
        }
        let [first, second] = self.leader_squares[arrangement];
        match self.leaders {
            0 => {}
            1 => squares[0] = first,
            _ => (squares[0], squares[1]) = (first, second),
        }
    }

    /// Each run of arrangements that share the leaders' squares, with the number of positions on
    /// the whole board that each arrangement stands for.
    pub fn weighted_runs(&self) -> impl Iterator<Item = (Range<usize>, u64)> {
        self.leader_squares.iter().enumerate().map(|(digit, pair)| {
            let copies = self.leader_slot(|man| pair[man]).symmetries.count_ones();
            let run = digit * self.leader_stride..(digit + 1) * self.leader_stride;
            (run, self.symmetries.len() as u64 / u64::from(copies))
        })
    }

    /// Calls `visit` once for each move of a stored arrangement that would be looked up as
    /// `arrangement`, and in which `man` comes from one of `sources`. So a count of moves can be
    /// counted down exactly, whatever the symmetry.
    #[inline(always)]
    pub fn visit_parents<B: Bitboard>(
        &self,
        (arrangement, squares): (usize, &MenSquares),
        man: usize,
        sources: B,
        mut visit: impl FnMut(usize),
    ) {
        if man < self.leaders {
            return self.visit_leaders_parents((arrangement, squares), man, sources, visit);
        }
        let group = &self.groups[usize::from(self.group_of[man])];
        let (others, stride) = (arrangement - group.offset(|man| squares[man]), group.stride);
        if group.men.len() == 1 {
            for from in sources.squares() {
                visit(others + usize::from(group.places[from]) * stride);
            }
        } else {
            for from in sources.squares() {
                visit(
                    others + group.offset(|other| if other == man { from } else { squares[other] }),
                );
            }
        }
    }

    #[inline(always)]
    fn visit_leaders_parents<B: Bitboard>(
        &self,
        (arrangement, squares): (usize, &MenSquares),
        man: usize,
        sources: B,
        mut visit: impl FnMut(usize),
    ) {
        let (slots, stride) = (&self.leader_slots[..], self.leader_stride);
        let key = self.leader_key(|man| squares[man]);
        let unturned = arrangement - usize::from(slots[key].digit) * stride;
        let step = if man + 1 < self.leaders { self.area } else { 1 };
        let others = key - squares[man].index() * step;
        for from in sources.squares() {
            let slot = slots[others + from.index() * step];
            let first = usize::from(slot.digit) * stride;
            // Most such moves leave the board the same way round.
            if slot.symmetries == 1 {
                visit(first + unturned);
                continue;
            }
            for bit in u64::from(slot.symmetries).squares() {
                let symmetry = &self.symmetries[bit.index()];
                // A child that is stored twice is looked up as only one of the two.
                let is_looked_up = slots[key].symmetries == 1 || {
                    let child = self.leader_slot(|man| symmetry.square(squares[man]));
                    self.symmetries[child.symmetries.trailing_zeros() as usize]
                        .is_inverse_of(symmetry)
                };
                if is_looked_up {
                    visit(first + self.offset_of_groups(squares, symmetry));
                }
            }
        }
    }
}
