"""What a cheap camera adds to the light: its own idea of exposure, and noise."""

import math

import cv2
import numpy as np

from hardware.camera import Picture

_SPARE = 1 << 18
_SETTLING_SECONDS = 0.7
_MOST_GAIN = 1.8


class Sensor:
    def __init__(self, shape: tuple[int, int, int]) -> None:
        self._shape, self._size = shape, math.prod(shape)
        self._rng = np.random.default_rng(0)
        self._bank: tuple[float, Picture] | None = None
        self._wanted: float | None = None
        self._gain, self._t = 1.0, 0.0

    def expose(self, picture: Picture, t: float, noise: float, automatic: bool) -> Picture:
        """Works in place. `noise` is a standard deviation in grey levels."""
        if automatic:
            self._meter(picture, t)
        if abs(self._gain - 1) > 0.004:
            cv2.convertScaleAbs(picture, picture, self._gain)
        # Fresh noise would cost more than all the rest, so each frame gets the difference of two stretches of a bank.
        cv2.add(picture, self._stretch(noise), dst=picture)
        cv2.subtract(picture, self._stretch(noise), dst=picture)
        return picture

    def _meter(self, picture: Picture, t: float) -> None:
        """Drifts towards the brightness of the first frame, so a dark sleeve brightens all the rest."""
        brightness = float(picture[::24, ::24].mean()) + 1
        self._wanted = self._wanted or brightness
        share = 1 - math.exp((self._t - t) / _SETTLING_SECONDS)
        self._gain += (min((self._wanted / brightness) ** 0.7, _MOST_GAIN) - self._gain) * share
        self._t = t

    def _stretch(self, noise: float) -> Picture:
        if not self._bank or self._bank[0] != noise:
            grains = np.abs(self._rng.standard_normal(_SPARE + 1, np.float32)) * noise * 1.17 + 0.5
            self._bank = (noise, np.resize(grains.astype(np.uint8), self._size + _SPARE))
        start = int(self._rng.integers(_SPARE))
        return self._bank[1][start : start + self._size].reshape(self._shape)
