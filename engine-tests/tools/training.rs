//! `datagen` and `train`, as a user runs them, and the files that they make.

use std::fs;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use menagerie::internals::{Network, Position, count_data};

use crate::support::{PROGRAM, TestDir, compiled, game, with_start_position};

const DATAGEN: &str = "datagen --variant gardner --nodes 30 --output @a.data --positions";
const TRAIN: &str = "train --dir @run --positions 1500 --nodes 30 --epochs 2 --pairs 4";

fn assert_refused_in(dir: &TestDir, command: &str, cause: &str) {
    let output = dir.run(command);
    assert!(!output.succeeded && output.stderr.contains(cause), "{command}: {}", output.stderr);
}

fn read(dir: &TestDir, name: &str) -> Vec<u8> {
    fs::read(dir.path(name)).unwrap()
}

/// A data file without its first 32 bytes, which hold its length and are rewritten as it grows.
fn after_header(bytes: &[u8]) -> &[u8] {
    &bytes[32..]
}

#[test]
fn pooled_files_train_a_network_whose_losses_fall() {
    let dir = TestDir::new();
    dir.run_ok(&format!("{DATAGEN} 20000"));
    dir.run_ok("datagen --variant gardner --nodes 30 --output @b.data --positions 20000 --seed 1");
    let report = dir.run_ok("train --variant gardner --data @a.data @b.data --output @a.net");
    let losses = |kind: &str| -> Vec<f64> {
        let rests = report.split(kind).skip(1);
        rests.map(|rest| rest.split([',', '\n']).next().unwrap().parse().unwrap()).collect()
    };
    for losses in ["training loss ", "held-out loss "].map(losses) {
        assert!(losses.len() == 12 && losses[11] < losses[0], "{report}");
    }
    let game = dir.run_ok("play --variant gardner --watch --move-time 1 --eval-file @a.net");
    assert!(game.starts_with("Evaluation: network ") && game.contains("a.net\n"), "{game}");
    assert_refused_in(
        &dir,
        "play --variant losalamos --eval-file @a.net",
        "the rules of gardner, and not",
    );
}

#[test]
fn a_users_game_is_trained_in_rounds_and_a_later_run_resumes() {
    let dir = TestDir::new();
    dir.write("my.ini", "[lopsided:gardner]\ncustomPiece1 = n:rNW\npromotionPieceTypes = qn");
    let train = format!("{TRAIN} --variants @my.ini --variant lopsided,gardner --rounds");
    let first = dir.run_ok(&format!("{train} 1"));
    let data = read(&dir, "run/round-1.data");
    let second = dir.run_ok(&format!("{train} 2"));
    let verdict = first.lines().find(|line| line.starts_with("Round 1: ")).unwrap();
    assert!(second.starts_with(verdict) && second.contains("\nRound 2: "), "{second}");
    assert_eq!(read(&dir, "run/round-1.data"), data);

    let kept = (1..=2).rev().find(|round| second.contains(&format!("Round {round}: kept")));
    let kept = kept.map(|round| read(&dir, &format!("run/round-{round}.net")));
    assert_eq!(fs::read(dir.path("run/best.net")).ok(), kept);
    assert_refused_in(
        &dir,
        &format!("{TRAIN} --variant losalamos"),
        "the rules of lopsided, gardner",
    );
}

#[test]
fn an_interrupted_acceptance_match_keeps_its_finished_pairs() {
    let dir = TestDir::new();
    let train = format!("{TRAIN} --variant gardner --rounds 1");
    dir.run_ok(&train);
    fs::remove_file(dir.path("run/round-1.verdict")).unwrap();
    dir.write("run/round-1.test", "0 4\n3 4\n1 4\n2");
    assert!(dir.run_ok(&train).contains("Round 1: kept"));
    assert!(read(&dir, "run/round-1.test").starts_with(b"0 4\n3 4\n1 4\n2 "));
    assert_eq!(read(&dir, "run/best.net"), read(&dir, "run/round-1.net"));
}

#[test]
fn a_run_that_has_used_its_rounds_with_no_winner_asks_for_more() {
    let dir = TestDir::new();
    fs::create_dir(dir.path("run")).unwrap();
    dir.write("run/round-1.verdict", "dropped, having scored 40.0% in 8 games\n");
    let report = dir.run_ok(&format!("{TRAIN} --variant gardner --rounds 1"));
    assert!(report.ends_with("with more data, once --rounds is 2 or more\n"), "{report}");
}

#[test]
fn the_best_network_is_never_replaced_by_a_worse_one_or_one_from_elsewhere() {
    let dir = TestDir::new();
    let train = format!("{TRAIN} --variant gardner --rounds");
    dir.run_ok(&format!("{train} 2"));
    dir.write("run/round-1.verdict", "kept, having scored 60.0% in 8 games\n");
    dir.write("run/round-2.verdict", "kept, having scored 60.0% in 8 games\n");
    dir.run_ok(&format!("{train} 1"));
    let best = read(&dir, "run/round-2.net");
    assert_eq!(read(&dir, "run/best.net"), best);

    fs::remove_file(dir.path("run/round-2.net")).unwrap();
    assert_refused_in(&dir, &format!("{train} 3"), "round-2.net");
    dir.write("run/round-2.verdict", "junk");
    assert_refused_in(&dir, &format!("{train} 3"), "round-2.verdict is damaged");
    assert_eq!(read(&dir, "run/best.net"), best);

    dir.write("best.net", &best);
    assert_refused_in(&dir, "train --variant gardner --dir @.", "was not made in this folder");
}

#[test]
fn games_that_come_twice_are_used_once() {
    let dir = TestDir::new();
    dir.run_ok(&format!("{DATAGEN} 300"));
    let [once, twice] = ["@a.data", "@a.data @a.data"]
        .map(|files| dir.run(&format!("train --variant gardner --output @a.net --data {files}")));
    assert!(once.succeeded && once.stdout == twice.stdout, "{}", twice.stdout);
    assert!(twice.stderr.contains("its own --seed") && !once.stderr.contains("--seed"));
}

#[test]
fn a_killed_run_loses_no_finished_game() {
    let dir = TestDir::new();
    let mut endless = Command::new(PROGRAM);
    endless.args(dir.words(&format!("{DATAGEN} 1000000000"))).stderr(Stdio::null());
    let mut child = endless.spawn().unwrap();
    let has_games = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        fs::metadata(dir.path("a.data")).is_ok_and(|file| file.len() > 5000)
    });
    let second_run = dir.run(&format!("{DATAGEN} 1"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(has_games && second_run.stderr.contains("another run"), "{}", second_run.stderr);

    let killed = read(&dir, "a.data");
    let [games, positions] = count_data(&killed).unwrap();
    let mut damaged = killed.clone();
    damaged[4000..4100].fill(0);
    assert!(count_data(&damaged).is_err_and(|error| error.to_string().contains("damaged")));
    // These bytes imitate a half-written game.
    dir.write("a.data", [&killed[..], &[200, 0, 0, 0, 7, 7]].concat());
    let report = dir.run_ok(&format!("{DATAGEN} 1"));
    assert!(report.ends_with(&format!(": {games} games, {positions} positions\n")), "{report}");
    let repaired = read(&dir, "a.data");
    dir.run_ok(&format!("{DATAGEN} {}", positions + 500));
    let resumed = read(&dir, "a.data");
    assert!(after_header(&resumed).starts_with(after_header(&repaired)));
    assert!(count_data(&resumed).unwrap()[1] >= positions + 500);
}

#[cfg(unix)]
#[test]
fn a_run_that_fills_the_disk_says_so_and_can_go_on() {
    let dir = TestDir::new();
    let limited = Command::new("sh")
        .args(["-c", "trap '' XFSZ; ulimit -f 16; exec \"$@\"", "sh", PROGRAM])
        .args(dir.words(&format!("{DATAGEN} 5000")))
        .output()
        .unwrap();
    let stderr = String::from_utf8_lossy(&limited.stderr);
    assert!(limited.status.code() == Some(1) && stderr.contains("cannot write"), "{stderr}");
    let [before, _] = count_data(&read(&dir, "a.data")).unwrap();
    dir.run_ok(&format!("{DATAGEN} 5000"));
    let [games, positions] = count_data(&read(&dir, "a.data")).unwrap();
    assert!(before > 0 && games > before && positions >= 5000);
}

#[test]
fn every_truncation_and_every_changed_byte_is_found() {
    let dir = TestDir::new();
    dir.run_ok(&format!("{DATAGEN} 300"));
    dir.run_ok("train --variant gardner --data @a.data --output @a.net --epochs 1");
    let check = |bytes: Vec<u8>, stride, error: &dyn Fn(&[u8]) -> Option<String>| {
        assert_eq!(error(&bytes), None);
        for place in (0..bytes.len()).filter(|place| *place < 100 || place % stride == 0) {
            assert_eq!(error(&bytes[..place]).as_deref(), Some("it is cut short"), "{place}");
            let mut changed = bytes.clone();
            changed[place] ^= 1 << (place % 8);
            assert!(error(&changed).is_some(), "{place}");
        }
    };
    check(read(&dir, "a.data"), 1, &|bytes| count_data(bytes).err().map(|error| error.to_string()));
    check(read(&dir, "a.net"), 97, &|mut bytes| {
        Network::read(&mut bytes).err().map(|error| error.to_string())
    });
}

#[test]
fn an_unusable_file_is_refused_with_the_cause_and_left_alone() {
    let dir = TestDir::new();
    dir.run_ok(&format!("{DATAGEN} 300"));
    let data = read(&dir, "a.data");
    let changed = |place: usize| [&data[..place], &[data[place] ^ 2], &data[place + 1..]].concat();
    for (bytes, cause) in [
        (data[..data.len() - 1].to_vec(), "b.data: it is cut short"),
        (changed(data.len() - 20), "b.data: it is damaged"),
        (changed(8), "b.data: it has format version 3"),
        (b"[Event \"?\"]".to_vec(), "b.data: it is not a training data file"),
    ] {
        dir.write("b.data", &bytes);
        assert_refused_in(
            &dir,
            "train --variant gardner --data @a.data @b.data --output @a.net",
            cause,
        );
        assert_refused_in(&dir, "datagen --variant gardner --output @b.data", cause);
        assert_eq!(read(&dir, "b.data"), bytes);
    }
    dir.write("my.ini", "[mine:gardner]\nstalemateValue = loss");
    for (command, cause) in [
        ("train --variant chess --data @a.data --output @a.net", "the rules of gardner, and not"),
        ("datagen --variant chess --output @a.data", "the rules of gardner, and not"),
        (
            "datagen --variants @my.ini --variant mine,gardner --output @a.data",
            "begun for gardner. Name just",
        ),
        ("train --variant chess --dir @.", "the rules of gardner, and not"),
        ("train --variant gardner --data @a.data --output @a.data", "is not overwritten"),
        ("train --variant chess,xiangqi --dir @run", "different boards"),
        ("train --variant chess --dir @run --hours nan", "above 0"),
    ] {
        assert_refused_in(&dir, command, cause);
    }
    assert_eq!(read(&dir, "a.data"), data);
}

#[test]
fn a_game_in_which_every_move_captures_gives_training_data() {
    let dir = TestDir::new();
    dir.run_ok("datagen --variant clobber --positions 100 --output @clobber.data");
    assert!(dir.path("clobber.data").metadata().unwrap().len() > 500);
}

#[test]
fn a_network_learns_what_the_hands_and_the_checks_are_worth() {
    for (variant, better, worse) in [
        ("minishogi", "r3k/4p/5/P4/K3R[GS] w", "r3k/4p/5/P4/K3R[gs] w"),
        ("3check", "4k3/pp6/8/8/8/8/PP6/4K3 w - - 1+3", "4k3/pp6/8/8/8/8/PP6/4K3 w - - 3+1"),
    ] {
        let dir = TestDir::new();
        dir.run_ok(&format!(
            "datagen --variant {variant} --nodes 30 --output @a.data --positions 5000"
        ));
        assert_eq!(read(&dir, "a.data")[8], 2, "the version");
        dir.run_ok(&format!("train --variant {variant} --data @a.data --output @a.net --epochs 2"));
        let network = Arc::new(Network::read(&mut &read(&dir, "a.net")[..]).unwrap());
        let compiled = compiled(variant).with_network(&network, "a.net".as_ref()).unwrap();
        let nnue = compiled.evaluator().nnue.as_ref().unwrap();
        let [better, worse] = [better, worse].map(|fen| {
            with_start_position!(compiled.variant(), |start| {
                let position =
                    Position::new(Arc::clone(start.tables()), &game(variant, fen, "").setup())
                        .unwrap();
                nnue.score(&position, &nnue.refresh(&position))
            })
        });
        assert!(better > worse + 100, "{variant}: {better} {worse}");
    }
}
