#!/usr/bin/env python3
"""Tunes the search's parameters by SPSA, in self-play under `menagerie match`.

Each step shifts every parameter at random, plays the shifted values against their mirror image,
and moves towards the winner. The state is kept in a folder, and a stopped run goes on from it.
"""

import argparse
import json
import math
import random
import re
import sys
import threading
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import asdict, dataclass
from pathlib import Path
from subprocess import CalledProcessError

from engines import ENGINE, HERE, menagerie, require, run_uci

PAIRS_PER_STEP = 4
OPENINGS = 5000
# The share of its range by which a parameter is shifted. Short runs need shifts as large as this.
SHIFT = 1 / 8
# The shifts that a parameter moves for each game of lead. The rate falls as the run goes on.
FIRST_RATE, LAST_RATE = 0.008, 0.001
# Games on the clock can judge the time parameters, and charge each setting for the time it takes.
CLOCK = ["tc=0.3+0.003", "timemargin=500", "option.Move Overhead=1"]
ADJUDICATION = [
    *("-resign", "movecount=3", "score=400", "twosided=true"),
    *("-draw", "movenumber=35", "movecount=8", "score=15", "-maxmoves", "150"),
]


@dataclass
class Parameter:
    """One tunable option, with its current estimate."""

    name: str
    default: int
    least: int
    most: int
    value: float

    def shifted(self, shifts: float) -> float:
        """The estimate, moved by so many shifts but kept within the range."""
        moved = self.value + shifts * SHIFT * (self.most - self.least)
        return min(max(moved, self.least), self.most)

    def option(self, sign: int) -> str:
        """The setting for one side of a step. Rounding at random keeps its mean exact."""
        return f"option.{self.name}={math.floor(self.shifted(sign) + random.random())}"


def offered_parameters(engine: Path, pattern: str) -> list[Parameter]:
    """The engine's tunables whose names match. Only they have names in lower case."""
    handshake, _ = run_uci(engine, [])
    spin = r"option name ([a-z_]+) type spin default (\S+) min (\S+) max (\S+)"
    options = re.findall(spin, handshake)
    if not options:
        sys.exit(f"{engine} has no tunables: build it with `--features tune`")
    return [
        Parameter(name, int(default), int(least), int(most), int(default))
        for name, default, least, most in options
        if re.search(pattern, name)
    ]


class Tuning:
    """A run, whose steps several threads may play at once."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args, self.lock, self.is_stopped = args, threading.Lock(), False
        self.file: Path = args.folder / "state.json"
        self.played, self.parameters = 0, offered_parameters(args.engine, args.only)
        if not self.parameters:
            sys.exit(f"no tunable's name matches '{args.only}'")
        if self.file.exists():
            state = json.loads(self.file.read_text())
            saved = [Parameter(**fields) for fields in state["parameters"]]
            if [each.name for each in saved] != [each.name for each in self.parameters]:
                sys.exit(f"{self.file} is a run of other parameters: choose another --folder")
            self.played, self.parameters = state["played"], saved

    def book(self, game: str) -> Path:
        """The game's openings, which are made if the folder lacks them."""
        book: Path = self.args.folder / f"{game}.epd"
        if not book.exists():
            flags = "--count", OPENINGS, "--plies", 8, "--depth", 6, "--margin", 90
            replace(book, menagerie(self.args.arbiter, "openings", "--variant", game, *flags))
        return book

    def lead(self, signs: list[int]) -> int:
        """The wins less the losses of the values shifted by `signs`, against their mirror image."""
        game, shifts = (
            random.choice(self.args.games),
            list(zip(self.parameters, signs, strict=True)),
        )
        report = menagerie(
            self.args.arbiter,
            *("match", "-variant", game, *ADJUDICATION),
            *("-openings", f"file={self.book(game)}", f"start={random.randint(1, OPENINGS)}"),
            *("-rounds", PAIRS_PER_STEP, "-games", 2, "-repeat"),
            *("-engine", "name=plus", *(each.option(sign) for each, sign in shifts)),
            *("-engine", "name=minus", *(each.option(-sign) for each, sign in shifts)),
            *("-each", f"cmd={self.args.engine.resolve()}", "proto=uci", *self.args.each),
        )
        won, lost = re.findall(r"^Score of plus vs minus: (\d+) - (\d+)", report, re.MULTILINE)[-1]
        return int(won) - int(lost)

    def play_steps(self) -> None:
        """Plays steps until the run has all its games, or is stopped."""
        while self.played < self.args.total and not self.is_stopped:
            signs = [random.choice((-1, 1)) for _ in self.parameters]
            lead = self.lead(signs)
            with self.lock:
                rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * self.played / self.args.total
                for parameter, sign in zip(self.parameters, signs, strict=True):
                    parameter.value = parameter.shifted(rate * lead * sign)
                self.played += 2 * PAIRS_PER_STEP
                parameters = [asdict(parameter) for parameter in self.parameters]
                replace(self.file, json.dumps({"played": self.played, "parameters": parameters}))
                print(f"\r{self.played} of {self.args.total} games", end="", file=sys.stderr)

    def run(self) -> None:
        """Plays the games that are missing."""
        for game in self.args.games:
            self.book(game)
        with ThreadPoolExecutor(self.args.concurrency) as pool:
            threads = [pool.submit(self.play_steps) for _ in range(self.args.concurrency)]
            try:
                wait(threads, return_when=FIRST_EXCEPTION)
            finally:
                self.is_stopped = True
        for thread in threads:
            thread.result()


def replace(path: Path, text: str) -> None:
    """Writes a file so that a kill leaves either the old one or the new."""
    draft = path.with_suffix(".part")
    draft.write_text(text)
    draft.replace(path)


def main() -> None:
    """Prints each parameter's default and its tuned value."""
    formatter = argparse.ArgumentDefaultsHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    add = parser.add_argument
    add("--engine", type=Path, default=ENGINE, help="a build with the `tune` feature")
    add("--arbiter", type=Path, default=ENGINE, help="the build that runs the matches")
    add("--folder", type=Path, default=HERE.parent / ".runs/spsa", help="where the state is kept")
    add("--games", nargs="+", default=["mir32", "dragonxiangqi"], help="the variants to play")
    add("--total", type=int, default=20_000, help="the games in the whole run")
    add("--each", nargs="+", default=CLOCK, help="as for `match`")
    add("--only", default="", help="a regular expression for the names to tune")
    add("--concurrency", type=int, default=2, help="the games at a time")
    args = parser.parse_args()
    require(parser, args.engine, args.arbiter)

    args.folder.mkdir(parents=True, exist_ok=True)
    tuning = Tuning(args)
    try:
        tuning.run()
    except KeyboardInterrupt:
        sys.exit("\nstopped: the same command goes on")
    except CalledProcessError as error:
        sys.exit(f"\nmenagerie {error.cmd[1]} failed: the same command goes on")
    print("\n| parameter | default | tuned |\n| --- | --- | --- |")
    for parameter in tuning.parameters:
        print(f"| {parameter.name} | {parameter.default} | {round(parameter.value)} |")


if __name__ == "__main__":
    main()
