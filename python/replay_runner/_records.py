"""Reading stored games."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ._native import Game, Reader
from ._rows import StrPath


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
    moves: list[str] = field(repr=False)
    """The moves that were accepted."""
    notes: list[dict[str, Any]] = field(repr=False)
    """One for each move, if the record has notes."""
    fault: str | None
    """The first thing that is wrong with it."""
    game: Game | None = field(repr=False)
    """Its last position, unless its start cannot be read."""

    @property
    def positions(self) -> list[Game]:
        """The start, and then the position after each move."""
        game = self.game
        return [] if game is None else [game._at(ply) for ply in range(len(self.moves) + 1)]


def read(path: StrPath) -> Iterator[StoredGame]:
    """The games of a result folder, a record, a PGN file or Sokoban levels with solutions.

    The file is read as a stream. A game with a fault does not hide the others.
    """
    return (
        StoredGame(**{**fields, "index": place if fields["index"] is None else fields["index"]})
        for place, fields in enumerate(Reader(path))
    )
