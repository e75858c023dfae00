//! The built-in networks, and how a user chooses another evaluation.

use menagerie::internals::{Colour, Limits, Piece, Searcher};

use crate::support::{CORE_GAMES, EngineClient, LIBRARY, TestDir, compiled, game};

/// The games that share their network with no other.
const GAMES_WITH_OWN_NETWORK: [&str; 12] = [
    "beast",
    "3check",
    "antichess",
    "atomic",
    "crazyhouse",
    "horde",
    "janggi",
    "kingofthehill",
    "makruk",
    "minishogi",
    "racingkings",
    "shogi",
];

/// The networks' files hold the hashes of the rules, so this also shows that none has changed.
#[test]
fn a_game_has_the_network_that_was_trained_for_it_and_any_other_game_has_none() {
    for variant in LIBRARY.variants() {
        let network = match variant.name.as_str() {
            "chess" | "standard" | "chess960" | "fischerandom" => Some("chess"),
            name if GAMES_WITH_OWN_NETWORK.contains(&name) => Some(name),
            "mini" => Some("minishogi"),
            "xiangqi" => Some("xiangqi"),
            name if !CORE_GAMES.contains(&name) => None,
            name if name.starts_with("mir") => Some("mir"),
            _ => Some("xiangqi"),
        };
        let expected = network.map_or("classical".into(), |name| format!("network {name}"));
        assert_eq!(compiled(&variant.name).evaluation_name(), expected, "{}", variant.name);
    }
}

#[test]
fn a_network_counts_a_pawn_or_a_crossed_soldier_as_about_a_hundred() {
    // The number is the lowest rank, from 0, on which the variant's pawn has that value.
    for (variant, first_rank) in [("chess", 0), ("beast", 0), ("mir32", 0), ("xiangqi", 5)] {
        let (compiled, mut random) = (compiled(variant), fastrand::Rng::with_seed(3));
        let (rules, mut searcher) = (compiled.variant(), Searcher::small());
        let pawn = Piece::new(Colour::White, rules.kind_of('P').unwrap());
        let (mut game, mut losses) = (compiled.new_game(), Vec::new());
        while losses.len() < 400 {
            if game.outcome().is_some() || game.plies() > 80 {
                game = compiled.new_game();
            }
            let result = game.think(&mut searcher, Limits::depth(3));
            let (score, mut setup) = (result.score.unwrap().0, game.setup());
            random.shuffle(&mut setup.pieces);
            let place = (setup.pieces.iter())
                .position(|&(piece, at)| piece == pawn && rules.geometry.rank(at) >= first_rank);
            if let Some(place) = place.filter(|_| score.abs() < 200) {
                setup.pieces.swap_remove(place);
                let without = compiled.game_from_setup(&setup).ok();
                let other =
                    without.and_then(|game| game.think(&mut searcher, Limits::depth(3)).score);
                losses.extend(other.map(|other| (score - other.0) * game.side_to_move().sign()));
            }
            let opening = random.choice(game.legal_moves()).filter(|_| game.plies() < 4);
            game.play(opening.or(result.best_move()).unwrap());
        }
        losses.sort_unstable();
        assert!((70..140).contains(&losses[200]), "{variant}: {}", losses[200]);
    }
}

#[test]
fn a_fortress_is_not_scored_as_worth_resigning() {
    for fen in ["4k3/8/8/8/8/8/8/1N2K1N1 b", "k7/8/8/8/8/8/P7/K1B5 b"] {
        let score = game("chess", fen, "").think(&mut Searcher::default(), Limits::depth(12)).score;
        assert!(score.unwrap().0 > -900, "{fen}: {score:?}");
    }
}

#[test]
fn a_corner_is_a_fortress_only_against_pieces_that_cannot_attack_it() {
    for (fen, holds) in [
        ("1k6/8/8/P7/P7/8/8/K1B5 w", true),
        ("5b1k/8/8/8/7p/8/8/7K b", true),
        ("1k6/8/8/P7/8/8/8/KB6 w", false),
        ("1k6/8/8/1P6/8/8/8/K1B5 w", false),
        ("1k6/8/8/P7/8/8/8/K1N5 w", false),
    ] {
        let score = game("chess", fen, "").think(&mut Searcher::default(), Limits::depth(16)).score;
        let expected = if holds { 0..300 } else { 600..i32::MAX };
        assert!(expected.contains(&score.unwrap().0), "{fen}: {score:?}");
    }
}

#[test]
fn both_protocols_load_a_network_and_say_which_evaluation_is_in_use() {
    let dir = TestDir::new();
    dir.run_ok("datagen --variant gardner --nodes 30 --output @a.data --positions 300");
    dir.run_ok("train --variant gardner --data @a.data --output @a.net --epochs 1");
    let [network, data] = ["a.net", "a.data"].map(|name| dir.path(name).display().to_string());

    let mut engine = EngineClient::uci();
    let mut search = |options: &[&str]| {
        options.iter().for_each(|option| engine.send(&format!("setoption name {option}")));
        let lines = engine.ask("ucinewgame\ngo depth 6", "bestmove");
        let messages = lines.iter().filter_map(|line| line.strip_prefix("info string "));
        let nodes = lines[lines.len() - 2].split(' ').skip_while(|word| *word != "nodes").nth(1);
        (Vec::from_iter(messages).join("; "), nodes.unwrap().to_owned())
    };
    let classical = search(&["UCI_Variant value gardner"]);
    assert_eq!(classical.0, "evaluation: classical");
    let trained = search(&[&format!("EvalFile value {network}")]);
    assert!(trained.0 == format!("evaluation: network {network}") && trained.1 != classical.1);
    let refused = search(&[&format!("EvalFile value {data}")]);
    assert_eq!(
        refused,
        (format!("error: cannot use {data}: it is not a network file"), trained.1.clone())
    );
    assert_eq!(search(&["Use NNUE value false"]), classical);
    assert_eq!(search(&["Use NNUE value true"]), trained);
    let (messages, _) = search(&["UCI_Variant value losalamos"]);
    assert!(
        messages.ends_with("gardner, and not for those of losalamos; evaluation: classical"),
        "{messages}"
    );

    let mut engine = EngineClient::xboard();
    engine.send("accepted debug");
    let lines =
        engine.ask(&format!("option EvalFile={network}\nnew\nvariant gardner\nsd 2\ngo"), "move ");
    assert!(lines.contains(&format!("# evaluation: network {network}")), "{lines:?}");
    let lines = engine.ask("new\nvariant losalamos\nsd 2\ngo", "move ");
    assert!(lines.iter().any(|line| line.starts_with("tellusererror cannot use")), "{lines:?}");
}
