"""Compares the engine's scores from its tables with Gaviota's, on random positions of three men."""

import random
import sys

import chess
import chess.engine
import chess.gaviota

GAVIOTA = "/usr/share/gaviotatb/gtb4"


def random_board(rng: random.Random) -> chess.Board:
    """A legal position with a move in it, in which either side has one man beside its king."""
    while True:
        board = chess.Board(None)
        men = "Kk" + rng.choice("QRBNPPPqrbnppp")
        for man, square in zip(men, rng.sample(chess.SQUARES, len(men)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(man))
        board.turn = rng.choice(chess.COLORS)
        if board.is_valid() and any(board.legal_moves):
            return board


def main(program: str, folder: str, count: int) -> None:
    rng = random.Random(1)
    with (
        chess.engine.SimpleEngine.popen_uci(program) as engine,
        chess.gaviota.open_tablebase(GAVIOTA) as gaviota,
    ):
        engine.configure({"TablebasePath": folder})
        for _ in range(count):
            board = random_board(rng)
            plies = gaviota.probe_dtm(board)
            moves = (plies + 1) // 2 if plies > 0 else plies // 2
            expected = chess.engine.Mate(moves) if plies else chess.engine.Cp(0)
            info = engine.analyse(board, chess.engine.Limit(depth=1))
            assert info["score"].relative == expected, (board.fen(), info, plies)
            assert info["tbhits"] > 0 and (plies == 0 or len(info["pv"]) == abs(plies)), info
    print(f"{count} positions agree")


main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
