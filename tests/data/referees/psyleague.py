"""A match script as psyleague calls one: it takes only the bots, and draws its own seed."""

import json
import random
import subprocess
import sys


def score(command, rng):
    done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
    return int(done.stdout) + rng.randint(0, 3) if done.returncode == 0 else -1


seed = random.randrange(2**31)
rng = random.Random(seed)
scores = [score(command, rng) for command in sys.argv[1:]]
result = {
    "ranks": [sum(other > own for other in scores) for own in scores],
    "errors": [int(own < 0) for own in scores],
    "test_data": {"seed": seed},
    "player_data": [{"score": own} for own in scores],
}
print(json.dumps(result))
