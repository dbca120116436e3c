#!/usr/bin/env python3
"""A bot for any of replay's games, which picks a legal move at random.

    replay tournament jeson-mor 'mine=cmd:python3 examples/bot.py' random

docs/bots.md describes the protocol. Print anything else to standard error.
"""

import json
import random
import sys
from typing import Any


def choose(turn: dict[str, Any]) -> str:
    """Return one of turn["legal"]. Drawing from the seed makes games repeat."""
    legal: list[str] = turn["legal"]
    return random.Random(turn["seed"] + len(turn["moves"])).choice(legal)


def main() -> None:
    """Answer each request with one line, until the runner closes the input."""
    for line in sys.stdin:
        request = json.loads(line)
        if request["type"] == "turn":
            print(json.dumps({"move": choose(request)}), flush=True)
        else:
            print(json.dumps({"ready": True}), flush=True)


if __name__ == "__main__":
    main()
