"""Follows the board from one clear view to the next, and looks closely only where something has changed."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import chain

import numpy as np

from companion.games.carcassonne.reading import Reading
from companion.games.carcassonne.recognition.bare import is_bare, with_hindsight
from companion.games.carcassonne.recognition.grid import Grid, expected, renamed, smoothed, turn_cell
from companion.games.carcassonne.recognition.looks import Look, look_at
from companion.games.carcassonne.recognition.naming import Named, name, reading_of
from companion.games.carcassonne.recognition.networks import View, sizes
from companion.games.carcassonne.recognition.search import find_board, pale_tiles, tiles_at
from companion.games.carcassonne.recognition.taught import Taught
from companion.games.carcassonne.recognition.traits import Floats
from companion.games.carcassonne.sides import Cell, around
from companion.games.carcassonne.tile import Tile
from companion.vision.arrays import Array, project

_GLANCE_SIDE, _GLANCE_SPAN = 10, 1.15
_CHANGED = 0.13
"""How much any spot of a cell must have changed, as a logarithm, for the cell to be read again."""
_FEW = 8
"""More tiles than this at once mean new light or a bump, and get a shorter look."""
_SURELY = 0.998
_IN_PLACE = 0.035  # tiles


class Tracker:
    def __init__(self, taught: Taught) -> None:
        self.looks: dict[Cell, Look] = {}
        self._taught = taught
        self._named: dict[Cell, Named] = {}
        self._bare: dict[Cell, Look] = {}
        """The first look at each tile with no meeple on it."""
        self._weighed: dict[Cell, Look] = {}
        self._glances: dict[Cell, tuple[Floats, Floats]] = {}
        """Where each cell in and round the board was last looked at, and a tiny picture of it then."""

    @property
    def grid(self) -> Grid:
        return {cell: look.quad for cell, look in self.looks.items()}

    def read(self, view: View, board: Mapping[Cell, Tile]) -> Reading:
        """`board` is the game's: it says what the cells are called, and where else to look."""
        before = self.grid
        held = bool(before and board) and self._follow(view, board)
        if not held or (board and not self._reading(view, board).shows(board)):
            self._start_over(view, board, before)
        return self._reading(view, board)

    def shift(self, homography: Array) -> None:
        """The whole view has moved."""
        for cell, look in self.looks.items():
            self.looks[cell] = replace(look, quad=project(homography, look.quad).astype(np.float32))
        self._glances.clear()

    def rename_all(self) -> None:
        """After something was taught."""
        self._named = {cell: name(cell, look, self._taught) for cell, look in self.looks.items()}

    def hidden(self, view: View, cells: list[Cell]) -> int:
        """How many of these tiles cannot be recognised just now."""
        glimpses = look_at(view, {cell: self.looks[cell].quad for cell in cells}, turns=1)
        return sum(
            glimpse.plain_sides < self.looks[cell].plain_sides or glimpse.outline[:4] != self.looks[cell].outline[:4]
            for cell, glimpse in glimpses.items()
        )

    def is_taught(self, cell: Cell) -> bool:
        return self._named[cell].seen.taught

    def _follow(self, view: View, board: Mapping[Cell, Tile]) -> bool:
        """Whether the lattice still holds."""
        changed = self._changed(view, self.grid)
        glimpses = look_at(view, {cell: self.looks[cell].quad for cell in changed}, turns=1)
        doubted = [cell for cell in changed if not _is_same(glimpses[cell], self.looks[cell])]
        known, old = len(self.looks), {cell: self._named[cell].seen.likeliest for cell in doubted}
        quads = np.array([self.looks[cell].quad for cell in doubted]).reshape(-1, 4, 2)
        # A pale tile gives the locator little to hold, so the namer's word is enough for one that was there.
        found = {cell: self.looks[cell].quad for cell in doubted if glimpses[cell].there > 0.99}
        found |= tiles_at(view, doubted, quads)
        for cell in doubted:
            del self.looks[cell]
        self._take(view, found)
        lost = sum(cell not in found or not self._named[cell].seen.looks_like(old[cell]) for cell in doubted)
        self._bare = {cell: look for cell, look in self._bare.items() if cell in self.looks}
        if lost >= known / 2:
            return False
        self._glances = {cell: glance for cell, glance in self._glances.items() if cell in found or cell not in doubted}
        self._look_round(view, board)
        return True

    def _look_round(self, view: View, board: Collection[Cell]) -> None:
        """Finds new tiles, also those that touch only at a corner, and any of the game's that were lost."""
        tried: set[Cell] = set()
        while cells := sorted({*board, *chain(*map(around, self.looks))} - {*self.looks, *tried}):
            tried.update(cells)
            guesses = dict(zip(cells, expected(self.grid, cells), strict=True))
            changed = self._changed(view, guesses)
            found = tiles_at(view, changed, np.array([guesses[cell] for cell in changed]).reshape(-1, 4, 2))
            found |= pale_tiles(view, self.grid, [cell for cell in changed if cell in board and cell not in found])
            self._take(view, found)
            for cell in found:  # Coloured light on a wooden table can look a little like a tile.
                if cell not in board and not _is_surely_a_tile(self.looks[cell]):
                    del self.looks[cell]

    def _changed(self, view: View, grid: Grid) -> list[Cell]:
        """The cells that look different from when they were last read. The caller is to read them."""
        cells, now = list(grid), np.array(list(grid.values()))
        then = np.array([self._glances.get(cell, (quad,))[0] for cell, quad in zip(cells, now, strict=True)])
        quads = np.where((np.abs(now - then).max(axis=(1, 2)) < 0.2 * sizes(now))[:, None, None], then, now)
        glances = np.log(view.crops(quads, _GLANCE_SPAN, _GLANCE_SIDE).astype(np.float32) + 20)
        glances -= glances.mean(axis=(1, 2), keepdims=True)
        changed = []
        for cell, quad, glance in zip(cells, quads, glances, strict=True):
            if cell not in self._glances or np.abs(glance - self._glances[cell][1]).max() > _CHANGED:
                self._glances[cell] = quad, glance
                changed.append(cell)
        return changed

    def _take(self, view: View, found: Grid) -> None:
        if found:
            fitted = smoothed(self.grid | found)
            looks = look_at(view, {cell: fitted[cell] for cell in found}, turns=4 if len(found) <= _FEW else 2)
            self.looks |= looks
            for cell, look in looks.items():
                self._note_bare(cell, look)
            self._named |= {cell: name(cell, look, self._taught) for cell, look in looks.items()}

    def _note_bare(self, cell: Cell, look: Look) -> None:
        if is_bare(cell, look) and (cell not in self._bare or self._bare[cell].outline != look.outline):
            self._bare[cell] = look
        bare = self._bare.get(cell)
        self._weighed[cell] = with_hindsight(cell, look, bare.picture) if bare and look.figures else look

    def _start_over(self, view: View, board: Mapping[Cell, Tile], before: Grid) -> None:
        grid = find_board(view)
        self.looks, self._named, self._glances, self._bare, self._weighed = {}, {}, {}, {}, {}
        if not grid:
            return
        tiles = {cell: name(cell, look, self._taught).seen.likeliest for cell, look in look_at(view, grid, 1).items()}
        self._take(view, _in_line(grid, tiles, board, before))
        self._look_round(view, board if self._reading(view, {}).shows(board) else ())

    def _reading(self, view: View, board: Collection[Cell]) -> Reading:
        reading = reading_of({cell: self._weighed[cell] for cell in self.looks}, self._named)
        if not self.looks or not (lost := [cell for cell in board if cell not in self.looks]):
            return reading
        inside = view.holds(expected(self.grid, lost), margin=0.45)
        return replace(reading, unseen=frozenset(cell for cell, held in zip(lost, inside, strict=True) if not held))


def _is_surely_a_tile(look: Look) -> bool:
    """No box has a tile of nothing but grass, but green light on a pale cloth looks like one."""
    return look.there > _SURELY and look.plain_sides > 2 and any(look.outline)


def _is_same(glimpse: Look, look: Look) -> bool:
    """Whether a quick look finds the tile in its place, as it was, with the same meeples where they were."""
    if glimpse.there < 0.9 or glimpse.nudge > _IN_PLACE or len(glimpse.figures) != len(look.figures):
        return False
    for new, old in zip(glimpse.figures, look.figures, strict=True):
        moved = np.hypot(*np.subtract(new.body, old.body)) > 0.07
        if moved or new.meeple.colour != old.meeple.colour or new.meeple.sure != old.meeple.sure:
            return False
    return glimpse.outline == look.outline


def _in_line(grid: Grid, tiles: Mapping[Cell, Tile], board: Mapping[Cell, Tile], before: Grid) -> Grid:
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
    if most < min(2, len(board)) or not votes:
        return grid

    def travel(candidate: Grid) -> float:
        """A small board may fit in several ways. It has most likely moved least."""
        return sum(float(np.abs(quad - before[cell]).sum()) for cell, quad in candidate.items() if cell in before)

    return min((renamed(grid, *way) for way, count in votes.items() if count == most), key=travel)
