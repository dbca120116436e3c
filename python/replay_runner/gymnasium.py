"""Gymnasium environments for one agent: Sokoban, PacMan, and the other games against an opponent.

Make them by name, with `gymnasium.make` or `gymnasium.make_vec`. Both take the game's settings, or
`map` (a file) or `text` and perhaps a `level` of it. Without `level` each episode draws its start,
unless `reset` is given `options={"level": 3}`. `record` keeps the episodes in a file that
`replay verify` and `replay watch` open.

`opponent` names a built-in player, and `opponent_settings` has its settings. The agent has `seat` 0
or 1, or by default a seat that each episode draws. An illegal action forfeits such a game.
"""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._batch import SEEDS, Batch, Info, Opponent, Saveable, Seed, info_at, limit_of, options_of
from ._native import InputError
from ._registration import usual_max_steps
from ._rendering import RENDER_MODES, checked, render
from ._time_limit import TimeLimitLink, resetting_time_limit

__all__ = ["Env", "VectorEnv"]

Observation = NDArray[np.uint8]


def _opponent_of(
    player: str | None, settings: Mapping[str, Any] | None, seat: int | None
) -> Opponent | None:
    if player is None:
        if settings or seat is not None:
            raise InputError("`seat` and `opponent_settings` need an opponent")
        return None
    if not isinstance(player, str):
        raise InputError(f"the opponent is the name of a built-in player, not {player!r}")
    if seat not in (0, 1, None):
        raise InputError(f"the seat is 0, 1 or None, not {seat!r}")
    return Opponent(player=player, settings=dict(settings or {}), agent_seat=seat)


class _Seeded(Saveable):
    """Lets `np_random` decide the episodes, although Rust draws them."""

    np_random: np.random.Generator
    np_random_seed: Any
    # The generator that the episodes already follow from.
    _followed: np.random.Generator | None = None

    def _follow_np_random(self, is_seeded: bool) -> None:
        generator = self.np_random
        if generator is not self._followed and not is_seeded:
            # A generator that the user has assigned has the seed -1.
            seed = self.np_random_seed
            if seed < 0:
                seed = int(generator.integers(SEEDS, dtype=np.uint64))
            self._batch.seed_next_resets(seed)
        self._followed = generator

    def set_state(self, state: bytes) -> None:
        super().set_state(state)
        self._follow_np_random(is_seeded=True)


class Env(gymnasium.Env[Observation, Any], _Seeded):
    """One game. `gymnasium.make` adds the limit on its steps."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 8}

    def __init__(
        self,
        game: str,
        render_mode: str | None = None,
        *,
        opponent: str | None = None,
        opponent_settings: Mapping[str, Any] | None = None,
        seat: int | None = None,
        sparse_masks: bool = False,
        **keywords: Any,
    ) -> None:
        self.render_mode = checked(render_mode)
        options = options_of(game, keywords)
        options["opponent"] = _opponent_of(opponent, opponent_settings, seat)
        self._batch = Batch(options, sparse_masks)
        self._time_limit: TimeLimitLink | None = None
        self.observation_space, self.action_space = self._batch.spaces()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._follow_np_random(is_seeded=seed is not None)
        self._batch.reset(seed, options)
        self._time_limit = resetting_time_limit(self) or self._time_limit
        if self._time_limit is not None:
            self._batch.set_max_steps(self._time_limit.max_steps)
        self._tell_time_limit()
        return self._show()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        reward, terminated, truncated = self._batch.step(np.reshape(action, 1))
        observation, info = self._show()
        return observation, reward.item(), terminated.item(), truncated.item(), info

    def _show(self) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        return self._batch.native.observation(0), info_at(self._batch.info(), 0)

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, as MaskablePPO asks for it."""
        return self._batch.native.masks().reshape(-1).view(np.bool_)

    def set_state(self, state: bytes) -> None:
        super().set_state(state)
        self._tell_time_limit()

    def _tell_time_limit(self) -> None:
        if self._time_limit is not None:
            self._time_limit.set_steps(self._batch.native.steps(0))

    def render(self) -> Any:
        frames = render(self._batch, self.render_mode, self.metadata["render_fps"])
        return None if frames is None else frames[0]

    def close(self) -> None:
        self._batch.native.close()


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any], _Seeded):
    """`num_envs` games that Rust steps on `num_threads`, with the results of as many single ones."""

    metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        num_threads: int = 1,
        render_mode: str | None = None,
        *,
        opponent: str | None = None,
        opponent_settings: Mapping[str, Any] | None = None,
        seat: int | None = None,
        sparse_masks: bool = False,
        **keywords: Any,
    ) -> None:
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.num_envs = num_envs
        self.render_mode = checked(render_mode)
        options = options_of(game, keywords)
        options["count"] = num_envs
        options["threads"] = num_threads
        options["max_steps"] = limit_of(max_episode_steps, usual_max_steps(game))
        options["restarts"] = self.autoreset_mode is AutoresetMode.NEXT_STEP
        options["opponent"] = _opponent_of(opponent, opponent_settings, seat)
        self._batch = Batch(options, sparse_masks)
        self.single_observation_space, self.single_action_space = self._batch.spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: Seed = None, options: Info | None = None) -> tuple[Observation, Info]:
        is_one_seed = False
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            is_one_seed = True
        self._follow_np_random(is_seeded=is_one_seed)
        places = self._batch.reset(seed, options)
        return self._show(), self._batch.info(places)

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        rewards, terminated, truncated = self._batch.step(actions)
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            final = self._batch.restart(terminated | truncated, self._batch.is_sparse)
            info = {**self._batch.info(), **final}
        else:
            info = self._batch.info()
        return self._show(), rewards, terminated, truncated, info

    def _show(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._batch.native.observe()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, with a row for each environment."""
        return self._batch.native.masks().view(np.bool_)

    def render(self) -> tuple[Any, ...] | None:
        return render(self._batch, self.render_mode, self.metadata["render_fps"])

    def close_extras(self, **kwargs: Any) -> None:
        self._batch.native.close()
