#!/usr/bin/env python3
"""Connect Four as a referee, with nothing but the standard library.

    replay tournament 'rules:python3 examples/connect_four.py' 'cmd:python3 examples/bot.py' random

docs/outside-games.md describes the requests and the answers.
"""

import json
import sys
from typing import Any

HEIGHT = 6
DISCS = "XO"
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


class ConnectFour:
    def __init__(self, width: int) -> None:
        self.width = width
        self.rows = ["." * width] * HEIGHT
        self.seat = 0

    def position(self) -> dict[str, Any]:
        moves = [str(column) for column, cell in enumerate(self.rows[0]) if cell == "."]
        if not moves:
            return {"ranks": [0, 0], "reason": "full board", "rows": self.rows}
        return {"legal": {str(self.seat): moves}, "rows": self.rows}

    def drop(self, column: int) -> dict[str, Any]:
        row = HEIGHT - 1
        while self.rows[row][column] != ".":
            row -= 1
        cells = self.rows[row]
        self.rows[row] = cells[:column] + DISCS[self.seat] + cells[column + 1 :]
        for down, right in DIRECTIONS:
            if self.run(row, column, down, right) + self.run(row, column, -down, -right) >= 3:
                ranks = [self.seat, 1 - self.seat]
                return {"ranks": ranks, "reason": "four in a row", "rows": self.rows}
        self.seat = 1 - self.seat
        return self.position()

    def run(self, row: int, column: int, down: int, right: int) -> int:
        """How many of the mover's discs follow a cell in one direction."""
        row += down
        column += right
        is_on_board = 0 <= row < HEIGHT and 0 <= column < self.width
        if is_on_board and self.rows[row][column] == DISCS[self.seat]:
            return 1 + self.run(row, column, down, right)
        return 0


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        if request["type"] == "hello":
            answer = {"game": "connect-four", "seats": [2, 2], "settings": ["width"]}
        elif request["type"] == "start":
            game = ConnectFour(int(request["settings"].get("width", 7)))
            answer = game.position()
        else:
            answer = game.drop(int(request["moves"][str(game.seat)]))
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
