#!/usr/bin/env python3
"""A referee for three to eight players who all move at the same time.

In each round everybody bids a number. The lowest bid that nobody else has made wins that many
points, and the most points win the game.

    replay tournament 'rules:python3 examples/lowest_bid.py' random random random random --seats 4
"""

import json
import sys
from typing import Any


class LowestBid:
    def __init__(self, seats: int, rounds: int) -> None:
        self.points = [0] * seats
        self.rounds = rounds
        self.rows: list[str] = []

    def position(self) -> dict[str, Any]:
        """The board has a row for each round, with the bids in the order of the seats."""
        shown = {"rows": self.rows, "state": {"points": self.points}}
        if len(self.rows) == self.rounds:
            return {"ranks": [-points for points in self.points], "reason": "last round", **shown}
        seats = range(len(self.points))
        bids = [str(seat + 1) for seat in seats]
        return {"legal": {str(seat): bids for seat in seats}, **shown}

    def play(self, bids: list[str]) -> None:
        unique = [bid for bid in bids if bids.count(bid) == 1]
        if unique:
            lowest = min(unique)
            self.points[bids.index(lowest)] += int(lowest)
        self.rows.append("".join(bids))


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        if request["type"] == "hello":
            answer = {"game": "lowest-bid", "seats": [3, 8], "settings": ["rounds"]}
        elif request["type"] == "start":
            game = LowestBid(request["seats"], int(request["settings"].get("rounds", 10)))
            answer = game.position()
        else:
            game.play([bid for _, bid in sorted(request["moves"].items())])
            answer = game.position()
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
