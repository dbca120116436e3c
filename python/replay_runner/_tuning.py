"""Tuning the numbers of a function, a built-in player or an outside bot."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from . import _native
from ._players import Player, value_of
from ._rows import Row, StrPath, rows_of
from ._tournament import Results, request, warn_of


class Tuning:
    """What a tuning found. `str` gives the command's text."""

    values: dict[str, Any]
    """The tuned value of each parameter, as an int or a float."""
    parameters: list[Row]
    """The rows that `--format json` has, with each parameter's range and trend."""
    forfeits: int
    """How often the player forfeited a game of the tuning."""
    check: Results
    """The tournament of "tuned" against "start"."""
    verdict: str
    """That of the check."""

    def __init__(self, findings: Mapping[str, Any]) -> None:
        self.parameters = rows_of(findings["rows"])
        named = zip(self.parameters, findings["settings"], strict=True)
        self.values = {row["name"]: value_of(text) for row, text in named}
        self.forfeits = findings["forfeits"]
        self.check = Results(findings["check"])
        self.verdict = self.check.verdict
        self._text: str = findings["text"]

    def __str__(self) -> str:
        return self._text


def _line(name: str, numbers: Sequence[float]) -> str:
    is_whole = not any(isinstance(number, float) for number in numbers[:3])
    return ", ".join([name, "int" if is_whole else "float", *map(str, numbers)]) + "\n"


def tune(
    game: str,
    player: str | Player,
    params: StrPath | Mapping[str, Sequence[float]],
    *,
    batch: int | None = None,
    check_games: int | None = None,
    map: StrPath | None = None,
    out: StrPath | None = None,
    junit: StrPath | None = None,
    jobs: int | None = None,
    **options: Any,
) -> Tuning:
    """Tune a player and check what that has gained, as `replay tune` does.

    `params` is a file of parameters, or gives `(start, min, max)` for each name, which `c_end` and
    `r_end` may follow. A parameter is whole unless one of the first three is a float. A function gets
    the values as keywords, as in `choose(game, rng, weight=0.5)`.

    The other keywords are those of `tournament`. Gates such as `min_elo={"tuned": 0}` judge the check.
    """
    tuning: dict[str, object] = {
        "file": None,
        "text": "",
        "batch": batch,
        "check_games": check_games,
    }
    if isinstance(params, Mapping):
        tuning["text"] = "".join(_line(name, numbers) for name, numbers in params.items())
    else:
        tuning["file"] = params
    with request(game, [player], options, map=map, out=out, junit=junit, jobs=jobs) as asked:
        findings = _native.tune(asked, tuning)
    if findings["forfeits"]:
        warnings.warn(
            f"the player forfeited {findings['forfeits']} of the tuning's games", stacklevel=2
        )
    warn_of(findings["check"])
    return Tuning(findings)
