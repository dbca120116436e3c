"""Reading stored games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, overload

from ._native import Game, Reader, Timeline
from ._rows import StrPath


class Positions(Sequence[Game]):
    """The positions of a game. Each is a new `Game`, which is made when it is asked for."""

    def __init__(self, game: Game, plies: int) -> None:
        self._game = game
        self._plies = range(plies + 1)
        self._timeline = Timeline(game)

    def __len__(self) -> int:
        return len(self._plies)

    @overload
    def __getitem__(self, index: int) -> Game: ...
    @overload
    def __getitem__(self, index: slice) -> list[Game]: ...
    def __getitem__(self, index: int | slice) -> Game | list[Game]:
        if isinstance(index, slice):
            return [self._timeline.after(plies) for plies in self._plies[index]]
        return self._timeline.after(self._plies[index])

    def __reduce__(self) -> tuple[type, tuple[Game, int]]:
        return Positions, (self._game, self._plies[-1])


@dataclass(frozen=True)
class StoredGame:
    """A game from a file, played again as far as it is legal."""

    index: int
    """From 0, as `replay watch --index` takes it."""
    title: str | None
    players: list[str]
    """White's name first, if the file has them."""
    outcome: str
    reason: str | None
    ranks: list[int] | None
    """In a game that is another program, each seat's rank. The best is 0."""
    moves: list[str] = field(repr=False)
    """The moves that were accepted."""
    notes: list[dict[str, Any]] = field(repr=False)
    """One for each move, if the record has notes."""
    fault: str | None
    """The first thing that is wrong with it."""
    game: Game | None = field(repr=False)
    """Its last position, unless its start cannot be read."""

    @cached_property
    def positions(self) -> Sequence[Game]:
        """The start, and then the position after each move."""
        return [] if self.game is None else Positions(self.game.copy(), len(self.moves))


def read(path: StrPath, game: str | None = None) -> Iterator[StoredGame]:
    """The games of a result folder, a record, a PGN file or Sokoban levels with solutions.

    The file is read as a stream. A game with a fault does not hide the others. A command in a
    record is never run, so give your own `game` again, as in "rules:python3 game.py".
    """
    return (
        StoredGame(**{**fields, "index": place if fields["index"] is None else fields["index"]})
        for place, fields in enumerate(Reader(path, game))
    )
