"""A game and a bot whose best values are known.

As `bot`, it states the Elo that its options give it. As `referee`, it draws the winner by that.
"""

import json
import random
import sys

BEST_AND_RANGE = {"a": (60, 100), "b": (400, 1000), "c": (10, 100), "d": (180, 200)}


def bot():
    elo = 0
    for line in sys.stdin:
        request = json.loads(line)
        if request["type"] == "turn":
            print(json.dumps({"move": str(elo)}), flush=True)
        else:
            elo = elo_of(request["options"])
            print(json.dumps({"ready": True, "wants": ["options"]}), flush=True)


def elo_of(options):
    misses = [(int(options[name]) - best) / size for name, (best, size) in BEST_AND_RANGE.items()]
    return -200 * sum(miss**2 for miss in misses)


def referee():
    for line in sys.stdin:
        request = json.loads(line)
        if request["type"] == "hello":
            answer = {"game": "known", "seats": [2, 2], "chance": True, "hidden": True}
        elif request["type"] == "start":
            luck = random.Random(request["seed"]).random()
            elos = []
            answer = {"legal": {"0": None}, "views": {"0": {}}}
        elif not elos:
            elos.append(float(request["moves"]["0"]))
            answer = {"legal": {"1": None}, "views": {"1": {}}}
        else:
            lead = elos[0] - float(request["moves"]["1"])
            answer = {"ranks": [0, 1] if luck < 1 / (1 + 10 ** (-lead / 400)) else [1, 0]}
        print(json.dumps(answer), flush=True)


{"bot": bot, "referee": referee}[sys.argv[1]]()
