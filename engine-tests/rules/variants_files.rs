//! Users' variants files: what loads, what is refused, and what the messages say.

use std::sync::Arc;

use menagerie::internals::{Library, Variant, key_names, named_pieces};

use crate::support::{EngineClient, TestDir, run};

/// The library with `text` loaded, and the notices.
fn load(text: &str) -> (Library, Vec<String>) {
    let mut library = Library::built_in();
    let notices = library.load(text, &|_| Ok(None));
    (library, notices.iter().map(ToString::to_string).collect())
}

fn only_variant(text: &str) -> Arc<Variant> {
    let (library, notices) = load(text);
    assert_eq!(notices, [""; 0], "{text}");
    library.added().next().unwrap().clone()
}

#[test]
fn a_faulty_section_is_refused_with_its_key_and_line_and_the_others_load() {
    for (keys, expected) in [
        ("wallingRule = duck", "line 3: wallingRule: walls are not supported"),
        ("blastOnCapture = true", "line 3: blastOnCapture: a king cannot explode"),
        ("mutuallyImmuneTypes = q", "line 3: mutuallyImmuneTypes: this cannot be combined"),
        ("checking = false\ncheckCounting = true", "line 3: checking: checks cannot be both"),
        ("bikjangRule = true\nflyingGeneral = true", "line 3: bikjangRule: kings that may never"),
        ("connectN = 3", "line 3: connectN: wins by a row or a chain of pieces are not supported"),
        ("wallingRule = duck", "line 3: wallingRule: walls are not supported"),
        ("customPiece1 = x:iNW", "line 3: customPiece1: the first move of a piece that is no pawn"),
        ("customPiece1 = x:aaaK", "line 3: customPiece1: a piece may have 1,000 routes"),
        ("maxFile = p\nmaxRank = 9", "line 4: maxRank: the board has more than 128"),
        ("xboardName = a\" done=1 myname=\"b", "line 3: xboardName: 'a\" done=1"),
        ("xboardName = a,b", "needs a name with no space, comma or quote"),
        ("promotionPieceTypes = x", "line 3: promotionPieceTypes: no piece has the letter 'x'"),
        ("promotionPieceTypes = qk", "line 3: promotionPieceTypes: the king cannot"),
        (
            "stalemateValu = loss",
            "line 3: stalemateValu: there is no such key (did you mean stalemateValue?)",
        ),
        ("mobilityRegionWhiteRok = a1", "(did you mean mobilityRegionWhiteRook?)"),
        ("gnu = x\ncamel = x", "line 3: gnu: camel has the letter 'X' too, on line 4"),
        ("castling maybe", "line 3: 'castling maybe' is not 'key = value'"),
        (
            "castlingKingsideFile = k",
            "line 3: castlingKingsideFile: castling would leave the board",
        ),
        ("flagRegion = j9", "line 3: flagRegion: none of these squares"),
        ("flagRegionWhite = e8\nflagRegionBlack = j9", "line 4: flagRegionBlack: none of these"),
        ("whiteFlag = j9", "line 3: whiteFlag: none of these squares"),
        ("castlingKingsideFileBlack = j", "line 3: castlingKingsideFileBlack: castling would"),
        ("castlingQueensideFileWhite = h", "line 3: castlingQueensideFileWhite: castling would"),
        (
            "castlingKingPiece = q\ncastlingRookPiecesBlack = q",
            "line 4: castlingRookPiecesBlack: a",
        ),
    ] {
        let (library, notices) =
            load(&format!("[before:chess]\n[bad:chess]\n{keys}\n[after:chess]\n[child:bad]"));
        assert!(
            notices[0].contains(expected) && notices[0].ends_with("[bad] is refused"),
            "{notices:?}"
        );
        assert!(notices[1].contains("the parent 'bad' was refused"), "{notices:?}");
        assert!(library.find("bad").unwrap_err().to_string().contains(expected));
        assert_eq!(
            Vec::from_iter(library.added().map(|variant| &variant.name)),
            ["before", "after"]
        );
    }
}

#[test]
fn parents_may_come_later_and_their_faults_are_named() {
    let (library, notices) =
        load("[child:parent]\n[parent:chess]\nnMoveRule = 9\n[chess:chess]\nnMoveRule = 7");
    assert_eq!(notices, [""; 0]);
    let limit = |name| library.find(name).unwrap().endings.n_move_rule;
    assert_eq!([limit("child"), limit("chess"), limit("beast")], [Some(9), Some(7), Some(50)]);

    let (library, notices) =
        load("[a:b]\n[b:a]\n[c:xianqi]\n[d:chess]\n[D:beast]\n[beast]\ntwoBoards = true");
    for (notice, expected) in notices.iter().zip([
        "line 1: the parents form a cycle: [a] on line 1, [b] on line 2",
        "line 2: the parents form a cycle",
        "line 3: the parent 'xianqi' is not defined (did you mean xiangqi?)",
        "line 5: [D] is defined already, on line 4",
        "line 7: twoBoards",
    ]) {
        assert!(notice.starts_with(expected), "{notices:?}");
    }
    // The built-in game must not be played in place of the one that was refused.
    assert!(notices.len() == 5 && library.find("beast").is_err());
}

#[test]
fn a_likely_mistake_gets_a_warning_and_passes() {
    for (keys, expected) in [
        ("customPiece1 = r:R4", "not in promotionPieceTypes or castlingRookPieces"),
        ("customPiece1 = p:fmWfcF", "not in pawnTypes"),
        ("maxRank = 6\ndoubleStep = false\nstartFen = k7/p7/8/8/P7/K7", "set promotionRegionWhite"),
        ("doubleStepRegionWhite = *12", "none of these squares"),
        ("extinctionValue = loss", "without extinctionPieceTypes"),
        ("blastImmuneTypes = q", "without blastOnCapture"),
        ("dupleCheck = true", "without extinctionPseudoRoyal"),
        ("extinctionPseudoRoyal = true", "without extinctionPieceTypes"),
        (
            "commoner = k\ncastlingKingPiece = k\nchecking = false\nstalemateValue = loss",
            "only to a king",
        ),
        ("flagPiece = q", "without a flagRegion"),
        ("mobilityRegionWhiteCannon = a1", "no such piece"),
        ("customPiece1 = x:jW", "can never move"),
        ("castlingRank = 2", "a castling right has no king and partner"),
    ] {
        let dir = TestDir::new();
        dir.write("v.ini", format!("[a:chess]\n{keys}"));
        let output = dir.run("check @v.ini");
        let first = output.stdout.lines().next().unwrap();
        assert!(
            output.succeeded && first.contains(expected) && first.ends_with("(a warning)"),
            "{first}"
        );
    }
}

#[test]
fn a_warning_is_given_once_at_the_key_that_causes_it() {
    let empty_hands = "startFen = 4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3[] w - - 0 1";
    for (section, expected) in [
        ("[a:chess]\npromotionRegion = *9", "line 2: promotionRegion: none of these squares"),
        (
            "[a:chess]\nenPassantRegionWhite = *6\nenPassantRegion = *9",
            "line 3: enPassantRegion: no",
        ),
        ("[a:chess]\ncustomPiece10 = y:W\ncustomPiece1 = x:jW", "line 3: customPiece1: this piece"),
        (&format!("[a:chess]\npieceDrops = true\n{empty_hands}"), "line 2: pieceDrops: this does"),
        (
            "[a:kyotoshogi]\ncheckCounting = true",
            "line 2: checkCounting: the startFen has no count",
        ),
    ] {
        let notices = load(section).1;
        let matching = notices.iter().filter(|notice| notice.starts_with(expected));
        assert_eq!(matching.count(), 1, "{notices:?}");
    }
}

#[test]
fn xboard_has_a_place_for_a_king_in_hand_however_the_hands_are_written() {
    for hands in ["[KQRBNkqrbn]", "/KQRBNkqrbn"] {
        let dir = TestDir::new();
        let fen = format!("8/pppppppp/8/8/8/8/PPPPPPPP/8{hands} w - - 0 1");
        dir.write("v.ini", format!("[mine:placement]\nstartFen = {fen}"));
        let path = dir.path("v.ini").display().to_string();
        let output = run(&["--variants", &path], "xboard\nprotover 2\nvariant mine\n").stdout;
        assert!(output.contains(" 8x8+6_"), "{output}");
    }
}

#[test]
fn a_key_that_fairy_stockfish_reads_otherwise_gets_a_warning() {
    let regions = "doubleStepRegionWhite = *2\ndoubleStepRegionBlack = *4";
    for (section, expected) in [
        ("[a:nightrider]\nmobilityRegionWhiteCustomPiece1 = *1", "line 2: mobilityRegionWhiteCu"),
        ("[a:nightrider]\n[b:a]\ncustomPiece1 = x:W", "line 3: customPiece1: in Fairy-Stockfish"),
        ("[a:gardner]\ndoubleStep = true", "line 2: doubleStep: the parent has no double step"),
        ("[a:chess]\ndoubleStepRegion = -\n[b:a]\ndoubleStepRegion = *2", "line 3: doubleStep,"),
        ("[a:chess]\ndoubleStepRank = 3\ndoubleStepRankMin = 3", "line 3: doubleStepRankMin"),
        ("[a:chess]\nqueen = q", "line 2: queen: Fairy-Stockfish stops promoting"),
        (
            "[a:chess]\npromotionRegionWhite =",
            "line 2: promotionRegionWhite: Fairy-Stockfish skips",
        ),
        ("[a]\nking = k\npawn = p\nrook = r\n[b:a]", "line 1: promotionPieceTypes, which"),
        ("[a:xiangqi]\npawn = x", "line 1: promotionPieceTypes, which"),
        ("[a:courier]\n[b:a]", "line 1: nMoveRule, which"),
        ("[a:courier]\nnMoveRule = 50", ""),
        ("[a:chess]\nqueen = q\npromotionPieceTypes = q\ndescription =", ""),
        ("[a:nightrider]\ncustomPiece2 = x:W", ""),
        (&format!("[a:gardner]\ndoubleStep = true\n{regions}"), ""),
    ] {
        let mut notices = load(section).1;
        notices.retain(|notice| notice.contains("Fairy-Stockfish"));
        let is_expected =
            |notice: &String| notice.starts_with(expected) && notice.ends_with("(a warning)");
        assert_eq!(notices.len(), usize::from(!expected.is_empty()), "{section}: {notices:?}");
        assert!(notices.iter().all(is_expected), "{section}: {notices:?}");
    }
}

#[test]
fn a_piece_added_to_minixiangqi_moves_anywhere() {
    let variant = only_variant("[a:minixiangqi]\nfers = a\nelephant = b");
    for letter in ['A', 'B'] {
        let zone = variant.piece(variant.kind_of(letter).unwrap()).zone;
        assert_eq!(zone, [variant.geometry.everywhere(); 2]);
    }
}

#[test]
fn check_counting_with_no_count_is_won_by_the_first_check() {
    let dir = TestDir::new();
    dir.write("v.ini", "[a:chess]\ncheckCounting = true");
    let output = dir.run("judge --variants @v.ini --variant a e4 f5 Qh5");
    assert!(output.stdout.starts_with("1-0"), "{}{}", output.stdout, output.stderr);
    assert!(output.stderr.contains("line 2: checkCounting: the startFen has no count"));
}

#[test]
fn a_refusal_names_its_own_line_and_the_cure() {
    for (text, expected) in [
        ("[t]\ndoubleStep = false", "line 1: it has no pieces"),
        ("[t]", "write [t:chess], or keys such as king = k"),
        ("[t:duck]", "'duck' is Fairy-Stockfish's, and is not built in here"),
    ] {
        let notices = load(text).1;
        assert!(notices.len() == 1 && notices[0].contains(expected), "{notices:?}");
    }
}

#[test]
fn limits_count_characters() {
    let section = |name, description| {
        load(&format!("[{}:chess]\ndescription={}", "象".repeat(name), "棋".repeat(description))).1
    };
    assert_eq!(section(60, 1988), [""; 0]);
    assert!(section(61, 1)[0].contains("more than 60 characters"));
    assert!(section(1, 1989)[0].contains("longer than 2,000 characters"));
}

#[test]
fn a_repeated_key_is_reported_and_its_last_value_stands() {
    let (library, notices) = load("[a:chess]\nnMoveRule = 5\nNMOVERULE = 6");
    assert_eq!(notices, ["line 3: NMOVERULE: this key overrides the same one on line 2"]);
    assert_eq!(library.find("a").unwrap().endings.n_move_rule, Some(6));
}

#[test]
fn old_keys_other_orders_and_ineffective_keys_give_the_same_game() {
    let plain = "maxRank = 9\npromotionRegionWhite = *8 *9\npromotionRegionBlack = *1 *2\n\
        doubleStepRegionWhite = *2 *3\ndoubleStepRegionBlack = *7 *8\nflagRegionWhite = e5\npromotionPieceTypesBlack = r";
    let other = "promotionPieceTypesBlack = r\npromotionPieceTypes = qrbn\nwhiteFlag = e5\ndoubleStepRank = 3\n\
        promotionRank = 8\nmaxRank = 9\npieceDrops = false\nvariantTemplate = spartan\nmobilityRegionWhiteRook = -";
    assert_eq!(
        only_variant(&format!("[a:chess]\n{plain}")),
        only_variant(&format!("[a:chess]\n{other}"))
    );
}

#[test]
fn a_file_gives_the_same_game_however_it_was_saved() {
    let clean = "[mine:chess]\ncustomPiece1 = n:CC\ndoubleStep = false\npromotionPieceTypes = qn\n";
    let untidy = "; caf\u{e9}\r\n  [ mine : Chess ]  # ours\r\n\tCUSTOMPIECE1=n : CC ; rider\r\n\r\n \
        doublestep\t= False\r\npromotionPieceTypes\u{a0}= \"qn\"";
    let utf16 = format!("\u{feff}{untidy}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = untidy.chars().map(|c| c as u8).collect();
    let shown = |contents: Vec<u8>| {
        let dir = TestDir::new();
        dir.write("v.ini", contents);
        let output = dir.run("variants mine --variants @v.ini");
        assert!(output.succeeded && output.stderr.is_empty(), "{}", output.stderr);
        output.stdout
    };
    let expected = shown(clean.into());
    for contents in [format!("\u{feff}{untidy}").into_bytes(), utf16, latin1] {
        assert_eq!(shown(contents), expected);
    }
}

#[test]
fn a_file_past_the_limits_is_refused() {
    let dir = TestDir::new();
    dir.write("large.ini", "# padding\n".repeat(110_000));
    dir.write("many.ini", String::from_iter((0..2001).map(|index| format!("[v{index}:chess]\n"))));
    dir.write("empty.ini", "");
    for (file, expected) in
        [("large", "larger than 1 MB"), ("many", "line 2001"), ("empty", "no [section]")]
    {
        let output = dir.run(&format!("check @{file}.ini"));
        assert!(!output.succeeded && (output.stdout + &output.stderr).contains(expected), "{file}");
    }
    let chain = String::from_iter((0..1999).map(|index| format!("[v{index}:v{}]\n", index + 1)));
    assert_eq!(load(&(chain + "[v1999:chess]")).0.added().count(), 2000);
}

#[test]
fn check_reports_every_fault_and_passes_only_what_plays() {
    let dir = TestDir::new();
    dir.write(
        "v.ini",
        "stray = 1\n[a:chess]\ncastlng = false\nnMoveRule = many\ncustomPiece1 = x:Y\n[b:chess]\nstartFen = 8/8\n\
         [c:chess]\nstartFen = k7/8/8/8/8/8/8/K7\n[d:chess]\nstartFen = k7/8/8/8/8/8/8/RK6 w\n[e:chess]\nmaxRank = 7\n[f:chess]",
    );
    let output = dir.run("check @v.ini");
    let lines: Vec<&str> = output.stdout.lines().collect();
    for (line, number) in lines.iter().zip([1, 3, 4, 5, 7, 9, 11, 12]) {
        assert!(line.contains(&format!("v.ini: line {number}: ")), "{}", output.stdout);
    }
    assert!(!output.succeeded && lines[8..] == ["1 variant loads: f"], "{}", output.stdout);
    assert!(
        run(&["check", concat!(env!("CARGO_MANIFEST_DIR"), "/protocol-docs/all-animal.ini")], "")
            .succeeded
    );
}

#[test]
fn every_subcommand_and_both_protocols_take_a_file() {
    let dir = TestDir::new();
    dir.write("v.ini", "[mine:gardner]\ncustomPiece1 = x:[W?B]\n[other:chess]\nconnectN = 3");
    for (command, expected) in [
        ("--variants @v.ini perft --variant mine --depth 1", "7"),
        ("judge --variant mine --variants @v.ini a3", ""),
        ("play --variant mine --watch --move-time 1 --variants @v.ini", "1. "),
        (
            "openings --variant mine --count 1 --depth 2 --plies 2 --margin 900 --variants @v.ini",
            " w ",
        ),
        ("variants --variants @v.ini", "mine"),
        (
            "match --variants @v.ini -variant mine -engine name=a -engine name=b -each cmd=ENGINE proto=xboard depth=1",
            "Finished match",
        ),
    ] {
        let output = dir.run(command);
        assert!(
            output.succeeded && output.stdout.contains(expected),
            "{command}: {}",
            output.stderr
        );
        assert!(output.stderr.contains("line 4: connectN: wins by a row"), "{command}");
    }
    let output = dir.run("perft --variant other --depth 1 --variants @v.ini");
    assert!(!output.succeeded && output.stderr.contains("'other' was refused: line 4"));

    let path = dir.path("v.ini").display().to_string();
    let handshake =
        run(&["--variants", &path], "xboard\nprotover 2\noption VariantPath=\nvariant mine\n")
            .stdout;
    assert!(
        handshake.contains("variants=\"normal,mine,") && handshake.contains("piece X& Wya"),
        "{handshake}"
    );
    let replies = EngineClient::uci().replies(&format!("setoption name VariantPath value {path}"));
    assert!(replies.len() == 1 && replies[0].contains("line 4: connectN"), "{replies:?}");
    let replies = EngineClient::xboard().replies(&format!("option VariantPath={path}"));
    assert!(
        replies[0].contains(",mine,") && replies[1].starts_with("tellusererror"),
        "{replies:?}"
    );
}

#[test]
fn the_manual_lists_every_key_and_piece() {
    let manual = concat!(
        include_str!("../../protocol-docs/variants-file.md"),
        include_str!("../../protocol-docs/special-rules.md"),
        include_str!("../../protocol-docs/drops.md")
    );
    key_names().for_each(|key| assert!(manual.contains(&format!("`{key}`")), "{key}"));
    for (name, moves) in named_pieces().filter(|(_, moves)| !moves.is_empty()) {
        assert!(manual.contains(&format!("`{name}` {moves}")), "{name}");
    }
}
