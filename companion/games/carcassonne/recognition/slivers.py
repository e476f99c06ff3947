"""A shield that a meeple all but hides. What shows of it is finer than the namer's pixels."""

import cv2
import numpy as np

from companion.games.carcassonne.recognition.networks import View
from companion.games.carcassonne.recognition.traits import SQUARE, Floats
from companion.referee.plain import Point

WARM_OR_DARK = ("red", "yellow", "orange", "green", "black")
"""The paints that cannot be taken for a shield's blue and white."""
_SIDE, _SPAN = 104, 1.08
_POINTS = ((np.mgrid[:_SIDE, :_SIDE][::-1].transpose(1, 2, 0) + 0.5) / _SIDE - 0.5) * _SPAN
_OUTSIDE = np.abs(_POINTS).max(axis=2) > 0.5
_CORNERS = np.min([np.linalg.norm(_POINTS - 0.72 * corner, axis=2) for corner in SQUARE], axis=0) < 0.15


def shield_peeps_out(view: View, quad: Floats, meeple: Point) -> bool:
    """Whether there is a cold, bright speck in a corner beside the meeple, on a tile with none elsewhere."""
    blue, green, red = cv2.split(view.crops(quad[None], _SPAN, _SIDE)[0].astype(np.float32) + 5)
    cold = (blue > 1.5 * np.median(blue[~_OUTSIDE])) & (blue > 0.96 * green) & (blue > 0.72 * red)
    # A pale table is cold too, and shows in the crop wherever the quad is a pixel out.
    _, specks = cv2.connectedComponents(cold.astype(np.uint8))
    cold &= ~np.isin(specks, specks[_OUTSIDE])
    beside = _CORNERS & (np.linalg.norm(_POINTS - meeple, axis=2) < 0.3)
    return bool((cold & beside).sum() >= 6 + (cold & ~beside).sum())
