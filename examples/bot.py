#!/usr/bin/env python3
"""A bot for any of replay's games, which picks a legal move at random.

    replay tournament jeson-mor 'mine=cmd:python3 examples/bot.py' random

docs/bots.md describes the protocol. Print anything else to standard error.
"""

import json
import random
import sys
from typing import Any

# Unless a bot names the keys that it reads, each turn brings it the whole game.
WANTS = ["legal", "seed"]


def choose(turn: dict[str, Any], rng: random.Random) -> str:
    """Return one of turn["legal"]. Drawing from `rng` makes games repeat."""
    legal: list[str] = turn["legal"]
    return rng.choice(legal)


def main() -> None:
    """Answer each request with one line, until the runner closes the input."""
    rng = None
    for line in sys.stdin:
        request = json.loads(line)
        if request["type"] == "turn":
            rng = rng or random.Random(request["seed"])
            print(json.dumps({"move": choose(request, rng)}), flush=True)
        else:
            rng = None
            print(json.dumps({"ready": True, "wants": WANTS}), flush=True)


if __name__ == "__main__":
    main()
