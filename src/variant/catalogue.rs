//! The named pieces. Each is no more than a name for an XBetza string.

/// The orthodox pawn, whose `i` move is the double step.
pub const PAWN: &str = "fmWfceFifmnD";
/// The pawn of a game with no double step, and so no en passant.
pub const SINGLE_STEP_PAWN: &str = "fmWfcF";
/// The pawn's move from the triple-step region.
pub const TRIPLE_STEP: &str = "ifmnH";
/// A soldier's move before it has reached `soldierPromotionRank`.
pub const UNPROMOTED_SOLDIER: &str = "fW";

/// Each name with its moves. Kinds are numbered in this order, and the first three are
/// [`Slot::KING`], [`Slot::PAWN`] and [`Slot::SOLDIER`].
const NAMED: &[(&str, &str)] = &[
    ("king", "K"),
    ("pawn", PAWN),
    ("soldier", "fsW"),
    // Leapers
    ("wazir", "W"),
    ("fers", "F"),
    ("dabbaba", "D"),
    ("alfil", "A"),
    ("knight", "N"),
    ("camel", "C"),
    ("zebra", "Z"),
    ("commoner", "K"),
    ("fersAlfil", "FA"),
    ("phoenix", "WA"),
    ("gnu", "NC"),
    ("centaur", "KN"),
    ("silver", "FfW"),
    ("gold", "WfF"),
    ("shogiPawn", "fW"),
    ("shogiKnight", "fN"),
    ("immobile", ""),
    // Lame leapers
    ("elephant", "nA"),
    ("warMachine", "nD"),
    ("horse", "afsW"),
    ("janggiElephant", "nZ"),
    ("moa", "afsF"),
    ("dragon", "afsWF"),
    ("sparrow", "afsWafF"),
    ("archer", "afsWafW"),
    ("diplomat", "afsFW"),
    // Riders
    ("bishop", "B"),
    ("rook", "R"),
    ("queen", "Q"),
    ("nightrider", "NN"),
    ("maorider", "afz(afzafz)W"),
    ("dragonHorse", "BW"),
    ("bers", "RF"),
    ("archbishop", "BN"),
    ("chancellor", "RN"),
    ("amazon", "QN"),
    ("aiwok", "RNF"),
    ("lance", "fR"),
    // Bent riders
    ("griffin", "FyafsF"),
    ("manticore", "WyafsW"),
    // Pieces that move one way and capture another
    ("knibis", "mNcB"),
    ("biskni", "mBcN"),
    ("kniroo", "mNcR"),
    ("rookni", "mRcN"),
    ("clobber", "cW"),
    ("breakthrough", "fmWfF"),
    // Hoppers
    ("cannon", "mRcpR"),
    ("koreanCannon", "pR"),
    ("vao", "mBcpB"),
    ("banner", "RcpRnN"),
    ("grasshopper", "gQ"),
    ("janggiCannon", "pR"),
];

/// The order in which Fairy-Stockfish's FEN lists a hand, after the king and the custom pieces.
const HAND_ORDER: &str = "centaur commoner wazir banner janggiElephant elephant horse soldier \
    janggiCannon cannon immobile breakthrough clobber dragonHorse gold shogiKnight lance shogiPawn \
    rookni kniroo biskni knibis amazon chancellor archbishop bers aiwok silver fersAlfil alfil fers \
    queen rook bishop knight pawn";

/// Each name in the catalogue, with its moves.
pub fn named_pieces() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMED.iter().copied()
}

/// `warMachine` as `war machine`.
pub fn in_words(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() {
            words.push(' ');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}

/// How many `customPieceN` keys there are.
const CUSTOM_SLOTS: usize = 25;

/// A key that can define a piece: a catalogue name, or `customPieceN`.
///
/// Rules refer to pieces by slot, so they still hold in a child that changes a piece's letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(usize);

impl Slot {
    pub const KING: Slot = Slot(0);
    pub const PAWN: Slot = Slot(1);
    pub const SOLDIER: Slot = Slot(2);

    /// The slot that `key` names, in any letter case.
    pub fn named(key: &str) -> Option<Slot> {
        if let Some(number) = key.to_ascii_lowercase().strip_prefix("custompiece") {
            let number =
                number.parse().ok().filter(|number| (1..=CUSTOM_SLOTS).contains(number))?;
            return Some(Slot(NAMED.len() + number - 1));
        }
        NAMED.iter().position(|(name, _)| name.eq_ignore_ascii_case(key)).map(Slot)
    }

    /// The key of every slot.
    pub fn keys() -> impl Iterator<Item = String> {
        let custom = (1..=CUSTOM_SLOTS).map(|number| format!("customPiece{number}"));
        NAMED.iter().map(|(name, _)| name.to_string()).chain(custom)
    }

    /// The catalogue's name for the piece, unless it is a custom one.
    pub fn name(self) -> Option<&'static str> {
        NAMED.get(self.0).map(|&(name, _)| name)
    }

    /// Its place among the pieces in hand in a FEN, the lowest first.
    pub fn hand_order(self) -> usize {
        let slots = NAMED.len() + CUSTOM_SLOTS;
        match HAND_ORDER.split(' ').position(|name| Some(name) == self.name()) {
            _ if self == Slot::KING => 0,
            Some(place) => slots + place,
            None => slots - self.0,
        }
    }

    /// The piece's moves, unless it is a custom one.
    pub fn betza(self) -> Option<&'static str> {
        NAMED.get(self.0).map(|&(_, betza)| betza)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Geometry;
    use crate::variant::betza;

    #[test]
    fn every_named_piece_has_moves() {
        for (name, text) in NAMED {
            let paths = betza::compile(text, Geometry::new(8, 8).unwrap()).unwrap();
            assert_eq!(paths.is_empty(), *name == "immobile", "{name}");
        }
    }
}
