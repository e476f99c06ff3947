"""Where a tile's features lie on it, worked out from its description. The tile reaches from -0.5 to 0.5."""

import math
import random
from functools import cache

import cv2
import numpy as np

from companion.games.carcassonne.rules.fields import end_of
from companion.games.carcassonne.rules.part import (
    BUILDINGS,
    CATHEDRAL,
    CITY,
    FIELD,
    GARDEN,
    HUT,
    INN,
    MONASTERY,
    RIVER,
    ROAD,
    Part,
)
from companion.games.carcassonne.rules.sides import SIDES, STEP
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.plain import Point
from companion.simulation.lens import Floats
from companion.simulation.paint import SQUARE, Brush, ellipse, placed, placed_point
from hardware.camera import Picture

WIDTHS = {ROAD: 0.07, RIVER: 0.17}
_ALONG = np.linspace(0, 1, 21)[:, None]
_GRID = 48
_POINTS = (np.stack(np.meshgrid(np.arange(_GRID), np.arange(_GRID)), axis=-1) - (_GRID - 1) / 2) / _GRID
_WHITE = (255, 255, 255)


class Plan:
    def __init__(self, tile: Tile) -> None:
        self.tile, self._rng = tile, random.Random(tile.text)
        self.walls: list[Floats] = []
        self.cities = {part: self._city(part) for part in tile.parts if part.kind == CITY}
        self.ways: list[tuple[Part, Floats]] = []
        self.ponds: list[Floats] = []
        self.junction: Point | None = None
        self.sites: dict[str, Point] = {}
        """The middle of each building and mark."""
        stubs = [part for part in tile.parts if part.kind == ROAD and len(part.edges) == 1]
        for part in tile.parts:
            if part.kind in WIDTHS and part not in stubs:
                self._add_way(part)
        if len(stubs) > 1:
            self._join(stubs)
        for kind in (MONASTERY, HUT):
            self._choose_site(kind, stubs[0] if len(stubs) == 1 else None)
        if len(stubs) == 1:
            self._add_curve(stubs[0], stubs[0].edges[0], self._end(stubs[0]))
        if tile.has(CATHEDRAL):
            self.sites[CATHEDRAL] = (0, 0)
        if tile.has(INN):
            self._choose_inn()
        for kind in (GARDEN, *sorted(tile.marks)):
            self._choose_site(kind, None)

    def grass(self) -> Picture:
        """A small mask of all that is not built on."""
        brush = Brush(np.zeros((_GRID, _GRID), np.uint8), _GRID)
        for outline in (*self.cities.values(), *self.ponds, *(ellipse(at, 0.17) for at in self.sites.values())):
            brush.fill(outline, _WHITE)
        for part, path in self.ways:
            brush.line(path, _WHITE, WIDTHS[part.kind])
        return np.asarray(brush.picture < 128, np.uint8)

    def open_spots(self, clearance: float) -> Floats:
        """Points of grass with this much room round them."""
        return np.asarray(_POINTS[_clearance(self.grass()) >= clearance])

    def stand(self, part: Part) -> Point:
        """Where a meeple is put to claim a part."""
        if part.kind in BUILDINGS:
            return self.sites[part.kind]
        if part.kind in WIDTHS:
            path = next(path for owner, path in self.ways if owner == part)
            crossed = len(self.ways) > 1 and len(part.edges) == 2
            bridged = len(part.edges) == 2 and any(city.edges in (("N", "S"), ("E", "W")) for city in self.cities)
            x, y = path[2 if bridged else 5 if crossed else 10 if len(part.edges) > 1 else 7]
            return float(x), float(y)
        if part.kind == CITY:
            return _best_point(_clearance(Brush(self.grass(), _GRID).mask(self.cities[part]) // 255))
        if not part.edges:
            return 0, 0
        _, plots = cv2.connectedComponents(self.grass(), connectivity=4)
        side = SIDES.index(part.edges[0][0])
        rim = placed((-0.3 if part.edges[0][1] == "L" else 0.3, -0.48), (0, 0), side * math.pi / 2)
        column, row = ((rim + 0.5) * _GRID).astype(int)
        plot = plots[row, column] or plots[plots > 0][np.linalg.norm(_POINTS[plots > 0] - rim, axis=1).argmin()]
        return _best_point(_clearance(np.asarray(plots == plot, np.uint8)))

    def _join(self, stubs: list[Part]) -> None:
        """Roads that end on the tile meet in a village, unless a monastery or a city stands between them."""
        middle = (0, 0.04 if self.tile.sides[0] == CITY else 0)
        for stub in stubs:
            self._add_curve(stub, stub.edges[0], middle)
        if len(stubs) == 2 and self.tile.has(MONASTERY):
            self.sites[MONASTERY] = middle
        elif not any(len(city.edges) > 1 for city in self.cities):
            self.junction = middle
        if self.junction and sum(part.kind == FIELD for part in self.tile.parts) > len(stubs):
            for city in self.cities:
                self._add_curve(stubs[0], city.edges[0], middle)

    def _tip(self, city: Part) -> Floats | None:
        """The far corner, for a lone city that reaches it and so parts two fields."""
        others = [part for part in self.tile.parts if part != city]
        if len(city.edges) > 1 or len(others) != 2 or any(part.kind != FIELD for part in others):
            return None
        narrow = SIDES.index(min(others, key=lambda field: len(field.edges)).edges[0][0])
        return np.asarray(SQUARE[(narrow + (SIDES[narrow - 1] == city.edges[0])) % 4])

    def _city(self, city: Part) -> Floats:
        """The city's outline: its own sides of the tile, joined by walls across the others."""
        sides, outline = [SIDES.index(edge) for edge in city.edges], []
        if (tip := self._tip(city)) is not None:
            left, right = SQUARE[sides[0]], SQUARE[(sides[0] + 1) % 4]
            for start, end in ((right, tip), (tip, left)):
                self.walls.append(start + (end - start) * _ALONG - (start + end) * 0.27 * np.sin(_ALONG * math.pi))
            return np.concatenate(self.walls)
        for side, following in zip(sides, [*sides[1:], sides[0]], strict=True):
            start, end = SQUARE[(side + 1) % 4], SQUARE[following]
            outline.append(SQUARE[side][None])
            if skipped := (following - side - 1) % 4:
                bulge = -SQUARE[(side + 2) % 4] * 0.13 if skipped == 2 else -(start + end) * 0.28
                ripple = 1 + 0.1 * np.sin(_ALONG * 11 + self._rng.uniform(0, 6))
                self.walls.append(start + (end - start) * _ALONG + bulge * np.sin(_ALONG * math.pi) * ripple)
                outline.append(self.walls[-1])
        return np.concatenate(outline)

    def _add_way(self, part: Part) -> None:
        if len(part.edges) == 2:
            self._add_curve(part, part.edges[0], _side_midpoint(part.edges[1]), through=True)
        elif len(part.edges) > 2:
            for edge in part.edges:
                self._add_curve(part, edge, (0, 0))
        elif self.cities:
            self._add_curve(part, part.edges[0], self._end(part))
        else:
            shares = any(other.kind in (ROAD, MONASTERY, HUT) for other in self.tile.parts)
            x, y = _side_midpoint(part.edges[0]) * (0.4 if shares else 0)
            self._add_curve(part, part.edges[0], (x, y))
            shore = ellipse((0, 0), 0.16 if shares else 0.25) * (1 + 0.1 * np.sin(np.arange(24) * math.pi / 4))[:, None]
            self.ponds.append(placed(shore, (x, y)))

    def _end(self, stub: Part) -> Floats | Point:
        site = self.sites.get(MONASTERY) or self.sites.get(HUT)
        if site and stub.kind == ROAD:
            return site
        target = end_of(stub, self.tile.parts)
        if target and target.kind == CITY:
            return np.asarray(np.mean([_side_midpoint(edge) for edge in target.edges], axis=0) * 0.7)
        return 0, 0

    def _add_curve(self, part: Part, side: str, to: Floats | Point, through: bool = False) -> None:
        """From the middle of a side, with a little winding. It leaves squarely, and arrives so if it goes `through`."""
        start, end, t = _side_midpoint(side), np.array(to), _ALONG
        second = start * (0.35 if through else 0.6)
        third = end * 0.35 if through else (second + end) / 2
        path = (1 - t) ** 3 * start + 3 * t * (1 - t) ** 2 * second + 3 * t * t * (1 - t) * third + t**3 * end
        sway = self._rng.choice([-1, 1]) * 0.05 * math.dist(start, end) * np.sin(t * math.tau) * np.sin(t * math.pi)
        self.ways.append((part, path + sway * (end - start)[::-1] * (1, -1)))

    def _choose_site(self, kind: str, road: Part | None) -> None:
        """Finds a site as near to the middle as there is room, and across from the road that leads to it."""
        if self.tile.has(kind) and kind not in self.sites:
            preferred = -_side_midpoint(road.edges[0]) * 0.1 if road else np.zeros(2)
            merit = np.minimum(_clearance(self.grass()), 0.17) - 0.25 * np.linalg.norm(_POINTS - preferred, axis=2)
            self.sites[kind] = _best_point(merit)

    def _choose_inn(self) -> None:
        """Where there is room beside all the roads that it serves."""
        served = [path[7:14] for part, path in self.ways if part.star]
        away = np.max([np.linalg.norm(_POINTS[:, :, None] - path, axis=3).min(axis=2) for path in served], axis=0)
        self.sites[INN] = _best_point(np.minimum(_clearance(self.grass()), 0.2) - 0.15 * away)


@cache
def plan(design: Tile) -> Plan:
    return Plan(design)


def quarters(tile: Tile) -> int:
    """How many quarter turns clockwise bring the tile's design to lie as the tile does."""
    return next(turns for turns in range(4) if tile.design.turned(turns) == tile)


def stand(tile: Tile, index: int) -> Point:
    """Where a meeple stands on a part of a tile as it lies, from the tile's middle."""
    turns = quarters(tile)
    part = next(part for part in tile.design.parts if part.turned(turns).name == tile.parts[index].name)
    return placed_point(plan(tile.design).stand(part), (0, 0), turns * math.pi / 2)


def _side_midpoint(side: str) -> Floats:
    return np.asarray(np.array(STEP[side]) / 2)


def _clearance(mask: Picture) -> Floats:
    """For each point of a mask, the distance to its edge or to the tile's."""
    return np.asarray(cv2.distanceTransform(np.pad(mask, 1), cv2.DIST_L2, 5)[1:-1, 1:-1] / _GRID, float)


def _best_point(merit: Floats) -> Point:
    x, y = _POINTS.reshape(-1, 2)[merit.argmax()]
    return float(x), float(y)
