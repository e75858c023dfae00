//! XBoard's pictures, and how well each suits a piece.

use std::collections::BTreeSet;

use crate::board::Kind;
use crate::variant::betza::{Compiler, Path};
use crate::variant::rules::Variant;

/// The distance of a picture that has a piece's name.
const SAME_NAME: u32 = 0;
/// The distance of one that suggests just its moves.
const SAME_MOVES: u32 = 1;

/// Each index in the table, the name of its image, the moves that this suggests, and the pieces that
/// it looks like. The lion has special rules in XBoard, and is left out.
const PICTURES: [(usize, &str, &str, &str); 41] = [
    (0, "Pawn", "", ""),
    (1, "Knight", "N", "knight,horse,mao"),
    (2, "Bishop", "B", "bishop"),
    (3, "Rook", "R", "rook,chariot,castle"),
    (4, "Queen", "Q", "queen"),
    (5, "Advisor", "F", "advisor,ferz"),
    (6, "Elephant", "FA", "elephant,alfil,mammoth,mastodon"),
    (7, "Archbishop", "BN", "archbishop,cardinal"),
    (8, "Marshall", "RN", "chancellor,marshall,marshal"),
    (9, "Gold", "W", ""),
    (10, "Commoner", "K", "commoner,man,prince"),
    (11, "Canon", "mRcpR", "cannon,pao"),
    (12, "Nightrider", "NN", "nightrider"),
    (13, "CrownedBishop", "BW", ""),
    (14, "CrownedRook", "RF", ""),
    (16, "Chancellor", "FfW", ""),
    (17, "Hawk", "FyafsF", "hawk,eagle,falcon,bird,sparrow,raven,griffin,griffon,gryphon"),
    (18, "Lance", "", ""),
    (19, "Cobra", "mBcpB", "cobra,snake,serpent"),
    (20, "Unicorn", "WyafsW", "unicorn,rhino,rhinoceros"),
    (22, "Sword", "fsW", "sword,champion"),
    (23, "Zebra", "Z", "zebra"),
    (24, "Camel", "C", "camel"),
    (25, "Tower", "WD", "tower,dabbaba,machine,war machine,warmachine"),
    (26, "Wolf", "", "wolf,werewolf,dog,fox"),
    (27, "Hat", "WN", ""),
    (28, "Duck", "", "duck,goose,swan"),
    (29, "Lance", "QN", ""),
    (30, "Dragon", "FN", "dragon"),
    (31, "Gnu", "NC", "gnu,wildebeest,buffalo,bison,ox,bull"),
    (32, "Cub", "", "lion,cub"),
    (33, "LShield", "WfF", "shield"),
    (34, "Pegasus", "KN", "pegasus"),
    (35, "Wizard", "FC", "wizard,sorcerer,magician,witch"),
    (36, "Copper", "", "copper"),
    (38, "Viking", "", "viking"),
    (39, "Flag", "", "flag,banner"),
    (40, "Axe", "", "axe"),
    (41, "Dolphin", "", "dolphin,whale,fish"),
    (42, "Leopard", "NAD", "leopard,tiger,panther,cheetah,cat"),
    (45, "Butterfly", "", "butterfly"),
];

/// The name of the image at `index`.
pub fn image(index: usize) -> Option<&'static str> {
    PICTURES.iter().find(|picture| picture.0 == index).map(|picture| picture.1)
}

/// The image that has the name of `kind`, or else suggests just its moves.
pub fn fitting_image(variant: &Variant, kind: Kind) -> Option<&'static str> {
    let (distance, index) = distances(variant, kind, &mut Compiler::default()).into_iter().min()?;
    image(index).filter(|_| distance <= SAME_MOVES)
}

/// Each picture that could stand for `kind`: its distance (0 is the best match), and its index.
pub fn distances(variant: &Variant, kind: Kind, compiler: &mut Compiler) -> Vec<(u32, usize)> {
    let piece = variant.piece(kind);
    let paths: Vec<Path> = piece.paths().cloned().collect();
    let distance = |&(index, _, betza, names): &(usize, &str, &str, &str)| {
        if names.split_terminator(',').any(|name| name.eq_ignore_ascii_case(&piece.name)) {
            return Some((SAME_NAME, index));
        }
        let moves = compiler.compile(betza, variant.geometry).ok().filter(|_| !betza.is_empty())?;
        Some((SAME_MOVES + jaccard_distance(&paths, &moves.usual), index))
    };
    PICTURES.iter().filter_map(distance).collect()
}

/// The share of two pieces' destinations that only one of them has, in thousandths.
fn jaccard_distance(a: &[Path], b: &[Path]) -> u32 {
    let [a, b] = [a, b]
        .map(|paths| paths.iter().map(|path| (path.to, path.screens)).collect::<BTreeSet<_>>());
    (1000 * a.symmetric_difference(&b).count() / a.union(&b).count().max(1)) as u32
}
