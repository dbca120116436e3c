"""PettingZoo environments of chess, Jeson Mor, YSYL, and Sokoban with several players.

Both kinds take the game's settings, such as `size=9`, or `map` or `text` and `level`. `record` keeps
the episodes in a file that `replay verify` and `replay watch` open. With `sparse_masks`, an observation
has no `action_mask`, and the info has `legal_ids`.
"""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray
from pettingzoo import AECEnv

from ._batch import Batch, Info, Options, Saveable, Seed, info_at, limit_of, options_of
from ._rendering import RENDER_MODES, Frame, checked, render

__all__ = ["BatchEnv", "Env", "batch_env", "env"]

Observation = dict[str, NDArray[Any]]

# The steps of all players after which an episode is truncated. YSYL's rules have a limit of their own.
MAX_STEPS = {"sokoban": 240}
USUAL_MAX_STEPS = 1000


def _options_of(game: str, max_steps: int | None, keywords: dict[str, Any]) -> Options:
    options = options_of(game, keywords)
    options["max_steps"] = limit_of(max_steps, MAX_STEPS.get(game, USUAL_MAX_STEPS))
    return options


def _spaces(batch: Batch) -> tuple[spaces.Space[Any], "spaces.Discrete[np.int64]"]:
    planes, actions = batch.spaces()
    parts = {"observation": planes}
    if not batch.is_sparse:
        parts["action_mask"] = spaces.Box(0, 1, (int(actions.n),), np.int8)
    return spaces.Dict(list(parts.items())), actions


def _shared(
    batch: Batch, rewards: NDArray[np.float64], movers: NDArray[np.int64], seats: list[int]
) -> NDArray[np.float64]:
    """A reward for each seat: opponents get the opposite of the mover's, and partners the same."""
    is_opponent = (movers[:, None] != seats) & batch.native.has_turns()
    return np.where(is_opponent, 0.0 - rewards[:, None], rewards[:, None])


class Env(Saveable, AECEnv[str, Observation, Any]):
    """One game, whose agents `player_0`, `player_1`… act in turn.

    With turns, the winner gets 1 and the loser -1, and an action that the mask forbids raises
    IllegalMove. In Sokoban all get the same rewards, and such an action only passes the turn.
    """

    def __init__(
        self,
        game: str,
        render_mode: str | None = None,
        max_steps: int | None = None,
        *,
        sparse_masks: bool = False,
        **keywords: Any,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.metadata = {
            "name": f"replay_runner_{game.replace('-', '_')}_v0",
            "render_modes": RENDER_MODES,
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self.render_mode = checked(render_mode)
        self._batch = Batch(_options_of(game, max_steps, keywords), sparse_masks)
        self._seats = {f"player_{seat}": seat for seat in self.game().seats}
        self.possible_agents = list(self._seats)
        own = {agent: _spaces(self._batch) for agent in self._seats}
        self.observation_spaces = {agent: both[0] for agent, both in own.items()}
        self.action_spaces = {agent: both[1] for agent, both in own.items()}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._batch.reset(seed, options)
        self._begin()
        self._show()

    def set_state(self, state: bytes) -> None:
        super().set_state(state)
        self._begin()

    def _begin(self) -> None:
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._follow()

    def _follow(self) -> None:
        terminated, truncated = self._batch.native.endings(0)
        self.terminations = dict.fromkeys(self.agents, terminated)
        self.truncations = dict.fromkeys(self.agents, truncated)
        info = info_at(self._batch.info(), 0)
        self.agent_selection = f"player_{self._batch.native.seats()[0]}"
        self.infos = {agent: self._info_for(agent, info) for agent in self.agents}

    def _info_for(self, agent: str, info: Info) -> Info:
        """Only the agent to act has legal actions."""
        own = {**info, "seat": self._seats[agent]}
        if agent == self.agent_selection:
            return own
        if self._batch.is_sparse:
            return {**own, "legal_ids": []}
        return {**own, "action_mask": np.zeros(len(info["action_mask"]), np.int8)}

    def observe(self, agent: str) -> Observation:
        native = self._batch.native
        seat = self._seats[agent]
        observation: Observation = {"observation": native.observe(seat)[0]}
        if not self._batch.is_sparse:
            observation["action_mask"] = native.masks()[0] * np.int8(native.seats()[0] == seat)
        return observation

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal for the agent to act."""
        return self._batch.native.masks().reshape(-1).view(np.bool_)

    def step(self, action: Any) -> None:
        mover = self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
            return
        movers = self._batch.native.seats()
        reward, _, _ = self._batch.step(np.reshape(action, 1))
        shares = _shared(self._batch, reward, movers, list(self._seats.values()))[0].tolist()
        self._cumulative_rewards[mover] = 0.0
        self.rewards = dict(zip(self.agents, shares, strict=True))
        self._accumulate_rewards()
        self._follow()
        self._show()

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def render(self) -> Frame | None:
        frames = render(self._batch, self.render_mode, self.metadata["render_fps"])
        return None if frames is None else frames[0]

    def close(self) -> None:
        self._batch.native.close()


class BatchEnv(Saveable):
    """`num_envs` games, in each of which the seat to act gets one action at every step.

    An observation has an array for `observation`, `action_mask` and `seat`, each with a row for every
    game. The rewards have a column for each of `seats`. A game that has ended begins anew in the same
    step, so every mask has a legal action. The info then has `final_obs` and `final_info`, as in
    Gymnasium's same-step mode. `final_info` always has `legal_ids` in place of masks.
    """

    def __init__(
        self,
        game: str,
        num_envs: int,
        max_steps: int | None = None,
        num_threads: int = 1,
        *,
        sparse_masks: bool = False,
        **keywords: Any,
    ) -> None:
        self.num_envs = num_envs
        options = _options_of(game, max_steps, keywords)
        options["count"] = num_envs
        options["threads"] = num_threads
        self._batch = Batch(options, sparse_masks)
        self.seats = self.game().seats
        self.single_observation_space, self.single_action_space = _spaces(self._batch)

    def observe(self) -> Observation:
        """What the seat to act sees in each game."""
        observation, _ = self._observation_and_info()
        return observation

    def _observation_and_info(self) -> tuple[Observation, Info]:
        native = self._batch.native
        info = self._batch.info()
        observation: Observation = {"observation": native.observe(), "seat": native.seats()}
        if not self._batch.is_sparse:
            observation["action_mask"] = info["action_mask"]
        return observation, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, with a row for each game."""
        return self._batch.native.masks().view(np.bool_)

    def reset(self, *, seed: Seed = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Begin every game anew. A seed gives game `i` the episodes that `seed + i` gives an `Env`."""
        self._batch.reset(seed, options)
        return self._observation_and_info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Play the actions. If one is illegal, IllegalMove is raised and none is played."""
        movers = self._batch.native.seats()
        rewards, terminated, truncated = self._batch.step(actions)
        shares = _shared(self._batch, rewards, movers, self.seats)
        # Some game ends in most steps, and a second mask of the whole batch would halve the speed.
        final = self._batch.restart(terminated | truncated, is_sparse=True)
        observation, info = self._observation_and_info()
        return observation, shares, terminated, truncated, {**info, **final}

    def close(self) -> None:
        """Complete the record, if there is one."""
        self._batch.native.close()


# By these names PettingZoo's own environments are made.
env = Env
batch_env = BatchEnv
