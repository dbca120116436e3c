"""Tournaments between Python functions, built-in players and outside bots."""

import contextlib
import csv
import functools
import io
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from . import _native
from ._functions import answering, fingerprinted
from ._players import Player, objection
from ._rows import Row, StrPath, rows_of


class Gate(NamedTuple):
    """One demand on the results, judged."""

    name: str
    verdict: str
    finding: str


class Results(list[Row]):
    """The rows of `win_rates.csv`, as `--format json` has them. `str` gives the command's table."""

    verdict: str
    """The worst of the gates' verdicts: "passed", "undecided" or "failed"."""
    gates: list[Gate]
    ratings: list[Row]
    """The rows of `ratings.csv`, the best player first."""
    places: list[Row]
    """The rows of `places.csv`, if the games had three or more seats."""
    disqualified: dict[str, str]
    """The entries of a contest that took no part, each with the cause."""
    forfeits: dict[int, str]
    """What happened in the first 100 forfeited games, with any traceback, by their index."""
    junit: str
    """The gates as JUnit XML."""

    def __init__(self, findings: Mapping[str, Any]) -> None:
        super().__init__(rows_of(findings["rows"]))
        # JSON has no number for an unbounded Elo.
        for row in self:
            row.update(
                {
                    key: float(row[key])
                    for key in row
                    if "elo" in key and row[key] in ("inf", "-inf")
                }
            )
        self.verdict, self.junit = findings["verdict"], findings["junit"]
        self.gates = [Gate(*gate) for gate in findings["gates"]]
        self.ratings = _player_rows(findings["ratings"])
        self.places = _player_rows(findings["places"] or "")
        self.disqualified = dict(findings["disqualified"])
        self.forfeits = dict(findings["forfeits"])
        self._text: str = findings["text"]

    def __str__(self) -> str:
        return self._text


def _player_rows(table: str) -> list[Row]:
    rows = csv.DictReader(io.StringIO(table))
    return [{key: _cell(key, text) for key, text in row.items()} for row in rows]


def _cell(column: str, text: str) -> str | float | None:
    if column == "player":
        return text
    if not text:
        return None
    is_count = column in ("rank", "games", "forfeits") or column.startswith("place_")
    return int(text) if is_count else float(text)


def _typed(value: object) -> str:
    """A value as it follows a flag."""
    if isinstance(value, list | tuple | range):
        return ",".join(_typed(item) for item in value)
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _flag_values(name: str, value: object, prefix: str = "") -> Iterator[str]:
    """One for each time that the flag would be given."""
    if isinstance(value, Mapping):
        for key, own in value.items():
            if isinstance(own, Mapping):
                joint = ":" if name in ("with", "sweep") and not prefix else "."
                yield from _flag_values(name, own, f"{prefix}{key}{joint}")
            else:
                yield f"{prefix}{key}={_typed(own)}"
    elif isinstance(value, list | tuple) and name != "sprt":
        yield from (_typed(item) for item in value)
    elif value is not None and value is not False:
        yield _typed(value)


def _written_players(
    players: Mapping[str, str | Player] | Iterable[str | Player],
) -> tuple[list[str], dict[str, Player]]:
    """The players as the command line writes them, and the function behind each new kind."""
    named: Iterable[tuple[str | None, str | Player]]
    named = players.items() if isinstance(players, Mapping) else ((None, it) for it in players)
    written: list[str] = []
    functions: dict[str, Player] = {}
    for name, player in named:
        if callable(player):
            kind = f"python-{len(functions) + 1}"
            functions[kind] = player
            written.append(f"{name or getattr(player, '__name__', kind)}={kind}")
        else:
            written.append(player if name is None else f"{name}={player}")
    return written, functions


def tournament(
    game: str,
    players: Mapping[str, str | Player] | Iterable[str | Player] = (),
    *,
    map: StrPath | None = None,
    out: StrPath | None = None,
    junit: StrPath | None = None,
    jobs: int | None = None,
    **options: Any,
) -> Results:
    """Play a tournament, as `replay tournament` does, and give its rows.

    A player is a function `choose(game, rng)`, or is written as on the command line: "smart" or
    "uci:stockfish". An exception in a function forfeits that game. With a function among the
    players, one game runs at a time, unless `jobs` asks for so many processes with a copy of it.

    Any other flag but `--format` and `--slurm` is a keyword: `games=200`, `seed=7`, `resume=True`,
    `sprt=(0, 5)`, `set={"size": [9, 15]}`, `with_={"smart": {"nodes": 500}}`,
    `min_win_rate={"mine": 0.9}`. A failed gate raises nothing; see `Results.verdict`.
    """
    with request(game, players, options, map=map, out=out, junit=junit, jobs=jobs) as asked:
        findings = _native.tournament(asked)
    warn_of(findings)
    return Results(findings)


@contextlib.contextmanager
def request(
    game: str,
    players: Mapping[str, str | Player] | Iterable[str | Player],
    options: Mapping[str, Any],
    *,
    map: StrPath | None,
    out: StrPath | None,
    junit: StrPath | None,
    jobs: int | None,
) -> Iterator[dict[str, object]]:
    """The arguments as the runner takes them. The functions can answer until the block ends."""
    written, functions = _written_players(players)
    flags = {key.rstrip("_").replace("_", "-"): value for key, value in options.items()}
    typed = [(flag, text) for flag, value in flags.items() for text in _flag_values(flag, value)]
    with (
        fingerprinted(list(functions.values()), is_stored=out is not None) as fingerprints,
        answering(list(functions.values()), game, jobs) as (answers, at_once, stop_workers),
    ):
        seated = [
            {
                "kind": kind,
                "answer": answer,
                "objection": functools.partial(objection, functions[kind]),
                "fingerprint": fingerprint,
            }
            for kind, answer, fingerprint in zip(functions, answers, fingerprints, strict=True)
        ]
        yield {
            "game": game,
            "players": written,
            "functions": seated,
            "stop_workers": stop_workers,
            "options": typed,
            "map": map,
            "out": out,
            "junit": junit,
            "jobs": at_once,
        }


def warn_of(findings: Mapping[str, Any]) -> None:
    """Pass on a run's warnings and its first forfeit, to the caller of our caller."""
    forfeits = [f"game {index} was forfeited: {why}" for index, why in findings["forfeits"][:1]]
    for warning in findings["warnings"] + forfeits:
        warnings.warn(warning, stacklevel=3)
