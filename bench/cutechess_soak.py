#!/usr/bin/env python3
"""Has the cutechess-cli on PATH referee Menagerie against itself, and fails on any forfeit.

One side speaks UCI and the other XBoard's protocol, so every game tries both.
"""

import argparse
import re
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE

from engines import ENGINE, RUNS

OPENINGS = RUNS / "cutechess-openings.epd"
# Every game, with the time of each move, so that a forfeit can be studied.
PGN = RUNS / "cutechess-soak.pgn"
VARIANTS = """standard kingofthehill 3check 5check fischerandom caparandom almost amazon chigorin
    hoppelpoppel newzealand knightmate losalamos capablanca gothic embassy janus chancellor modern
    grand shatranj courier berolina extinction horde jesonmor kinglet threekings antichess codrus
    giveaway losers suicide ai-wok asean makruk cambodian karouk racingkings coregal atomic
    gustav3 chessgi crazyhouse loop placement pocketknight seirawan sittuyin dobutsu euroshogi
    judkins minishogi shogi""".split()
# cutechess-cli does not draw Makruk and its kin by repetition, so a game might never end.
MAX_MOVES = 250
SHUFFLED = ("fischerandom", "caparandom")
# For these it takes only a FEN with no en passant square and no halfmove clock.
SHOGI_FAMILY = ("dobutsu", "euroshogi", "judkins", "minishogi", "shogi")
# In this game it grants castling only once the last drop has been played, and not within a PV.
FALSE_WARNINGS = {"placement": re.compile(r"Warning: (Illegal PV move e[18][cg][18] |PV: )")}
FINISHED = re.compile(r"Finished game \d+ \(.*\): (\S+) \{(.*)\}")
FORFEIT = re.compile(r"illegal|on time|disconnect|stall|claim|resign", re.IGNORECASE)
EXPECTED_LINE = re.compile(
    r"Started game|Score of|\.\.\. |Elo difference|SPRT|Finished match|Player:|\s|$"
)


@dataclass(frozen=True)
class Condition:
    """How games are played, and how many of each variant."""

    settings: tuple[str, ...]
    games: int
    concurrency: int


CONDITIONS = {
    "depth": Condition(("tc=inf", "depth=3"), games=82, concurrency=2),
    "increment": Condition(("tc=0.5+0.01",), games=8, concurrency=2),
    "ponder": Condition(("tc=0.5+0.05", "ponder"), games=2, concurrency=1),
    # Needs an idle machine: beside other busy processes, such games are sometimes lost on time.
    "ponder-idle": Condition(("tc=0.5+0.01", "ponder"), games=2, concurrency=1),
    "per-move": Condition(("st=0.25",), games=1, concurrency=1),
}


def write_openings(engine: Path, variant: str, count: int) -> None:
    """Writes positions after three and four random plies in turn, so that either side may start."""
    command = [str(engine), "openings", "--variant", variant, "--count", str((count + 1) // 2)]
    command += ["--depth", "1", "--margin", "1000", "--plies"]
    books = [subprocess.check_output([*command, plies]).splitlines(True) for plies in "34"]
    fens = b"".join(black + white for black, white in zip(*books, strict=True))
    OPENINGS.write_bytes(re.sub(rb" - - \d+", b" -", fens) if variant in SHOGI_FAMILY else fens)


def run_match(engine: Path, variant: str, condition: Condition, move_cap: int) -> list[str]:
    """The lines that cutechess-cli prints in one match."""
    command = ["cutechess-cli", "-variant", variant, "-games", str(condition.games)]
    for protocol in ("uci", "xboard"):
        command += ["-engine", f"name={protocol}", f"proto={protocol}", f"cmd={engine}"]
    command += ["-each", *condition.settings, "-concurrency", str(condition.concurrency)]
    if variant not in SHUFFLED:
        command += ["-openings", f"file={OPENINGS}", "format=epd"]
    command += ["-maxmoves", str(move_cap), "-pgnout", str(PGN)]
    done = subprocess.run(command, stdout=PIPE, stderr=subprocess.STDOUT, text=True)
    false_warning = FALSE_WARNINGS.get(variant)
    lines = done.stdout.splitlines()
    return [line for line in lines if not (false_warning and false_warning.match(line))]


def main() -> None:
    """Prints each error as it comes, and then a count of the ways in which games ended."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", type=Path, default=ENGINE)
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=VARIANTS)
    parser.add_argument("--conditions", nargs="+", choices=CONDITIONS, default=list(CONDITIONS))
    parser.add_argument("--per-move-cap", type=int, default=40, help="moves in an st game")
    args = parser.parse_args()
    if not shutil.which("cutechess-cli"):
        parser.error("cutechess-cli is not on the PATH")

    endings: Counter[str] = Counter()
    errors = 0
    engine = args.engine.resolve()
    RUNS.mkdir(exist_ok=True)
    PGN.unlink(missing_ok=True)
    for name in args.conditions:
        for variant in args.variants:
            condition, finished = CONDITIONS[name], 0
            cap = args.per_move_cap if name == "per-move" else MAX_MOVES
            write_openings(engine, variant, condition.games)
            for line in run_match(engine, variant, condition, cap):
                if game := FINISHED.match(line):
                    finished += 1
                    endings[re.sub("White|Black", "one side", game[2])] += 1
                if FORFEIT.search(game[2]) if game else not EXPECTED_LINE.match(line):
                    errors += 1
                    print(f"{variant}, {name}: {line}", flush=True)
            if finished != condition.games:
                errors += 1
                print(f"{variant}, {name}: {finished} of {condition.games} games", flush=True)
        print(f"after {name}: {endings.total()} games, {errors} faults", flush=True)
    for ending, count in endings.most_common():
        print(f"{count:5} {ending}")
    sys.exit(1 if errors else 0)


if __name__ == "__main__":
    main()
