#!/usr/bin/env python3
"""Measures Menagerie's nodes a second beside Fairy-Stockfish's, and on two threads beside one."""

import argparse
import re
import statistics
import sys
from pathlib import Path

from engines import ENGINE, PEER_VARIANTS, is_large, middlegames, positions, ratio, require, run_uci

POSITIONS = middlegames() | positions("special-rules")
GAMES = ["mir32", "dragonxiangqi", "crazyhouse", "shogi", "minishogi"]
# Each program is given this long for each position, so that both meet the same noise.
MOVE_MILLISECONDS = 250


def search(engine: Path, options: list[str], game: str) -> tuple[int, float]:
    """The nodes searched in the game's middlegames, and the CPU seconds, less those of start-up."""
    settings = [*options, "Hash value 16", "Move Overhead value 0", f"UCI_Variant value {game}"]
    setup = [*(f"setoption name {setting}" for setting in settings), "isready"]
    _, start_up = run_uci(engine, setup)
    go = f"go movetime {MOVE_MILLISECONDS}"
    work = [line for fen in POSITIONS[game] for line in (f"position fen {fen}", go)]
    output, seconds = run_uci(engine, setup + work)
    counts = [re.findall(r" nodes (\d+)", answer) for answer in output.split("bestmove")[:-1]]
    if not counts or not all(counts):
        sys.exit(f"{engine} did not search every position of {game}")
    return sum(int(found[-1]) for found in counts), seconds - start_up


def compare(engine: Path, peer: Path, game: str, rounds: int) -> str:
    """One row of the table. The programs take turns."""
    ours, theirs = [], []
    alone: list[float] = []
    paired: list[float] = []
    for _ in range(rounds):
        nodes, seconds = search(engine, [], game)
        ours.append(nodes / seconds)
        alone.append(nodes)
        paired.append(search(engine, ["Threads value 2"], game)[0])
        nodes, seconds = search(peer, [f"VariantPath value {PEER_VARIANTS}"], game)
        theirs.append(nodes / seconds)
    return (
        f"| {game} | {statistics.median(ours) / 1e3:.0f} | {statistics.median(theirs) / 1e3:.0f} "
        f"| {ratio(ours, theirs, 2)} | {ratio(paired, alone, 2)} |"
    )


def main() -> None:
    """Prints a Markdown table with a row for each game."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="Fairy-Stockfish, for the 8x8 games")
    parser.add_argument("large_peer", type=Path, help="its large-board edition")
    parser.add_argument("--engine", type=Path, default=ENGINE)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    args = parser.parse_args()
    require(parser, args.engine, args.peer, args.large_peer)

    print("| game | Menagerie, k/s | Fairy-Stockfish, k/s | ratio | two threads to one |")
    print("| --- | --- | --- | --- | --- |")
    for game in args.games:
        peer = args.large_peer if is_large(game) else args.peer
        print(compare(args.engine, peer, game, args.rounds), flush=True)


if __name__ == "__main__":
    main()
