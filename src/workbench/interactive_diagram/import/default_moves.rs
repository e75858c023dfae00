//! The moves that a Diagram knows by a piece's name.

use crate::board::Geometry;

/// The moves that a Diagram gives a piece by its name, if its own are empty. The king's depend on the
/// board.
const DEFAULT_MOVES: [(&str, &str); 26] = [
    ("pawn", "ifmnDfmWfceF"),
    ("knight", "N"),
    ("bishop", "B"),
    ("rook", "R"),
    ("queen", "Q"),
    ("archbishop cardinal", "BN"),
    ("chancellor marshall", "RN"),
    ("amazon", "QN"),
    ("man commoner", "K"),
    ("ferz advisor", "F"),
    ("horse mao", "mafsW"),
    ("elephant", "mafF"),
    ("cannon pao", "mRcpR"),
    ("camel", "C"),
    ("zebra", "Z"),
    ("nightrider", "N0"),
    ("grasshopper", "gQ"),
    ("griffon gryphon", "yafsF"),
    ("wizard", "FC"),
    ("champion", "WAD"),
    ("falcon", "mafmafsKmafsmafKmaflmafrKmafrmaflK"),
    ("lion", "KNADcaKcabKmabK"),
    ("lance", "fR"),
    ("copper", "vWfF"),
    ("silver silvergeneral", "FfW"),
    ("gold goldgeneral", "WfF"),
];

pub fn default_moves(name: &str, geometry: Geometry) -> Option<&'static str> {
    let name = name.replace(' ', "");
    if name == "king" {
        return Some(if geometry.files() > 8 { "KisO3" } else { "KisO2" });
    }
    let has_name = |(names, _): &&(&str, &str)| names.split(' ').any(|known| known == name);
    DEFAULT_MOVES.iter().find(has_name).map(|&(_, moves)| moves)
}
