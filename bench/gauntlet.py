#!/usr/bin/env python3
"""Plays Menagerie against other engines, an earlier release, and its own classical evaluation.

By default it plays each match whose opponent's program is given.
The games are kept in a folder, and a run that was stopped goes on from them.
"""

import argparse
import math
import re
from dataclasses import dataclass
from pathlib import Path

from engines import ENGINE, FORK_VARIANTS, PEER_VARIANTS, RUNS, is_large, menagerie, require

TIME_CONTROL = "2+0.02"
LONG_TIME_CONTROL = "10+0.1"
OPENINGS_SEED = 2026


@dataclass(frozen=True)
class Opponent:
    """An engine's name, the command-line argument that gives its program, and its UCI options."""

    name: str
    program: str
    options: tuple[str, ...] = ()


PEER = Opponent("Fairy-Stockfish", "peer", (f"VariantPath={PEER_VARIANTS}",))
LARGE_PEER = Opponent("Fairy-Stockfish", "large_peer", PEER.options)
FORK = Opponent("Fairy-Stockfish-X", "fork", (f"VariantPath={FORK_VARIANTS}",))
STOCKFISH = Opponent("Stockfish", "stockfish")
PIKAFISH = Opponent("Pikafish-HCE", "pikafish")
RELEASE = Opponent("Menagerie, release", "release")
CLASSICAL = Opponent("Menagerie, classical", "engine", ("Use NNUE=false",))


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
NEW_PIECES = ("dragon", "sparrow", "archer", "maorider", "diplomat", "modern")
XIANGQI = [f"{piece}xiangqi" for piece in ("", *NEW_PIECES)]
FAMILIES = {"the Mir games": MIR, "the xiangqi games": XIANGQI}
ONE_OF_EACH_FAMILY = ["beast", "mir32", "dragonxiangqi", "chess"]
# Fairy-Stockfish cannot play these.
FORK_GAMES = ["beast", "maoriderxiangqi", "diplomatxiangqi"]
OTHER_NETWORK_GAMES = [
    *("crazyhouse", "atomic", "antichess", "horde", "racingkings", "3check", "kingofthehill"),
    *("shogi", "minishogi", "makruk", "janggi"),
]
GAMES_WITHOUT_NETWORKS = ["capablanca", "shatranj", "seirawan", "euroshogi", "giveaway", "5check"]


def peer_for(game: str) -> Opponent:
    """The edition or fork of Fairy-Stockfish that plays the game."""
    if game in FORK_GAMES:
        return FORK
    return LARGE_PEER if is_large(game) else PEER


MATCHES = [
    *(Match(game, RELEASE, 100, "-release") for game in MIR),
    *(Match(game, RELEASE, 86, "-release") for game in XIANGQI),
    *(Match(game, RELEASE, 600, "-release") for game in ("beast", "chess")),
    *(Match(game, RELEASE, 60, "-release-long", LONG_TIME_CONTROL) for game in ONE_OF_EACH_FAMILY),
    *(Match(game, peer_for(game), 60) for game in ("beast", *MIR, *XIANGQI)),
    Match("chess", PEER, 100),
    Match("chess", STOCKFISH, 100, "-stockfish"),
    Match("xiangqi", PIKAFISH, 100, "-pikafish"),
    *(Match(game, peer_for(game), 200) for game in OTHER_NETWORK_GAMES),
    *(Match(game, peer_for(game), 60) for game in GAMES_WITHOUT_NETWORKS),
    *(Match(game, CLASSICAL, 100, "-classical") for game in OTHER_NETWORK_GAMES),
]


def elo_bound(score: str) -> str:
    """The nearer end of Wilson's 95% interval, for a score too lopsided for a finite margin."""
    won, lost, drawn = map(int, score.split(" - "))
    points, games, z = max(won, lost) + drawn / 2, won + lost + drawn, 1.96
    spread = z * math.sqrt(points * (games - points) / games + z * z / 4)
    share = (points + z * z / 2 - spread) / (games + z * z)
    elo = 400 * math.log10(share / (1 - share))
    return f"over {elo:+.0f}" if won >= lost else f"under {-elo:+.0f}"


def play(engine: Path, opponent: Path, match: Match, folder: Path, concurrency: int) -> Path:
    """Plays a match's missing games, and returns the file that holds them all."""
    book, pgn, pairs = folder / f"{match.name}.epd", folder / f"{match.name}.pgn", match.games // 2
    if not book.exists():
        flags = "--variant", match.game, "--count", pairs, "--seed", OPENINGS_SEED
        book.write_text(menagerie(engine, "openings", *flags))
    menagerie(
        *(engine, "match", "-variant", match.game, "-openings", f"file={book}"),
        *("-rounds", pairs, "-games", 2, "-repeat", "-concurrency", concurrency),
        *("-engine", "name=Menagerie", f"cmd={engine.resolve()}", f"tc={match.tc}"),
        *("-engine", f"name={match.opponent.name}", f"cmd={opponent.resolve()}"),
        # The fork is so much slower that it gets five times as long.
        f"tc={LONG_TIME_CONTROL if match.opponent == FORK else match.tc}",
        *(f"option.{option}" for option in match.opponent.options),
        *("-each", "proto=uci", "option.Hash=16", "option.Threads=1"),
        *("-resign", "movecount=4", "score=900", "twosided=true"),
        *("-recover", "-pgnout", pgn, "-resume"),
    )
    return pgn


def row(engine: Path, title: str, match: Match, pgns: list[Path]) -> str:
    """The table's row for the games in `pgns`, which have the opponent and clock of `match`."""
    report = menagerie(engine, "rate", "--player", "Menagerie", *pgns)
    score = re.findall(r"^Score of .*: (\d+ - \d+ - \d+)", report, re.MULTILINE)[-1]
    elo, margin = re.findall(r"Elo difference: (\S+) \+/- (\S+),", report)[-1]
    games = "".join(pgn.read_text() for pgn in pgns)
    forfeits = len(re.findall(r'\[Termination "(?!normal|adjudication)', games))
    if math.isfinite(float(margin)):
        lead = f"{float(elo):+.0f} ± {float(margin):.0f}"
    else:
        lead = elo_bound(score)
    return f"| {title} | {match.opponent.name} | {match.tc} | {score} | {lead} | {forfeits} |"


def main() -> None:
    """Prints a Markdown table with a row for each match, and for each family's with the release."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, nargs="?", help="Fairy-Stockfish, for the 8x8 games")
    parser.add_argument("large_peer", type=Path, nargs="?", help="its large-board edition")
    parser.add_argument("fork", type=Path, nargs="?", help="Fairy-Stockfish-X, for large boards")
    parser.add_argument("--stockfish", type=Path)
    parser.add_argument("--pikafish", type=Path, help="Pikafish-HCE")
    parser.add_argument("--release", type=Path, help="an earlier release of Menagerie")
    parser.add_argument("--engine", type=Path, default=ENGINE)
    parser.add_argument("--folder", type=Path, default=RUNS / "gauntlet")
    parser.add_argument("--concurrency", type=int, default=2)
    by_name = {match.name: match for match in MATCHES}
    parser.add_argument("--games", nargs="+", choices=by_name, metavar="MATCH")
    args = parser.parse_args()
    programs: dict[Match, Path] = {}
    for match in map(by_name.__getitem__, args.games or by_name):
        if program := getattr(args, match.opponent.program):
            programs[match] = program
        elif args.games:
            parser.error(f"{match.name} needs the program of {match.opponent.name}")
    require(parser, args.engine, *programs.values())

    args.folder.mkdir(parents=True, exist_ok=True)
    print("| game | opponent | clock | won - lost - drawn | Elo lead | forfeits |")
    print("| --- | --- | --- | --- | --- | --- |")
    pgns: dict[Match, Path] = {}
    for match, program in programs.items():
        pgns[match] = play(args.engine, program, match, args.folder, args.concurrency)
        print(row(args.engine, match.game, match, [pgns[match]]), flush=True)
    for family, games in FAMILIES.items():
        matches = [by_name[f"{game}-release"] for game in games]
        if all(match in pgns for match in matches):
            print(row(args.engine, family, matches[0], [pgns[match] for match in matches]))


if __name__ == "__main__":
    main()
