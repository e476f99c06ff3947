"""What a photo's reading may have missed, in sentences that name the thing and say what to do."""

from collections.abc import Collection

import cv2
import numpy as np

from companion.games.carcassonne.recognition.grid import Grid, foreshortening
from companion.games.carcassonne.recognition.outskirts import Layout
from companion.games.carcassonne.recognition.search import SMALLEST_TILE
from companion.games.carcassonne.rules.board import Board
from companion.games.carcassonne.rules.sides import SIDES, Cell, beyond
from companion.referee.words import Text, joined, listed, tr, trn
from companion.vision.arrays import Floats

LOWEST_VIEW = 60  # degrees from straight above: beyond it, a standing meeple hides most of a tile
_MOST_MISFITS = 0.25  # of the joins: misreadings and a bad join come to far fewer
_PARTS = (
    (tr("top left"), tr("top"), tr("top right")),
    (tr("left"), tr("middle"), tr("right")),
    (tr("bottom left"), tr("bottom"), tr("bottom right")),
)


def caveats(layout: Layout, board: Board, foreign: Collection[Cell], size: tuple[int, int]) -> list[str]:
    """`foreign` are the tiles of other expansions, and `size` is the picture's width and height."""

    def where(*groups: Grid) -> Text:
        centres = np.array([quad.mean(axis=0) for group in groups for quad in group.values()])
        parts = dict.fromkeys(_PARTS[y][x] for x, y in (3 * centres / size).clip(0, 2).astype(int))
        return tr("in several places") if len(parts) > 3 else tr("at the {parts} of the photo", parts=listed(parts))

    said: list[str] = []
    if layout.holes:
        fault = tr("Tiles seem to be hidden or unreadable {place}, and are not counted.", place=where(layout.holes))
        said.append(joined(fault, tr("Move whatever lies on the board there, or avoid the glare, or go nearer.")))
    if edges := _edges(layout.exits, size):
        fault = tr("The board runs out of the photo at the {edges}, and what lies beyond is not counted.", edges=edges)
        said.append(joined(fault, tr("Step back until the table shows all round it.")))
    if not said and (parts := _parts(board)) > 1:
        fault = tr("The board is in {parts} parts, so tiles between them may be hidden or missing.", parts=parts)
        said.append(joined(fault, tr("Uncover them, or add them.")))
    if (apart := sum(map(len, layout.apart))) > 1:  # One alone is the tile that a player has drawn.
        place = where(*layout.apart)
        fault = tr(
            "{number} more tiles {place} are not joined to the board, and are not counted.", number=apart, place=place
        )
        said.append(joined(fault, tr("If they belong to it, push them together or uncover what joins them.")))
    if layout.patterns:
        fault = tr(
            "A larger pattern of squares {place} cannot be read as Carcassonne tiles.", place=where(*layout.patterns)
        )
        said.append(joined(fault, tr("If that is the board, take the photo again from nearer and in better light.")))
    if _is_jumbled(board):
        fault = tr(
            "Many of these tiles do not fit their neighbours, so this may be another game, or tiles laid out at random."
        )
        said.append(joined(fault, tr("Check the reading before you trust a score.")))
    if foreign:
        fault = trn(
            "{n} tile {place} may be of an expansion that I do not know.",
            "{n} tiles {place} may be of an expansion that I do not know.",
            len(foreign),
            place=where({cell: layout.grid[cell] for cell in foreign}),
        )
        said.append(joined(fault, tr("The score leaves out its rules and its figures: add those by hand.")))
    return said + _of_the_view(layout.grid)


def _edges(points: Floats, size: tuple[int, int]) -> Text:
    nearest = np.hstack([points, size - points]).argmin(axis=1)
    edges = (tr("left"), tr("top"), tr("right"), tr("bottom"))
    return listed(edge for number, edge in enumerate(edges) if number in nearest)


def _parts(board: Board) -> int:
    columns, rows = np.array(list(board)).T
    laid = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
    laid[rows, columns] = 1
    return cv2.connectedComponents(laid, connectivity=4)[0] - 1


def _is_jumbled(board: Board) -> bool:
    joins = sum(beyond(cell, side) in board for cell in board for side in SIDES)
    misfits = sum(len(board.clashes(cell, tile)) for cell, tile in board.items())
    return misfits > max(4, _MOST_MISFITS * joins)  # Each is counted from both sides.


def _of_the_view(grid: Grid) -> list[str]:
    leans, depths = foreshortening(grid)
    if (tilt := np.degrees(np.arctan(np.median(np.hypot(*leans.T))))) > LOWEST_VIEW:
        fault = tr(
            "The photo was taken from too low, about {degrees} degrees from straight above, so meeples hide what is"
            " behind them.",
            degrees=5 * round(tilt / 5),
        )
        return [joined(fault, tr("Stand up and hold the camera over the board."))]
    if depths.min() < SMALLEST_TILE:
        pixels = round(float(depths.min()))
        return [tr("Some tiles are only {pixels} pixels across, too few to be sure of. Go nearer.", pixels=pixels)]
    return []
