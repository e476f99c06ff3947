"""The square grid: cells, the four sides of a tile and their halves. x grows east and y south."""

from collections.abc import Iterable

from companion.referee.slots import slot
from companion.referee.words import tr

Cell = tuple[int, int]

SIDES = ("N", "E", "S", "W")
HALVES = ("NL", "NR", "EL", "ER", "SL", "SR", "WL", "WR")  # clockwise from the top left corner
# Translators: a side of a tile, with its preposition. The page puts "top", "right", "bottom" or "left" in its place.
_COMPASS = {"N": tr("north"), "E": tr("east"), "S": tr("south"), "W": tr("west")}
SIDE_NAMES = {side: slot("side", side, word) for side, word in _COMPASS.items()}

_STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
_OPPOSITE = {"N": "S", "E": "W", "S": "N", "W": "E"}

# An edge is a side or a half-side. Halves run clockwise on both tiles, so left meets right.
STEP = {edge: _STEPS[edge[0]] for edge in SIDES + HALVES}
FACING = _OPPOSITE | {half: _OPPOSITE[half[0]] + "LR"[half[1] == "L"] for half in HALVES}


def beyond(cell: Cell, edge: str) -> Cell:
    """The cell on the other side of an edge."""
    dx, dy = STEP[edge]
    return cell[0] + dx, cell[1] + dy


def cell_name(cell: Cell) -> str:
    """How a mark names a cell: `3,-1`."""
    return f"{cell[0]},{cell[1]}"


def corners(cell: Cell) -> list[Cell]:
    """The four diagonal neighbours."""
    x, y = cell
    return [(x - 1, y - 1), (x + 1, y - 1), (x + 1, y + 1), (x - 1, y + 1)]


def around(cell: Cell) -> list[Cell]:
    """All eight neighbours."""
    return [beyond(cell, side) for side in SIDES] + corners(cell)


def turn_edge(edge: str, quarters: int) -> str:
    """Where an edge lies once its tile is turned clockwise."""
    return SIDES[(SIDES.index(edge[0]) + quarters) % 4] + edge[1:]


def clockwise(edges: Iterable[str]) -> tuple[str, ...]:
    """Edges in the order in which we write them, from north."""
    return tuple(sorted(edges, key=(SIDES + HALVES).index))
