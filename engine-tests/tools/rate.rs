//! `menagerie rate`.

use crate::support::TestDir;

#[test]
fn rate_gives_the_worked_figures() {
    // The pairs of the worked example in the statistics module: 5, 15, 45, 25 and 10.
    let pairs = [
        (5, "0-1", "1-0"),
        (15, "0-1", "1/2-1/2"),
        (45, "1-0", "1-0"),
        (25, "1/2-1/2", "0-1"),
        (10, "1-0", "0-1"),
    ];
    let game = |white, black, result| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 {result}\n\n")
    };
    let dir = TestDir::new();
    dir.write(
        "pairs.pgn",
        pairs
            .map(|(count, first, second)| {
                (game("X", "Y", first) + &game("Y", "X", second)).repeat(count)
            })
            .concat(),
    );
    let output = dir.run("rate @pairs.pgn --sprt elo0=0 elo1=10 alpha=0.05 beta=0.05").stdout;
    for line in [
        "Score of X vs Y: 90 - 70 - 40  [0.550] 200\n",
        "...      X playing White: 55 - 20 - 25  [0.675] 100\n",
        "Elo difference: 34.9 +/- 33.8, LOS: 97.9 %, DrawRatio: 20.0 %\n",
        "Ptnml(0-2): [5, 15, 45, 25, 10], unpaired games: 0\n",
        "SPRT: llr 1.03 (34.9%), lbound -2.94, ubound 2.94\n",
    ] {
        assert!(output.contains(line), "no {line} in {output}");
    }
    assert!(dir.run("rate @pairs.pgn --player Y").stdout.contains("Elo difference: -34.9 "));

    assert!(dir.run("rate @pairs.pgn @pairs.pgn").stderr.contains("is named twice"));
    let game = game("X", "Y", "1-0");
    dir.write("odd.pgn", format!("[Variant \"beast\"]\n{game}[Result \"0-1\"]\n{game}"));
    let warnings = dir.run("rate @pairs.pgn @odd.pgn").stderr;
    assert!(warnings.contains("two different results") && warnings.contains("beast, chess"));
}
