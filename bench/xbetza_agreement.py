#!/usr/bin/env python3
"""Compares each XBetza atom, under one or two modifiers, with Fairy-Stockfish's reading of it."""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from engines import ENGINE, require, run_uci

ATOMS = "WFDNAHCLZJGKRBQ"
# Fairy-Stockfish skips every other letter.
MODIFIERS = "fblrsvhmcpgni"
SECTION = """[{name}]
king = k
immobile = o
rook = r
customPiece1 = x:{betza}
pawnTypes = x
promotionRegionWhite = -
promotionRegionBlack = -
doubleStepRegionWhite = *1 *2 *3 *4 *5 *6 *7 *8
doubleStepRegionBlack = *1 *2 *3 *4 *5 *6 *7 *8
castling = false
startFen = k7/8/8/8/8/8/8/6RK w - - 0 1
"""


def short_strings() -> list[str]:
    """Each atom under one or two modifiers."""
    prefixes = [first + second for first in MODIFIERS for second in ["", *MODIFIERS]]
    return [prefix + atom for prefix in prefixes for atom in ATOMS]


def positions() -> list[str]:
    """The piece on d4, of each colour, among more and more pieces that cannot move."""
    chooser, fens = random.Random(1), []
    for index in range(8):
        squares = [
            chooser.choice("Oo") if chooser.random() < index / 14 else "1" for _ in range(64)
        ]
        # No atom leads from d4 to h7 or c8.
        squares[35], squares[15], squares[2] = "Xx"[index % 2], "K", "k"
        board = "/".join("".join(squares[rank * 8 : rank * 8 + 8]) for rank in range(8))
        board = re.sub("1+", lambda run: str(len(run[0])), board)
        fens.append(f"{board} {'wb'[index % 2]} - - 0 1")
    return fens


def moves(engine: Path, file: Path, names: list[str]) -> list[list[set[str]]]:
    """For each game, the squares that the piece can reach in each position."""
    commands, fens = [f"setoption name VariantPath value {file}"], positions()
    for name in names:
        # Fairy-Stockfish would change its rules during the last count, unless `ucinewgame` waits.
        commands += ["ucinewgame", f"setoption name UCI_Variant value {name}"]
        commands += [f"position fen {fen}\ngo perft 1" for fen in fens]
    answers = run_uci(engine, commands)[0].split("Nodes searched")
    found = [set(re.findall(r"^d4(\w\d):", answer, re.MULTILINE)) for answer in answers[:-1]]
    return [found[start : start + len(fens)] for start in range(0, len(found), len(fens))]


def compare(engine: Path, peer: Path, strings: list[str], file: Path) -> dict[str, str]:
    """The verdict on each string."""
    names = {f"v{index}": string for index, string in enumerate(strings)}
    file.write_text("".join(SECTION.format(name=n, betza=betza) for n, betza in names.items()))
    check = subprocess.run([engine, "check", file], capture_output=True, text=True, check=False)
    warned = re.findall(r"Fairy-Stockfish reads '(\w+)'", check.stdout)
    refused = re.findall(r"\[(\w+)\] is refused", check.stdout)
    loaded = [name for name in names if name not in refused]
    verdicts = dict.fromkeys(strings, "refused")
    both = zip(loaded, moves(engine, file, loaded), moves(peer, file, loaded), strict=True)
    for name, ours, theirs in both:
        difference = "differ, with a warning" if names[name] in warned else "differ in silence"
        verdicts[names[name]] = "agree" if ours == theirs else difference
    return verdicts


def main() -> None:
    """Prints the counts, and fails if a string differs with no warning."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="Fairy-Stockfish")
    parser.add_argument("--engine", type=Path, default=ENGINE)
    args = parser.parse_args()
    require(parser, args.engine, args.peer)

    strings = short_strings()
    verdicts: dict[str, str] = {}
    with tempfile.TemporaryDirectory() as folder:
        # Each batch's commands and answers fit in a pipe.
        for start in range(0, len(strings), 40):
            batch, file = strings[start : start + 40], Path(folder, "variants.ini")
            verdicts |= compare(args.engine.resolve(), args.peer, batch, file)
    for verdict, count in Counter(verdicts.values()).most_common():
        print(f"{count} {verdict}")
    silent = [string for string, verdict in verdicts.items() if verdict == "differ in silence"]
    sys.exit(" ".join(silent) or None)


if __name__ == "__main__":
    main()
