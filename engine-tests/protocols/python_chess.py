"""Has python-chess play and analyse with the engine. It checks each move and line itself."""

import faulthandler
import re
import sys
from pathlib import Path

import chess
import chess.engine
import chess.variant
import yaml
from chess.engine import INFO_ALL, Limit, Opponent, SimpleEngine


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
        result = engine.play(board, limit, game=board, ponder=ponder, info=INFO_ALL)
        assert result.move is not None and board.is_legal(result.move), (result, board.fen())
        board.push(result.move)
    return board.result(claim_draw=True)


def lichess_board(variant: str) -> chess.Board:
    """The board that lichess-bot sets up for a challenge."""
    match variant:
        case "chess960":
            return chess.Board.from_chess960_pos(518 + 7)
        case "fromPosition":
            return chess.Board("r3k2r/pp3ppp/8/3pP3/8/8/PP3PPP/R3K2R w KQkq d6 0 20")
        case _:
            names = {"kingOfTheHill": "King of the Hill", "threeCheck": "Three-check"}
            return chess.variant.find_variant(names.get(variant, variant))()


def play_as_lichess_bot(program: Path, manual: str) -> None:
    """Plays each variant under the manual's configuration, with the calls of lichess-bot."""
    config = yaml.safe_load(re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)[0])
    settings = config["engine"]
    assert (settings["name"], settings["protocol"]) == (program.stem, "uci")
    for variant in config["challenge"]["variants"]:
        board = lichess_board(variant)
        with SimpleEngine.popen_uci(str(program), timeout=60) as engine:
            engine.configure(settings["uci_options"])
            engine.send_opponent_information(opponent=Opponent("someone", "BOT", 1500, True))
            # The first move has a fixed time, and the rest are on the clock.
            limit, hits = Limit(time=0.05), 0
            while not board.is_game_over() and len(board.move_stack) < 16:
                # python-chess keeps this board while it ponders. If the expected reply were made on
                # it, `analyse` could be taken for a ponder hit, and `stop` would never be sent.
                result = engine.play(board.copy(), limit, ponder=settings["ponder"], info=INFO_ALL)
                assert result.move is not None and board.is_legal(result.move), result
                # A search that ended while it pondered has nothing more to report.
                assert "score" not in result.info or result.info["wdl"].white().total() == 1000
                board.push(result.move)
                # The opponent makes the expected reply on every other move.
                is_hit = result.ponder is not None and board.fullmove_number % 2 == 0
                if reply := result.ponder if is_hit else next(iter(board.legal_moves), None):
                    board.push(reply)
                hits += is_hit
                limit = Limit(white_clock=0.3, black_clock=0.3, white_inc=0.01, black_inc=0.01)
            assert hits and "wdl" in engine.analyse(lichess_board(variant), Limit(depth=2))
            engine.ping()
        print("lichess-bot", variant)


def main() -> None:
    """Prints one line for each game."""
    # python-chess waits for ever for a search with no `time` limit, so a hang must fail here.
    faulthandler.dump_traceback_later(300, exit=True)
    for start in (SimpleEngine.popen_uci, SimpleEngine.popen_xboard):
        with start(sys.argv[1], timeout=60) as engine:
            analyse(engine)
            boards = [
                chess.Board(),
                chess.Board.from_chess960_pos(123),
                chess.variant.KingOfTheHillBoard(),
                chess.variant.ThreeCheckBoard(),
                chess.variant.AntichessBoard(),
                chess.variant.AtomicBoard(),
                chess.variant.HordeBoard(),
                chess.variant.RacingKingsBoard(),
                chess.variant.CrazyhouseBoard(),
            ]
            for number, board in enumerate(boards):
                print(board.uci_variant, play(engine, board, ponder=number == 0))
    play_as_lichess_bot(Path(sys.argv[1]), Path(sys.argv[2]).read_text())


if __name__ == "__main__":
    main()
