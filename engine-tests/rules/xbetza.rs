//! XBetza strings that XBoard or Fairy-Stockfish reads too.

use menagerie::internals::{CompiledVariant, Dialect};

use crate::support::{TestDir, compile_section, play};

fn section(betza: &str, fen: &str) -> String {
    format!("[mine:chess]\ncustomPiece1 = x:{betza}\ncastling = false\nstartFen = {fen}\n")
}

fn moves_from_d4(compiled: &CompiledVariant) -> usize {
    let game = compiled.new_game();
    let moves = game.legal_moves().into_iter().map(|mv| game.coordinates(Dialect::default(), mv));
    moves.filter(|text| text.starts_with("d4")).count()
}

#[test]
fn a_piece_has_the_moves_that_it_has_in_the_other_program() {
    let (open, crowded) = ("2k5/8/8/8/3X4/8/8/7K", "2k5/8/3p4/3p4/3X4/8/8/7K");
    for (betza, fen, count) in [
        ("fhK", open, 5),
        ("fsK", open, 4),
        ("fhQ", open, 18),
        ("frK", open, 2),
        ("hrF", open, 4),
        ("jR", open, 10),
        ("jB", open, 9),
        ("fjR", crowded, 1),
        ("afsafzW", open, 8),
        ("afsafqW", open, 4),
    ] {
        assert_eq!(moves_from_d4(&compile_section(&section(betza, fen))), count, "{betza}");
    }
}

#[test]
fn a_move_with_nn_can_be_taken_en_passant_from_any_rank() {
    for (lame, is_legal) in [("nn", true), ("n", false)] {
        let keys = format!("pawn = -\ncustomPiece1 = p:fmWfceFfm{lame}D\npawnTypes = p");
        for (moves, capture) in [("e2e4 a7a6 e4e5 d7d5", "e5d6"), ("e2e4 d7d6 a2a3 d6d4", "e4d5")] {
            let mut game = compile_section(&format!("[mine:chess]\n{keys}")).new_game();
            play(&mut game, Dialect::default(), moves);
            assert_eq!(game.read_move(Dialect::default(), capture).is_ok(), is_legal, "{moves}");
        }
    }
}

/// What `menagerie check` says of a file with one section for each string, and a child of each.
fn check(strings: &[&str]) -> String {
    let (dir, mut text) = (TestDir::new(), String::new());
    for (index, betza) in strings.iter().enumerate() {
        let own = section(betza, "k7/8/8/8/8/8/P7/7K").replace("mine", &format!("v{index}"));
        text += &format!("{own}[child{index}:v{index}]\n");
    }
    dir.write("v.ini", text);
    dir.run("check @v.ini").stdout
}

#[test]
fn check_says_once_how_another_program_reads_a_string() {
    let warnings = [
        ("fK", "XBoard reads 'fK' otherwise: there its directions are f, but here f,fr,fl"),
        (
            "fhK",
            "XBoard reads 'fhK' otherwise: there its directions are f,r,b,l,fr,br,bl,fl, but here f,r,l,fr,fl",
        ),
        ("WfsF", "XBoard reads 'fsF' otherwise"),
        ("L", "L is the zebra"),
        ("afN", "XBoard reads 'afN' otherwise: there the legs after an oblique leap"),
        ("jH", "XBoard reads 'jH' otherwise: there only one of the squares"),
        ("vrN", "Fairy-Stockfish reads 'vrN' otherwise"),
        ("nK", "Fairy-Stockfish reads 'nK' otherwise: there a lame leap other than"),
        ("R10", "Fairy-Stockfish reads 'R10' otherwise: there only the first digit"),
        ("nNN", "Fairy-Stockfish reads 'nNN' otherwise: there a rider is never lame"),
    ];
    let report = check(&warnings.map(|(betza, _)| betza));
    for (_, warning) in warnings {
        assert_eq!(report.matches(warning).count(), 1, "{warning} in {report}");
    }
}

#[test]
fn the_usual_strings_get_no_warning() {
    let report = check(&["mfWcfF", "fsWfhN", "NNnD", "mRcpB", "FyafsFafsW", "jR", "v[F?R]"]);
    assert!(report.starts_with("14 variants load"), "{report}");
}

#[test]
fn a_refusal_says_what_to_write() {
    let cures = [
        ("KisO2", "only the king, or the castlingKingPiece"),
        ("zB", "(az)F"),
        ("qN", "(afq)N"),
        ("ppR", "a hopper has one 'p'"),
    ];
    let report = check(&cures.map(|(betza, _)| betza));
    assert!(cures.iter().all(|(_, cure)| report.contains(cure)), "{report}");
    let crooked_bishop = compile_section(&section("(az)F", "k7/8/8/8/3X4/8/8/7K"));
    assert_eq!(moves_from_d4(&crooked_bishop), 18);
}
