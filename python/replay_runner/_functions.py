"""A tournament's Python functions, made ready for the runner."""

import contextlib
import functools
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ._fingerprint import fingerprint
from ._native import Game
from ._players import Answer, Player, Settings, answer

# A function may change its own values as it plays, as by filling a cache, and is still the same
# player. This leads from its fingerprint after a run to the one that the run has stored.
_STORED_FINGERPRINTS: dict[str, str] = {}


class Answerers(NamedTuple):
    """One for each function, and how many games may ask them at once."""

    answers: list[Callable[[Game, int, Settings], Answer]]
    jobs: int | None
    stop_workers: Callable[[], None] | None = None
    """Present if they answer from other processes. It ends those."""


@contextlib.contextmanager
def answering(functions: Sequence[Player], game: str, jobs: int | None) -> Iterator[Answerers]:
    here: list[Callable[[Game, int, Settings], Answer]]
    here = [functools.partial(answer, function) for function in functions]
    if functions and jobs is None:
        jobs = 1
    # A position of a game that is another program cannot be sent, but its referees run side by side.
    is_outside = ":" in game
    if not functions or jobs is None or jobs <= 1 or is_outside:
        yield Answerers(here, jobs)
        return
    from ._workers import CannotSend, Workers

    with contextlib.closing(Workers(functions)) as workers:
        try:
            workers.start(jobs)
        except CannotSend as error:
            workers.stop()
            text = f"a function cannot be sent to a process, so one game runs at a time: {error}"
            # The frames are this one and `request`, each with its manager's, and `tournament`.
            warnings.warn(text, stacklevel=6)
            answerers = Answerers(here, 1)
        else:
            places = range(len(functions))
            answerers = Answerers(
                [functools.partial(workers.answer, place) for place in places], jobs, workers.stop
            )
        yield answerers


@contextlib.contextmanager
def fingerprinted(functions: Sequence[Player], is_stored: bool) -> Iterator[Sequence[str | None]]:
    """What a result folder is to know each function by. Without a folder, that work is saved."""
    if not is_stored:
        yield [None] * len(functions)
        return
    current = [fingerprint(function) for function in functions]
    stored = [_STORED_FINGERPRINTS.get(own, own) for own in current]
    try:
        yield stored
    finally:
        for function, own in zip(functions, stored, strict=True):
            _STORED_FINGERPRINTS[fingerprint(function)] = own
