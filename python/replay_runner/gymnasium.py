"""Gymnasium environments of Sokoban and PacMan.

Make them by name, with `gymnasium.make` or `gymnasium.make_vec`. Both take `map` (a file) or `text`,
`level` to keep to one start of it, and `record` to keep the episodes in a file that `replay verify`
and `replay watch` open. Without `level` each episode draws its start, unless `reset` is given
`options={"level": 3}`.
"""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._batch import RENDER_MODES, Batch, Saveable, Seed, checked, frame

__all__ = ["Env", "VectorEnv"]

Observation = NDArray[np.uint8]
Info = dict[str, Any]


class Env(Saveable, gymnasium.Env[Observation, Any]):
    """One game. `gymnasium.make` adds the limit on its steps."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 8}

    def __init__(self, game: str, render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = checked(render_mode)
        self._batch = Batch(game, 1, None, False, 1, **options)
        self.observation_space, self.action_space = self._batch.spaces()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._batch.reset(seed, options)
        return self._batch.native.observe()[0], {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        reward, terminated, truncated = self._batch.step(np.reshape(action, 1))
        return (
            self._batch.native.observe()[0],
            reward.item(),
            terminated.item(),
            truncated.item(),
            {},
        )

    def render(self) -> Any:
        return frame(self._batch, 0, self.render_mode) if self.render_mode else None

    def close(self) -> None:
        self._batch.native.close()


class VectorEnv(Saveable, gymnasium.vector.VectorEnv[Any, Any, Any]):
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
        **options: Any,
    ) -> None:
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.num_envs, self.render_mode = num_envs, checked(render_mode)
        restarts = self.autoreset_mode == AutoresetMode.NEXT_STEP
        self._batch = Batch(game, num_envs, max_episode_steps, restarts, num_threads, **options)
        self.single_observation_space, self.single_action_space = self._batch.spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: Seed = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed if isinstance(seed, int) else None)
        self._batch.reset(seed, options)
        return self._batch.native.observe(), {}

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        rewards, terminated, truncated = self._batch.step(actions)
        observations = self._batch.native.observe()
        infos: Info = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            ended = np.flatnonzero(terminated | truncated).tolist()
            for place in ended:
                infos = self._add_info(
                    infos, {"final_obs": observations[place].copy(), "final_info": {}}, place
                )
            if ended:
                self._batch.restart(ended)
                observations = self._batch.native.observe()
        return observations, rewards, terminated, truncated, infos

    def render(self) -> tuple[Any, ...] | None:
        mode = self.render_mode
        return (
            tuple(frame(self._batch, place, mode) for place in range(self.num_envs))
            if mode
            else None
        )

    def close_extras(self, **kwargs: Any) -> None:
        self._batch.native.close()
