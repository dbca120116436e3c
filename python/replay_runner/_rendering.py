"""The render modes of the environments."""

import sys
import time

import numpy as np
from numpy.typing import NDArray

from ._batch import Batch
from ._native import CELL_PIXELS

RENDER_MODES = ["human", "ansi", "rgb_array"]
Frame = str | NDArray[np.uint8]


def checked(render_mode: str | None) -> str | None:
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise ValueError(f"the render modes are {RENDER_MODES}, not {render_mode!r}")
    return render_mode


def render(batch: Batch, render_mode: str | None, fps: float) -> tuple[Frame, ...] | None:
    """A frame for each environment. For a human they are shown and not returned."""
    if render_mode is None:
        return None
    places = range(batch.options["count"])
    if render_mode == "rgb_array":
        return tuple(_picture(batch, place) for place in places)
    boards = tuple(str(batch.native.game(place)) for place in places)
    if render_mode == "ansi":
        return boards
    for board in boards:
        print(board.rstrip("\n"), end="\n\n", flush=True)
    if sys.stdout.isatty():
        time.sleep(1 / fps)
    return None


def _picture(batch: Batch, place: int) -> NDArray[np.uint8]:
    height, width, pixels = batch.native.game(place)._pixels()
    picture = np.frombuffer(pixels, np.uint8).reshape(height, width, 3)
    # All frames of a video have one size, whatever the level.
    (rows, columns, _), _, _ = batch.native.spaces()
    return np.pad(
        picture, [(0, rows * CELL_PIXELS - height), (0, columns * CELL_PIXELS - width), (0, 0)]
    )
