"""What spoils a picture on its way to the sensor: movement, a hunting focus, a shaky mount, flickering lamps."""

import math
import random
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from companion.referee.plain import Point
from companion.simulation.hands import Hand
from companion.simulation.stage import Stage
from hardware.camera import Picture

_SHUTTER = 0.35  # of the time between two frames
_HUNT_SECONDS, _HUNT_BLUR = 1.2, 0.07  # after a hand has gone; and the widest blur then, in tiles
_SWAY = 0.06  # tiles either way
_FLICKER = 0.06  # of the light either way
_BANDS, _BEAT = 3.3, 1.7  # a rolling shutter makes so many bands of it, of which so many pass in a second
_ROWS = 6  # that share one brightness


class Flaws:
    def __init__(self, stage: Stage) -> None:
        self._stage, rng = stage, random.Random("0 flaws")
        self._sways = [(rng.uniform(0.4, 1.6), rng.uniform(0, math.tau)) for _ in range(3)]
        self._hands_at: WeakKeyDictionary[Hand, Point] = WeakKeyDictionary()
        self._hand_seen = -math.inf

    def spoil(self, picture: Picture) -> Picture:
        troubles = self._stage.troubles
        if "hunting-focus" in troubles:
            picture = self._defocus(picture)
        if "wobble" in troubles:
            picture = self._sway(picture)
        return self._flicker(picture) if "flicker" in troubles else picture

    @contextmanager
    def smearing(self, picture: Picture, hand: Hand) -> Iterator[None]:
        """Smears what is painted meanwhile, by how far this hand has moved since the last frame."""
        if "motion-blur" not in self._stage.troubles:
            yield
            return
        at = self._stage.optics.lens.pixel(hand.at)
        streak = [1 + round(_SHUTTER * abs(move)) for move in np.subtract(at, self._hands_at.get(hand, at)).tolist()]
        self._hands_at[hand] = at
        behind = picture.copy() if max(streak) > 1 else None
        yield
        if behind is not None:
            cover = cv2.compare(cv2.transform(cv2.absdiff(picture, behind), np.ones((1, 3))), np.zeros(1), cv2.CMP_GT)
            through = cv2.cvtColor(cv2.bitwise_not(cv2.blur(cover, streak)), cv2.COLOR_GRAY2BGR)
            painted = cv2.blur(cv2.copyTo(picture, cover), streak)
            cv2.add(painted, cv2.multiply(behind, through, scale=1 / 255), dst=picture)

    def _defocus(self, picture: Picture) -> Picture:
        stage = self._stage
        self._hand_seen = self._hand_seen if stage.clear else stage.t
        hunted = (stage.t - self._hand_seen) / _HUNT_SECONDS
        width = round(2 * _HUNT_BLUR * stage.optics.lens.tile_px * abs(math.cos(1.5 * math.pi * min(hunted, 1)))) | 1
        return np.asarray(cv2.blur(picture, (width, width)), np.uint8) if width > 1 else picture

    def _sway(self, picture: Picture) -> Picture:
        lens = self._stage.optics.lens
        x, y, turn = (_SWAY * math.sin(math.tau * hertz * self._stage.t + phase) for hertz, phase in self._sways)
        move = cv2.getRotationMatrix2D((lens.size[0] / 2, lens.size[1] / 2), 5 * turn, 1)
        move[:, 2] += np.array([x, y]) * lens.tile_px
        return np.asarray(cv2.warpAffine(picture, move, lens.size, borderMode=cv2.BORDER_REPLICATE), np.uint8)

    def _flicker(self, picture: Picture) -> Picture:
        for top in range(0, len(picture), _ROWS):
            rows, phase = picture[top : top + _ROWS], _BANDS * top / len(picture) + _BEAT * self._stage.t
            cv2.convertScaleAbs(rows, rows, 1 + _FLICKER * math.sin(math.tau * phase))
        return picture
