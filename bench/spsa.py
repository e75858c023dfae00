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
from dataclasses import dataclass
from pathlib import Path
from subprocess import CalledProcessError

from engines import HERE, RUNS, menagerie, require, run_uci

# A folder of its own, so that the other benchmarks do not time this slower build.
TUNE_BUILD = HERE.parent / "target/tune/release/menagerie"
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


def offered_parameters(engine: Path, pattern: re.Pattern[str]) -> list[Parameter]:
    """The engine's tunables whose names match. Only they have names in lower case."""
    handshake, _ = run_uci(engine, [])
    spin = r"option name ([a-z_]+) type spin default (\S+) min (\S+) max (\S+)"
    options = re.findall(spin, handshake)
    if not options:
        sys.exit(f"{engine} has no tunables: build it with `--features tune`")
    return [
        Parameter(name, int(default), int(least), int(most), int(default))
        for name, default, least, most in options
        if pattern.search(name)
    ]


class Tuning:
    """A run, whose steps several threads may play at once."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args, self.lock, self.is_stopped = args, threading.Lock(), False
        self.file: Path = args.folder / "state.json"
        self.played, self.parameters = 0, offered_parameters(args.engine, args.only)
        if not self.parameters:
            sys.exit(f"no tunable's name matches '{args.only.pattern}'")
        # Games that were played under other settings would not measure the same thing.
        self.settings = {
            "--games": args.games,
            "--each": args.each,
            "parameters": [
                [each.name, each.default, each.least, each.most] for each in self.parameters
            ],
        }
        if self.file.exists():
            self.resume()
        self.begun = self.played

    def resume(self) -> None:
        """Takes the estimates from the folder's run, which must have had the same settings."""
        state = json.loads(self.file.read_text())
        for name, setting in self.settings.items():
            if state.get(name) != setting:
                sys.exit(f"{self.file} is a run with other {name}: choose another --folder")
        self.played = state["played"]
        for parameter, value in zip(self.parameters, state["values"], strict=True):
            parameter.value = value

    def book(self, game: str) -> Path:
        """The game's openings, which are made if the folder lacks them."""
        book: Path = self.args.folder / f"{game}.epd"
        if not book.exists():
            flags = "--count", OPENINGS, "--plies", 8, "--depth", 6, "--margin", 90
            replace(book, menagerie(self.args.engine, "openings", "--variant", game, *flags))
        return book

    def lead(self, signs: list[int]) -> int:
        """The wins less the losses of the values shifted by `signs`, against their mirror image."""
        game, shifts = (
            random.choice(self.args.games),
            list(zip(self.parameters, signs, strict=True)),
        )
        report = menagerie(
            self.args.engine,
            *("match", "-variant", game, *ADJUDICATION),
            *("-openings", f"file={self.book(game)}", f"start={random.randint(1, OPENINGS)}"),
            *("-rounds", PAIRS_PER_STEP, "-games", 2, "-repeat"),
            *("-engine", "name=plus", *(each.option(sign) for each, sign in shifts)),
            *("-engine", "name=minus", *(each.option(-sign) for each, sign in shifts)),
            *("-each", f"cmd={self.args.engine.resolve()}", "proto=uci", *self.args.each),
        )
        won, lost = re.findall(r"^Score of plus vs minus: (\d+) - (\d+)", report, re.MULTILINE)[-1]
        return int(won) - int(lost)

    def begin_step(self) -> bool:
        """Whether another step is to be played. If so, its games are counted as begun."""
        with self.lock:
            if self.begun >= self.args.total or self.is_stopped:
                return False
            self.begun += 2 * PAIRS_PER_STEP
            return True

    def play_steps(self) -> None:
        """Plays steps until the run has all its games, or is stopped."""
        while self.begin_step():
            signs = [random.choice((-1, 1)) for _ in self.parameters]
            lead = self.lead(signs)
            with self.lock:
                rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * self.played / self.args.total
                for parameter, sign in zip(self.parameters, signs, strict=True):
                    parameter.value = parameter.shifted(rate * lead * sign)
                self.played += 2 * PAIRS_PER_STEP
                values = [parameter.value for parameter in self.parameters]
                state = {**self.settings, "played": self.played, "values": values}
                replace(self.file, json.dumps(state))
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
    add("--engine", type=Path, default=TUNE_BUILD, help="a build with the `tune` feature")
    add("--folder", type=Path, default=RUNS / "spsa", help="where the state is kept")
    add("--games", nargs="+", default=["mir32", "dragonxiangqi"], help="the variants to play")
    add("--total", type=int, default=20_000, help="the games in the whole run")
    add("--each", nargs="+", default=CLOCK, help="as for `match`")
    add("--only", default="", help="a regular expression for the names to tune")
    add("--concurrency", type=int, default=2, help="the games at a time")
    args = parser.parse_args()
    require(parser, args.engine)
    try:
        args.only = re.compile(args.only)
    except re.error as error:
        parser.error(f"--only '{args.only}': {error}")

    args.folder.mkdir(parents=True, exist_ok=True)
    tuning = Tuning(args)
    try:
        tuning.run()
    except KeyboardInterrupt:
        sys.exit("\nstopped: the same command goes on")
    except CalledProcessError as error:
        sys.exit(f"\nmenagerie {error.cmd[1]} failed, after {tuning.played} games")
    print("\n| parameter | default | tuned |\n| --- | --- | --- |")
    for parameter in tuning.parameters:
        print(f"| {parameter.name} | {parameter.default} | {round(parameter.value)} |")


if __name__ == "__main__":
    main()
