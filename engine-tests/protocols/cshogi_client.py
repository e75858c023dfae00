"""Has cshogi play and solve with the engine through USI. It checks each move and result itself."""

import random
import re
import sys

import cshogi  # type: ignore[import-untyped]
from cshogi.usi import Engine  # type: ignore[import-untyped]


def listen(line: str) -> None:
    """No line may report an error or a warning."""
    assert not line.startswith(("info string error", "info string warning")), line


def play(engine: Engine, **limits: int) -> str:
    """Plays both sides to the end, and returns how the game ended."""
    board = cshogi.Board()
    moves: list[str] = []
    engine.isready(listen)
    engine.usinewgame()
    while board.is_draw() == cshogi.NOT_REPETITION and len(moves) < 320:
        engine.position(moves)
        best, _ = engine.go(listener=listen, **limits)
        if best in ("resign", "win"):
            assert board.is_game_over() if best == "resign" else board.is_nyugyoku(), board.sfen()
            engine.gameover("lose" if best == "resign" else "win")
            return str(best)
        assert best in map(cshogi.move_to_usi, board.legal_moves), (best, board.sfen())
        board.push_usi(best)
        moves.append(best)
    engine.gameover("draw")
    return "unfinished"


def random_positions(games: int) -> list[str]:
    """The SFENs of seeded random games."""
    choices, sfens = random.Random(1), []
    for _ in range(games):
        board = cshogi.Board()
        while not board.is_game_over() and board.move_number < 200:
            board.push(choices.choice(list(board.legal_moves)))
            sfens.append(board.sfen())
    return sfens


def compare_moves(engine: Engine, sfen: str) -> None:
    """The engine lists the moves that cshogi does."""
    engine.position(sfen=f"sfen {sfen}")
    engine.proc.stdin.write(b"go perft 1\n")
    lines: list[str] = []
    engine.isready(lines.append)
    ours = sorted(line.split(":")[0] for line in lines if re.fullmatch(r"\S+: 1", line))
    assert ours == sorted(map(cshogi.move_to_usi, cshogi.Board(sfen).legal_moves)), sfen


def solve(engine: Engine, sfen: str) -> bool:
    """If cshogi finds a short mate, so does the engine, and its line is all checks."""
    board = cshogi.Board(sfen)
    if board.is_check() or not (board.mate_move_in_1ply() or board.mate_move(5)):
        return False
    engine.position(sfen=f"sfen {sfen}")
    line = engine.go_mate(60_000, listen).split()
    assert len(line) <= 5, (sfen, line)
    for ply, move in enumerate(line):
        assert move in map(cshogi.move_to_usi, board.legal_moves), (sfen, line)
        board.push_usi(move)
        assert ply % 2 == 1 or board.is_check(), (sfen, line)
    assert board.is_game_over(), (sfen, line)
    return True


def main() -> None:
    """Prints one line for each game, and one for each sort of comparison."""
    engine = Engine(sys.argv[1])
    engine.setoption("USI_Hash", 16)
    engine.setoption("USI_Ponder", "false")
    ends = [
        play(engine, nodes=1000),
        play(engine, nodes=3000),
        play(engine, btime=0, wtime=0, byoyomi=30),
        play(engine, btime=300, wtime=300, binc=10, winc=10),
    ]
    assert "resign" in ends, ends
    print(*ends, sep="\n")
    sfens = random_positions(20)
    for sfen in sfens:
        compare_moves(engine, sfen)
    print(len(sfens), "lists of moves")
    mates = sum(solve(engine, sfen) for sfen in sfens)
    assert mates > 50, mates
    print(mates, "mates")
    engine.quit()


if __name__ == "__main__":
    main()
