//! The tables' files: sharing them, going on from them, and refusing bad ones.

use std::fs;
use std::path::PathBuf;

use crate::support::{EngineClient, TestDir, data_path, run};

const ROOK_ENDING: &str = "8/6R1/5k2/8/8/8/8/1K6 w - - 0 1";

/// The files of `dir` whose names begin so.
fn files(dir: &TestDir, prefix: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(dir.path("")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with(prefix)).collect()
}

#[test]
fn a_run_goes_on_from_the_tables_that_are_finished() {
    let dir = TestDir::new();
    let first = dir.run_ok("tablebase KPvK --dir @");
    let [queen, rook, pawn] = ["KQvK", "KRvK", "KPvK"].map(|name| files(&dir, name).remove(0));
    let (made, bytes) = (queen.metadata().unwrap().modified().unwrap(), fs::read(&pawn).unwrap());
    fs::remove_file(&pawn).unwrap();
    fs::rename(&rook, rook.with_added_extension("part")).unwrap();

    assert_eq!(dir.run_ok("tablebase KPvK --dir @"), first);
    assert_eq!(queen.metadata().unwrap().modified().unwrap(), made);
    assert_eq!((files(&dir, "KRvK"), fs::read(&pawn).unwrap()), (vec![rook], bytes));
}

#[test]
fn runs_may_share_a_folder_at_one_time() {
    let dir = TestDir::new();
    std::thread::scope(|scope| {
        let runs = [(); 3].map(|()| scope.spawn(|| dir.run_ok("tablebase KPvK --dir @")));
        let [first, second, third] = runs.map(|run| run.join().unwrap());
        assert_eq!((&first, &first), (&second, &third));
    });
}

#[test]
fn games_share_a_table_only_if_the_rules_that_matter_are_the_same() {
    let dir = TestDir::new();
    dir.write("v.ini", "[longer:chess]\nnMoveRule = 60\n[harsh:chess]\nstalemateValue = loss\n");
    for (variant, count) in
        [("chess", 1), ("chess960", 1), ("beast", 1), ("longer", 2), ("harsh", 3)]
    {
        dir.run_ok(&format!("tablebase KQvK --variant {variant} --variants @v.ini --dir @"));
        assert_eq!(files(&dir, "KQvK").len(), count, "{variant}");
    }
}

#[test]
fn a_damaged_or_foreign_file_is_refused_by_name() {
    let dir = TestDir::new();
    let folder = dir.path("").display().to_string();
    let judge = |variant| {
        run(&["judge", "--variant", variant, "--fen", ROOK_ENDING, "--tablebases", &folder], "")
    };
    dir.run_ok("tablebase KRvK --dir @");
    let path = files(&dir, "KRvK").remove(0);
    let (name, sound) = (path.display().to_string(), fs::read(&path).unwrap());

    let foreign = format!(
        "cannot use {name}: it was made for the rules of chess, and not for those of beast"
    );
    assert!(judge("beast").stderr.contains(&foreign));
    let mut engine = EngineClient::uci();
    engine.send(&format!(
        "setoption name TablebasePath value {folder}\nsetoption name UCI_Variant value beast"
    ));
    let lines =
        engine.ask(&format!("position fen {ROOK_ENDING}\ngo depth 2"), "bestmove").join("\n");
    assert!(lines.contains(&foreign) && !lines.contains("score mate"), "{lines}");

    let changed = |at: usize| {
        let mut bytes = sound.clone();
        bytes[at] ^= 2;
        bytes
    };
    for (bytes, cause) in [
        (changed(sound.len() / 2), "it is damaged"),
        (changed(0), "it is not a table file"),
        (changed(8), "it has format version 3"),
        (sound[..sound.len() - 1].to_vec(), "it is cut short"),
        (Vec::new(), "it is cut short"),
        ([&sound[..], b"\n"].concat(), "it is damaged: it goes on after its last block"),
        (fs::read(files(&dir, "KvK").remove(0)).unwrap(), "it holds the table KvK of chess"),
    ] {
        fs::write(&path, bytes).unwrap();
        let expected = format!("cannot use {name}: {cause}");
        let others =
            ["tablebase KRvK --dir @", "play --watch --tablebases @"].map(|line| dir.run(line));
        for output in others.into_iter().chain([judge("chess")]) {
            assert!(!output.succeeded && output.stderr.contains(&expected), "{}", output.stderr);
        }
        let replies = engine.replies(&format!("setoption name TablebasePath value {folder}"));
        assert!(replies[0].starts_with(&format!("info string error: {expected}")), "{replies:?}");
    }
}

#[test]
fn stored_tables_open_whole() {
    let dir = TestDir::new();
    for entry in fs::read_dir(data_path("tables")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), dir.path("").join(entry.file_name())).unwrap();
    }
    let (stored, fresh) = (files(&dir, "K").len(), TestDir::new());
    for arguments in ["--variant xiangqi KNvKAA", "--variant gardner KPvK"] {
        let [old, new] = [&dir, &fresh].map(|dir| {
            let text = dir.run_ok(&format!("tablebase {arguments} --dir @"));
            text.replace(&dir.path("").display().to_string(), "")
        });
        assert_eq!(old, new);
    }
    assert_eq!(files(&dir, "K").len(), stored);
}
