"""Keeping an environment in step with the `TimeLimit` that `gymnasium.make` puts around it.

`make` tells the environment neither of the wrapper nor of its limit. Yet the wrapper's count belongs
to a saved state, and the step that it truncates needs an outcome. The one place where the two meet
is the call stack of a reset.
"""

import inspect
import weakref
from typing import Any

import gymnasium
from gymnasium.wrappers import OrderEnforcing, PassiveEnvChecker, TimeLimit


class TimeLimitLink:
    """Refers to the wrapper weakly, so that dropping an environment still completes its record."""

    def __init__(self, wrapper: "TimeLimit[Any, Any]") -> None:
        self._wrapper: weakref.ref[Any] | None = weakref.ref(wrapper)
        self.max_steps: int = wrapper._max_episode_steps

    def set_steps(self, steps: int) -> None:
        wrapper = self._living_wrapper()
        if wrapper is not None:
            wrapper._elapsed_steps = steps

    def _living_wrapper(self) -> Any:
        return None if self._wrapper is None else self._wrapper()

    def __getstate__(self) -> tuple[Any, int]:
        return self._living_wrapper(), self.max_steps

    def __setstate__(self, state: tuple[Any, int]) -> None:
        wrapper, self.max_steps = state
        self._wrapper = None if wrapper is None else weakref.ref(wrapper)


def resetting_time_limit(env: gymnasium.Env[Any, Any]) -> TimeLimitLink | None:
    """The wrapper that is resetting `env` now and counts just its steps, if there is one."""
    frame = inspect.currentframe()
    while frame is not None:
        if frame.f_code is TimeLimit.reset.__code__:
            wrapper = frame.f_locals["self"]
            return TimeLimitLink(wrapper) if _without_checkers(wrapper.env) is env else None
        frame = frame.f_back
    return None


def _without_checkers(env: gymnasium.Env[Any, Any]) -> gymnasium.Env[Any, Any]:
    while isinstance(env, OrderEnforcing | PassiveEnvChecker):
        env = env.env
    return env
