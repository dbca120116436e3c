"""Replaying and exploring action files."""

import os
from collections.abc import Iterable

from ._native import Race
from ._rows import Row, StrPath, rows_of


def _listed(actions: StrPath | Iterable[StrPath]) -> list[StrPath]:
    return [actions] if isinstance(actions, str | os.PathLike) else list(actions)


def replay(
    map: StrPath,
    actions: StrPath | Iterable[StrPath],
    *,
    repeat: int = 1,
    mode: str = "ROUND_ROBIN",
    seed: int | None = None,
    schedule: str | None = None,
    game: str | None = None,
    level: int | None = None,
    record: StrPath | None = None,
    jobs: int | None = None,
) -> list[Row]:
    """Play action files on a map, and give a row for each game.

    The rows are those of `replay REPEAT MAP MODE 0 ACTIONS... --format json`, and the other
    arguments are its flags.
    """
    race = Race(map, _listed(actions), game, level, schedule, record)
    return rows_of(race.replay(mode, seed, repeat, jobs))


def explore(
    map: StrPath,
    actions: StrPath | Iterable[StrPath],
    *,
    schedule: str | None = None,
    game: str | None = None,
    level: int | None = None,
    record: StrPath | None = None,
    max_states: int | None = None,
    jobs: int | None = None,
) -> list[Row]:
    """Give a row for each way in which a race of action files can end, the likeliest first.

    The rows are those of `replay explore MAP ACTIONS... --format json`, and the other arguments
    are its flags. A race with more than `max_states` raises OSError.
    """
    race = Race(map, _listed(actions), game, level, schedule, record)
    return rows_of(race.explore(max_states, jobs))
