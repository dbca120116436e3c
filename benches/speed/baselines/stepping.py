"""Timing the steps of a batch of environments."""

import random
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

ENVS = 256
SECONDS = 1.0


def per_second(step: Callable[[Any], Any], choose: Callable[[Any], Any], first: Any) -> float:
    """Only the steps are timed, not the choice of actions."""
    steps, spent, last = 0, 0.0, first
    while spent < SECONDS:
        actions = choose(last)
        began = time.perf_counter()
        last = step(actions)
        steps, spent = steps + ENVS, spent + time.perf_counter() - began
    return steps / spent


def legal(masks: NDArray[Any]) -> NDArray[np.int64]:
    return np.array([random.choice(mask.nonzero()[0].tolist() or [0]) for mask in masks != 0])
