//! The keys and games of Fairy-Stockfish's that Menagerie does not support.

/// Each unsupported rule, with its keys and the value of each that turns the rule off.
const RULES: &[(&str, &[(&str, &str)])] = &[
    (
        "drops",
        &[
            ("pieceDrops", "false"),
            ("capturesToHand", "false"),
            ("twoBoards", "false"),
            ("dropChecks", "true"),
            ("dropLoop", "false"),
            ("dropOnTop", "false"),
            ("dropPromoted", "false"),
            ("dropNoDoubled", "-"),
            ("dropNoDoubledCount", "1"),
            ("dropOppositeColoredBishop", "false"),
            ("dropRegionWhite", "*"),
            ("dropRegionBlack", "*"),
            ("whiteDropRegion", "*"),
            ("blackDropRegion", "*"),
            ("mustDrop", "false"),
            ("mustDropType", "*"),
            ("enclosingDrop", "none"),
            ("enclosingDropStart", "-"),
            ("firstRankPawnDrops", "false"),
            ("promotionZonePawnDrops", "false"),
            ("sittuyinRookDrop", "false"),
            ("castlingDroppedPiece", "false"),
            ("shogiPawnDropMateIllegal", "false"),
        ],
    ),
    ("pieces that enter by gating", &[("seirawanGating", "false")]),
    (
        "walls",
        &[
            ("wallingRule", "none"),
            ("wallingRegion", "*"),
            ("wallingRegionWhite", "*"),
            ("wallingRegionBlack", "*"),
            ("wallOrMove", "false"),
            ("petrifyOnCaptureTypes", "-"),
            ("petrifyBlastPieces", "false"),
        ],
    ),
    (
        "promotions of any but the pawn's sort",
        &[
            ("promotedPieceType", "-"),
            ("piecePromotionOnCapture", "false"),
            ("mandatoryPiecePromotion", "false"),
            ("pieceDemotion", "false"),
            ("sittuyinPromotion", "false"),
        ],
    ),
    (
        "wins by a row or a chain of pieces",
        &[
            ("connectN", "0"),
            ("connectNxN", "0"),
            ("collinearN", "0"),
            ("connectValue", "win"),
            ("connectPieceTypes", "*"),
            ("connectHorizontal", "true"),
            ("connectVertical", "true"),
            ("connectDiagonal", "true"),
            ("connectRegion1White", "-"),
            ("connectRegion2White", "-"),
            ("connectRegion1Black", "-"),
            ("connectRegion2Black", "-"),
        ],
    ),
    ("endings by a full board", &[("adjudicateFullBoard", "false")]),
    ("pieces that change sides", &[("flipEnclosedPieces", "none")]),
];

/// Accepts `value` only if it turns the key's rule off. `None` if `key` is not in `RULES`.
pub fn check(key: &str, value: &str) -> Option<Result<(), String>> {
    RULES.iter().find_map(|(rule, keys)| {
        let (_, off_value) = keys.iter().find(|(known, _)| known.eq_ignore_ascii_case(key))?;
        let is_off = off_value.eq_ignore_ascii_case(value);
        Some(if is_off { Ok(()) } else { Err(format!("{rule} are not supported")) })
    })
}

/// Every unsupported key.
pub fn keys() -> impl Iterator<Item = &'static str> {
    RULES.iter().flat_map(|(_, keys)| keys.iter().map(|(key, _)| *key))
}

/// Whether this game is built into Fairy-Stockfish only.
pub fn is_game(name: &str) -> bool {
    const GAMES: &str = "\
        amazons ataxx bughouse capahouse checkshogi chessgi crazyhouse dobutsu dragon duck \
        euroshogi flipello flipello10 flipersi gorogoro isolation isolation7x7 joust judkins \
        koedem kyotoshogi loop micro mini minishogi okisakishogi petrified placement pocketknight \
        seirawan shogi shoshogi shouse sittuyin snailtrail supply torishogi wolf yarishogi";
    GAMES.split(' ').any(|game| game.eq_ignore_ascii_case(name))
}
