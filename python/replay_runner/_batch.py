"""What every kind of environment has in common."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ._native import CELL_PIXELS, Environments, Game
from ._rows import StrPath

RENDER_MODES = ["ansi", "rgb_array"]
Frame = str | NDArray[np.uint8]
Seed = int | Sequence[int | None] | None


class Options(TypedDict):
    game: str
    count: int
    map: StrPath | None
    text: str | None
    level: int | None
    settings: dict[str, Any]
    max_steps: int | None
    restarts: bool
    threads: int
    record: StrPath | None


class Batch:
    """The native games, which can be pickled and copied. A copy writes no record."""

    def __init__(
        self,
        game: str,
        count: int,
        max_steps: int | None,
        restarts: bool,
        threads: int,
        map: StrPath | None = None,
        text: str | None = None,
        level: int | None = None,
        record: StrPath | None = None,
        **settings: Any,
    ) -> None:
        self.options = Options(
            game=game,
            count=count,
            map=map,
            text=text,
            level=level,
            settings=settings,
            max_steps=max_steps,
            restarts=restarts,
            threads=threads,
            record=record,
        )
        self.native = Environments(self.options)
        self.is_seeded = False

    def spaces(self) -> tuple[spaces.Space[Any], "spaces.Discrete[np.int64]"]:
        shape, highest, actions = self.native.spaces()
        return spaces.Box(0, highest, shape, np.uint8), spaces.Discrete(actions)

    def reset(self, seed: Seed, options: dict[str, Any] | None = None) -> None:
        """A number seeds each environment with its sum with the environment's place."""
        count, options = self.options["count"], options or {}
        if not self.is_seeded:
            self.is_seeded = True
            self.native.reset([(place, secrets.randbits(64)) for place in range(count)], None)
        if isinstance(seed, int | np.integer):
            seeds: list[int | None] = [(int(seed) + place) % 2**64 for place in range(count)]
        else:
            seeds = [None] * count if seed is None else list(seed)
        mask = options.get("reset_mask", [True] * count)
        chosen = [
            (place, own)
            for place, (own, is_chosen) in enumerate(zip(seeds, mask, strict=True))
            if is_chosen
        ]
        self.native.reset(chosen, options.get("level"))

    def restart(self, places: Iterable[int]) -> None:
        self.native.reset([(place, None) for place in places], None)

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        return self.native.step(np.asarray(actions).astype(np.int64, "C", "same_kind", copy=False))

    def __getstate__(self) -> tuple[Options, str, bool]:
        return {**self.options, "record": None}, self.native.save(), self.is_seeded

    def __setstate__(self, state: tuple[Options, str, bool]) -> None:
        self.options, saved, self.is_seeded = state
        self.native = Environments(self.options)
        self.native.restore(saved)


class Saveable:
    """An environment whose whole state can be saved."""

    _batch: Batch

    def get_state(self) -> bytes:
        """The state of every game and of its seed, for `set_state` in this release."""
        return self._batch.native.save().encode()

    def set_state(self, state: bytes) -> None:
        """Go back to a state that an environment with the same arguments has saved."""
        self._batch.native.restore(state.decode())
        self._batch.is_seeded = True

    def game(self, place: int = 0) -> Game:
        """A copy of the game that an environment is playing."""
        return self._batch.native.game(place)

    def legal_actions(self, place: int = 0) -> dict[int, str]:
        """The id of each legal move, with its text."""
        return dict(self._batch.native.legal_actions(place))


def checked(render_mode: str | None) -> str | None:
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise ValueError(f"the render modes are {RENDER_MODES}, not {render_mode!r}")
    return render_mode


def frame(batch: Batch, place: int, render_mode: str) -> Frame:
    game = batch.native.game(place)
    if render_mode == "ansi":
        return str(game)
    height, width, pixels = game._pixels()
    picture = np.frombuffer(pixels, np.uint8).reshape(height, width, 3)
    # All frames of a video have one size, whatever the level.
    (rows, columns, _), _, _ = batch.native.spaces()
    return np.pad(
        picture, [(0, rows * CELL_PIXELS - height), (0, columns * CELL_PIXELS - width), (0, 0)]
    )
