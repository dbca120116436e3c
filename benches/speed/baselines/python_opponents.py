"""Prints the steps a second of an environment in two forms, for the work that is named."""

import random
import sys
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stepping import ENVS, legal, per_second

import replay_runner  # noqa: F401  (it registers the environments)


def choose(last: tuple[Any, ...]) -> NDArray[np.int64]:
    info = last[-1]
    if "action_mask" in info:
        return legal(info["action_mask"])
    return np.array([random.choice(ids[ids >= 0].tolist() or [0]) for ids in info["legal_ids"]])


def rate(game: str, **options: Any) -> float:
    envs = gymnasium.make_vec(f"replay_runner/{game}-v0", ENVS, **options)
    return per_second(envs.step, choose, envs.reset(seed=0))


def against_random(game: str, **options: Any) -> tuple[float, float]:
    return rate(game, opponent="random", **options), rate(game, opponent=None, **options)


WORK = {
    "jeson_mor": lambda: against_random("JesonMor"),
    "chess": lambda: against_random("Chess"),
    "ysyl": lambda: against_random("YSYL", sparse_masks=True),
    "ysyl_masks": lambda: (rate("YSYL", sparse_masks=True), rate("YSYL")),
}

if __name__ == "__main__":
    print(*WORK[sys.argv[1]]())
