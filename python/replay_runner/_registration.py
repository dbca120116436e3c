"""Offering the environments by name."""

import importlib.util

# The game, and the steps after which an episode is truncated.
ENVIRONMENTS = {"Sokoban-v0": ("sokoban", 120), "PacMan-v0": ("pacman", 1000)}


def register() -> None:
    if importlib.util.find_spec("gymnasium") is None:
        return
    import gymnasium

    for name, (game, steps) in ENVIRONMENTS.items():
        gymnasium.register(
            f"replay_runner/{name}",
            entry_point="replay_runner.gymnasium:Env",
            vector_entry_point="replay_runner.gymnasium:VectorEnv",
            max_episode_steps=steps,
            kwargs={"game": game},
        )
