//! Makes up variants that combine the special rules.

use std::sync::Arc;

use fastrand::Rng;
use menagerie::internals::{CompiledVariant, Library, Variant};

use super::Inventor;

const COMMONER: &str = "commoner = k\ncastlingKingPiece = k";
/// What takes the king's place, with the keys that only then apply.
const WITHOUT_KING: [&str; 7] = [
    "extinctionValue = win\nextinctionPieceTypes = *",
    "extinctionValue = loss\nextinctionPieceTypes = k\nblastOnCapture = true",
    "extinctionValue = loss\nextinctionPieceTypes = k\nblastOnCapture = true\n\
        blastImmuneTypes = r\nmutuallyImmuneTypes = kx",
    "extinctionValue = loss\nextinctionPieceTypes = k\nextinctionPseudoRoyal = true",
    "extinctionValue = loss\nextinctionPieceTypes = kr\nextinctionPseudoRoyal = true",
    "extinctionValue = loss\nextinctionPieceTypes = k\nextinctionPseudoRoyal = true\n\
        blastOnCapture = true",
    "extinctionValue = loss\nextinctionPieceTypes = r\nextinctionPseudoRoyal = true\n\
        dupleCheck = true\npromotionPieceTypes = rq",
];
const WITH_KING: [&str; 4] = [
    "checking = false",
    "bikjangRule = true\npass = true",
    "makpongRule = true",
    "extinctionValue = loss\nextinctionPieceTypes = q\nextinctionPieceCount = 2\n\
        extinctionPseudoRoyal = true",
];
const WITH_EITHER: [&str; 9] = [
    "mustCapture = true",
    "passWhite = true",
    "passOnStalemate = true",
    "oppositeCastling = true",
    "castlingWins = Kq",
    "customPiece4 = n:gQ",
    "janggiCannon = b",
    "diagonalLines = b2 d2 c3 b4 d4",
    "materialCounting = unweighted",
];
/// A rule that has pieces in hand, and what each side starts with there.
const HANDS: [(&str, &str); 6] = [
    ("pieceDrops = true\ncapturesToHand = true", ""),
    ("pieceDrops = true\ncapturesToHand = true\ndropLoop = true", "X"),
    ("pieceDrops = true", "RNXY"),
    (
        "pieceDrops = true\nmustDrop = true\ndropRegionWhite = *1 *3\n\
        dropOppositeColoredBishop = true\ncastlingDroppedPiece = true",
        "BBR",
    ),
    ("gating = true\nseirawanGating = true", "XQ"),
    ("gating = true\nseirawanGating = true\npieceDrops = true\ncapturesToHand = true", "Y"),
];
const WITH_HANDS: [&str; 6] = [
    "dropChecks = false",
    "dropPromoted = true",
    "firstRankPawnDrops = true\npromotionZonePawnDrops = true",
    "dropNoDoubled = x\ndropNoDoubledCount = 2",
    "shogiPawn = y\nshogiPawnDropMateIllegal = true\ndropNoDoubled = y",
    "mustDrop = true\nmustDropType = n",
];
const PROMOTIONS: [&str; 5] = [
    "promotedPieceType = x:q n:y y:r",
    "promotedPieceType = x:y r:q\npieceDemotion = true\npromotionRegionWhite = *2 *3 *5 *6",
    "promotedPieceType = n:q b:x y:r\nmandatoryPiecePromotion = true\npromotionLimit = q:1",
    "promotedPieceType = q:x p:n\npiecePromotionOnCapture = true\npromotionRegionBlack = *1 *2 *3",
    "sittuyinPromotion = true\npromotionPieceTypes = nx\npromotionRegionWhite = *3 *4",
];

/// A variant for a general instantiation that loads, and the text that defines it.
pub fn random_general_variant(seed: u64) -> (Arc<Variant>, String) {
    let (mut inventor, mut random) = (Inventor::new(seed), Rng::with_seed(seed));
    loop {
        let (parent, mut text) = inventor.invent();
        let mut keys = match random.bool() {
            true => vec![COMMONER, random.choice(WITHOUT_KING).unwrap()],
            false => Vec::from_iter(WITH_KING.into_iter().filter(|_| random.u8(..3) == 0)),
        };
        keys.extend(WITH_EITHER.into_iter().filter(|_| random.u8(..5) == 0));
        keys.extend(random.choice(PROMOTIONS).filter(|_| random.u8(..3) == 0));
        keys.extend((random.u8(..5) == 0).then_some("immobilityIllegal = true"));
        if let Some((rule, hand)) = random.choice(HANDS).filter(|_| random.bool()) {
            keys.push(rule);
            keys.extend(WITH_HANDS.into_iter().filter(|_| random.u8(..4) == 0));
            let hands = format!("[{hand}{}]", hand.to_lowercase());
            let rights = if rule.contains("gating") { "KQBCkqbc" } else { "KQkq" };
            for side in ['w', 'b'] {
                text = text.replace(&format!(" {side} KQkq"), &format!("{hands} {side} {rights}"));
            }
        }
        let text = format!("{text}[special:{parent}]\n{}\n", keys.join("\n"));
        let mut library = Library::built_in();
        library.load(&text, &|_| Ok(None));
        match CompiledVariant::named(&library, "special") {
            Ok(game) if game.variant().is_general() && game.new_game().outcome().is_none() => {
                return (Arc::clone(game.variant()), text);
            }
            _ => {}
        }
    }
}
