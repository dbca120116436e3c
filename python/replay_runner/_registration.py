"""Offering the environments by name."""

import importlib.util

ENVIRONMENTS = {
    "Sokoban-v0": {"game": "sokoban"},
    "PacMan-v0": {"game": "pacman"},
    "JesonMor-v0": {"game": "jeson-mor", "opponent": "random"},
    "Chess-v0": {"game": "chess", "opponent": "random"},
    "YSYL-v0": {"game": "ysyl", "opponent": "random"},
}


def usual_max_steps(game: str) -> int:
    """The agent's steps after which an episode is truncated."""
    return {"sokoban": 120, "pacman": 1000}.get(game, 500)


def register() -> None:
    if importlib.util.find_spec("gymnasium") is None:
        return
    import gymnasium

    for name, arguments in ENVIRONMENTS.items():
        gymnasium.register(
            f"replay_runner/{name}",
            entry_point="replay_runner.gymnasium:Env",
            vector_entry_point="replay_runner.gymnasium:VectorEnv",
            max_episode_steps=usual_max_steps(arguments["game"]),
            kwargs=arguments,
        )
