//! The keys and games of Fairy-Stockfish's that Menagerie does not support.

/// Each unsupported rule, with its keys and the value of each that turns the rule off.
const RULES: &[(&str, &[(&str, &str)])] = &[
    ("games on two boards", &[("twoBoards", "false")]),
    (
        "drops that must enclose or rest on a piece",
        &[("dropOnTop", "false"), ("enclosingDrop", "none"), ("enclosingDropStart", "-")],
    ),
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
        amazons ataxx bughouse duck flipello flipello10 flipersi isolation isolation7x7 joust \
        koedem petrified snailtrail supply";
    GAMES.split(' ').any(|game| game.eq_ignore_ascii_case(name))
}
