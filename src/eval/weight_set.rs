//! The sets of fitted weights, and which of them a variant's rules call for.

use crate::board::{Bitboard, Colour, Kind, Piece};
use crate::variant::Variant;

const MAX_CRAMPED_AREA: usize = 36;

macro_rules! weight_sets {
    ($($(#[$doc:meta])+ $set:ident = $name:literal,)+) => {
        /// A rule that changes what a good position is has a set of weights of its own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum WeightSet {
            $($(#[$doc])+ $set,)+
        }

        impl WeightSet {
            /// Every set.
            pub const ALL: &[WeightSet] = &[$(WeightSet::$set,)+];

            /// The name of its file in `src/eval/weights`.
            pub fn name(self) -> &'static str {
                match self {
                    $(WeightSet::$set => $name,)+
                }
            }

            pub(super) fn text(self) -> &'static str {
                match self {
                    $(WeightSet::$set => include_str!(concat!("weights/", $name, ".txt")),)+
                }
            }
        }
    };
}

weight_sets! {
    /// The king may go anywhere.
    Roaming = "roaming",
    /// The king is kept to a palace.
    Confined = "confined",
    /// The king is kept to a palace, and a side may pass, as in janggi.
    Passing = "passing",
    /// The king may go anywhere, and a number of checks wins.
    Checking = "checking",
    /// The king wins by reaching a goal, and can be checked on its way.
    Reaching = "reaching",
    /// Captures are compulsory, and to lose pieces wins.
    Losing = "losing",
    /// Captures explode.
    Exploding = "exploding",
    /// The kings race to a goal, and cannot be checked.
    Racing = "racing",
    /// Only one side has a king, and the other has only pawns.
    Kingless = "kingless",
    /// An endgame must be won within a count.
    Counting = "counting",
    /// Captured pieces are dropped.
    Dropping = "dropping",
    /// Captured pieces are dropped, and pieces promote as in shogi.
    Flipping = "flipping",
    /// Drops and shogi's promotion, on a small board.
    Cramped = "cramped",
}

impl WeightSet {
    /// The set for a game whose start position has these pieces.
    pub(super) fn of(variant: &Variant, start_pieces: &[Piece]) -> WeightSet {
        let (special, endings) = (&variant.special, &variant.endings);
        let palace = variant.zone(Piece::new(Colour::White, Kind::KING));
        let is_confined = 2 * palace.count() as usize <= variant.geometry.area();
        let is_losing = endings.extinction_wins();
        let has_only_pawns = |colour| {
            let mut pieces = start_pieces.iter().filter(|piece| piece.colour() == colour);
            pieces.all(|piece| variant.piece(piece.kind()).is_pawn_like)
        };
        let is_kingless = |colour: Colour| variant.has_king[!colour] && has_only_pawns(colour);
        let king_has_goal = |colour: Colour| {
            let goal = endings.goal.map(|goals| goals[colour]).filter(|goal| goal.region.any());
            variant.has_king[colour] && goal.is_some_and(|goal| goal.kinds.contains(Kind::KING))
        };
        match () {
            () if special.must_capture && is_losing => WeightSet::Losing,
            () if special.explosions.is_some() => WeightSet::Exploding,
            () if special.bans_check && endings.goal.is_some() => WeightSet::Racing,
            () if Colour::BOTH.into_iter().any(is_kingless) => WeightSet::Kingless,
            () if special.captures_to_hand() => match special.piece_promotion {
                None => WeightSet::Dropping,
                Some(_) if variant.geometry.area() <= MAX_CRAMPED_AREA => WeightSet::Cramped,
                Some(_) => WeightSet::Flipping,
            },
            () if special.counting.is_some() => WeightSet::Counting,
            () if is_confined && special.allows_passes() => WeightSet::Passing,
            () if is_confined => WeightSet::Confined,
            () if endings.counts_checks => WeightSet::Checking,
            () if Colour::BOTH.into_iter().all(king_has_goal) => WeightSet::Reaching,
            () => WeightSet::Roaming,
        }
    }
}
