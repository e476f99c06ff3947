"""A tile is often seen bare before its meeple comes. That picture shows what the meeple stands on."""

from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum

import numpy as np

from companion.games.carcassonne.recognition.detections import Detection
from companion.games.carcassonne.recognition.figures import BORNE_OUT, NO_SHADOW, Figure
from companion.games.carcassonne.recognition.taught import SIDE, SPAN
from companion.games.carcassonne.recognition.traits import HUT_TRAIT
from companion.games.carcassonne.rules.part import FIELD, HUT
from companion.games.carcassonne.rules.sides import Cell
from companion.referee.plain import Point
from companion.vision.arrays import Array
from hardware.camera import Picture

_POINTS = ((np.mgrid[:SIDE, :SIDE][::-1].transpose(1, 2, 0) + 0.5) / SIDE - 0.5) * SPAN
_UNDERFOOT, _NEARBY = 0.085, 0.17  # tiles: the radius of a meeple's foot, and of its body
_ON_THE_EDGE = 0.03  # tiles: a foot so near a side may be on either tile
_BUILT_ON = 0.3  # of the spot underfoot: so much that is not grass is a road, a wall or a roof
_NEW_THING = 0.2  # as a logarithm: a change that light does not make, and so bears out a faint meeple
_NO_PRINT = 0.998  # the certainty of a clear figure, once the bare tile shows that it is no printed roof
_HINT, _HUT_HINT = 3.5, 2.0  # nats: enough to settle a close call, and not to overrule the namer


class Cover(IntEnum):
    """How much of a tile meeples hide. One on the next tile hides only its rim."""

    NONE = 0
    LEANT_OVER = 1
    STOOD_ON = 2


def cover_of(cell: Cell, figures: Iterable[Figure]) -> Cover:
    over = [figure.meeple.beyond(cell) for figure in figures if figure.meeple.covers(cell)]
    return Cover.STOOD_ON if min(over, default=1) < _ON_THE_EDGE else Cover.LEANT_OVER if over else Cover.NONE


def has_lost_its_hut(detection: Detection, bare: Detection) -> bool:
    return bool(detection.traits[HUT_TRAIT] < min(2, bare.traits[HUT_TRAIT] - 1.5) and bare.traits[HUT_TRAIT] > 0)


def with_hindsight(cell: Cell, detection: Detection, bare: Detection) -> tuple[Figure, ...]:
    """The figures, with those on the tile checked against its picture from before they came."""
    grass, change = _grass(_logarithm(bare.picture)), _change(detection, bare)
    on_hut = has_lost_its_hut(detection, bare)

    def weighed(figure: Figure) -> Figure:
        # A roof that was a little like this figure all along is not borne out by a shift of its sharp edges.
        printed = any(figure.is_one_with(each) and each.meeple.colour == figure.meeple.colour for each in bare.traces)
        return _weighed(cell, figure, grass, 0 * change if printed else change, on_hut)

    return tuple(weighed(each) if each.meeple.beyond(cell) < -_ON_THE_EDGE else each for each in detection.figures)


def is_untouched(cell: Cell, figure: Figure, detection: Detection, before: Detection) -> bool:
    """Whether the spot on a tile where a figure stood looks as it did."""
    if np.abs(np.subtract(figure.body, cell)).max() > SPAN / 2 - _UNDERFOOT:
        return False
    return bool(_change(detection, before)[_within(cell, figure.body, _NEARBY)].mean() < _NEW_THING / 2)


def has_come(cell: Cell, figure: Figure, detection: Detection, before: Detection) -> bool:
    """Whether the spot on a tile where a figure stands has changed."""
    changed = _change(detection, before)[_within(cell, figure.body, _NEARBY)]
    return bool(changed.size and changed.mean() > _NEW_THING)


def _weighed(cell: Cell, figure: Figure, grass: Array, change: Array, on_hut: bool) -> Figure:
    meeple = figure.meeple
    grounds = dict(meeple.grounds)
    if on_hut:
        grounds[HUT] -= _HUT_HINT
    if 1 - grass[_within(cell, meeple.foot, _UNDERFOOT)].mean() > _BUILT_ON:
        grounds[FIELD] += _HINT
    elif grass[_within(cell, meeple.foot, _NEARBY)].mean() > 0.9 and grass.mean() < 0.98:  # glare looks all grass
        grounds[FIELD] -= _HINT
    changed = change[_within(cell, figure.body, _NEARBY)]
    certainty = meeple.certainty
    if changed.size and changed.mean() > _NEW_THING:
        painted = meeple.plain_colour and certainty > (NO_SHADOW if meeple.colour == "black" else BORNE_OUT)
        certainty = max(certainty, _NO_PRINT if painted else BORNE_OUT)
    least = min(grounds.values())
    grounds = {kind: cost - least for kind, cost in grounds.items()}
    return replace(figure, meeple=replace(meeple, grounds=grounds, certainty=certainty))


def _within(cell: Cell, point: Point, radius: float) -> Array:
    return np.asarray(np.linalg.norm(_POINTS + cell - point, axis=2) < radius)


def _change(detection: Detection, before: Detection) -> Array:
    """Of each pixel, apart from the light."""
    change = _logarithm(detection.picture) - _logarithm(before.picture)
    return np.asarray(np.abs(change - np.median(change, axis=(0, 1))).max(axis=2))


def _logarithm(picture: Picture) -> Array:
    return np.log(picture.astype(np.float32) + 8)


def _grass(logarithm: Array) -> Array:
    """Whatever is nearly as green as the tile's greenest part, so that the colour of the light does not matter."""
    blue, green, red = logarithm.transpose(2, 0, 1)
    greenness = green - (red + blue) / 2
    low, high = np.percentile(greenness, (2, 92))
    return np.asarray(greenness > high - max(0.15, 0.45 * (high - low)))
