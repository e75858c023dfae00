#!/usr/bin/env python3
"""Measures perft's speed as a multiple of an earlier build's and of cozy-chess's, in CPU time."""

import argparse
import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from engines import ENGINE, cpu_seconds, menagerie, middlegames, positions, ratio, require
from perft_rate import own_rate

POSITION_LISTS = ["middlegames", "random-play"]
DEPTH = 4
# cozy-chess is started once for each position, so its counts must take longer.
COZY_DEPTH = 5


def counts_by(engine: Path, game: str, depth: int, fens: list[str]) -> dict[str, int]:
    """The count for each FEN."""
    command = "perft", "--json", "--variant", game, "--depth", depth, "--fen"
    return {fen: json.loads(menagerie(engine, *command, fen))["nodes"] for fen in fens}


def cozy_rate(program: Path, counts: dict[str, int]) -> float:
    """The leaves a CPU second of cozy-chess's `perft` example, which must find these counts."""
    before = cpu_seconds()
    for fen, count in counts.items():
        output = subprocess.check_output([str(program.resolve()), str(COZY_DEPTH), fen], text=True)
        if output.split()[:1] != [str(count)]:
            sys.exit(f"{program} does not count {count} in {fen}")
    return sum(counts.values()) / (cpu_seconds() - before)


def compare(rate: Callable[..., float], other_rate: Callable[[], float], rounds: int) -> str:
    """The figures of one row. The programs take turns, so that both meet the same noise."""
    plain, others, reused = [], [], []
    for _ in range(rounds):
        plain.append(rate())
        others.append(other_rate())
        reused.append(rate("--reuse"))
    return (
        f"| {statistics.median(others) / 1e6:.0f} "
        f"| {ratio(plain, others, 2)} | {ratio(reused, others, 2)} |"
    )


def main() -> None:
    """Prints a Markdown table with a row for each game and list of positions."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", type=Path, help="the build of Menagerie to compare with")
    parser.add_argument("--cozy", type=Path, help="the `perft` example of cozy-chess")
    parser.add_argument("--engine", type=Path, default=ENGINE)
    parser.add_argument("--rounds", type=int, default=9)
    usual = ["beast", "mir32", "xiangqi", "maoriderxiangqi"]
    parser.add_argument("--games", nargs="+", choices=list(middlegames()), default=usual)
    args = parser.parse_args()
    require(parser, args.engine, args.earlier, *filter(None, [args.cozy]))

    print("| game | positions | against | its M/s | plain count | `--reuse` |")
    print("| --- " * 6 + "|")
    for game in args.games:
        for name in POSITION_LISTS:
            case = game, DEPTH, counts_by(args.earlier, game, DEPTH, positions(name)[game])
            ours, earlier = (
                partial(own_rate, args.engine, *case),
                partial(own_rate, args.earlier, *case),
            )
            print(f"| {game} | {name} | earlier", compare(ours, earlier, args.rounds), flush=True)
    for name in POSITION_LISTS if args.cozy else []:
        counts = counts_by(args.engine, "chess", COZY_DEPTH, positions(name)["chess"])
        ours = partial(own_rate, args.engine, "chess", COZY_DEPTH, counts)
        cozy = partial(cozy_rate, args.cozy, counts)
        print(f"| chess | {name} | cozy-chess", compare(ours, cozy, args.rounds), flush=True)


if __name__ == "__main__":
    main()
