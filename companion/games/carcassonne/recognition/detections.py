"""A detection is what the namer makes of a tile whose place is known: what it shows, and the meeples on it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist

import numpy as np

from companion.games.carcassonne.judging.reading import SeenMeeple
from companion.games.carcassonne.recognition import taught
from companion.games.carcassonne.recognition import traits as t
from companion.games.carcassonne.recognition.figures import FAINT_MEEPLE, Figure, figures_in
from companion.games.carcassonne.recognition.grid import Grid, foreshortening
from companion.games.carcassonne.recognition.networks import read_crops
from companion.games.carcassonne.recognition.traits import SPOTS
from companion.games.carcassonne.rules.sides import Cell
from companion.referee.plain import Point
from companion.referee.reading import RULED_OUT
from companion.vision.arrays import Array, Floats, chance, project
from companion.vision.quads import Pyramid
from hardware.camera import Picture

OVERHANG = 0.06  # a meeple whose foot is further than this from any tile is a spare
SURE_TILE = 0.97  # the namer's probability of a tile; cloths and sleeves score lower
BEYOND_DOUBT = 0.998  # a stricter one, which green checked cloth and blurred tiles do not reach
PLAIN_TRAIT = 3.0  # nats by which a side or a shield is beyond doubt: odds of twenty to one
NO_EXTRAS = (-RULED_OUT,) * len(t.EXTRAS)
_LEAN_GAIN = 1.2  # the namer learnt from doubtful leans, so it heeds a true one too little
_SHADOW_LENGTH, _SHADOW_ODDS = 0.5, 80  # tiles from its figure, under a low lamp; shadows there for each black meeple


@dataclass(frozen=True)
class Detection:
    quad: Floats
    traits: Floats
    confidence: float
    """The chance that this is a tile at all."""
    figures: tuple[Figure, ...]
    picture: Picture
    """As small as a taught tile's."""
    nudge: float
    """How far, in tiles, the quad seems to be out."""
    traces: tuple[Figure, ...] = ()
    """Too faint to count as figures, unless something else speaks for them."""
    extras: tuple[float, ...] = NO_EXTRAS
    """Nats for each of the traits' EXTRAS."""
    unknown: float = -RULED_OUT
    """Nats for its bearing something of an expansion that we do not know."""
    blurred: bool = False

    @property
    def plain_sides(self) -> int:
        """How many of its sides leave no doubt; none unless it is surely a tile. A meeple may hide one."""
        return int((side_leads(self.traits) > PLAIN_TRAIT).sum()) if self.confidence > SURE_TILE else 0

    @cached_property
    def outline(self) -> list[int]:
        """The likeliest of each trait: enough to tell whether two detections show the same."""
        edges = self.traits[t.EDGE_TRAITS].reshape(4, -1).argmax(axis=1)
        return [*edges.tolist(), *(self.traits[t.FLAG_TRAITS] > 0).tolist()]

    @property
    def centre(self) -> Point:
        x, y = self.quad.mean(axis=0).tolist()
        return round(x, 1), round(y, 1)

    def is_a_tile(self, least: float = SURE_TILE, sides: int = 3) -> bool:
        """No box has a tile of nothing but grass, but green light on a pale cloth looks like one."""
        return self.confidence > least and self.plain_sides >= sides and any(self.outline)

    def is_another(self, before: "Detection") -> bool:
        """One side alone may be misread under a meeple."""
        return sum(new != old for new, old in zip(self.outline[:4], before.outline[:4], strict=True)) > 1

    def moved(self, homography: Array) -> "Detection":
        """The same, after the whole view has shifted."""
        figures = []
        for figure in self.figures:
            x, y = project(homography, np.array(figure.meeple.at)).round(1).tolist()
            figures.append(replace(figure, meeple=replace(figure.meeple, at=(x, y))))
        return replace(self, quad=project(homography, self.quad).astype(np.float32), figures=tuple(figures))


def detect_tiles(pyramid: Pyramid, grid: Grid, turns: int = 4, board: Grid | None = None) -> dict[Cell, Detection]:
    """Shows each tile to the namer in so many of its four turns, and takes the mean of the answers.

    The rest of the `board` helps to tell which way the meeples lean.
    """
    if not grid:
        return {}
    quads, board = np.array(list(grid.values())), grid | (board or {}) | grid
    trust = _LEAN_GAIN * (1 - 1 / len(board) ** 2)  # Any error in a lone tile's shape looks like a low view.
    crops, leans = pyramid.crops(quads, t.NAMER_SPAN, t.CROP), trust * foreshortening(board)[0][: len(grid)]
    tiles, spots = read_crops(
        np.concatenate([np.rot90(crops, turn, axes=(1, 2)) for turn in range(turns)]),
        np.concatenate([_turned(leans, -turn) for turn in range(turns)]),
    )
    tiles, spots = tiles.reshape(turns, len(grid), -1), spots.reshape(turns, len(grid), -1, SPOTS, SPOTS)
    for turn in range(turns):
        tiles[turn, :, : t.TRAITS] = tiles[turn][:, t.traits_seen_from(tuple((side - turn) % 4 for side in range(4)))]
        spots[turn] = np.rot90(spots[turn], -turn, axes=(2, 3))
        for vector in (t.FOOT, t.BODY):
            spots[turn, :, vector] = _turned(spots[turn, :, vector], turn)
    answers, maps = tiles.mean(axis=0), spots.mean(axis=0)
    pictures, nudges = pyramid.crops(quads, taught.SPAN, taught.SIDE), np.abs(tiles[0][:, t.NUDGE]).mean(axis=1)
    detections = {}
    for i, (cell, quad) in enumerate(grid.items()):
        found, answer = figures_in(cell, quad, maps[i]), answers[i]
        figures = tuple(figure for figure in found if figure.meeple.certainty >= FAINT_MEEPLE)
        detections[cell] = Detection(
            quad,
            answer[: t.TRAITS],
            float(chance(answer[t.IS_TILE])),
            figures,
            pictures[i],
            float(nudges[i]),
            found[len(figures) :],
            tuple(answer[t.EXTRA_TRAITS].tolist()),
            float(answer[t.IS_UNKNOWN]),
        )
    return detections


def meeples_on(detections: Mapping[Cell, Detection]) -> tuple[SeenMeeple, ...]:
    """Each meeple once, though it shows in its neighbours' crops too."""
    kept: list[Figure] = []
    for figure in sorted((f for detection in detections.values() for f in detection.figures), key=lambda f: -f.merit):
        if not any(figure.is_one_with(other) for other in kept):
            kept.append(figure)
    return tuple(_less_if_a_shadow(each, kept) for each in kept if each.meeple.is_on(detections, OVERHANG))


def _less_if_a_shadow(figure: Figure, all_seen: list[Figure]) -> SeenMeeple:
    """A black figure right beside another is more often its shadow, unless one of them came first."""
    meeple = figure.meeple
    others = (f.meeple for f in all_seen if not (f is figure or figure.is_later_than(f) or f.is_later_than(figure)))
    casters = (m for m in others if m.certainty > meeple.certainty or (m.sure and m.colour != "black"))
    if meeple.colour != "black" or all(dist(caster.foot, meeple.foot) > _SHADOW_LENGTH for caster in casters):
        return meeple
    return replace(meeple, certainty=meeple.certainty / (meeple.certainty + _SHADOW_ODDS * (1 - meeple.certainty)))


def side_leads(traits: Floats) -> Floats:
    edges = np.sort(traits[t.EDGE_TRAITS].reshape(4, -1), axis=1)
    return edges[:, -1] - edges[:, -2]


def _turned(vectors: Floats, quarters: int) -> Floats:
    """Clockwise. The second axis has x and y."""
    for _ in range(quarters % 4):
        vectors = np.stack([-vectors[:, 1], vectors[:, 0]], axis=1)
    return vectors
