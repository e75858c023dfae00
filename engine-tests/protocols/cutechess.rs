//! What cutechess-cli sends, and the replies for which it would forfeit a game.

use menagerie::internals::Dialect;

use crate::support::{EngineClient, NOTHING, game, play, run};

const VARIANTS: &str = "standard kingofthehill 3check 5check fischerandom caparandom almost amazon chigorin hoppelpoppel \
    newzealand knightmate losalamos capablanca gothic embassy janus chancellor modern grand shatranj courier \
    berolina extinction horde jesonmor kinglet threekings antichess codrus giveaway losers suicide ai-wok asean makruk \
    cambodian karouk racingkings coregal atomic gustav3 chessgi crazyhouse loop placement pocketknight seirawan \
    sittuyin dobutsu euroshogi judkins minishogi shogi";

/// An engine whose features have been answered as cutechess-cli answers them.
fn xboard_engine() -> EngineClient {
    let mut engine = EngineClient::xboard();
    let answers = "accepted ping\naccepted setboard\naccepted usermove\nrejected sigint\nrejected colors\nrejected analyze\nrejected debug";
    assert_eq!(engine.replies(answers), NOTHING);
    engine
}

/// The engine's replies, without its `setup` and `piece` lines.
fn replies_without_setup(engine: &mut EngineClient, lines: &str) -> Vec<String> {
    engine
        .replies(lines)
        .into_iter()
        .filter(|line| !line.starts_with("setup") && !line.starts_with("piece"))
        .collect()
}

#[test]
fn both_protocols_list_its_variants_by_its_names() {
    let (xboard, uci) = (run(&[], "xboard\nprotover 2\n").stdout, run(&[], "uci\n").stdout);
    for name in VARIANTS.split_whitespace() {
        assert!(
            xboard.split([',', '"']).any(|listed| listed == name.replace("standard", "normal")),
            "{name}"
        );
        assert!(uci.contains(&format!(" var {name} ")), "{name}");
    }
    assert!(uci.contains("default chess") && uci.contains("option name Ponder type check"));
}

#[test]
fn a_game_of_each_variant_runs_through_its_command_sequence() {
    let mut engine = xboard_engine();
    for name in VARIANTS.split_whitespace() {
        let mut referee = game(name, "", "");
        referee.play(referee.legal_moves()[0]);
        let start = format!(
            "new\nvariant {name}\nforce\nb2b3\nsetboard {}\nlevel 0 0 0.01\nnopost\neasy",
            referee.fen()
        );
        assert_eq!(replies_without_setup(&mut engine, &start), NOTHING);
        let mut turn = "go".to_owned();
        for _ in 0..3 {
            play(
                &mut referee,
                Dialect::XBOARD,
                &engine.answer(&format!("time 5\notim 5\n{turn}"), "move "),
            );
            let Some(&reply) = referee.legal_moves().first() else { break };
            turn = format!("usermove {}", referee.coordinates(Dialect::XBOARD, reply));
            referee.play(reply);
        }
        assert_eq!(engine.replies("force\nresult * {Unfinished}"), NOTHING);
    }
}

#[test]
fn a_clock_of_zero_is_not_taken_for_no_limit() {
    for clock in
        ["st 0\ntime 5", "st 0", "level 0 0 0.01\ntime 0", "level 0 0 0\ntime -3", "level 0 0 0.01"]
    {
        game("chess", "", &xboard_engine().answer(&format!("new\n{clock}\ngo"), "move "));
    }
}

#[test]
fn shuffled_castling_is_in_letters_under_xboard() {
    let mut engine = xboard_engine();
    let start = "new\nvariant fischerandom\nsd 4\nforce\nsetboard";
    assert_eq!(
        engine.replies(&format!(
            "{start} 3k4/8/8/8/8/8/8/RR2K2R w KB - 0 1\nusermove O-O-O+\nusermove d8e8"
        )),
        NOTHING
    );
    assert_eq!(
        engine.replies(&format!("{start} 2rkr3/2p1p3/8/8/8/8/8/RK6 w Q - 0 1\ngo")),
        ["move O-O-O"]
    );
    assert_eq!(engine.replies("new\nvariant janus\nforce\nsetboard 4k5/10/10/10/10/10/10/R3K4R w KQ - 0 1\nusermove e1b1"), NOTHING);
}

#[test]
fn shuffled_castling_takes_the_rook_under_uci_however_it_is_asked_for() {
    for option in
        ["UCI_Variant value chess960", "UCI_Variant value fischerandom", "UCI_Chess960 value true"]
    {
        let script = format!(
            "setoption name {option}\nposition fen 2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1\ngo depth 3"
        );
        assert_eq!(EngineClient::uci().answer(&script, "bestmove "), "b1a1");
    }
    let script = "setoption name UCI_Variant value caparandom\nposition fen 5k4/10/10/10/10/10/10/R4K3R w JA - 0 1 moves f1j1\nd";
    assert!(EngineClient::uci().answer(script, "Fen: ").contains("/R6RK1 b"));
}

#[test]
fn ten_ranks_count_from_zero_in_moves_but_either_way_in_the_en_passant_field() {
    for square in ["e7", "e6"] {
        let script = format!(
            "new\nvariant grand\nforce\nsetboard k9/10/10/10/3Pp5/10/10/10/10/K9 w - {square} 0 1"
        );
        assert_eq!(
            xboard_engine()
                .replies(&format!("{script}\nusermove d5e6\nusermove a9b9\nusermove e6e7q")),
            NOTHING
        );
    }
}

#[test]
fn no_result_is_claimed_that_cutechess_might_dispute() {
    let reply = replies_without_setup(
        &mut xboard_engine(),
        "new\nsd 2\nforce\nsetboard 4k3/8/8/8/8/8/8/3NK3 w - - 0 1\ngo",
    );
    assert!(
        reply.len() == 2 && reply[0] == "offer draw" && reply[1].starts_with("move "),
        "{reply:?}"
    );
    for fen in ["4k3/8/8/8/8/8/8/4K3 w", "4k3/8/8/8/8/8/8/R3K3 w - - 120 99"] {
        game(
            "chess",
            fen,
            &EngineClient::uci()
                .answer(&format!("debug on\nposition fen {fen}\ngo depth 3"), "bestmove ")[..4],
        );
    }
}

#[test]
fn a_huge_lead_is_not_scored_like_a_mate() {
    let reply = xboard_engine().replies(
        "new\nsd 1\npost\nforce\nsetboard 6rk/6pp/8/8/PPPPPPPP/QQQQQQQQ/QQQQQQQQ/K7 b - - 0 1\ngo",
    );
    let score: i32 = reply[0].split(' ').nth(1).unwrap().parse().unwrap();
    assert!((-9900..-3000).contains(&score), "{reply:?}");
}

#[test]
fn no_best_move_comes_before_ponderhit_or_stop() {
    let mut engine = EngineClient::uci();
    for end in ["ponderhit", "stop"] {
        engine.ask(
            "position fen k7/8/1K6/8/8/8/8/7R w\ngo ponder wtime 1 btime 1",
            "info depth 127 ",
        );
        assert_eq!(engine.replies(""), NOTHING);
        assert_eq!(engine.answer(end, "bestmove "), "h1h8");
    }
}

#[test]
fn moves_that_only_it_allows_are_accepted_and_those_that_it_refuses_are_avoided() {
    let start = "new\nvariant cambodian\nforce\nsetboard";
    for (fen, leap) in [
        ("4k3/8/8/8/8/4r3/8/3KM3 w DE 0 0 1", "usermove e1e3"),
        ("r3k3/8/8/8/8/3P4/8/3KM3 b DE 0 0 1", "usermove a8d8\nusermove d1f2"),
    ] {
        let lines = format!("{start} {fen}\n{leap}");
        assert_eq!(replies_without_setup(&mut xboard_engine(), &lines), NOTHING);
    }
    for (variant, position, disputed) in [
        ("cambodian", "3mk3/8/3r4/3K4/8/8/8/8 w de 0 0 1", "d5d6"),
        ("kinglet", "2r4k/2K4p/1P6/8/8/8/7P/8 b - - 0 1 moves c8c7 b6c7 h7h6", "c7c8k"),
    ] {
        let script = format!("setoption name UCI_Variant value {variant}\nposition fen {position}");
        let mut engine = EngineClient::uci();
        let mut best = |go| engine.answer(&format!("{script}\ngo depth 3 {go}"), "bestmove ");
        assert!(!best(String::new()).starts_with(disputed), "{variant}");
        assert!(best(format!("searchmoves {disputed}")).starts_with(disputed), "{variant}");
    }
}
