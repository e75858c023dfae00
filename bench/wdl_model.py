#!/usr/bin/env python3
"""Fits the model of UCI_ShowWDL to self-play, and tests it on variants that it was not fitted to.

Prints the coefficients for src/eval/wdl_model.rs. The games are kept in a folder, and a run that
was stopped goes on from them.
"""

import argparse
import math
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from engines import ENGINE, RUNS, menagerie, require

NODES = 4000
# For each model: the variants that it is fitted to, and those that only test it.
MODELS = {
    "ROAMING": (["chess", "beast", "mir32"], ["mir36queen", "capablanca"]),
    "CONFINED": (["xiangqi", "dragonxiangqi"], ["modernxiangqi"]),
}
FITTED_GAMES, HELD_OUT_GAMES = 200, 100
# Greater scores say little about the model, and there are many.
MAX_SCORE = 1000
WIN, DRAW, LOSS = range(3)


class Sample(NamedTuple):
    """A position's score, the share of the pieces that are left, and how the side to move did."""

    score: int
    share: float
    outcome: int


class Model(NamedTuple):
    """The logistic curve's midpoint and spread, on an empty board and on a full one."""

    empty_midpoint: int
    full_midpoint: int
    empty_spread: int
    full_spread: int

    def chances(self, sample: Sample) -> tuple[float, float, float]:
        """The chances of a win, a draw and a loss."""
        midpoint = self.empty_midpoint + (self.full_midpoint - self.empty_midpoint) * sample.share
        spread = self.empty_spread + (self.full_spread - self.empty_spread) * sample.share
        win, loss = (
            1 / (1 + math.exp((midpoint - score) / spread))
            for score in (sample.score, -sample.score)
        )
        return win, 1 - win - loss, loss


def self_play(engine: Path, variant: str, games: int, folder: Path) -> str:
    """Plays the games that the folder lacks, each to its end, and returns their PGN."""
    book, pgn = folder / f"{variant}.epd", folder / f"{variant}.pgn"
    if not book.exists():
        book.write_text(menagerie(engine, "openings", "--variant", variant, "--count", games))
    menagerie(
        *(engine, "match", "-variant", variant, "-openings", f"file={book}", "-rounds", games),
        *("-engine", "name=first", "-engine", "name=second", "-pgnout", pgn, "-resume"),
        *("-each", f"cmd={engine.resolve()}", "proto=uci", f"nodes={NODES}"),
    )
    return pgn.read_text()


def read_samples(pgn: str) -> Counter[Sample]:
    """The scored positions of the games, with their scores rounded to ten centipawns."""
    games = re.findall(r'Result "(.*?)".*?FEN "(\S+) (.).*?\n\n(.*?)\n\n', pgn, re.DOTALL)
    full_board = max(sum(map(str.isalpha, board)) for _, board, _, _ in games)
    samples: Counter[Sample] = Counter()
    for result, board, side, moves in games:
        outcome = ["1-0", "1/2-1/2", "0-1"][:: 1 if side == "w" else -1].index(result)
        pieces = sum(map(str.isalpha, board))
        for move, comment in re.findall(r"(\S+)\s+\{(\S+)/", moves):
            if "M" not in comment and abs(score := 10 * round(10 * float(comment))) <= MAX_SCORE:
                samples[Sample(score, pieces / full_board, outcome)] += 1
            pieces, outcome = pieces - ("x" in move), LOSS - outcome
    return samples


def fit(samples: Counter[Sample]) -> Model:
    """The likeliest model, by a search along one parameter at a time."""

    def log_loss(model: Model) -> float:
        if min(model) < 10:
            return math.inf
        chances = ((model.chances(sample)[sample.outcome], n) for sample, n in samples.items())
        return -sum(n * math.log(max(chance, 1e-9)) for chance, n in chances)

    model = Model(200, 200, 100, 100)
    for step in (64, 16, 4, 1):
        previous = None
        while model != previous:
            previous = model
            for name in Model._fields:
                values = (getattr(model, name) + change for change in (0, -step, step))
                model = min((model._replace(**{name: value}) for value in values), key=log_loss)
    return model


def mean_error(model: Model, samples: Counter[Sample]) -> float:
    """How far a chance is from the rate that was seen, with the chances grouped into tenths."""
    gaps = [[0.0] * 11 for _ in (WIN, DRAW, LOSS)]
    for sample, count in samples.items():
        for outcome, chance in enumerate(model.chances(sample)):
            gaps[outcome][int(10 * chance)] += count * (chance - (outcome == sample.outcome))
    return sum(abs(gap) for tenths in gaps for gap in tenths) / (3 * samples.total())


def main() -> None:
    """Prints each model, and its error in each variant."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", type=Path, default=ENGINE)
    parser.add_argument("--folder", type=Path, default=RUNS / "wdl_model")
    args = parser.parse_args()
    require(parser, args.engine)

    args.folder.mkdir(parents=True, exist_ok=True)
    for name, (fitted, held_out) in MODELS.items():
        games = dict.fromkeys(fitted, FITTED_GAMES) | dict.fromkeys(held_out, HELD_OUT_GAMES)
        samples = {
            variant: read_samples(self_play(args.engine, variant, count, args.folder))
            for variant, count in games.items()
        }
        model = fit(sum((samples[variant] for variant in fitted), Counter()))
        print(name, model)
        for variant in games:
            role = "fitted" if variant in fitted else "held out"
            print(
                f"{variant}, {role}: off by {mean_error(model, samples[variant]):.1%}", flush=True
            )


if __name__ == "__main__":
    main()
