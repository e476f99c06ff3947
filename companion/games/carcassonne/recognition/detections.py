"""A detection is what the namer makes of a tile whose place is known: what it shows, and the meeples on it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import dist

import numpy as np

from companion.games.carcassonne.judging.reading import SeenMeeple
from companion.games.carcassonne.recognition import taught
from companion.games.carcassonne.recognition import traits as t
from companion.games.carcassonne.recognition.figures import (
    BORNE_OUT,
    FAINT_MEEPLE,
    NO_SHADOW,
    Figure,
    figures_in,
)
from companion.games.carcassonne.recognition.grid import foreshortening
from companion.games.carcassonne.recognition.networks import Network, Still, namer_of, photo_namer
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
_SHADOW_LENGTH, _SHADOW_ODDS = 0.5, 80  # tiles from its figure, under a low lamp; shadows there for each black meeple
_UP_IN_TURN = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])
_UPRIGHT = 1.5  # nats for each unit of lean: from 45 degrees, the upright turn has two thirds of the say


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
    shield: float = -np.inf
    emblem: float = -np.inf
    """In nats, in a photo: how much the likeliest spot looks like a shield, and like the emblem of an expansion."""
    extras: tuple[float, ...] = NO_EXTRAS
    """Nats for each of the traits' EXTRAS."""
    of_expansion: bool = False
    """The expansion namer knows this tile better than the others do."""
    second_opinion: Floats | None = None
    """The expansion namer's traits, in a game, where a meeple may hide what makes this a tile of an expansion."""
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

    def grounded(self, lean: Floats) -> "Detection":
        figures, traces = (tuple(figure.grounded(lean) for figure in each) for each in (self.figures, self.traces))
        return replace(self, figures=figures, traces=traces)

    def moved(self, homography: Array) -> "Detection":
        """The same, after the whole view has shifted."""
        figures = []
        for figure in self.figures:
            x, y = project(homography, np.array(figure.meeple.at)).round(1).tolist()
            figures.append(replace(figure, meeple=replace(figure.meeple, at=(x, y))))
        return replace(self, quad=project(homography, self.quad).astype(np.float32), figures=tuple(figures))


def detect_tiles(
    pyramid: Pyramid, grid: Mapping[Cell, Floats], turns: int = 4, leans: Floats | None = None
) -> dict[Cell, Detection]:
    """What the picture's namer makes of each tile."""
    return without_shadows(pyramid, detect_with(namer_of(pyramid), pyramid, grid, turns, leans))


def without_shadows(pyramid: Pyramid, detections: dict[Cell, Detection]) -> dict[Cell, Detection]:
    """The plain namer takes long shadows for black meeples, so where it sees one, the photo namer says what figures
    there are besides the plainly painted ones."""
    dark = {cell: detection.quad for cell, detection in detections.items() if _may_show_a_shadow(detection)}
    if dark and not isinstance(pyramid, Still):
        for cell, second in detect_with(photo_namer(), pyramid, dark, 4, foreshortening(dark)[0]).items():
            painted = [f for f in detections[cell].figures if f.meeple.certainty > NO_SHADOW and not _is_dark(f.meeple)]
            others = (figure for figure in second.figures if not any(map(figure.is_one_with, painted)))
            detections[cell] = replace(detections[cell], figures=(*painted, *others), traces=second.traces)
    return detections


def _may_show_a_shadow(detection: Detection) -> bool:
    meeples = [figure.meeple for figure in detection.figures]
    plain_and_alone = len(meeples) == 1 and meeples[0].certainty > NO_SHADOW
    return not plain_and_alone and any(map(_is_dark, meeples))


def _is_dark(meeple: SeenMeeple) -> bool:
    return meeple.colours["black"] < PLAIN_TRAIT


def detect_with(
    namer: Network, pyramid: Pyramid, grid: Mapping[Cell, Floats], turns: int, leans: Floats | None
) -> dict[Cell, Detection]:
    """Shows each tile to the namer in so many of its four turns, and takes the mean of the answers.

    Given the tiles' `leans`, the turns in which meeples stand upright count most for them: a photo's namer expects it.
    """
    if not grid:
        return {}
    quads = np.array(list(grid.values()))
    crops = pyramid.crops(quads, t.NAMER_SPAN, t.CROP)
    tiles, spots = namer(np.concatenate([np.rot90(crops, turn, axes=(1, 2)) for turn in range(turns)]))
    tiles, spots = tiles.reshape(turns, len(grid), -1), spots.reshape(turns, len(grid), -1, SPOTS, SPOTS)
    traits = np.mean([tiles[turn][:, traits_turned_back(turn)] for turn in range(turns)], axis=0)
    weights = np.ones((turns, len(grid))) if leans is None else np.exp(_UPRIGHT * _UP_IN_TURN @ leans.T)
    weights = (weights / weights.sum(axis=0)).astype(np.float32)[..., None, None, None]
    maps = np.sum([weights[turn] * _spots_turned_back(spots[turn], turn) for turn in range(turns)], axis=0)
    confidence = chance(tiles[:, :, t.IS_TILE].mean(axis=0)).tolist()
    marks = maps[:, t.IS_SHIELD : t.IS_EMBLEM + 1, 1:-1, 1:-1].max(axis=(2, 3)).tolist()
    pictures, nudges = pyramid.crops(quads, taught.SPAN, taught.SIDE), np.abs(tiles[0][:, t.NUDGE]).mean(axis=1)
    detections = {}
    for i, (cell, quad) in enumerate(grid.items()):
        found = figures_in(cell, quad, maps[i])
        figures = tuple(figure for figure in found if figure.meeple.certainty >= FAINT_MEEPLE)
        traces = found[len(figures) :]
        detections[cell] = Detection(
            quad, traits[i], confidence[i], figures, pictures[i], float(nudges[i]), traces, *marks[i]
        )
        if extras := tiles[:, i, t.EXTRA_TRAITS].mean(axis=0).tolist():
            detections[cell] = replace(detections[cell], extras=tuple(extras))
    return detections


def meeples_on(detections: Mapping[Cell, Detection], in_photo: bool = False) -> tuple[SeenMeeple, ...]:
    """Each meeple once, though it shows in its neighbours' crops too."""
    kept: list[Figure] = []
    for figure in sorted((f for detection in detections.values() for f in detection.figures), key=lambda f: -f.merit):
        if not any(figure.is_one_with(other) for other in kept):
            kept.append(figure)
    return tuple(_less_if_a_shadow(each, kept, in_photo) for each in kept if each.meeple.is_on(detections, OVERHANG))


def _less_if_a_shadow(figure: Figure, all_seen: list[Figure], in_photo: bool) -> SeenMeeple:
    """A black or faint figure right beside another is more often its shadow, unless one of them came first."""
    meeple = figure.meeple
    others = (f.meeple for f in all_seen if not (f is figure or figure.is_later_than(f) or f.is_later_than(figure)))
    casters = (m for m in others if m.certainty > meeple.certainty or (m.sure and m.colour != "black"))
    # A photo's namer was trained on shadows, and has no earlier look to bear a faint figure out.
    plainly_painted = meeple.colour != "black" and (in_photo or meeple.certainty > BORNE_OUT)
    if plainly_painted or all(dist(caster.foot, meeple.foot) > _SHADOW_LENGTH for caster in casters):
        return meeple
    return replace(meeple, certainty=meeple.certainty / (meeple.certainty + _SHADOW_ODDS * (1 - meeple.certainty)))


def side_leads(traits: Floats) -> Floats:
    edges = np.sort(traits[t.EDGE_TRAITS].reshape(4, -1), axis=1)
    return edges[:, -1] - edges[:, -2]


@cache
def traits_turned_back(turn: int, mirrored: bool = False) -> list[int]:
    """Where each trait of a tile is found in the answer for its crop, mirrored and then turned anticlockwise."""
    sides = [((-side if mirrored else side) - turn) % 4 for side in range(4)]
    edges = [side * len(t.EDGES) + kind for side in sides for kind in range(len(t.EDGES))]
    pairs = [sorted((sides[one], sides[other])) for one, other in t.PAIRS]
    joins = [len(edges) + t.PAIRS.index((one, other)) for one, other in pairs]
    return [*edges, *joins, *range(len(edges) + len(joins), t.TRAITS)]


def _spots_turned_back(spots: Floats, turn: int) -> Floats:
    maps = np.rot90(spots, -turn, axes=(2, 3)).copy()
    for _ in range(turn):
        for vector in (t.FOOT, t.BODY):
            x, y = maps[:, vector].copy().transpose(1, 0, 2, 3)
            maps[:, vector] = np.stack([-y, x], axis=1)
    return maps
