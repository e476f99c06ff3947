"""Takes a lamp's colour out of a photo. Roads and shields are white on every printing, so the tiles show it."""

import cv2
import numpy as np

from companion.games.carcassonne.recognition.grid import Grid
from companion.games.carcassonne.recognition.networks import Still
from companion.vision.arrays import Array, Floats
from companion.vision.quads import Pyramid
from hardware.camera import Picture

_BRIGHT, _WHITE = 6, 30  # per cent: the brightest pixels are roads, walls and meeples; the bluest of them, roads
_CAST = (1.25, 1.6)
"""Ratios between two channels of white: the namer copes with the first, and a warm lamp makes the second."""
_MOST_GAIN = 2.5  # beyond it, a channel holds little but noise


def unshaded(colours: Array) -> Array:
    """BGR colours as logarithms, with most of their brightness taken out, which a shadow changes."""
    logarithms = np.log(colours + 20)
    return np.asarray(logarithms - 0.75 * logarithms.mean(axis=1, keepdims=True))


class Daylit(Still):
    """A picture whose crops are as if the tiles lay in white light."""

    def __init__(self, lamplit: Pyramid, grid: Grid) -> None:
        super().__init__(lamplit.picture)
        self._lamplit = lamplit
        pixels = lamplit.crops(np.array(list(grid.values())), 0.9, 24).reshape(-1, 3)
        bright = pixels[pixels[:, 2] >= np.percentile(pixels[:, 2], 100 - _BRIGHT)]  # in red, so no river or grass
        white = np.median(bright[bright[:, 0] >= np.percentile(bright[:, 0], 100 - _WHITE)], axis=0) + 1
        gains = (white.max() / white).clip(1, _MOST_GAIN)
        self._gains = np.diag(gains ** np.interp(gains.max(), _CAST, (0, 1)))

    def crops(self, quads: Floats, span: float, side: int) -> Picture:
        crops = self._lamplit.crops(quads, span, side)
        return np.asarray(cv2.transform(crops.reshape(-1, side, 3), self._gains), np.uint8).reshape(crops.shape)
