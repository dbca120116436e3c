"""Tunes the weights of a Jeson Mor bot that looks one move ahead. It starts from poor ones."""

import random
import sys

import replay_runner as rr


def worth(game: rr.Game, seat: int, piece: float, centre: float) -> float:
    """What the position is worth to `seat`."""
    if game.outcome is not None:
        return 1000 if game.outcome == ("white", "black")[seat] else -1000
    board = game.board
    middle = len(board) // 2
    total = 0.0
    for row, letters in enumerate(board):
        for column, letter in enumerate(letters):
            if letter.isalpha():
                nearness = 1 / (1 + abs(row - middle) + abs(column - middle))
                sign = 1 if letter.isupper() == (seat == 0) else -1
                total += sign * (piece + centre * nearness)
    return total


def look_ahead(game: rr.Game, rng: random.Random, piece: float, centre: float) -> str:
    """The move that leads to the best position, give or take a little chance."""
    seat = game.to_move

    def worth_after(move: str) -> float:
        after = game.copy()
        after.play(move)
        return worth(after, seat, piece, centre) + rng.random()

    return max(game.legal_moves(), key=worth_after)


def main() -> None:
    tuning = rr.tune(
        "jeson-mor",
        look_ahead,
        {"piece": (-1.0, -4, 4), "centre": (-1.0, -4, 4)},
        games=400 if "--quick" in sys.argv else 4000,
        set={"size": 5, "protection": 2, "max-plies": 60},
        min_elo={"tuned": 0},
    )
    print(tuning)
    print(f"best: {tuning.values}")
    sys.exit(tuning.verdict != "passed")


if __name__ == "__main__":
    main()
