"""What every kind of environment has in common."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ._native import Environments, Game, InputError
from ._rows import StrPath

Seed = int | Sequence[int | None] | None
Info = dict[str, Any]

# As a limit of steps, Gymnasium takes this for none.
NO_LIMIT = -1
SEEDS = 2**64


class Opponent(TypedDict):
    player: str
    settings: dict[str, Any]
    agent_seat: int | None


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
    opponent: Opponent | None


def options_of(game: str, keywords: Mapping[str, Any]) -> Options:
    """One environment without a limit or an opponent. Unknown keywords are the game's settings."""
    settings = dict(keywords)
    return Options(
        game=game,
        count=1,
        map=settings.pop("map", None),
        text=settings.pop("text", None),
        level=settings.pop("level", None),
        record=settings.pop("record", None),
        settings=settings,
        max_steps=None,
        restarts=False,
        threads=1,
        opponent=None,
    )


def limit_of(steps: int | None, usual: int) -> int | None:
    """The limit that an argument asks for, if it asks for any."""
    if steps is None:
        return usual
    if steps == NO_LIMIT:
        return None
    if steps < 1:
        raise InputError(f"a limit of steps is at least 1, or {NO_LIMIT} for none, not {steps}")
    return steps


class Batch:
    """The native games, which can be pickled and copied. A copy writes no record."""

    def __init__(self, options: Options, is_sparse: bool) -> None:
        self.options = options
        self.is_sparse = is_sparse
        self.native = Environments(options)
        self.next_seeds: dict[int, int] = {}
        self.seed_next_resets(secrets.randbelow(SEEDS))

    def spaces(self) -> tuple[spaces.Space[Any], "spaces.Discrete[np.int64]"]:
        shape, highest, actions = self.native.spaces()
        return spaces.Box(0, highest, shape, np.uint8), spaces.Discrete(actions)

    def set_max_steps(self, steps: int) -> None:
        self.options["max_steps"] = steps
        self.native.set_max_steps(steps)

    def seed_next_resets(self, seed: int) -> None:
        """The next reset of each environment acts as if it were given `seed`, unless it has one."""
        self.next_seeds = {place: seed + place for place in range(self.options["count"])}

    def reset(self, seed: Seed, options: Info | None = None) -> list[int]:
        """Reset the environments that `options` picks, and give their places."""
        options = options or {}
        seeds = self._seeds_of(seed)
        mask = options.get("reset_mask", [True] * len(seeds))
        if len(mask) != len(seeds):
            raise InputError(f"expected a reset mask of {len(seeds)}, not of {len(mask)}")
        places: list[int] = np.flatnonzero(mask).tolist()
        chosen = [(place, self._seed_at(place, seeds[place])) for place in places]
        self.native.reset(chosen, options.get("level"))
        for place in places:
            self.next_seeds.pop(place, None)
        return places

    def _seeds_of(self, seed: Seed) -> Sequence[int | None]:
        """A number seeds each environment with its sum with the environment's place."""
        count = self.options["count"]
        if seed is None:
            return [None] * count
        if isinstance(seed, int | np.integer):
            return range(int(seed), int(seed) + count)
        if len(seed) != count:
            raise InputError(f"expected {count} seeds, not {len(seed)}")
        return seed

    def _seed_at(self, place: int, given: int | None) -> int | None:
        seed = self.next_seeds.get(place) if given is None else given
        return None if seed is None else int(seed) % SEEDS

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        return self.native.step(np.asarray(actions).astype(np.int64, "C", "same_kind", copy=False))

    def info(self, places: list[int] | None = None) -> Info:
        """An array for each key, as in a vector environment. It tells of `places`, or of all."""
        return self.native.info(self.is_sparse, places)

    def restart(self, has_ended: NDArray[np.bool_], is_sparse: bool) -> Info:
        """Begin anew where an episode has ended, and give the last observations and info."""
        places: list[int] = np.flatnonzero(has_ended).tolist()
        if not places:
            return {}
        observations = np.full(len(has_ended), None)
        for place in places:
            observations[place] = self.native.observation(place)
        info = self.native.info(is_sparse, places)
        self.native.reset([(place, None) for place in places], None)
        return {
            "final_obs": observations,
            "_final_obs": has_ended.copy(),
            "final_info": info,
            "_final_info": has_ended.copy(),
        }

    def __getstate__(self) -> dict[str, Any]:
        options = {**self.options, "record": None}
        return {**vars(self), "options": options, "native": self.native.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.native = Environments(self.options)
        self.native.restore(state["native"])


def info_at(info: Info, place: int) -> Info:
    """One environment's part of a batch's info."""
    own = {key: info[key][place] for key in info if key[0] != "_" and info[f"_{key}"][place]}
    if "seat" in own:
        own["seat"] = int(own["seat"])
    if "legal_ids" in own:
        # Gymnasium can stack arrays only if they have one length, but it keeps lists as they are.
        ids = own["legal_ids"]
        own["legal_ids"] = ids[ids >= 0].tolist()
    return own


class Saveable:
    """An environment whose whole state can be saved."""

    _batch: Batch

    def get_state(self) -> bytes:
        """The state of every game and of its seed, for `set_state` in this release."""
        return self._batch.native.save().encode()

    def set_state(self, state: bytes) -> None:
        """Go back to a state that an environment with the same arguments has saved."""
        self._batch.native.restore(state.decode())
        self._batch.next_seeds.clear()

    def game(self, place: int = 0) -> Game:
        """A copy of the game that an environment is playing."""
        return self._batch.native.game(place)

    def legal_actions(self, place: int = 0) -> dict[int, str]:
        """The id of each legal move, with its text."""
        return dict(self._batch.native.legal_actions(place))
