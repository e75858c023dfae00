#!/usr/bin/env python3
"""Plays Menagerie against Fairy-Stockfish, its fork, and its own classical evaluation.

The games are kept in a folder, and a run that was stopped goes on from them.
"""

import argparse
import math
import re
from dataclasses import dataclass
from pathlib import Path

from engines import ENGINE, FORK_VARIANTS, HERE, PEER_VARIANTS, menagerie, require

TIME_CONTROL = "2+0.02"
LONG_TIME_CONTROL = "10+0.1"
OPENINGS_SEED = 2026


@dataclass(frozen=True)
class Opponent:
    """An engine's name, the command-line argument that gives its program, and its UCI option."""

    name: str
    program: str
    option: str


PEER = Opponent("Fairy-Stockfish", "peer", f"VariantPath={PEER_VARIANTS}")
LARGE_PEER = Opponent("Fairy-Stockfish", "large_peer", f"VariantPath={PEER_VARIANTS}")
FORK = Opponent("Fairy-Stockfish-X", "fork", f"VariantPath={FORK_VARIANTS}")
CLASSICAL = Opponent("Menagerie, classical", "engine", "Use NNUE=false")


@dataclass(frozen=True)
class Match:
    """One row of the table. The suffix tells it from other matches of the same game."""

    game: str
    opponent: Opponent
    games: int
    suffix: str = ""
    tc: str = TIME_CONTROL

    @property
    def name(self) -> str:
        """The name that --games selects, and that the match's files have."""
        return self.game + self.suffix


MIR = [f"mir{size}{form}" for form in ("", "queen", "korean") for size in (32, 36)]
XIANGQI = [f"{piece}xiangqi" for piece in ("", "dragon", "sparrow", "archer", "modern")]
NETWORK_GAMES = ["beast", "mir32", "dragonxiangqi", "chess"]
SPECIAL_RULES = ["antichess", "atomic", "horde", "racingkings", "makruk"]
DROPS = [("crazyhouse", PEER), ("shogi", LARGE_PEER), ("minishogi", PEER)]
MATCHES = [
    *(Match(game, PEER, 200) for game in MIR),
    *(Match(game, LARGE_PEER, 100) for game in XIANGQI),
    *(Match(game, FORK, 60) for game in ("beast", "maoriderxiangqi", "diplomatxiangqi")),
    Match("chess", PEER, 100),
    *(Match(game, PEER, 50) for game in SPECIAL_RULES),
    Match("janggi", LARGE_PEER, 50),
    *(Match(game, peer, 100) for game, peer in DROPS),
    Match("mir32", PEER, 100, "-long", LONG_TIME_CONTROL),
    Match("dragonxiangqi", LARGE_PEER, 100, "-long", LONG_TIME_CONTROL),
    *(Match(game, CLASSICAL, 200, "-classical") for game in NETWORK_GAMES),
]


def elo_lower_bound(score: str) -> float:
    """The Elo at the low end of Wilson's 95% interval, for a score with no finite margin."""
    won, lost, drawn = map(int, score.split(" - "))
    points, games, z = won + drawn / 2, won + lost + drawn, 1.96
    spread = z * math.sqrt(points * (games - points) / games + z * z / 4)
    share = (points + z * z / 2 - spread) / (games + z * z)
    return 400 * math.log10(share / (1 - share)) if points else -math.inf


def play(engine: Path, opponent: Path, match: Match, folder: Path, concurrency: int) -> str:
    """Plays a match's missing games, and returns its row of the table."""
    book, pgn, pairs = folder / f"{match.name}.epd", folder / f"{match.name}.pgn", match.games // 2
    if not book.exists():
        flags = "--variant", match.game, "--count", pairs, "--seed", OPENINGS_SEED
        book.write_text(menagerie(engine, "openings", *flags))
    report = menagerie(
        *(engine, "match", "-variant", match.game, "-openings", f"file={book}"),
        *("-rounds", pairs, "-games", 2, "-repeat", "-concurrency", concurrency),
        *("-engine", "name=Menagerie", f"cmd={engine.resolve()}", f"tc={match.tc}"),
        *("-engine", f"name={match.opponent.name}", f"cmd={opponent.resolve()}"),
        # The fork is so much slower that it gets five times as long.
        f"tc={LONG_TIME_CONTROL if match.opponent == FORK else match.tc}",
        f"option.{match.opponent.option}",
        *("-each", "proto=uci", "option.Hash=16", "option.Threads=1"),
        *("-resign", "movecount=4", "score=900", "twosided=true"),
        *("-recover", "-pgnout", pgn, "-resume"),
    )
    score = re.findall(r"^Score of .*: (\d+ - \d+ - \d+)", report, re.MULTILINE)[-1]
    elo, margin = re.findall(r"Elo difference: (\S+) \+/- (\S+),", report)[-1]
    forfeits = len(re.findall(r'\[Termination "(?!normal|adjudication)', pgn.read_text()))
    is_bounded = math.isfinite(float(margin))
    lead = (
        f"{float(elo):+.0f} ± {float(margin):.0f}"
        if is_bounded
        else f"over {elo_lower_bound(score):+.0f}"
    )
    return f"| {match.game} | {match.opponent.name} | {match.tc} | {score} | {lead} | {forfeits} |"


def main() -> None:
    """Prints a Markdown table with a row for each match."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="Fairy-Stockfish, for the 8x8 games")
    parser.add_argument("large_peer", type=Path, help="its large-board edition")
    parser.add_argument("fork", type=Path, help="the large-board edition of Fairy-Stockfish-X")
    parser.add_argument("--engine", type=Path, default=ENGINE)
    parser.add_argument("--folder", type=Path, default=HERE.parent / ".runs/gauntlet")
    parser.add_argument("--concurrency", type=int, default=2)
    names = [match.name for match in MATCHES]
    parser.add_argument("--games", nargs="+", choices=names, default=names)
    args = parser.parse_args()
    require(parser, args.engine, args.peer, args.large_peer, args.fork)

    args.folder.mkdir(parents=True, exist_ok=True)
    print("| game | opponent | clock | won - lost - drawn | Elo lead | forfeits |")
    print("| --- | --- | --- | --- | --- | --- |")
    for match in MATCHES:
        if match.name in args.games:
            opponent = getattr(args, match.opponent.program)
            print(play(args.engine, opponent, match, args.folder, args.concurrency), flush=True)


if __name__ == "__main__":
    main()
