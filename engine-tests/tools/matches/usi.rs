//! `menagerie match` under USI.

use crate::support::TestDir;

const ENGINES: &str = "match -engine name=A -engine name=B -each cmd=ENGINE";

#[test]
fn byoyomi_and_increments_are_sent_as_usi_has_them() {
    for (limits, go) in [
        ("tc=9 byoyomi=2", "go btime 9000 wtime 9000 byoyomi 2000 depth 2"),
        ("tc=0 byoyomi=5", "go btime 0 wtime 0 byoyomi 5000 depth 2"),
        ("tc=9+1", "go btime 9000 wtime 9000 binc 1000 winc 1000 depth 2"),
    ] {
        let dir = TestDir::new();
        let flags = "-variant minishogi -debug -pgnout @games.pgn";
        let output = dir.run_ok(&format!("{ENGINES} proto=usi depth=2 {limits} {flags}"));
        for line in [
            go,
            "setoption name USI_Variant value minishogi",
            "usinewgame",
            "gameover win",
            "gameover lose",
        ] {
            assert!(output.contains(&format!(": {line}\n")), "{line} in {output}");
        }
        assert_eq!(dir.games("games.pgn")[0].tag("Termination"), Some("normal"));
    }
}

#[test]
fn an_entering_king_wins_under_every_protocol() {
    for protocol in ["usi", "uci", "xboard"] {
        let dir = TestDir::new();
        dir.write("entered.epd", "K1R+B5/GGSS5/+P+P+P+P5/9/9/9/9/9/4k4[RB] w - - 0 1\n");
        let flags = "-variant shogi -openings file=@entered.epd";
        let output = dir.run_ok(&format!("{ENGINES} proto={protocol} depth=2 {flags}"));
        assert!(output.contains("1-0 {") && output.contains("declar"), "{output}");
    }
}

#[test]
fn a_setting_that_cannot_be_honoured_is_refused() {
    for (settings, cause) in [
        ("proto=uci tc=1", "needs proto=usi"),
        ("proto=usi tc=1+1", "not with periods"),
        ("proto=usi option.EnteringKingRule=TryRule", "cannot judge 'TryRule'"),
    ] {
        let output = TestDir::new().run(&format!("{ENGINES} {settings} byoyomi=1 -variant shogi"));
        assert!(!output.succeeded && output.stderr.contains(cause), "{}", output.stderr);
    }
}
