"""The steps of looking for the LEDs: light a pattern, wait until the camera shows it, take the picture.

A survey is a generator. It yields how to light the LEDs, is sent the next frame, and so runs on the frames' own time.
"""

from collections.abc import Generator
from gettext import gettext
from typing import NamedTuple, TypeAlias, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.geometry import CalibrationError, Points, seen_leds
from calibration.led_codes import CodeReader, Grey, code_patterns, spots
from hardware.camera import Frame, Picture

T = TypeVar("T")


class Step(NamedTuple):
    whites: NDArray[np.uint8]
    """How bright each LED is to be."""
    progress: float


Survey: TypeAlias = Generator[Step, Frame, T]

# Long enough for the exposure to settle, and it keeps the flashing to about once a second.
SETTLE_SECONDS = 0.45
# A phone's stream can run this far behind.
MAX_LAG_SECONDS = 2.0
MAX_DISTURBED_SECONDS = 10.0
# In grey levels.
CLEARLY_LIT = 15
WHITES = (170, 110, 70, 45)

NOT_SEEN = gettext("The camera cannot see the LEDs. Check that they light and are in the picture, or dim the room.")
DISTURBED = gettext("The picture kept changing. Keep hands away and the camera still, then try again.")


class Blink(NamedTuple):
    """The table with all LEDs off, then at `white`, and how long the camera took to show it."""

    dark: Grey
    lit: Grey
    lag: float
    white: int


def find_leds(count: int) -> Survey[Points]:
    """Where each LED lies in the frames; NaN for a dead or hidden one. Raises CalibrationError."""
    blink = yield from _blink(count)
    reader = CodeReader(count, blink.lit, blink.dark)
    patterns, white = code_patterns(count), np.uint8(blink.white)
    for done, pattern in enumerate(patterns, 1):
        progress = done / (len(patterns) + 1)
        with_bit = yield from _undisturbed(Step(pattern * white, progress), blink.lag, blink.dark)
        without_bit = yield from _undisturbed(Step(~pattern * white, progress), blink.lag, blink.dark)
        reader.add(with_bit, without_bit)
    places = reader.places()
    if len(seen_leds(places)) < min(count, 4):
        raise CalibrationError(NOT_SEEN)
    return places


def still_in_place(places: Points) -> Survey[bool]:
    """Whether one blink shows the LEDs where they were found before. Raises CalibrationError if it shows none."""
    blink = yield from _blink(len(places))
    shine = spots(blink.lit, blink.dark)
    height, width = shine.shape
    x, y = np.rint(places[seen_leds(places)]).astype(int).T
    there = shine[y.clip(0, height - 1), x.clip(0, width - 1)]
    return bool(np.mean(there > 0.15 * shine.max()) > 0.7)


def _blink(count: int) -> Survey[Blink]:
    frame = yield from _hold(Step(np.zeros(count, np.uint8), 0), MAX_LAG_SECONDS)
    dark, switched_on = _grey(frame.pixels), frame.t
    everything = Step(np.full(count, WHITES[0], np.uint8), 0)
    while frame.t - switched_on <= MAX_LAG_SECONDS:
        frame = yield everything
        picture = _match_exposure(dark, frame.pixels)
        brighter = np.count_nonzero(cv2.blur(picture - dark, (3, 3)) > CLEARLY_LIT)
        if brighter > 2 * count and not _is_disturbed(picture, dark):
            return (yield from _clearest(count, dark, lag=frame.t - switched_on))
    raise CalibrationError(DISTURBED if _is_disturbed(picture, dark) else NOT_SEEN)


def _clearest(count: int, dark: Grey, lag: float) -> Survey[Blink]:
    """Dims the LEDs for as long as they still stand out as well: too bright, they bloom into one another."""
    best = 0.0
    for white in WHITES:
        lit = yield from _undisturbed(Step(np.full(count, white, np.uint8), 0), lag, dark)
        contrast = float(np.partition(spots(lit, dark).ravel(), -4 * count)[-4 * count])
        if white != WHITES[0] and contrast < 0.75 * best:
            break
        best, clearest = max(best, contrast), Blink(dark, lit, lag, white)
    return clearest


def _hold(step: Step, seconds: float) -> Survey[Frame]:
    frame = first = yield step
    while frame.t - first.t < seconds:
        frame = yield step
    return frame


def _undisturbed(step: Step, lag: float, dark: Grey) -> Survey[Grey]:
    frame = first = yield from _hold(step, lag + SETTLE_SECONDS)
    while _is_disturbed(picture := _match_exposure(dark, frame.pixels), dark):
        if frame.t - first.t > MAX_DISTURBED_SECONDS:
            raise CalibrationError(DISTURBED)
        frame = yield step
    return picture


def _grey(pixels: Picture) -> Grey:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), np.float32)


def _match_exposure(dark: Grey, pixels: Picture) -> Grey:
    """Cancels the camera's auto-exposure, measured on the parts of the table that the LEDs light least."""
    grey = _grey(pixels)
    if grey.shape != dark.shape:
        raise CalibrationError(DISTURBED)
    return grey / float(np.percentile((_thumbnail(grey) + 8) / (_thumbnail(dark) + 8), 30))


def _is_disturbed(picture: Grey, dark: Grey) -> bool:
    """LEDs only add light. Where the picture got darker, there is a hand, its shadow, or a moved camera."""
    return bool(np.mean(_thumbnail(picture) < 0.8 * _thumbnail(dark) - 8) > 0.005)


def _thumbnail(grey: Grey) -> Grey:
    return np.asarray(cv2.resize(grey, (160, 90), interpolation=cv2.INTER_AREA), np.float32)
