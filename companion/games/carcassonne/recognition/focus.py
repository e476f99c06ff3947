"""Whether a keyframe is out of focus, as against the last sharp picture of the first few tiles."""

import math
from itertools import islice

from companion.games.carcassonne.recognition.grid import Grid
from companion.games.carcassonne.recognition.search import FEW
from companion.games.carcassonne.rules.sides import Cell
from companion.vision.arrays import Array
from companion.vision.thumbnails import Thumbnails, sharpness
from companion.vision.tracker import Keyframe

_AS_SHARP, _BLURRED = 0.9, 0.7  # of the tiles' finest detail
_LASTING_SECONDS = 10.0  # no focus hunts so long: the view has changed for good, or the sharp picture was a bad one


class Focus:
    def __init__(self) -> None:
        self._sharp: Thumbnails[Cell] = Thumbnails()
        self._blurred_since = math.inf

    def move(self, homography: Array) -> None:
        self._sharp.move(homography)

    def is_blurred(self, keyframe: Keyframe, grid: Grid) -> bool:
        now = self._sharp.take(keyframe.pyramid, dict(islice(grid.items(), FEW)))
        detail = sharpness(now.values())
        t, blurred = keyframe.frame.t, detail < _BLURRED
        if not keyframe.covered:
            self._blurred_since = min(t, self._blurred_since) if blurred else math.inf
            if detail > _AS_SHARP or t - self._blurred_since > _LASTING_SECONDS:
                self._sharp.keep(now)
                self._blurred_since = math.inf
        return blurred
