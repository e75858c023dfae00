#!/usr/bin/env python3
"""Counts the won endings that the engine wins with no tables, against perfect defence."""

import argparse
import random
import re
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from engines import ENGINE, menagerie, require

ENDINGS = ["chess:KBNvK", "xiangqi:KNvKA", "beast:KGGvK", "beast:KEvK"]
# A position counts only if it is still a win with the halfmove clock at this.
SPARE_PLIES = 20
# No game of these endings is still undecided after so many plies.
MAX_PLIES = 240


@dataclass
class Player:
    """A running UCI engine, and the `go` that it is sent."""

    process: subprocess.Popen[str]
    go: str

    def ask(self, commands: list[str], answer: str) -> str:
        """The first line that starts with `answer`."""
        assert self.process.stdin and self.process.stdout
        print(*commands, sep="\n", file=self.process.stdin, flush=True)
        return next(line for line in self.process.stdout if line.startswith(answer))


@contextmanager
def player(engine: Path, options: list[str], go: str) -> Iterator[Player]:
    """A new process, which has solved nothing yet."""
    pipe = subprocess.PIPE
    with subprocess.Popen([engine.resolve()], stdin=pipe, stdout=pipe, text=True) as process:
        started = Player(process, go)
        started.ask(["uci", *(f"setoption name {it}" for it in options), "isready"], "readyok")
        yield started


@dataclass
class Ending:
    """One material of one game, with the program and the folder that judge it."""

    referee: Path
    folder: str
    game: str
    material: str

    def won_positions(self, count: int, rng: random.Random) -> list[str]:
        """Random positions that White, to move, wins with moves to spare."""
        flags = ["--variant", self.game, "--dir", self.folder]
        report = menagerie(self.referee, "tablebase", self.material, *flags)
        rows = re.findall(r"^  (\S+) w ", report, re.MULTILINE)[0].split("/")
        files = sum(int(it) if it.isdigit() else 1 for it in re.findall(r"\d+|\D", rows[0]))
        white, black = self.material.split("v")
        found: list[str] = []
        while len(found) < count:
            squares = list((white + black.lower()).ljust(files * len(rows), "1"))
            rng.shuffle(squares)
            board = "/".join("".join(squares[at:][:files]) for at in range(0, len(squares), files))
            board = re.sub("1+", lambda run: str(len(run[0])), board)
            if is_plausible(self.game, board) and self.is_won(f"{board} w - - {SPARE_PLIES} 1"):
                found.append(f"{board} w - - 0 1")
        return found

    def judge(self, fen: str, *arguments: str) -> str:
        """What `judge` says, which is nothing if the position is illegal."""
        command = [str(self.referee), "judge", "--variant", self.game, "--fen", fen, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout

    def is_won(self, fen: str) -> bool:
        """Whether the tables give White a win."""
        return self.judge(fen, "--tablebases", self.folder).startswith("1-0")

    def is_converted(self, engine: Path, milliseconds: int, fen: str) -> bool:
        """Whether `engine` wins from `fen`."""
        variant = f"UCI_Variant value {self.game}"
        tables = f"TablebasePath value {self.folder}"
        moves: list[str] = []
        with (
            player(engine, [variant], f"go movetime {milliseconds}") as white,
            player(self.referee, [variant, tables], "go depth 1") as black,
        ):
            while len(moves) < MAX_PLIES:
                mover = (white, black)[len(moves) % 2]
                position = f"position fen {fen} moves {' '.join(moves)}"
                move = mover.ask([position, mover.go], "bestmove").split()[1]
                if move == "0000":
                    break
                moves.append(move)
        return self.judge(fen, *moves).startswith("1-0")


def is_plausible(game: str, board: str) -> bool:
    """A quick test that saves `judge` most positions with a piece outside its palace."""
    if not game.endswith("xiangqi"):
        return True
    rows = [re.sub(r"\d+", lambda run: "." * int(run[0]), row) for row in board.split("/")]
    palaces = "".join(re.sub("[^ka]", "", row[3:6]) for row in rows[:3])
    palaces += "".join(re.sub("[^KA]", "", row[3:6]) for row in rows[-3:])
    return len(palaces) == len(re.findall("[KAka]", board))


def main() -> None:
    """Prints a Markdown table with a row for each ending."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", type=Path, default=ENGINE, help="the one that must win")
    parser.add_argument("--referee", type=Path, default=ENGINE, help="the one that defends")
    parser.add_argument("--endings", nargs="+", default=ENDINGS, metavar="GAME:MATERIAL")
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--milliseconds", type=int, default=100)
    parser.add_argument("--concurrency", type=int, default=1)
    args = parser.parse_args()
    require(parser, args.engine, args.referee)

    print("| game | ending | won |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(args.concurrency) as pool:
        for game, material in (text.split(":") for text in args.endings):
            ending = Ending(args.referee.resolve(), folder, game, material)
            fens = ending.won_positions(args.positions, random.Random(1))
            games = [
                pool.submit(ending.is_converted, args.engine, args.milliseconds, it) for it in fens
            ]
            won = sum(game.result() for game in games)
            print(f"| {game} | {material} | {won} of {len(fens)} |", flush=True)


if __name__ == "__main__":
    main()
