"""Maps a board that was found again onto the game's coordinates."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from companion.games.carcassonne.recognition.grid import Grid, renamed, turn_cell
from companion.games.carcassonne.rules.sides import Cell
from companion.games.carcassonne.rules.tile import Tile


def in_line(grid: Grid, tiles: Mapping[Cell, Tile], board: Mapping[Cell, Tile], before: Grid) -> Grid:
    """The grid under the game's names for its cells: turned and shifted so that most tiles agree."""
    places: dict[tuple[str, ...], list[Cell]] = {}
    for cell, tile in board.items():
        places.setdefault(tile.sides, []).append(cell)
    votes: Counter[tuple[int, Cell]] = Counter()
    for quarters in range(4):
        for cell, tile in tiles.items():
            x, y = turn_cell(cell, quarters)
            votes.update((quarters, (px - x, py - y)) for px, py in places.get(tile.turned(quarters).sides, ()))
    most = max(votes.values(), default=0)
    if most < min(2, len(board) - 1) or not votes:
        return grid

    def travel(candidate: Grid) -> float:
        """If a small board fits in several ways, prefer the one in which it has moved least."""
        return sum(float(np.abs(quad - before[cell]).sum()) for cell, quad in candidate.items() if cell in before)

    return min((renamed(grid, *way) for way, count in votes.items() if count == most), key=travel)
