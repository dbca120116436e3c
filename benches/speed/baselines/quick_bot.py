"""A bot that does as little as one can: it picks a legal move at random."""

import json
import random
import sys

for line in sys.stdin:
    request = json.loads(line)
    if request["type"] == "turn":
        print(json.dumps({"move": random.choice(request["legal"])}), flush=True)
    else:
        print(json.dumps({"ready": True, "wants": ["legal"]}), flush=True)
