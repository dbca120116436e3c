"""A Jeson Mor bot that looks one move and one reply ahead, tuned by tournaments."""

import random
import sys
from dataclasses import dataclass

import replay_runner as rr


@dataclass
class LookAhead:
    centre_weight: float
    """What a knight's step towards the centre is worth, in pieces."""

    def worth(self, game: rr.Game, seat: int) -> float:
        if game.outcome is not None:
            return 1000 if game.outcome == ("white", "black")[seat] else -1000
        middle, total = len(game.board) // 2, 0.0
        for row, letters in enumerate(game.board):
            for column, letter in enumerate(letters):
                if letter.isalpha():
                    distance = abs(row - middle) + abs(column - middle)
                    sign = 1 if letter.isupper() == (seat == 0) else -1
                    total += sign * (1 + self.centre_weight * (letter in "Kk") / (1 + distance))
        return total

    def after_best_reply(self, game: rr.Game, move: str) -> float:
        seat = game.to_move
        game.play(move)
        worst = self.worth(game, seat) if game.outcome else float("inf")
        for reply in game.legal_moves():
            game.play(reply)
            worst = min(worst, self.worth(game, seat))
            game.undo()
        game.undo()
        return worst

    def __call__(self, game: rr.Game, rng: random.Random) -> str:
        moves = game.legal_moves()
        rng.shuffle(moves)
        return max(moves, key=lambda move: self.after_best_reply(game, move))


def main() -> None:
    games = 2 if "--quick" in sys.argv else 40
    scores = {}
    for weight in [0, 0.5, 2, 8]:
        players: dict[str, rr.Player] = {"tuned": LookAhead(weight), "greedy": LookAhead(0)}
        setup = {"size": 5, "protection": 2, "max-plies": 60}
        rows = rr.tournament("jeson-mor", players, games=games, set=setup)
        scores[weight] = rows[0]["score"]
        print(f"centre_weight {weight:>3}: scores {scores[weight]:.0%} in {games} games")
    print(f"best: {max(scores, key=scores.__getitem__)}")


if __name__ == "__main__":
    main()
