//! The program as a UCI engine.

use crate::support::{CORE_GAMES, Engine, game, run};

#[test]
fn the_handshake_offers_every_core_game() {
    let reply = run(&[], "uci\n").stdout;
    let combo = reply
        .lines()
        .find(|line| line.starts_with("option name UCI_Variant type combo default chess "))
        .unwrap();
    assert!(
        CORE_GAMES.iter().all(|game| combo.split(' ').any(|word| word == *game))
            && reply.ends_with("uciok\n")
    );
}

#[test]
fn perft_ends_with_its_total_even_if_quit_is_piped_in_behind_it() {
    let reply =
        run(&[], "setoption name UCI_Variant value mir32\nposition startpos\ngo perft 5\nquit\n")
            .stdout;
    assert!(reply.ends_with("\nNodes searched: 3816609\n"), "{reply}");
}

#[test]
fn ranks_count_from_one() {
    let mut engine = Engine::uci();
    engine.send("setoption name UCI_Variant value xiangqi");
    assert_eq!(
        engine.answer("position startpos moves b3b10\ngo depth 5", "bestmove")[..6],
        *"a10b10"
    );
}

#[test]
fn a_search_with_a_limit_finishes_when_input_ends() {
    let reply = run(&[], "uci\nposition startpos moves e2e4\ngo depth 9\n").stdout;
    let [.., info, best] = reply.lines().collect::<Vec<_>>()[..] else { panic!("{reply}") };
    let line = info.split_once(" pv ").unwrap().1;
    assert!(
        info.starts_with("info depth 9 ") && best.starts_with(&format!("bestmove {}", &line[..4])),
        "{reply}"
    );
    game("chess", "", &format!("e2e4 {line}"));
}

#[test]
fn an_endless_search_answers_isready_and_moves_only_on_stop() {
    let mut engine = Engine::uci();
    engine.ask("position fen k7/8/1K6/8/8/8/8/7R w\ngo infinite", "info depth 127 ");
    assert_eq!(engine.replies(""), [""; 0]);
    assert_eq!(engine.ask("stop", "bestmove"), ["bestmove h1h8"]);
    engine.ask("position startpos\ngo", "info depth 3");
    assert!(engine.close().pop().unwrap().starts_with("bestmove "));
}

#[test]
fn a_position_without_moves_has_no_best_move() {
    let mut engine = Engine::uci();
    let reply = engine.ask("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 3", "bestmove");
    assert_eq!(reply, ["info depth 0 score mate 0", "bestmove 0000"]);
}
