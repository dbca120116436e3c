"""Python functions as players."""

import contextlib
import inspect
import json
import os
import random
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from typing import NamedTuple

from . import _native
from ._native import Game

Player = Callable[..., str | None]
"""`choose(game, rng)` gives a move for the side to move.

The game is its own copy, and `rng` is seeded for this turn. None gives up a game for one. Its
settings, such as those that are tuned, are given to it as keywords.
"""


class Breakdown(NamedTuple):
    """Why a function forfeits its game."""

    what: str
    details: str


Answer = str | Breakdown | None

Settings = Sequence[tuple[str, str]]
"""Each key with its value as it is typed."""


def value_of(text: str) -> object:
    """A number or a truth value if `text` spells one, and otherwise the text."""
    try:
        value = json.loads(text)
    except ValueError:
        return text
    return value if isinstance(value, int | float) else text


def objection(choose: Player, keys: Sequence[str]) -> str | None:
    """Why the function cannot be given these keywords, if it cannot."""
    try:
        inspect.signature(choose).bind_partial(None, None, **dict.fromkeys(keys))
    except TypeError as error:
        return f"its function does not take these settings: {error}"
    return None


def _move_of(choose: Player, game: Game, seed: int, settings: Settings) -> str | None:
    keywords = {key: value_of(text) for key, text in settings}
    move = choose(game, random.Random(seed), **keywords)
    if move is not None and not isinstance(move, str):
        raise TypeError(f"a player must return a move as a str, not {move!r}")
    return None if move is None else _encodable(move)


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def answer(choose: Player, game: Game, seed: int, settings: Settings) -> Answer:
    """The function's move, or its exception. An exit or an interrupt is raised, and ends the run."""
    try:
        return _move_of(choose, game, seed, settings)
    except Exception as error:  # noqa: BLE001  (any failure forfeits)
        return Breakdown(f"it raised {type(error).__name__}", _encodable(traceback.format_exc()))


def serve(choose: Player) -> None:
    """Run `choose` as an outside bot, until standard input ends.

    A runner starts the script as `cmd:python3 bot.py`, or in chess also as `uci:python3 bot.py`.
    What the function prints goes to standard error. An exception or an illegal move ends the
    process with its traceback, which the runner keeps as the cause of the forfeit.
    """

    def answer_or_exit(game: Game, seed: int, settings: Settings) -> str | None:
        try:
            untouched = game.copy()
            move = _move_of(choose, game, seed, settings)
            if move is not None and untouched.outcome is None:
                untouched.play(move)
            return move
        except BaseException:  # noqa: BLE001  (even an exit must reach the runner as a crash)
            traceback.print_exc()
            sys.stderr.flush()
            os._exit(1)

    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        # Python's own handler would not run while the bot waits for a request.
        if threading.current_thread() is threading.main_thread():
            stack.callback(
                signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_DFL)
            )
        _native.serve(answer_or_exit)
