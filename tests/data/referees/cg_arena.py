"""A match script as CG Arena calls one: it takes the seed, and then the bots."""

import json
import random
import subprocess
import sys


def score(command, rng):
    done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
    return int(done.stdout) + rng.randint(0, 3) if done.returncode == 0 else -1


rng = random.Random(int(sys.argv[1]))
scores = [score(command, rng) for command in sys.argv[2:]]
result = {
    "ranks": [sum(other > own for other in scores) for own in scores],
    "errors": [int(own < 0) for own in scores],
    "attributes": [
        {"name": "score", "player": seat, "turn": None, "value": str(own)}
        for seat, own in enumerate(scores)
    ],
}
print(json.dumps(result))
