"""From the namer's answer to the tiles that it may be, in the box or not."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from math import dist

import numpy as np

from companion.games.carcassonne.judging.reading import Reading, SeenTile
from companion.games.carcassonne.recognition import traits as t
from companion.games.carcassonne.recognition.detections import NO_EXTRAS, PLAIN_TRAIT, Detection, meeples_on
from companion.games.carcassonne.recognition.networks import locator, read_crops
from companion.games.carcassonne.recognition.taught import Lesson, Taught
from companion.games.carcassonne.rules.box import LATEST_INNS
from companion.games.carcassonne.rules.part import HUT
from companion.games.carcassonne.rules.sides import Cell
from companion.games.carcassonne.rules.tile import Tile
from companion.games.carcassonne.rules.tilesets import built_in
from companion.referee.plain import Point
from companion.vision.arrays import Floats

WORTH_LISTING = 16.0  # nats; neighbours and box counts cannot outweigh a higher cost
TAUGHT_LEAD = 10.0  # nats: more than the namer's lead on a tile that it has never been trained on
HUT_IN_DOUBT = 2.0  # nats: a close call, so that it is asked about
ON_HUT = 0.22  # tiles from a marked hut

_Looks = tuple[float, ...]  # the answer that the namer should give for a tile


@dataclass(frozen=True)
class Named:
    seen: SeenTile
    hut: Point | None
    """Where the players marked the tile's hut, in cells."""

    def placed(self, detection: Detection) -> "Named":
        corners = tuple((round(x, 1), round(y, 1)) for x, y in detection.quad.tolist())
        return replace(self, seen=replace(self.seen, at=detection.centre, corners=corners))


def warm_up() -> None:
    """Loads all that the first turn would otherwise wait for."""
    _designs()
    blank = np.zeros((1, t.CROP, t.CROP, 3), np.uint8)
    locator()(blank)
    read_crops(blank)


def name(cell: Cell, detection: Detection, taught: Taught) -> Named:
    """What the players taught counts for more than what the network makes of a tile."""
    costs, hut = tile_costs(detection.traits, detection.extras), None
    meeples = [(f.body[0] - cell[0], f.body[1] - cell[1]) for f in detection.figures if f.meeple.sure]
    lesson = taught.recall(detection.picture, meeples)
    if lesson and _may_lack_hut(lesson, meeples) and costs.get(lesson.tile, WORTH_LISTING) > HUT_IN_DOUBT:
        costs, lesson = costs | {lesson.tile: HUT_IN_DOUBT}, None
    if lesson:
        costs = {tile: cost + TAUGHT_LEAD for tile, cost in costs.items()} | {lesson.tile: 0.0}
        hut = lesson.hut and (cell[0] + lesson.hut[0], cell[1] + lesson.hut[1])
    unknown = not lesson and detection.unknown > PLAIN_TRAIT
    seen = SeenTile(
        detection.centre,
        costs,
        lesson is not None,
        certainty=detection.confidence,
        blurred=detection.blurred,
        unknown=unknown,
    )
    return Named(seen, hut).placed(detection)


def _may_lack_hut(lesson: Lesson, meeples: list[Point]) -> bool:
    """Whether a meeple may cover all that tells the taught tile from its twin without a hut."""
    return lesson.tile.has(HUT) and any(not lesson.hut or dist(at, lesson.hut) < ON_HUT for at in meeples)


def reading_of(detections: Mapping[Cell, Detection], named: Mapping[Cell, Named]) -> Reading:
    huts = [each.hut for each in named.values() if each.hut]
    meeples = tuple(
        replace(meeple, grounds={kind: cost + TAUGHT_LEAD / 2 for kind, cost in meeple.grounds.items()} | {HUT: 0.0})
        if any(dist(meeple.foot, hut) < ON_HUT for hut in huts)
        else meeple
        for meeple in meeples_on(detections)
    )
    return Reading(tiles={cell: named[cell].seen for cell in detections}, meeples=meeples)


def tile_costs(traits: Floats, extras: tuple[float, ...] = NO_EXTRAS) -> dict[Tile, float]:
    """The designs of every set that come near, and whatever the traits spell out by themselves."""
    designs, table = _designs()
    # A listed design may have other fields than those worked out for the same traits.
    spelled = [tile for tile in _spelled_out(traits) if _looks(tile) not in designs]
    costs = -np.vstack([table, *map(_looks, spelled)]) @ np.concatenate([traits, extras])
    costs -= costs.min()
    tiles = [*designs.values(), *spelled]
    return {tiles[i]: float(costs[i]) for i in np.argsort(costs) if costs[i] < WORTH_LISTING}


@cache
def _designs() -> tuple[dict[_Looks, Tile], Floats]:
    """Of two that the namer cannot tell apart, the one that is in more boxes."""
    designs: dict[_Looks, Tile] = {}
    for tile_set in sorted(built_in().values(), key=lambda each: each.name == LATEST_INNS):
        for tile in (turned for design in tile_set.tiles for turned in design.rotations):
            designs.setdefault(_looks(tile), tile)
    return designs, np.array(list(designs), np.float32)


@lru_cache(maxsize=2048)
def _looks(tile: Tile) -> _Looks:
    return *t.traits_of(tile.text).tolist(), *t.extras_of(tile).tolist()


def _spelled_out(traits: Floats) -> Iterator[Tile]:
    """The tile with the likeliest edge on each side, with and without a hut."""
    edges = [t.EDGES[kind] for kind in traits[t.EDGE_TRAITS].reshape(4, -1).argmax(axis=1)]
    flags = traits[t.FLAG_TRAITS] > 0
    group = list(range(4))
    for (one, other), joined in zip(t.PAIRS, flags, strict=False):
        if joined and edges[one] == edges[other]:
            group = [group[one] if each == group[other] else each for each in group]
    words = [
        f"{edges[first]}:" + "".join(t.SIDES[side] for side in range(4) if group[side] == first)
        for first in sorted(set(group))
        if edges[first] != "field"
    ]
    marks = {mark for mark, shown in zip(t.MARKS, flags[len(t.PAIRS) :], strict=True) if shown}
    if "shield" in marks and (cities := [word for word in words if word.startswith("city")]):
        words[words.index(max(cities, key=len))] += "+"
    words += [mark for mark in ("monastery", "garden") if mark in marks][:1]  # no tile has both
    for hut in ("grass", "hut") if "river" in edges else ("grass",):
        yield Tile.parse(" ".join([*words, hut]))
