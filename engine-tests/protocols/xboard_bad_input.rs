//! XBoard commands that must be refused, and what follows a refusal.

use crate::support::{EngineClient, game};

#[test]
fn nothing_is_played_after_a_refused_position_or_variant() {
    let mut engine = EngineClient::xboard();
    for (command, cause) in [
        ("setboard 8/8/8 w", "Illegal position: bad FEN"),
        ("setboard kK6/8/8/8/8/8/8/8 w", "Illegal position: Black is in check"),
        ("edit\n#\nKa1\n.", "Illegal position: Black has 0 kings"),
        ("edit\nZa3\n.", "Illegal position: 'Za3'"),
        ("variant bughouse", "unknown variant 'bughouse'"),
    ] {
        game("chess", "", &engine.answer("new\nsd 1\ngo", "move "));
        let replies = engine.replies(&format!("{command}\ngo\nusermove e2e4"));
        let expected =
            [&format!("tellusererror {cause}"), "Error (the last ", "Illegal move (the last "];
        assert!(
            replies.len() == 3
                && replies.iter().zip(expected).all(|(line, start)| line.starts_with(start)),
            "{replies:?}"
        );
    }
}

#[test]
fn a_refused_undo_does_not_cancel_the_move() {
    let mut engine = EngineClient::xboard();
    engine.ask("new\nst 1000\ngo\nundo", "Error (no move to take back)");
    game("chess", "", &engine.answer("?", "move "));
}

#[test]
fn black_can_be_given_the_move_for_an_edit_after_a_refusal() {
    let reply = EngineClient::xboard()
        .replies("force\nsetboard 8/8 b\nblack\nsd 1\nedit\nKa1\nc\nKb3\nRh8\n.\ngo");
    assert_eq!(reply[1], "move h8h1");
}
