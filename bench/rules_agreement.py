#!/usr/bin/env python3
"""Checks legal moves, FEN, SAN and endings against Fairy-Stockfish's, in random games.

It needs pyffish, from PyPI. Where python-chess has the game, it is asked too. The differences that
special-rules.md and drops.md in protocol-docs list are allowed for.
"""

import argparse
import importlib
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from types import ModuleType

import chess.variant
from engines import ENGINE, menagerie

PYTHON_CHESS = ("antichess", "atomic", "crazyhouse", "giveaway", "horde", "racingkings", "suicide")
MAX_PLIES = 600
# Our letter and the peer's, for the horse and for the elephant.
SYNONYMS = ("NH", "BE")


class Disagreement(Exception):
    """The programs differ on a position."""


class Engine:
    """Menagerie, which shows each position over UCI."""

    def __init__(self, command: list[str], game: str) -> None:
        pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=quiet, text=True, bufsize=1
        )
        print(f"uci\nsetoption name UCI_Variant value {game}", file=self.process.stdin)

    def look(self, moves: list[str]) -> tuple[str, set[str]]:
        """The FEN and the legal moves, once `moves` have been played."""
        assert self.process.stdout
        print(f"position startpos moves {' '.join(moves)}\nd\ngo perft 1", file=self.process.stdin)
        fen, legal = "", set[str]()
        for line in self.process.stdout:
            if line.startswith("Nodes searched"):
                return fen, legal
            if line.lower().startswith("fen: "):
                fen = line[5:].strip()
            if found := re.fullmatch(r"(\S+): 1\n", line):
                legal.add(found[1])
        raise Disagreement("the engine has ended")


def require_equal(what: str, ours: object, theirs: object) -> None:
    """Raises a Disagreement unless the two are equal."""
    if ours != theirs:
        raise Disagreement(f"{what}: {ours} here, and {theirs} there")


def require_same_fen(ours: str, theirs: str) -> None:
    """Fairy-Stockfish also names an en passant square on which no capture is legal."""
    our_fields, their_fields = ours.split(), theirs.split()
    if our_fields[3] == "-" and their_fields[3][0].isalpha() or our_fields[3] in their_fields[3]:
        their_fields[3] = our_fields[3]
    require_equal("the FEN", our_fields, their_fields)


def peer_result(peer: ModuleType, game: str, moves: list[str], has_moves: bool) -> str:
    """The result after `moves`, as Fairy-Stockfish sees it."""
    start = peer.start_fen(game)
    if has_moves:
        is_over, score = peer.is_optional_game_end(game, start, moves)
        if not is_over:
            return "*"
    else:
        score = peer.game_result(game, start, moves)
    white_moves = (start.split()[1:2] != ["b"]) == (len(moves) % 2 == 0)
    return "1/2-1/2" if score == 0 else "1-0" if (score > 0) == white_moves else "0-1"


def is_pawn_drop_mate(peer: ModuleType, game: str, moves: list[str], move: str) -> bool:
    """Whether `move` is a drop that Fairy-Stockfish lists, and then scores as a loss."""
    after = game, peer.start_fen(game), [*moves, move]
    return "@" in move and not peer.legal_moves(*after) and peer.game_result(*after) > 0


def play(
    peer: ModuleType, engine: Engine, game: str, chooser: random.Random
) -> tuple[list[str], str]:
    """Plays a random game to its end, and returns its moves and Fairy-Stockfish's result."""
    start, moves = peer.start_fen(game), list[str]()
    board = chess.variant.find_variant(game)(start) if game in PYTHON_CHESS else None
    while True:
        fen, legal = engine.look(moves)
        try:
            others = legal ^ set(peer.legal_moves(game, start, moves))
            mates = {move for move in others - legal if is_pawn_drop_mate(peer, game, moves, move)}
            require_equal("other moves", others - mates, set())
            require_same_fen(fen, peer.get_fen(game, start, moves))
            if board:
                theirs = {move.uci() for move in board.legal_moves}
                require_equal("other moves in python-chess", legal ^ theirs, set())
        except Disagreement as error:
            raise Disagreement(f"{error}, in {fen} after {moves[-3:]}") from None
        result = peer_result(peer, game, moves, bool(legal))
        if result != "*" or len(moves) == MAX_PLIES:
            return moves, result
        moves.append(chooser.choice(sorted(legal)))
        if board:
            board.push_uci(moves[-1])


def compare_record(
    peer: ModuleType, command: list[str], game: str, moves: list[str], result: str
) -> str:
    """Has Menagerie judge a game in the peer's SAN, and returns how it ended."""
    sans = peer.get_san_moves(game, peer.start_fen(game), moves, False, peer.NOTATION_SAN)
    # Its SAN can be ambiguous for a flip, a promoted drop or a gating, so those go as coordinates.
    texts = [
        move if move.strip("+-") != move or "/" in san else san
        for move, san in zip(moves, sans, strict=True)
    ]
    judge = [*command, "judge", "--variant", game, "--san", "--", " ".join(texts)]
    judged = subprocess.run(judge, capture_output=True, text=True, check=False)
    require_equal("an error", judged.stderr if judged.returncode else "", "")
    verdict, written = judged.stdout.splitlines()
    for ours, theirs, text in zip(written.split(), sans, texts, strict=True):
        # A piece that has taken the pawn's place is written as a pawn here.
        if text == theirs and (ours[0].isupper() or not theirs[0].isupper()):
            start = int(ours[0] + theirs[0] in SYNONYMS)
            require_equal("SAN", ours[start:].rstrip("+#"), theirs[start:].rstrip("+#"))
    is_foreseen = re.search("insufficient material|is bared", verdict)
    if is_foreseen:
        return "foreseen"
    require_equal(f"the end of {' '.join(moves)}", verdict.split()[0], result)
    require_equal(f"the end of {' '.join(moves)}", "after ply" in verdict, False)
    return result


def main() -> None:
    """Prints a line for each game, and fails if any differs."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", help="[default: all that both programs have]")
    parser.add_argument("--file", type=Path, help="a variants.ini, whose games are then compared")
    parser.add_argument("--engine", type=Path, default=ENGINE)
    parser.add_argument("--games", type=int, default=200)
    args = parser.parse_args()

    peer = importlib.import_module("pyffish")
    built_in, flags = set(peer.variants()), ["--variants", str(args.file)] if args.file else []
    if args.file:
        peer.load_variant_config(args.file.read_text())
    listed = {line.split()[0] for line in menagerie(args.engine, *flags, "variants").splitlines()}
    known = set(peer.variants()) - (built_in if args.file else set())
    games, agreed = args.variants or sorted(listed & known), 0
    command = [str(args.engine.resolve()), *flags]
    for game in games:
        engine, chooser, endings = Engine(command, game), random.Random(1), Counter[str]()
        try:
            for _ in range(args.games):
                endings[
                    compare_record(peer, command, game, *play(peer, engine, game, chooser))
                ] += 1
            print(f"{game}: agrees {dict(endings)}", flush=True)
            agreed += 1
        except Disagreement as error:
            print(f"{game}: {error}", flush=True)
        engine.process.kill()
    print(f"{agreed} of {len(games)} agree")
    sys.exit(agreed != len(games))


if __name__ == "__main__":
    main()
