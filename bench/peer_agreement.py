#!/usr/bin/env python3
"""Checks that each game of a variants file that Menagerie loads has Fairy-Stockfish's perft."""

import argparse
import random
import re
import subprocess
import sys
from pathlib import Path

from engines import ENGINE


class PerftEngine:
    """A UCI engine that runs `go perft`."""

    def __init__(self, program: Path, file: Path, game: str) -> None:
        pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
        self.process = subprocess.Popen(
            [program.resolve()], stdin=pipe, stdout=pipe, stderr=quiet, text=True, bufsize=1
        )
        for setting in (f"VariantPath value {file}", f"UCI_Variant value {game}"):
            print(f"uci\nsetoption name {setting}", file=self.process.stdin)

    def divide(self, moves: list[str], depth: int) -> dict[str, int]:
        """The perft count under each legal move, once `moves` have been played."""
        assert self.process.stdout
        commands = f"position startpos moves {' '.join(moves)}\ngo perft {depth}"
        print(commands, file=self.process.stdin)
        counts: dict[str, int] = {}
        for line in self.process.stdout:
            if line.startswith("Nodes searched"):
                return counts
            if found := re.fullmatch(r"([a-p]\d+[a-p]\d+\S*): (\d+)\n", line):
                counts[found[1]] = int(found[2])
        return {"a crash": 0}

    def close(self) -> None:
        """Ends the engine."""
        self.process.kill()
        self.process.wait()


def first_difference(ours: PerftEngine, theirs: PerftEngine, games: int, depth: int) -> str | None:
    """The first position of some random games in which the counts differ."""
    chooser = random.Random(1)
    for _ in range(games):
        moves: list[str] = []
        while len(moves) < 150:
            our, their = ours.divide(moves, depth), theirs.divide(moves, depth)
            if our != their:
                differing = sorted(our.items() ^ their.items())[:4]
                return f"after '{' '.join(moves)}': {differing}"
            if not our:
                break
            moves.append(chooser.choice(sorted(our)))
    return None


def main() -> None:
    """Prints a line for each game, and fails if any differs."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="the large-board edition of Fairy-Stockfish")
    parser.add_argument("file", type=Path, help="a variants.ini")
    parser.add_argument("--engine", type=Path, default=ENGINE)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--depth", type=int, default=2)
    args = parser.parse_args()

    check = [args.engine.resolve(), "check", args.file]
    report = subprocess.run(check, capture_output=True, text=True, check=False)
    loaded = re.search(r"^\d+ variants? loads?: (.*)", report.stdout, re.MULTILINE)
    if not loaded:
        sys.exit(f"no game loads: {report.stderr}")
    games, agreed = loaded[1].split(", "), 0
    for game in games:
        ours, theirs = (
            PerftEngine(program, args.file, game) for program in (args.engine, args.peer)
        )
        difference = first_difference(ours, theirs, args.games, args.depth)
        ours.close()
        theirs.close()
        agreed += difference is None
        print(f"{game}: {difference or 'agrees'}", flush=True)
    print(f"{agreed} of {len(games)} agree")
    sys.exit(agreed != len(games))


if __name__ == "__main__":
    main()
