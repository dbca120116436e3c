"""A Python class as the referee of a game."""

import contextlib
import json
import random
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ._native import IllegalMove


@dataclass(frozen=True)
class GameStart:
    """What the class of `serve_game` is given for each game."""

    seats: int
    rng: random.Random
    """It is seeded for this game. Draw all chance from it."""
    settings: dict[str, str]
    """The values of `--set`, for the keys that the class lists as `settings`."""
    map: str | None
    """The text of the `--map` file."""


def serve_game(rules: type[Any]) -> None:
    """Run the class `rules` as a referee, until standard input ends.

    A runner starts the script as `rules:python3 game.py`. The class is called with a `GameStart`
    for each game, and needs three methods:

    - `legal_moves()` gives a dict from each seat that is to move to its moves as strings, or to
      None if it may play any text.
    - `play(moves)` takes a dict from each of those seats to its move. For free text that is not
      legal, it raises `IllegalMove(why)` before it changes anything, or `IllegalMove({seat: why})`
      if several seats have moved.
    - `ranks()` gives None while the game goes on, and then a number for each seat. Lower is better.

    It may also have the methods `rows()`, `state()`, `reason()` and `view(seat)`, and the
    attributes `name`, `seats`, `chance` and `settings`. A game with `view` is hidden: a player is
    shown only the `rows` and `state` in the dict that it gives. What the class prints goes to
    standard error.
    """
    answers = sys.stdout
    game = None
    with contextlib.redirect_stdout(sys.stderr):
        for line in sys.stdin:
            request = json.loads(line)
            if request["type"] == "hello":
                answer = _hello(rules)
            elif request["type"] == "start":
                rng = random.Random(request["seed"])
                game = rules(GameStart(request["seats"], rng, request["settings"], request["map"]))
                answer = _position(game)
            else:
                answer = _step(game, {int(seat): move for seat, move in request["moves"].items()})
            print(json.dumps(answer), file=answers, flush=True)


def _hello(rules: type[Any]) -> dict[str, Any]:
    seats: int | Sequence[int] = getattr(rules, "seats", 2)
    return {
        "game": getattr(rules, "name", rules.__name__),
        "seats": [seats, seats] if isinstance(seats, int) else [min(seats), max(seats)],
        "chance": getattr(rules, "chance", False),
        "hidden": hasattr(rules, "view"),
        "settings": list(getattr(rules, "settings", [])),
    }


def _step(game: Any, moves: dict[int, str | None]) -> dict[str, Any]:
    try:
        game.play(moves)
    except IllegalMove as refusal:
        if refusal.args and isinstance(refusal.args[0], Mapping):
            return {"illegal": {seat: str(why) for seat, why in refusal.args[0].items()}}
        if len(moves) > 1:
            raise TypeError(
                "several seats have moved, so raise IllegalMove({seat: why})"
            ) from refusal
        return {"illegal": dict.fromkeys(moves, str(refusal))}
    return _position(game)


def _position(game: Any) -> dict[str, Any]:
    position = {key: getattr(game, key)() for key in ("rows", "state") if _has_method(game, key)}
    ranks = game.ranks()
    if ranks is not None:
        reason = game.reason() if _has_method(game, "reason") else None
        return {"ranks": list(ranks), "reason": reason, **position}
    legal = game.legal_moves()
    position["legal"] = {seat: None if own is None else list(own) for seat, own in legal.items()}
    if _has_method(game, "view"):
        position["views"] = {seat: game.view(seat) for seat in legal}
    return position


def _has_method(game: Any, name: str) -> bool:
    """An attribute of that name may be the class's own data."""
    return callable(getattr(game, name, None))
