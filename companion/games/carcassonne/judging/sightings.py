"""The evidence of a Carcassonne table: a site for each cell, and one for each place where a meeple has been seen."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from companion.games.carcassonne.judging.reading import Reading, SeenMeeple, SeenTile
from companion.games.carcassonne.judging.sizes import Size, odds_of_large
from companion.games.carcassonne.rules.scoring import Meeple
from companion.games.carcassonne.rules.sides import Cell, around
from companion.referee.evidence import MISREAD, Costs, Evidence, Site
from companion.referee.plain import Point

SAME_PLACE = 0.2
"""Tiles between two sightings of one figure that nobody has moved."""
TIMIDITY = 1.5
"""Nats added to the namer's odds for a meeple. It was trained on more bare tiles than a player's hand leaves."""
BOLDNESS = 1.25
"""Times those odds, which level off at about 500 to 1 for a plain figure that is dark or small."""
UNREAD_SECONDS = 10.0
"""A new tile may be too blurred to read for so long, and is still put down to the hand that was last there."""
SIZES_KEPT = 8
_PASSING_SECONDS = 1.0
"""A hand that hides a tile for less is on its way elsewhere. It takes longer to stand a meeple and lift it again."""
_FINGER = 2.5
"""Tiles from a hidden cell. A figure there with a little of every colour may be a fingertip."""
_SEEN_AS = {"teal": ("green", "blue")}
"""Paints that the namer has no name of its own for."""


@dataclass(frozen=True)
class Stand:
    """A place where a meeple has been seen."""

    foot: Point

    @property
    def cell(self) -> Cell:
        return round(self.foot[0]), round(self.foot[1])


class Sightings:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.meeples: dict[Stand, SeenMeeple] = {}
        """The latest sighting at each stand, which may be empty by now."""
        self.plainest: dict[Stand, float] = {}
        """The most nats that there have been for a meeple at each stand."""
        self.first: dict[Cell, tuple[SeenTile, bool]] = {}
        """How each tile looked as it came, and whether a meeple hid some of it."""
        self.centres: dict[Cell, Point] = {}
        """Where each tile was last seen in the picture, even if it has dropped out of sight."""
        self._sizes: dict[tuple[Cell, str], list[Size]] = {}
        """The latest few that were seen for each colour on each tile."""
        self._large: dict[tuple[Cell, str], float] | None = None
        self.came: dict[Site, float] = {}
        """When each cell's latest tile came and each stand's first meeple, even if it has gone again."""
        self.unwatched: set[Cell] = set()
        """Tiles that a hand stayed over while they were the latest, so that a meeple may have come and gone unseen."""
        self.out_of_sight: set[Site] = set()
        self.came_unseen: set[Cell] = set()
        """Tiles that were laid on a cell which was out of sight, and have come into view since."""

    def add(self, reading: Reading, t: float) -> None:
        evidence = self.evidence
        cells = {*reading.tiles, *(near for cell in reading.tiles for near in around(cell)), *self.first}
        looks: dict[Site, Costs] = {site: {None: 0.0} for site in (*cells, *self.meeples)}
        looks |= {cell: _tile_costs(seen) for cell, seen in reading.tiles.items()}
        self.centres |= {cell: seen.at for cell, seen in reading.tiles.items()}
        for stand, seen in self._stands(reading):
            self.meeples[stand], looks[stand] = seen, _meeple_costs(seen)
            self.plainest[stand] = max(self.plainest.get(stand, 0.0), looks[stand][None])
            self.came.setdefault(stand, t)
            evidence.assume(stand, None, within=stand.cell)
            if seen.sure and seen.size and seen.size not in (sizes := self._sizes.get((stand.cell, seen.colour), [])):
                self._sizes[stand.cell, seen.colour], self._large = [*sizes[1 - SIZES_KEPT :], seen.size], None
        hidden = {*reading.hidden, *(stand for stand in self.meeples if stand.cell in reading.hidden)}
        touched: dict[Site, float] = dict(reading.touched or {})
        new = reading.tiles.keys() - self.first.keys()
        touched |= {cell: when + UNREAD_SECONDS for cell, when in touched.items() if cell in new}
        touched |= {stand: touched[stand.cell] for stand in self.meeples if stand.cell in touched}
        evidence.add(looks, hidden, touched, reading.arrivals, t)
        for cell in cells - reading.hidden:
            if (tile := reading.tiles.get(cell)) is None:
                self.first.pop(cell, None)
            elif cell not in self.first or self._is_another(cell, tile):
                if cell not in self.first and cell in self.out_of_sight:
                    self.came_unseen.add(cell)
                self.first[cell] = tile, reading.is_covered(cell)
                self.came[cell] = evidence.since(cell)
        latest = max(self.first, key=self.came.__getitem__, default=None)
        if latest and latest in evidence.hidden_for(_PASSING_SECONDS):
            self.unwatched.add(latest)

    def large(self, meeple: Meeple) -> float:
        """Nats for a meeple's being the large one, from all the looks that there were at it."""
        if self._large is None:
            looks = {key: zip(*sizes, strict=True) for key, sizes in self._sizes.items()}
            self._large = odds_of_large({key: Size(*map(median, each)) for key, each in looks.items()})
        return self._large.get((meeple.at, meeple.player), 0.0)

    def clear(self) -> None:
        self._sizes, self._large = {}, None
        self.evidence.clear()
        self.meeples.clear()
        self.plainest.clear()
        self.first.clear()
        self.centres.clear()
        self.came.clear()
        self.unwatched.clear()
        self.came_unseen.clear()

    def _is_another(self, cell: Cell, tile: SeenTile) -> bool:
        first = self.first[cell][0]
        return (
            not tile.looks_like(first.likeliest)
            and first.cost(tile.likeliest) >= MISREAD
            and self.evidence.by_hand(cell)
        )

    def _stands(self, reading: Reading) -> Iterator[tuple[Stand, SeenMeeple]]:
        free = set(self.meeples)
        for seen in sorted(reading.meeples, key=lambda seen: -seen.certainty):
            stand = min(free, key=lambda stand: math.dist(self.meeples[stand].foot, seen.foot), default=None)
            if stand and math.dist(self.meeples[stand].foot, seen.foot) < SAME_PLACE:
                free.remove(stand)
                yield stand, seen
            elif seen.plain_colour or all(math.dist(cell, seen.foot) > _FINGER for cell in reading.hidden):
                yield Stand(seen.foot), seen


def _tile_costs(seen: SeenTile) -> Costs:
    """Gardens and other decoration differ from edition to edition, and are left out."""
    costs = {tile.plain: round(seen.costs[tile], 1) for tile in seen.distinct()}
    return {None: max(0.0, _log_odds(seen.certainty))} | costs


def _meeple_costs(seen: SeenMeeple) -> Costs:
    odds = round(BOLDNESS * _log_odds(seen.certainty), 1) + TIMIDITY
    colours = dict(seen.colours)
    colours |= {name: min(colours.get(like, MISREAD) for like in likes) for name, likes in _SEEN_AS.items()}
    colours["teal"] += MISREAD / 2
    return {colour: round(cost + max(0.0, -odds), 1) for colour, cost in colours.items()} | {None: max(0.0, odds)}


def _log_odds(chance: float) -> float:
    return round(math.log(chance / (1 - chance)), 1) if 0 < chance < 1 else math.copysign(MISREAD, chance - 0.5)
