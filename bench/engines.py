"""What the benchmarks share: paths, test positions, and a timed run of a UCI engine."""

import resource
import statistics
import subprocess
from argparse import ArgumentParser
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENGINE = HERE.parent / "target/release/menagerie"
RUNS = HERE.parent / ".runs"
PEER_VARIANTS = HERE / "peer-variants.ini"
FORK_VARIANTS = HERE / "fork-variants.ini"


def positions(name: str) -> dict[str, list[str]]:
    """The FENs of each game in one of this folder's lists."""
    games: dict[str, list[str]] = {}
    for line in (HERE / f"{name}.txt").read_text().splitlines():
        if not line.startswith("#"):
            game, fen = line.split(" ", 1)
            games.setdefault(game, []).append(fen)
    return games


def middlegames() -> dict[str, list[str]]:
    """The middlegame FENs of each game."""
    return positions("middlegames")


def is_large(game: str) -> bool:
    """Whether Fairy-Stockfish needs its large-board edition for the game."""
    return game in ("shogi", "capablanca") or game.endswith(("xiangqi", "janggi"))


def ratio(ours: list[float], theirs: list[float], decimals: int) -> str:
    """The median and the range of the rounds' ratios."""
    ratios = [our / their for our, their in zip(ours, theirs, strict=True)]
    figures = statistics.median(ratios), min(ratios), max(ratios)
    median, least, most = (f"{figure:.{decimals}f}" for figure in figures)
    return f"{median} ({least} to {most})"


def cpu_seconds() -> float:
    """The CPU time of all the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_uci(engine: Path, commands: list[str]) -> tuple[str, float]:
    """What a UCI engine answers to `commands`, and the CPU seconds that it takes."""
    before, answers = cpu_seconds(), []
    pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
    with subprocess.Popen(
        [engine.resolve()], stdin=pipe, stdout=pipe, stderr=quiet, text=True, bufsize=1
    ) as process:
        assert process.stdin and process.stdout
        for command in ["uci", *commands, "quit"]:
            print(command, file=process.stdin)
            # The next command would cut a search short.
            if command.startswith("go") and "perft" not in command:
                for line in process.stdout:
                    answers.append(line)
                    if line.startswith("bestmove"):
                        break
        answers.extend(process.stdout)
    if process.returncode:
        raise SystemExit(f"{engine} exited with {process.returncode}")
    return "".join(answers), cpu_seconds() - before


def menagerie(engine: Path, *arguments: object) -> str:
    """What one of Menagerie's subcommands prints."""
    command = [str(word) for word in (engine.resolve(), *arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def require(parser: ArgumentParser, *programs: Path) -> None:
    """Stops with a usage error unless every program is there."""
    for program in programs:
        if not program.is_file():
            parser.error(f"there is no program at {program}")
