#!/usr/bin/env python3
"""Measures how much sooner perft ends on two threads than on one, by the clock."""

import argparse
import json
import subprocess
from pathlib import Path

from engines import ENGINE, middlegames, ratio, require

DEPTH = 5


def seconds(engine: Path, game: str, fen: str, threads: int) -> float:
    """The time that one perft takes, not counting the building of tables."""
    flags = ["--variant", game, "--fen", fen, "--depth", str(DEPTH), "--threads", str(threads)]
    report = subprocess.check_output([str(engine.resolve()), "perft", "--json", *flags])
    return float(json.loads(report)["seconds"])


def compare(engine: Path, game: str, rounds: int) -> str:
    """One row of the table. One and two threads take turns, so that both meet the same noise."""
    one, two = [0.0] * rounds, [0.0] * rounds
    for index in range(rounds):
        for fen in middlegames()[game]:
            one[index] += seconds(engine, game, fen, 1)
            two[index] += seconds(engine, game, fen, 2)
    return f"| {game} | {ratio(one, two, 2)} |"


def main() -> None:
    """Prints a Markdown table with a row for each game."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", type=Path, default=ENGINE)
    parser.add_argument("--rounds", type=int, default=5)
    usual = ["beast", "mir32", "dragonxiangqi"]
    parser.add_argument("--games", nargs="+", choices=list(middlegames()), default=usual)
    args = parser.parse_args()
    require(parser, args.engine)

    print("| game | two threads to one |\n| --- | --- |")
    for game in args.games:
        print(compare(args.engine, game, args.rounds), flush=True)


if __name__ == "__main__":
    main()
