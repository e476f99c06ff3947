"""What the camera saw on a Carcassonne table, as plain data, with its doubts.

A cost is a negative log-likelihood: 0 for the likeliest, 2.3 for what is ten times less likely.
"""

import math
from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from companion.games.carcassonne.judging.sizes import Size
from companion.games.carcassonne.rules.part import BUILDINGS, CITY, FIELD, HUT, MONASTERY, PIGSTY, RIVER, ROAD, Part
from companion.games.carcassonne.rules.sides import HALVES, STEP, Cell, around
from companion.games.carcassonne.rules.tile import Tile
from companion.referee import reading
from companion.referee.plain import Point
from companion.referee.reading import RULED_OUT
from companion.referee.stories import OPEN_TURNS

CONFIRMED = "confirmed"
"""A key of an entry: the players have said that this is the tile, so the camera may learn it."""
SURE_DETAIL = 3.0
"""Nats from which a pigsty, or a meeple's size, is taken as seen."""
SURE_MEEPLE = 0.6
"""The namer's chance from which a photo shows a meeple."""
_PLAIN_COLOUR = 0.96
"""The chance of its likeliest colour, for a painted figure."""
_LEANS_OVER, _ROAD_WIDTH, _DOORSTEP = 0.15, 0.1, 0.17
"""Tiles: how far a meeple reaches beyond its foot; from a road's middle to its side; from a monastery's to its door."""
_ASTRAY = 18.0
"""Nats for each tile's width between a foot and the part that it is said to be on."""
_ON_THE_ROAD = {FIELD: 1.0, HUT: 2.5}
"""Nats for a figure that stands right on a road and is said to be on one of these."""
_MOST_AT_THE_DOOR = 5.0
"""Nats: the road to a monastery is so short that a figure on either overlaps both."""
_REACH = {CITY: 0.4, MONASTERY: 0.35, RIVER: 0.25, ROAD: 0.18}
"""How far a part may stretch from its landmarks. Fields, gardens and huts may be anywhere."""
_HIDDEN_HUT = 1.0
"""A meeple hides its hut, so what it costs to stand there is partly the doubt that the tile has one."""


@dataclass(frozen=True)
class SeenTile:
    at: Point
    """Its centre in the picture."""
    costs: Mapping[Tile, float]
    taught: bool = False
    """It looks like a tile that the players have taught."""
    corners: tuple[Point, ...] = ()
    certainty: float = 1.0
    """The chance that there is a tile at all."""
    blurred: bool = False
    """The picture was out of focus, and may be sure of the wrong thing."""
    unknown: bool = False
    """It plainly bears something of an expansion that we do not know, such as trade goods."""

    @cached_property
    def likeliest(self) -> Tile:
        return min(self.costs, key=self.costs.__getitem__)

    def distinct(self) -> list[Tile]:
        """The likeliest first. Of those that differ only in decoration, only the likeliest."""
        tiles: dict[Tile, Tile] = {}
        for tile in sorted(self.costs, key=self.costs.__getitem__):
            tiles.setdefault(tile.plain, tile)
        return list(tiles.values())

    def looks_like(self, tile: Tile) -> bool:
        return self.likeliest.sides == tile.sides

    def cost(self, tile: Tile) -> float:
        """How badly a tile explains the picture, leaving gardens and other decoration aside."""
        return min((cost for seen, cost in self.costs.items() if seen.plain == tile.plain), default=RULED_OUT)

    def pigsty(self, tile: Tile) -> float:
        """Nats for a pigsty, if it is this tile."""
        twins = {seen: cost for seen, cost in self.costs.items() if seen.plain == tile.plain}
        without, with_one = (
            min((cost for seen, cost in twins.items() if seen.has(PIGSTY) == there), default=math.inf)
            for there in (False, True)
        )
        return max(-RULED_OUT, min(RULED_OUT, without - with_one)) if twins else -RULED_OUT


@dataclass(frozen=True)
class SeenMeeple:
    at: Point
    """The middle of the figure in the picture."""
    foot: Point
    """Where it touches the board, in cells: (2.0, 0.5) is on the south side of cell (2, 0)."""
    colours: Mapping[str, float]
    grounds: Mapping[str, float]
    """The cost of each kind of feature that it may stand on."""
    certainty: float = 1.0
    size: Size | None = None

    @property
    def colour(self) -> str:
        return min(self.colours, key=self.colours.__getitem__)

    @property
    def plain_colour(self) -> bool:
        """A fingertip can pass for a meeple, but is a little of every colour."""
        return 1 / sum(math.exp(-cost) for cost in self.colours.values()) > _PLAIN_COLOUR

    @property
    def sure(self) -> bool:
        return self.certainty >= SURE_MEEPLE

    def beyond(self, cell: Cell) -> float:
        """How far its foot is outside a cell, in tiles; negative inside."""
        across, down = abs(self.foot[0] - cell[0]), abs(self.foot[1] - cell[1])
        return (across if across > down else down) - 0.5  # `max` would double the cost of the judge's commonest call

    def nearest(self, cells: Collection[Cell]) -> Cell:
        under = round(self.foot[0]), round(self.foot[1])
        return under if under in cells else min(cells, key=self.beyond)

    def covers(self, cell: Cell) -> bool:
        """Whether it hides some of a tile, even from just beside it."""
        return self.beyond(cell) < _LEANS_OVER

    def is_amid(self, cell: Cell) -> bool:
        """Whether it stands where a monastery would."""
        return math.dist(self.foot, cell) < _DOORSTEP

    def is_on(self, cells: Container[Cell], margin: float) -> bool:
        """Whether its foot is on one of these cells, or less than a margin of under one tile beside it."""
        nearest = round(self.foot[0]), round(self.foot[1])
        return any(cell in cells and self.beyond(cell) < margin for cell in (nearest, *around(nearest)))

    def places(self, cell: Cell, tile: Tile) -> list[tuple[float, Part]]:
        """The parts of a tile that it may stand on with their costs, the likeliest first."""
        return self._places((self.foot[0] - cell[0], self.foot[1] - cell[1]), tuple(self.grounds.items()), tile)

    @staticmethod
    @lru_cache(maxsize=1024)  # Every search asks again about every meeple, and few have changed.
    def _places(point: Point, costs: tuple[tuple[str, float], ...], tile: Tile) -> list[tuple[float, Part]]:
        grounds = dict(costs)
        gaps = {part: min(math.dist(point, mark) for mark in landmarks(part)) for part in tile.parts}
        kinds = {part.kind for part in tile.parts}
        roads_underfoot = [part for part, gap in gaps.items() if part.kind == ROAD and gap < _ROAD_WIDTH]
        on_road, on_through_road = bool(roads_underfoot), any(len(road.edges) > 1 for road in roads_underfoot)
        places = []
        for part, gap in gaps.items():
            nearest_of_kind = min(other_gap for other, other_gap in gaps.items() if other.kind == part.kind)
            astray = _ASTRAY * (gap - nearest_of_kind + max(0.0, gap - _REACH.get(part.kind, math.inf)))
            astray += _ON_THE_ROAD.get(part.kind, 0) * (on_through_road if part.kind == HUT else on_road)
            if part.kind == HUT:
                astray -= _HIDDEN_HUT
            ground = grounds.get(part.kind, RULED_OUT)
            if MONASTERY in kinds and ROAD in kinds and RIVER not in kinds:
                outside = math.hypot(*point) - _DOORSTEP
                off = -outside if part.kind == ROAD else outside * (part.kind == MONASTERY and on_road)
                astray += min(_MOST_AT_THE_DOOR, 2 * _ASTRAY * max(0.0, off))
                if part.kind == MONASTERY and outside < 0 and tile.sides.count(ROAD) > 1:
                    # With a meeple hiding the monastery, the namer sees one road that runs through the tile.
                    ground = min(ground, grounds.get(ROAD, RULED_OUT))
            places.append((ground + astray, part))
        return sorted(places, key=lambda place: place[0])


@dataclass(frozen=True, kw_only=True)
class Reading(reading.Reading[Cell]):
    """Tiles and meeples in `hidden` cells are given as they were last seen. Any cell without a tile is empty."""

    grows = True

    tiles: Mapping[Cell, SeenTile]
    meeples: tuple[SeenMeeple, ...] = ()
    knows_the_huts: bool = False
    """A sheet of huts has been taught, so a river tile that looks like none of them has no hut."""

    def is_covered(self, cell: Cell) -> bool:
        return any(meeple.covers(cell) for meeple in self.meeples)

    def shows(self, board: Mapping[Cell, Tile]) -> bool:
        """Whether this is that board, give or take some turns, and not another or the same under other names."""
        visible = {cell: tile for cell, tile in board.items() if cell in self.tiles or cell not in self.hidden}
        same = sum(cell in self.tiles and self.tiles[cell].looks_like(tile) for cell, tile in visible.items())
        return same > 0 and (same >= len(visible) / 2 or len(visible) - same <= min(OPEN_TURNS, 2 * same))


def landmarks(part: Part) -> list[Point]:
    """Points that lie on a part however its tile is drawn, in tiles from the tile's centre."""
    if part.kind in BUILDINGS or not part.edges:
        return [(0.0, 0.0)]
    points = []
    for edge in part.edges:
        x, y = STEP[edge]
        if edge in HALVES:
            along = 0.25 if edge[1] == "R" else -0.25
            points.append((x / 2 - y * along, y / 2 + x * along))
        else:
            points += [(x * out, y * out) for out in ((0.4,) if part.kind == CITY else (0.4, 0.25, 0.1))]
    if part.kind == CITY and len(points) > 1:
        xs, ys = zip(*points, strict=True)
        points.append((sum(xs) / len(xs), sum(ys) / len(ys)))
    return points
