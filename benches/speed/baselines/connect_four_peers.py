"""Prints the games a second of Connect Four between random players, with two workers.

Usage: connect_four_peers.py kaggle|psyleague|game REFEREE BOT
"""

import contextlib
import json
import re
import runpy
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

WORKERS = 2
GAMES = 100


def kaggle_worker(games: int) -> float:
    """Its agents run within the process, and its import is not timed."""
    with contextlib.redirect_stdout(sys.stderr):
        import kaggle_environments

    environment = kaggle_environments.make("connectx")
    began = time.perf_counter()
    for _ in range(games):
        environment.run(["random", "random"])
    return games / (time.perf_counter() - began)


def kaggle() -> float:
    with ProcessPoolExecutor(WORKERS) as pool:
        return sum(pool.map(kaggle_worker, [GAMES] * WORKERS))


def psyleague(referee: str, bot: str) -> float:
    """It runs a script for each game, which starts the two bots."""
    with tempfile.TemporaryDirectory() as folder:

        def command(*words: str) -> None:
            subprocess.run(["psyleague", *words], cwd=folder, check=True, capture_output=True)

        command("config")
        config = Path(folder, "psyleague.cfg")
        play = shlex.join([sys.executable, __file__, "game", referee, bot])
        text = config.read_text(encoding="utf-8")
        for key, value in [("cmd_bot_setup", "true"), ("cmd_play_game", play)]:
            text = re.sub(f"(?m)^{key} = .*", f"{key} = {json.dumps(value)}", text)
        config.write_text(text, encoding="utf-8")
        command("bot", "add", "first")
        command("bot", "add", "second")
        began = time.perf_counter()
        command("run", "--silent", "--games", str(GAMES), "--workers", str(WORKERS))
        return GAMES / (time.perf_counter() - began)


def one_game(referee: str, bot: str) -> None:
    game = runpy.run_path(referee)["ConnectFour"](7)
    pipe = subprocess.PIPE
    bots = [subprocess.Popen([sys.executable, bot], stdin=pipe, stdout=pipe) for _ in range(2)]
    position = game.position()
    while "ranks" not in position:
        mover = bots[game.seat]
        assert mover.stdin and mover.stdout
        turn = {"type": "turn", "legal": position["legal"][str(game.seat)]}
        mover.stdin.write(json.dumps(turn).encode() + b"\n")
        mover.stdin.flush()
        position = game.drop(int(json.loads(mover.stdout.readline())["move"]))
    result = {
        "ranks": position["ranks"],
        "errors": [0, 0],
        "test_data": {},
        "player_data": [{}, {}],
    }
    print(json.dumps(result))


if __name__ == "__main__":
    peer, *files = sys.argv[1:]
    if peer == "game":
        one_game(*files)
    else:
        print(kaggle() if peer == "kaggle" else psyleague(*files))
