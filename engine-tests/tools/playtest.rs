//! `menagerie playtest`.

use serde_json::Value;

use crate::support::TestDir;

fn playtest(dir: &TestDir, flags: &str) -> Value {
    serde_json::from_str(&dir.run_ok(&format!("playtest --json {flags}"))).unwrap()
}

#[test]
fn a_playtest_adds_up_and_can_be_repeated() {
    let flags = "--variant gardner --variant losalamos --games 30 --nodes 200";
    let report = playtest(&TestDir::new(), flags);
    assert_eq!(report, playtest(&TestDir::new(), flags));
    assert_ne!(
        report["variants"],
        playtest(&TestDir::new(), &format!("{flags} --seed 1"))["variants"]
    );
    for variant in report["variants"].as_array().unwrap() {
        let [wins, draws, losses] =
            ["wins", "draws", "losses"].map(|key| variant["first_player"][key].as_f64().unwrap());
        assert_eq!(wins + draws + losses, 30.0);
        let [low, score, high] = ["low", "value", "high"]
            .map(|key| variant["first_player_score"][key].as_f64().unwrap());
        assert!(low < score && score < high && (score - (wins + draws / 2.0) / 30.0).abs() < 1e-9);
        let shares = variant["endings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|end| end["share"]["value"].as_f64().unwrap());
        assert!((shares.sum::<f64>() - 1.0).abs() < 1e-9 && variant["forced_win"].is_null());
    }
}

#[test]
fn a_playtest_puts_the_chess_pieces_in_their_known_order() {
    let report = playtest(&TestDir::new(), "--variant chess --games 200 --nodes 300");
    let values = report["variants"][0]["piece_values"].as_array().unwrap();
    let value = |letter| {
        values.iter().find(|piece| piece["letter"] == letter).unwrap()["value"]["value"].as_f64()
    };
    for ascending in [["P", "N", "R", "Q"], ["P", "B", "R", "Q"]] {
        assert!(ascending.map(value).is_sorted(), "{values:?}");
    }
}

#[test]
fn a_forced_win_is_found_and_the_html_report_escapes_user_text() {
    let dir = TestDir::new();
    dir.write(
        "v.ini",
        "[<b>&:chess]\ndescription = <script>alert(1)</script>\npieceNames = r:<img/src=x>\nstartFen = 7k/8/8/8/8/8/R7/1R2K3 w",
    );
    let report =
        playtest(&dir, "--variants @v.ini --variant <b>& --games 4 --nodes 500 --report @r.html");
    assert_eq!(report["variants"][0]["forced_win"]["moves"], 2);
    let page = dir.read("r.html");
    assert!(
        page.contains("&lt;b&gt;&amp;")
            && page.contains("White wins in 2")
            && page.contains("<svg")
    );
    for markup in ["<b>", "<script", "<img", "http"] {
        assert!(!page.contains(markup), "{markup}");
    }
    let output = dir.run("playtest --variant chess --report @no/such/folder.html");
    assert!(!output.succeeded && output.stderr.contains("cannot write"));
}
