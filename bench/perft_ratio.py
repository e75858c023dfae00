#!/usr/bin/env python3
"""Measures Menagerie's perft speed as a multiple of Fairy-Stockfish's, in CPU time."""

import argparse
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from engines import ENGINE, PEER_VARIANTS, is_large, middlegames, positions, ratio, require, run_uci
from perft_rate import own_rate

GAMES = middlegames() | positions("special-rules")
DEPTH = 4
# These have so few moves that the usual depth would be too quick to time.
DEEPER = {"antichess": 6, "horde": 5, "minishogi": 5}
# Fairy-Stockfish cannot play these, so its rate in the most similar game is used.
STAND_INS = {
    "beast": "chess",
    "maoriderxiangqi": "dragonxiangqi",
    "diplomatxiangqi": "dragonxiangqi",
}


@dataclass(frozen=True)
class PerftRun:
    """The count for each position, and the leaves counted in a second of CPU time."""

    counts: list[int]
    rate: float


def perft(engine: Path, options: list[str], game: str, fens: list[str]) -> PerftRun:
    """Runs perft on each position, and leaves the engine's start-up out of the time."""
    setup = [*options, f"setoption name UCI_Variant value {game}", "isready"]
    _, start_up = run_uci(engine, setup)
    depth = DEEPER.get(game, DEPTH)
    work = [line for fen in fens for line in (f"position fen {fen}", f"go perft {depth}")]
    output, seconds = run_uci(engine, setup + work)
    lines = output.splitlines()
    counts = [int(line.split()[-1]) for line in lines if line.startswith("Nodes searched")]
    if len(counts) != len(fens):
        sys.exit(f"{engine} counted {len(counts)} of {len(fens)} positions of {game}")
    return PerftRun(counts, sum(counts) / (seconds - start_up))


def agree(game: str, ours: list[int], theirs: list[int]) -> bool:
    """Whether the counts are the same, but for the mates by a pawn drop that the peer counts."""
    excess = 0.005 if game.endswith("shogi") else 0
    return all(our <= their <= our * (1 + excess) for our, their in zip(ours, theirs, strict=True))


def compare(engine: Path, peer: Path, game: str, rounds: int) -> str:
    """One row of the table. The two programs take turns, and must agree on the counts."""
    peer_game, depth = STAND_INS.get(game, game), DEEPER.get(game, DEPTH)
    peer_options = [f"setoption name VariantPath value {PEER_VARIANTS}"]
    counts, expected = (perft(engine, [], name, GAMES[name]).counts for name in (game, peer_game))
    cases = dict(zip(GAMES[game], counts, strict=True))
    bulk_counted, reused, written_out, theirs = [], [], [], []
    for _ in range(rounds):
        bulk_counted.append(own_rate(engine, game, depth, cases))
        run = perft(peer, peer_options, peer_game, GAMES[peer_game])
        if not agree(game, expected, run.counts):
            sys.exit(f"{peer} disagrees on {peer_game}: is it the edition for this board?")
        theirs.append(run.rate)
        written_out.append(own_rate(engine, game, depth, cases, "--write-out"))
        reused.append(own_rate(engine, game, depth, cases, "--reuse"))
    note = "" if peer_game == game else f" ({peer_game})"
    return (
        f"| {game} | {statistics.median(bulk_counted) / 1e6:.0f} "
        f"| {statistics.median(theirs) / 1e6:.1f}{note} "
        f"| {ratio(bulk_counted, theirs, 1)} | {ratio(written_out, theirs, 1)} "
        f"| {ratio(reused, theirs, 1)} |"
    )


def main() -> None:
    """Prints a Markdown table with a row for each game."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="Fairy-Stockfish, for the 8x8 games")
    parser.add_argument("--large-peer", type=Path, help="its large-board edition [default: PEER]")
    parser.add_argument("--engine", type=Path, default=ENGINE)
    parser.add_argument("--rounds", type=int, default=5)
    names = list(GAMES)
    parser.add_argument("--games", nargs="+", choices=names, default=names)
    args = parser.parse_args()
    require(parser, args.engine, args.peer, args.large_peer or args.peer)

    print("| game | Menagerie, M/s | Fairy-Stockfish, M/s | ratio | written out | `--reuse` |")
    print("| --- " * 6 + "|")
    for game in args.games:
        peer = (args.large_peer or args.peer) if is_large(game) else args.peer
        print(compare(args.engine, peer, game, args.rounds), flush=True)


if __name__ == "__main__":
    main()
