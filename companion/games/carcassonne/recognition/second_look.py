"""More evidence for a tile that is a close call, as under a meeple or in glare."""

from dataclasses import replace

import cv2
import numpy as np

from companion.games.carcassonne.recognition import traits as t
from companion.games.carcassonne.recognition.detections import (
    PLAIN_TRAIT,
    SURE_TILE,
    Detection,
    detect_with,
    side_leads,
    traits_turned_back,
)
from companion.games.carcassonne.recognition.figures import Figure
from companion.games.carcassonne.recognition.networks import namer_of, photo_namer
from companion.games.carcassonne.rules.sides import Cell
from companion.vision.arrays import Floats
from companion.vision.quads import SQUARE, Pyramid

_NEARER_SPAN = 1.25  # tiles across a second crop: as near as the namer still knows a tile
_EMBLEM_WEIGHT = 2  # an emblem both takes the evidence for a shield away and is seldom printed beside one
_SLIVER = 6.0  # nats at most for a glimpse of a shield: more than the namer's doubt of one that is hidden
_WARM_OR_DARK = ("red", "yellow", "orange", "green", "black")  # paints that cannot pass for a shield's blue and white
_SIDE, _SPAN = 104, 1.08  # pixels and tiles across the crop in which a sliver is sought
_POINTS = ((np.mgrid[:_SIDE, :_SIDE][::-1].transpose(1, 2, 0) + 0.5) / _SIDE - 0.5) * _SPAN
_OUTSIDE = np.abs(_POINTS).max(axis=2) > 0.5
_CORNERS = np.min([np.linalg.norm(_POINTS - 0.72 * corner, axis=2) for corner in SQUARE], axis=0) < 0.15


def with_second_look(pyramid: Pyramid, cell: Cell, detection: Detection) -> Detection:
    traits = detection.traits.copy()
    if detection.confidence > SURE_TILE and min(*side_leads(traits), abs(traits[t.SHIELD_TRAIT])) < PLAIN_TRAIT:
        nearer, mirrored = (_from_nearer(pyramid, detection.quad, flip) for flip in (False, True))
        traits[:] = (traits + nearer + mirrored) / 3
    if detection.figures and abs(traits[t.SHIELD_TRAIT]) < _SLIVER:
        traits[t.SHIELD_TRAIT] += min(
            _SLIVER, max(_sliver(pyramid, cell, detection.quad, each) for each in detection.figures)
        )
    traits[t.SHIELD_TRAIT] -= _against_a_shield(detection)
    return replace(detection, traits=traits)


def with_emblem_ruled_out(pyramid: Pyramid, cell: Cell, detection: Detection) -> Detection:
    """For a game, whose namers take trade goods for shields. Only the photo namer tells them apart."""
    if detection.traits[t.SHIELD_TRAIT] <= 0:
        return detection
    traits, second = detection.traits.copy(), detect_with(photo_namer(), pyramid, {cell: detection.quad}, 4, None)[cell]
    if against := _against_a_shield(second):
        traits[t.SHIELD_TRAIT] = second.traits[t.SHIELD_TRAIT] - against
    return replace(detection, traits=traits)


def _against_a_shield(detection: Detection) -> float:
    return max(0.0, detection.emblem - max(0.0, detection.shield)) * _EMBLEM_WEIGHT


def _from_nearer(pyramid: Pyramid, quad: Floats, mirrored: bool) -> Floats:
    crop = pyramid.crops(quad[None], _NEARER_SPAN, t.CROP)[0]
    answers, _ = namer_of(pyramid)(
        np.array([np.rot90(np.fliplr(crop) if mirrored else crop, turn) for turn in range(4)])
    )
    return np.asarray(np.mean([answers[turn][traits_turned_back(turn, mirrored)] for turn in range(4)], axis=0))


def _sliver(pyramid: Pyramid, cell: Cell, quad: Floats, figure: Figure) -> int:
    """Nats for a shield that a meeple all but hides. What shows of it is finer than the namer's pixels.

    Each cold, bright pixel in a corner beside the meeple counts for it, and each elsewhere against it.
    """
    if figure.meeple.colour not in _WARM_OR_DARK:
        return 0
    blue, green, red = cv2.split(pyramid.crops(quad[None], _SPAN, _SIDE)[0].astype(np.float32) + 5)
    cold = (blue > 1.5 * np.median(blue[~_OUTSIDE])) & (blue > 0.96 * green) & (blue > 0.72 * red)
    # A pale table is cold too, and shows in the crop wherever the quad is a pixel out.
    _, specks = cv2.connectedComponents(cold.astype(np.uint8))
    cold &= ~np.isin(specks, specks[_OUTSIDE])
    beside = _CORNERS & (np.linalg.norm(_POINTS + cell - figure.body, axis=2) < 0.3)
    return max(0, int((cold & beside).sum() - 2 * (cold & ~beside).sum()))
