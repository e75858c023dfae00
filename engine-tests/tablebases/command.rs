//! `menagerie tablebase`, and the endgames in `menagerie variants NAME`.

use serde_json::{Value, json};

use crate::support::{TestDir, assert_refused, game, run};

fn report(dir: &TestDir, arguments: &str) -> Value {
    serde_json::from_str(&dir.run_ok(&format!("tablebase {arguments} --dir @ --json"))).unwrap()
}

fn counts(side: &Value) -> Value {
    Value::from_iter(
        ["positions", "won", "drawn", "lost", "longest_win"].map(|key| side[key].clone()),
    )
}

#[test]
fn either_side_may_have_the_pawn() {
    let dir = TestDir::new();
    let [white, black] = ["KPvK", "kvpk"].map(|material| report(&dir, material));
    assert_eq!(counts(&white["white_to_move"]), json!([163_328, 124_960, 38_368, 0, 28]));
    assert_eq!(counts(&white["black_to_move"]), json!([168_024, 0, 70_420, 97_604, 0]));
    assert_eq!(counts(&black["black_to_move"]), counts(&white["white_to_move"]));
    assert_eq!((&black["material"], &black["file"]), (&json!("KvKP"), &white["file"]));

    let longest = |key| black["black_to_move"][key].as_str().unwrap();
    let moves =
        Vec::from_iter(longest("longest_win_line").split(' ').filter(|it| !it.ends_with('.')));
    let outcome = game("chess", longest("longest_win_fen"), &moves.join(" ")).outcome().unwrap();
    assert_eq!((moves.len(), outcome.result()), (55, "0-1"));
}

#[test]
fn the_report_says_who_wins_and_how() {
    let text = TestDir::new().run_ok("tablebase --variant xiangqi KHvKA --dir @");
    for expected in [
        "KNvKA in xiangqi: king and horse against king and advisor",
        "White nearly always wins, and Black never does.",
        "the rules on repetition may yet decide",
        "White's longest win takes 19 moves:",
        " 19. N",
    ] {
        assert!(text.contains(expected), "no {expected} in {text}");
    }
}

#[test]
fn what_cannot_be_solved_is_refused_with_its_cause() {
    let dir = TestDir::new();
    for (arguments, cause) in [
        ("--variant crazyhouse KQvK", "captured pieces go to the hand"),
        ("--variant 3check KQvK", "checks are counted"),
        ("KQRBNvKQR", "KQRBNvKQR needs 596.24 TB of memory"),
        ("KPPPPPvKPPPPP", "of memory"),
        ("KQRRBBNNvKQRRBBNN", "it has 16 men"),
        ("KQK", "as in KQvKR"),
        ("KGvK", "chess has no piece 'G'"),
        ("KQv", "Black has 0 kings"),
        ("--variant xiangqi KAAAAAAvK", "advisor has only 5 squares"),
    ] {
        assert_refused(
            &format!("tablebase {arguments} --dir {}", dir.path("new").display()),
            cause,
        );
    }
    assert!(!dir.path("new").exists());
}

#[test]
fn a_description_says_which_pieces_win_against_a_bare_king() {
    for (variant, expected) in [
        ("beast", "  eagle          always wins: 100% of positions, in at most 9 moves\n"),
        ("xiangqi", "  advisor               never wins\n"),
        ("manchu", "  Black's chariot "),
        ("threekings", "the game is already over"),
        ("mir32", "A bare king loses"),
        ("shogi", "captured pieces go to the hand"),
    ] {
        let text = run(&["variants", variant], "").stdout;
        assert!(text.contains(expected), "{text}");
        assert!(
            variant != "beast" || text.contains("  2 gnus         nearly always wins"),
            "{text}"
        );
    }
}
