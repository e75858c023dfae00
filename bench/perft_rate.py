"""Times `menagerie perft`, for the benchmarks that compare it with other programs."""

import math
import tempfile
from pathlib import Path

from engines import cpu_seconds, menagerie

# The positions are counted again until they give this many leaves, which dwarfs the start-up.
MIN_LEAVES = 300_000_000
# A game with few moves in each position is slow for each leaf, and needs fewer.
MAX_REPEATS = 40


def own_rate(engine: Path, game: str, depth: int, counts: dict[str, int], *flags: str) -> float:
    """The leaves a CPU second, less start-up. It fails unless each FEN has its count."""

    def seconds(*words: str | Path) -> float:
        before = cpu_seconds()
        menagerie(engine, "perft", "--variant", game, *flags, *words)
        return cpu_seconds() - before

    leaves = sum(counts.values())
    repeats = min(math.ceil(MIN_LEAVES / leaves), MAX_REPEATS)
    lines = [f"{fen} ;D{depth} {count}\n" for fen, count in counts.items()]
    with tempfile.TemporaryDirectory() as folder:
        suite = Path(folder, "suite.epd")
        suite.write_text("".join(lines) * repeats)
        return repeats * leaves / (seconds("--suite", suite) - seconds("--depth", "0"))
