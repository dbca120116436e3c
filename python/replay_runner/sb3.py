"""A `VecEnv` for Stable-Baselines3 and its MaskablePPO, stepped in Rust.

>>> envs = VecEnv("replay_runner/JesonMor-v0", 64, size=5, opponent="smart")

It gives what a `DummyVecEnv` of as many single environments would.
"""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from ._batch import Info, info_at
from ._native import InputError
from .gymnasium import VectorEnv

__all__ = ["VecEnv"]


class VecEnv(vec_env.VecEnv):
    """`num_envs` of the environment `env_id`. The keywords are those of `gymnasium.make_vec`."""

    def __init__(self, env_id: str, num_envs: int = 1, **keywords: Any) -> None:
        batch = gymnasium.make_vec(
            env_id, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **keywords
        )
        if not isinstance(batch, VectorEnv):
            raise InputError(f"{env_id} is no environment of replay_runner")
        self.batch = batch
        """The Gymnasium environment behind it, which has `get_state` and `set_state`."""
        self._actions: NDArray[Any] | None = None
        super().__init__(num_envs, batch.single_observation_space, batch.single_action_space)

    def reset(self) -> NDArray[np.uint8]:
        # Each environment may have options of its own, and those with equal ones are reset together.
        waiting = np.ones(self.num_envs, np.bool_)
        while waiting.any():
            options = self._options[int(waiting.argmax())]
            chosen = np.array([own == options for own in self._options])
            observations, info = self.batch.reset(
                seed=self._seeds, options={**options, "reset_mask": chosen}
            )
            for place in np.flatnonzero(chosen).tolist():
                self.reset_infos[place] = info_at(info, place)
            waiting &= ~chosen
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, info = self.batch.step(self._actions)
        final_observations = info.pop("final_obs", None)
        final_info: Info = info.pop("final_info", {})
        dones = terminated | truncated
        infos = [info_at(info, place) for place in range(self.num_envs)]
        for place in np.flatnonzero(dones).tolist():
            self.reset_infos[place] = infos[place]
            infos[place] = info_at(final_info, place)
            infos[place]["terminal_observation"] = final_observations[place]
        for own, is_cut in zip(infos, (truncated & ~terminated).tolist(), strict=True):
            own["TimeLimit.truncated"] = is_cut
        return observations, rewards.astype(np.float32), dones, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, with a row for each environment."""
        return self.batch.action_masks()

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """Offers `action_masks`, `game`, `legal_actions` and `render`."""
        places = self._get_indices(indices)
        if method_name in ("game", "legal_actions"):
            return [getattr(self.batch, method_name)(place) for place in places]
        if method_name in ("action_masks", "render"):
            rows = getattr(self.batch, method_name)(*args, **kwargs)
            return [None if rows is None else rows[place] for place in places]
        raise AttributeError(f"the environments have no method {method_name!r} of their own")

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        if attr_name in ("observation_space", "action_space"):
            attr_name = f"single_{attr_name}"
        value = getattr(self.batch, attr_name)
        return [value for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"the environments have no attribute {attr_name!r} of their own")

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        if self.render_mode != "rgb_array":
            return [None] * self.num_envs
        return self.env_method("render")

    def close(self) -> None:
        self.batch.close()
