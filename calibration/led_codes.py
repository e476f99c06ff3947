"""Finds LEDs by structured light: each blinks its own number in a Gray code.

For each bit of a Gray code there is one picture with the LEDs that have it lit, and one with the others lit. Whichever
is brighter gives a pixel that bit, so there is no threshold to suit the room. Neighbours differ in one bit only, so a
pixel between two LEDs reads as one of them, never as a third.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.geometry import Points, seen_leds

Grey = NDArray[np.float32]

# In picture widths: light that is spread wider than this is spill on the table, not an LED.
SPILL_RADIUS = 0.012
# In grey levels, and as a share of the usual LED: anything fainter is noise or a neighbour's glow.
MIN_CONTRAST = 5.0
MIN_CONTRAST_SHARE = 0.15


def code_patterns(count: int) -> list[NDArray[np.bool_]]:
    """Which LEDs have each bit."""
    return [(_codes(count) >> bit & 1).astype(bool) for bit in range(max(1, (count - 1).bit_length()))]


def spots(brighter: Grey, darker: Grey) -> Grey:
    """The difference of two pictures, high-pass filtered to keep the LEDs and drop their spill."""
    change = cv2.GaussianBlur(brighter - darker, (0, 0), 1)
    height, width = change.shape
    small = cv2.resize(change, (width // 4, height // 4), interpolation=cv2.INTER_AREA)
    spill = cv2.resize(cv2.GaussianBlur(small, (0, 0), SPILL_RADIUS * width / 4), (width, height))
    return np.asarray(change - spill, np.float32)


class CodeReader:
    """Takes the pairs of pictures one at a time, and keeps none of them."""

    def __init__(self, count: int, lit: Grey, dark: Grey) -> None:
        self._count = count
        self._bit = 0
        self._code: NDArray[np.uint16] = np.zeros(lit.shape, np.uint16)
        # For each pixel, the smallest contrast of any of its bits.
        self._contrast = np.where(lit > dark + MIN_CONTRAST, np.inf, 0).astype(np.float32)
        self._shine = spots(lit, dark)

    def add(self, with_bit: Grey, without_bit: Grey) -> None:
        difference = spots(with_bit, without_bit)
        self._code |= (difference > 0).astype(np.uint16) << self._bit
        np.minimum(self._contrast, np.abs(difference), out=self._contrast)
        self._bit += 1

    def places(self) -> Points:
        """Where each LED is; NaN for one that is dead or hidden."""
        # Taking away the spill leaves a dark ring round each LED, which reads as the opposite code.
        rows, columns = np.nonzero((self._contrast > MIN_CONTRAST) & (self._shine > 0))
        pixels = np.column_stack([columns, rows]).astype(np.float64)
        codes, contrast = self._code[rows, columns], self._contrast[rows, columns]
        places, peaks = np.full((self._count, 2), np.nan), np.zeros(self._count)
        reach = SPILL_RADIUS * self._code.shape[1]
        for led, code in enumerate(_codes(self._count)):
            own = np.flatnonzero(codes == code)
            if len(own) < 3:
                continue
            best = own[contrast[own].argmax()]
            is_near = np.linalg.norm(pixels[own] - pixels[best], axis=1) < reach
            is_strong = contrast[own] > contrast[best] / 2
            core = own[is_near & is_strong]
            places[led], peaks[led] = np.average(pixels[core], axis=0, weights=contrast[core]), contrast[best]
        if peaks.any():
            places[peaks < MIN_CONTRAST_SHARE * np.percentile(peaks[peaks > 0], 75)] = np.nan
        return _without_reflections(places)


def _codes(count: int) -> NDArray[np.int64]:
    leds = np.arange(count, dtype=np.int64)
    return leds ^ leds >> 1


def _without_reflections(places: Points) -> Points:
    """LEDs hang on one wire, so one that is far from both its neighbours is a reflection."""
    seen = seen_leds(places)
    if len(seen) < 5:
        return places
    steps = np.linalg.norm(np.diff(places[seen], axis=0), axis=1) / np.diff(seen)
    nearest = np.minimum(np.append(steps, np.inf), np.insert(steps, 0, np.inf))
    places[seen[nearest > 3 * np.median(steps)]] = np.nan
    return places
