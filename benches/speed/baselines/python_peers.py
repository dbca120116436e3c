"""Prints the steps a second of the Python package and then of its peer, for the work that is named."""

import random
import sys
import time
from collections.abc import Callable
from typing import Any

import envpool
import gymnasium
import numpy as np
import pyspiel
from stepping import ENVS, SECONDS, legal, per_second

import replay_runner as rr
from replay_runner.pettingzoo import batch_env

RNG = np.random.default_rng(0)


def boxoban_like() -> str:
    """A room of 10 by 10 with four boxes, as EnvPool's levels have."""
    inside = np.append(["#"] * 16, RNG.permutation(list("@$$$$...." + " " * 39))).reshape(8, 8)
    return "\n".join(["#" * 10, *(f"#{''.join(row)}#" for row in inside), "#" * 10])


def alone(envs: Any, actions: int) -> float:
    return per_second(envs.step, lambda _: RNG.integers(actions, size=ENVS), envs.reset())


def pool(name: str) -> Any:
    return envpool.make_gymnasium(name, num_envs=ENVS, num_threads=1)


def sokoban() -> tuple[float, float]:
    levels = "\n\n".join(boxoban_like() for _ in range(1000))
    ours = gymnasium.make_vec("replay_runner/Sokoban-v0", ENVS, text=levels)
    return alone(ours, 4), alone(pool("Sokoban-v0"), 4)


def pacman() -> tuple[float, float]:
    ours = gymnasium.make_vec("replay_runner/PacMan-v0", ENVS, map="classic.maze")
    return alone(ours, 5), alone(pool("PacMan-v1"), 5)


def chess() -> tuple[float, float]:
    ours, theirs = batch_env("chess", ENVS), pool("Chess-v1")
    return (
        per_second(ours.step, lambda last: legal(last[0]["action_mask"]), ours.reset()),
        per_second(theirs.step, lambda last: legal(last[-1]["legal_action_mask"]), theirs.reset()),
    )


def plies_per_second(play_one: Callable[[], int]) -> float:
    plies, began = 0, time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        plies += play_one()
    return plies / (time.perf_counter() - began)


def chess_loop() -> tuple[float, float]:
    rules = pyspiel.load_game("chess")

    def ours() -> int:
        game, plies = rr.Game("chess"), 0
        while game.outcome is None:
            game.play(random.choice(game.legal_moves()))
            plies += 1
        return plies

    def theirs() -> int:
        state, plies = rules.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
            plies += 1
        return plies

    return plies_per_second(ours), plies_per_second(theirs)


if __name__ == "__main__":
    print(*{work.__name__: work for work in [sokoban, pacman, chess, chess_loop]}[sys.argv[1]]())
