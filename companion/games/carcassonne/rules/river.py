"""How far The River has come. It is laid before the land tiles."""

from __future__ import annotations

from dataclasses import dataclass, replace

from companion.games.carcassonne.rules.board import Board
from companion.games.carcassonne.rules.part import CITY
from companion.games.carcassonne.rules.setup import Setup
from companion.games.carcassonne.rules.sides import Cell, beyond
from companion.games.carcassonne.rules.tile import Tile


@dataclass(frozen=True)
class River:
    mouths: int = 0
    """Its open ends; a fork makes two. None are left once it is done, or in a game without it."""
    lake: bool = False
    """An end has been drawn, so the land tiles may follow even if a fork has left a branch open."""
    cut_short: bool = False
    """It came to a dead end, or land was let stand. More may follow, and a river tile may still carry it on."""

    @classmethod
    def on(cls, board: Board, setup: Setup) -> River:
        """The River on a table whose history we do not know."""
        if not setup.starts_with_river or not all(tile.river for tile in board.values()):
            return cls()
        mouths = sum(board.at(beyond(at, side)) is None for at, tile in board.items() for side in tile.river)
        return cls(mouths, lake=sum(is_lake(tile, setup) for tile in board.values()) > 1)

    @property
    def flowing(self) -> bool:
        """Whether only river tiles may be laid."""
        return self.mouths > 0 and not self.lake and not self.cut_short

    def after(self, board: Board, at: Cell, tile: Tile, setup: Setup) -> River:
        if not self.mouths:
            return self
        if not tile.river:
            return River(0, lake=True) if self.lake else replace(self, cut_short=True)
        joined = sum(board.at(beyond(at, side)) is not None for side in tile.river)
        mouths = max(0, self.mouths + len(tile.river) - 2 * joined)
        return replace(self, mouths=mouths, lake=self.lake or is_lake(tile, setup))


def is_lake(tile: Tile, setup: Setup) -> bool:
    """The River II's lake at a city is shuffled in with the rest, and ends one branch only."""
    return len(tile.river) == 1 and not (setup.river_2 and tile.has(CITY))


def is_volcano(tile: Tile, setup: Setup) -> bool:
    """Of a tile after the source. It is written like any plain lake."""
    return setup.river_2 and is_lake(tile, setup)
