"""The whole board in a photo, and the signs that there is more of it than could be read."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.games.carcassonne.recognition.detections import detect_tiles
from companion.games.carcassonne.recognition.grid import Grid, expected, renamed, rim, smoothed
from companion.games.carcassonne.recognition.search import (
    MOST_TILES,
    STRAY,
    find_groups,
    grow,
    is_convincing,
    ranked,
    tiles_at,
)
from companion.games.carcassonne.rules.sides import SIDES, Cell, beyond
from companion.referee.words import tr
from companion.vision.arrays import Floats, distances, unshaded
from companion.vision.observation import NoBoard
from companion.vision.quads import Pyramid, sizes, within

_TILE_COLOURED = 0.4  # of a cell: a table has none of the tiles' colours, and the scoring track less than this
_PARTLY_COLOURED = 0.15  # of a cell: what shows of a tile beside something that lies on it
_SEEMS_A_TILE = 0.9  # the namer's chance, where glare has left no colour: a bare table stays below it
_OTHER_STUFF = 0.2  # between two unshaded colours: more than a shadow makes
_GRAIN = 5  # times as far as the table's own colours usually lie apart
_WIDEST_GAP = 3  # cells across which the lattice still says where a tile must lie
_PLAIN_MISFIT = 0.25  # tiles by which the corners of a tile that lies apart are off the lattice
_SAMPLES = np.asarray((np.mgrid[:9, :9].reshape(2, -1).T[None] - 4) / 10, np.float32)  # in a cell, clear of its edges
_STRIP = np.array([[[-0.35, -0.8], [0.35, -0.8], [0.35, -0.6], [-0.35, -0.6]]], np.float32)  # along a tile's north
_PAST_SIDES = np.array([[[0, -0.58], [0.58, 0], [0, 0.58], [-0.58, 0]]], np.float32)


@dataclass(frozen=True)
class Layout:
    grid: Grid
    """The tiles to be read, from column and row 0."""
    holes: Grid
    """Cells where a tile seems to lie that cannot be read, or something that may hide one."""
    exits: Floats
    """Points at the picture's edge where the board may go on."""
    apart: list[Grid]
    """Groups of tiles that are not joined to the board."""
    patterns: list[Grid]
    """Lattices larger than the board, whose squares could not be read as tiles."""


def find_layout(pyramid: Pyramid) -> Layout:
    """Raises NoBoard."""
    groups = ranked(pyramid, find_groups(pyramid))
    first = next((n for n, group in enumerate(groups) if is_convincing(pyramid, group)), None)
    if first is None:
        raise NoBoard(tr("There are no Carcassonne tiles to be seen in this picture."))
    grid, *others = groups[first:]
    colours = _TileColours(pyramid, grid)
    while True:
        more, holes, exits = _round_the_rim(pyramid, grid, colours)
        more = more or _across_gaps(pyramid, grid, holes, others)
        if not more or len(grid) >= MOST_TILES:
            break
        grid = smoothed(grow(pyramid, grid | more))
    apart: list[Grid] = []
    for group in others:
        if not any(_overlaps(group, known) for known in (grid, *apart)) and is_convincing(pyramid, group):
            apart.append(group)
    left, top = (min(axis) for axis in zip(*grid, strict=True))
    patterns = [group for group in groups[:first] if len(group) > 2 * len(grid)]
    return Layout(renamed(grid, 0, (-left, -top)), renamed(holes, 0, (-left, -top)), exits, apart, patterns)


class _TileColours:
    """The pixels whose colour is far commoner on this board than in the rest of the picture."""

    def __init__(self, pyramid: Pyramid, grid: Grid) -> None:
        quads = np.array(list(grid.values()))
        level = max(0, int(np.log2(np.median(sizes(quads)) / 16)))  # 16 to 32 pixels a tile
        blue, green, red = cv2.split(np.log(np.asarray(pyramid.level(level), np.float32) + 10))
        steps = np.array([(green - red) * 12 + 14, (green - blue) * 9 + 6, green * 3])
        colour = np.ravel_multi_index(tuple(steps.astype(int)), (24, 24, 24), mode="clip")
        board = np.zeros(colour.shape, np.uint8)
        for quad in quads:
            cv2.fillConvexPoly(board, (quad / 2**level).round().astype(np.int32), (1,))
        on, off = (
            np.bincount(part, minlength=24**3) / max(1, len(part)) for part in (colour[board == n] for n in (1, 0))
        )
        self._mask, self._scale = (on > 2.3 * (off + 1e-4))[colour], 2**level

    def shares(self, quads: Floats) -> Floats:
        """Of each cell, as far as it is in the picture."""
        x, y = (within(quads, _SAMPLES) / self._scale).round().astype(int).transpose(2, 0, 1)
        inside = (x >= 0) & (x < self._mask.shape[1]) & (y >= 0) & (y < self._mask.shape[0])
        coloured = (self._mask[y * inside, x * inside] & inside).sum(axis=1)
        return np.asarray(coloured / np.maximum(9, inside.sum(axis=1)), np.float32)


def _round_the_rim(pyramid: Pyramid, grid: Grid, colours: _TileColours) -> tuple[Grid, Grid, Floats]:
    """Tiles that the locator missed, holes, and the points where the board leaves the picture."""
    cells = rim(grid)
    quads = expected(grid, cells)
    shares, held = colours.shares(quads), pyramid.holds(quads)
    past = within(np.array(list(grid.values())), _PAST_SIDES).reshape(-1, 2)
    outside = ((past < 0) | (past > (pyramid.width, pyramid.height))).any(axis=1)
    exits = np.concatenate([past[outside], quads[~held & (shares > _TILE_COLOURED)].mean(axis=1)])
    share = dict(zip(cells, shares.tolist(), strict=True))
    detections = detect_tiles(pyramid, {cells[i]: quads[i] for i in np.flatnonzero(held)}, turns=1)
    odd = _not_table(pyramid, grid)
    likely = [cell for cell in detections if cell in odd or share[cell] > _TILE_COLOURED]
    more = {cell: detections[cell].quad for cell in likely if detections[cell].confidence > 0.5}
    pale = [cell for cell, detection in detections.items() if detection.confidence > _SEEMS_A_TILE and cell not in more]
    seeming = detect_tiles(pyramid, {cell: detections[cell].quad for cell in pale})
    more |= {
        cell: detection.quad
        for cell, detection in seeming.items()
        if detection.confidence > 0.99 and detection.plain_sides > 2
    }
    unpeopled = [
        cell for cell, detection in detections.items() if not any(figure.is_plain for figure in detection.figures)
    ]
    covered = [cell for cell in odd if cell in unpeopled]
    covered = [cell for cell in covered if len(covered) > 1 or share[cell] > _PARTLY_COLOURED]
    covered += [cell for cell in unpeopled if share[cell] > _TILE_COLOURED]
    holes = [*covered, *(cell for cell, detection in seeming.items() if detection.confidence > _SEEMS_A_TILE)]
    return more, {cell: detections[cell].quad for cell in holes}, exits


def _not_table(pyramid: Pyramid, grid: Grid) -> list[Cell]:
    """For each open side at which something other than the table meets the tile, the cell beyond it."""
    sides = [(cell, turn) for cell in grid for turn, side in enumerate(SIDES) if beyond(cell, side) not in grid]
    strips = within(np.array([np.roll(grid[cell], -turn, axis=0) for cell, turn in sides]), _STRIP)
    held = np.flatnonzero(pyramid.holds(strips))
    if not len(held):
        return []
    looks = unshaded(np.median(pyramid.crops(strips[held], 1, 8), axis=(1, 2)))
    # The table is whatever a quarter of the sides look like, so it may be of two or three colours.
    oddness = np.sort(np.linalg.norm(looks[:, None] - looks, axis=2))[:, len(held) // 4]
    odd = held[oddness > max(_OTHER_STUFF, _GRAIN * np.median(oddness))]
    return [beyond(sides[i][0], SIDES[sides[i][1]]) for i in odd]


def _across_gaps(pyramid: Pyramid, grid: Grid, holes: Grid, others: list[Grid]) -> Grid:
    """Tiles on the board's lattice that are cut off from it by a hole, by something on it or by the picture's edge."""
    near = set(grid)
    for _ in range(_WIDEST_GAP + 1):
        near.update(rim(near))
    cells: list[Cell] = sorted(near - set(grid) - set(rim(grid)))
    quads, behind = expected(grid, cells), rim(holes)
    found = np.array([quad.mean(axis=0) for group in others if len(group) > 1 for quad in group.values()])
    met = distances(quads.mean(axis=1), found.reshape(-1, 2)).min(axis=1, initial=np.inf) < STRAY * sizes(quads)
    guesses = {cell: quad for cell, quad, hit in zip(cells, quads, met, strict=True) if hit or cell in behind}
    tiles = tiles_at(pyramid, list(guesses), np.array(list(guesses.values()), np.float32).reshape(-1, 4, 2))
    return {
        cell: quad
        for cell, quad in tiles.items()
        if np.hypot(*(quad - guesses[cell]).T).mean() < _PLAIN_MISFIT * sizes(quad[None])[0]
    }


def _overlaps(group: Grid, board: Grid) -> bool:
    own, others = (np.array(list(each.values())) for each in (group, board))
    return bool((distances(own.mean(axis=1), others.mean(axis=1)) < 0.6 * sizes(others)).any())
