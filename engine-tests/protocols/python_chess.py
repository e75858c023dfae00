"""Has python-chess play and analyse with the engine. It checks each move and line itself."""

import logging
import sys

import chess
import chess.engine
import chess.variant
from chess.engine import Limit, SimpleEngine

# python-chess does not implement these parts of the XBoard protocol, and warns about them.
UNIMPLEMENTED = ("feature sigterm=0", "output: 'stat01: ", "output: 'setup (")


def is_about_engine(record: logging.LogRecord) -> bool:
    """Whether a warning is about the engine."""
    return not any(part in record.getMessage() for part in UNIMPLEMENTED)


def analyse(engine: SimpleEngine) -> None:
    """A mate is found, root moves are respected, and an infinite search stops."""
    info = engine.analyse(chess.Board("k7/8/2K5/8/8/8/8/7R w - - 0 1"), Limit(depth=8))
    assert info["score"].white() == chess.engine.Mate(2), info

    only = [chess.Move.from_uci("a2a3")]
    info = engine.analyse(chess.Board(), Limit(depth=4), root_moves=only)
    assert info["pv"][:1] == only, info

    with engine.analysis(chess.Board()) as analysis:
        assert any(len(info.get("pv", [])) >= 5 for info in analysis)


def play(engine: SimpleEngine, board: chess.Board, ponder: bool) -> str:
    """Plays both sides to the end, and returns the result."""
    while not board.is_game_over(claim_draw=True):
        limit = Limit(depth=4, white_clock=60, black_clock=60)
        result = engine.play(board, limit, game=board, ponder=ponder, info=chess.engine.INFO_ALL)
        assert result.move is not None and board.is_legal(result.move), (result, board.fen())
        board.push(result.move)
    return board.result(claim_draw=True)


def main() -> None:
    """Prints one line for each game."""
    chess.engine.LOGGER.addFilter(is_about_engine)
    for start in (SimpleEngine.popen_uci, SimpleEngine.popen_xboard):
        with start(sys.argv[1], timeout=60) as engine:
            analyse(engine)
            boards = [
                chess.Board(),
                chess.Board.from_chess960_pos(123),
                chess.variant.KingOfTheHillBoard(),
                chess.variant.ThreeCheckBoard(),
            ]
            for number, board in enumerate(boards):
                print(board.uci_variant, play(engine, board, ponder=number == 0))


if __name__ == "__main__":
    main()
