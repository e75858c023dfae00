#!/usr/bin/env python3
"""Rates the skill levels in chess, against one another and against Stockfish's UCI_Elo.

Prints the table for src/search/skill.rs. The games are kept in a folder, and a run that was
stopped goes on from them.
"""

import argparse
import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from engines import ENGINE, RUNS, menagerie, require

LEVELS = range(20)
# Stockfish's UCI_Elo, and the levels that play it.
ANCHORS = {1350: (4, 5, 6), 1600: (6, 7, 8), 1800: (7, 8, 9), 2000: (8, 9, 10)}
# At these ratings Stockfish has chosen its move by this depth.
ANCHOR_DEPTH = 7
ANCHOR_PAIRS = 10
# The ratings are fitted at these levels, and interpolated between them, which evens out the noise.
KNOTS = (0, 4, 8, 12, 16, 19)


@dataclass(frozen=True)
class Player:
    """One of our levels, or else Stockfish at a rating."""

    number: int
    is_anchor: bool = False

    @property
    def name(self) -> str:
        """Its name in the games and their files."""
        return f"{'stockfish' if self.is_anchor else 'level'}{self.number}"

    def flags(self, engine: Path, stockfish: Path) -> list[str]:
        """Its settings in a match. No clock is used, so the machine's speed does not matter."""
        if self.is_anchor:
            limit = ["option.UCI_LimitStrength=true", f"option.UCI_Elo={self.number}"]
            settings = [f"cmd={stockfish.resolve()}", f"depth={ANCHOR_DEPTH}", *limit]
        else:
            settings = [f"cmd={engine.resolve()}", "depth=99", f"option.Skill Level={self.number}"]
        return ["-engine", f"name={self.name}", *settings]


@dataclass(frozen=True)
class Result:
    """The points that the first player took from the second."""

    first: Player
    second: Player
    points: float
    games: int


def schedule() -> list[tuple[Player, Player, int]]:
    """The matches, with their pairs of games. The deeper levels are slow, and play fewer."""
    anchored = [
        (Player(level), Player(elo, is_anchor=True), ANCHOR_PAIRS)
        for elo, levels in ANCHORS.items()
        for level in levels
    ]
    ladder = [
        (Player(level), Player(level - 2), 40 if level < 10 else 15 if level < 15 else 6)
        for level in LEVELS[2:]
    ]
    return anchored + ladder


def knot_weights(level: int) -> dict[int, float]:
    """The share that each of two knots has in a level's rating."""
    low, high = next(pair for pair in pairwise(KNOTS) if level <= pair[1])
    return {low: (high - level) / (high - low), high: (level - low) / (high - low)}


def fit(results: list[Result]) -> list[float]:
    """The likeliest rating of each level, with the anchors held at theirs."""
    at_knots = dict.fromkeys(KNOTS, 1500.0)

    def weights(player: Player) -> dict[int, float]:
        return {} if player.is_anchor else knot_weights(player.number)

    def rating(player: Player) -> float:
        fitted = sum(share * at_knots[knot] for knot, share in weights(player).items())
        return player.number if player.is_anchor else fitted

    for _ in range(20_000):
        for result in results:
            expected = 1 / (1 + 10 ** ((rating(result.second) - rating(result.first)) / 400))
            # One drawn game is added, so that a clean sweep gives a finite lead.
            surplus = result.points + 0.5 - expected * (result.games + 1)
            for player, sign in ((result.first, 1), (result.second, -1)):
                for knot, share in weights(player).items():
                    at_knots[knot] += sign * share * surplus / 10
    return [rating(Player(level)) for level in LEVELS]


def main() -> None:
    """Prints each match's score, and then the ratings."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stockfish", type=Path, help="Stockfish 15.1")
    parser.add_argument("--engine", type=Path, default=ENGINE)
    parser.add_argument("--folder", type=Path, default=RUNS / "skill_elo")
    args = parser.parse_args()
    require(parser, args.engine, args.stockfish)

    args.folder.mkdir(parents=True, exist_ok=True)
    book = args.folder / "openings.epd"
    book.write_text(menagerie(args.engine, "openings", "--variant", "chess", "--count", 200))
    results = []
    for seed, (first, second, pairs) in enumerate(schedule(), start=1):
        report = menagerie(
            *(args.engine, "match", "-openings", f"file={book}", "order=random", "-srand", seed),
            *("-rounds", pairs, "-games", 2, "-repeat", "-each", "proto=uci"),
            *first.flags(args.engine, args.stockfish),
            *second.flags(args.engine, args.stockfish),
            *("-resign", "movecount=4", "score=1000", "twosided=true", "-maxmoves", 120),
            *("-pgnout", args.folder / f"{first.name}-{second.name}.pgn", "-resume"),
        )
        score = re.findall(r"^Score of .*: (\d+ - \d+ - \d+)", report, re.MULTILINE)[-1]
        print(f"{first.name} against {second.name}: {score}", flush=True)
        won, lost, drawn = map(int, score.split(" - "))
        results.append(Result(first, second, won + drawn / 2, won + lost + drawn))
    print([int(round(rating, -1)) for rating in fit(results)])


if __name__ == "__main__":
    main()
