"""Where the camera and the lamps of a made-up board are, and what light and lens do to its picture."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.vision.arrays import Floats
from tools.carcassonne.faces import Pixels
from tools.carcassonne.tables import as_pixels, clouds

LOWEST_VIEW = 68  # degrees from straight above: the far side of a table that is seen at 55
LOWEST_LAMP = 62  # degrees from straight above: a shadow twice as long as its figure is high


@dataclass(frozen=True)
class Lamp:
    slant: Floats  # where the shadow of a point falls, for each unit of its height
    depth: float  # the share of the light that its shadow takes
    softness: float  # pixels


@dataclass(frozen=True)
class View:
    """The board is drawn made square, as the namer is shown it, so all that a tilt leaves is a lean and a blur."""

    lean: Floats  # where a point is seen on the table, for each unit of its height
    lamps: list[Lamp]


def some_view(rng: Generator) -> View:
    lean = _slant(rng, rng.uniform(0, 30) if rng.random() < 0.45 else rng.uniform(30, LOWEST_VIEW))
    count = int(rng.choice([1, 1, 2, 3]))
    slants = [_slant(rng, rng.uniform(5, LOWEST_LAMP)) for _ in range(count)]
    if rng.random() < 0.12:  # a flash
        slants[0] = lean * 1.1
    return View(lean, [Lamp(s, rng.uniform(0.1, 0.75) / count**0.7, rng.uniform(0.7, 2.1) ** 2) for s in slants])


def heading(rng: Generator) -> Floats:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle)], np.float32)


def photographed(rng: Generator, board: Pixels, view: View) -> Pixels:
    """A board in uneven light, through a soft lens onto few pixels, and through a JPEG encoder."""
    seen = cv2.GaussianBlur(_lit(rng, board), (0, 0), 0.3 + rng.uniform(0, 1) ** 2 * (1 + (rng.random() < 0.15)))
    tones = (np.arange(256) / 255) ** np.exp(rng.normal(0.03, 0.16))  # a phone's own curve, or a filter
    tones += rng.uniform(-0.15, 0.8) * rng.random() * (tones * tones * (3 - 2 * tones) - tones)
    seen = cv2.LUT(seen, as_pixels(np.rint(255 * tones)))
    seen = _smeared(seen, view.lean * rng.uniform(0, 2))  # foreshortening
    if rng.random() < 0.1:
        seen = _smeared(seen, heading(rng) * rng.uniform(2, 5))  # a shaking hand
    if rng.random() < 0.35:
        scale = rng.uniform(0.5, 1)
        seen = cv2.resize(seen, None, fx=scale, fy=scale)
    if rng.random() < 0.45:
        seen = cv2.addWeighted(seen, 1.8, cv2.GaussianBlur(seen, (0, 0), 1.5), -0.8, 0)
    noise, grain = rng.integers(0, 256, seen.shape, np.uint8), rng.uniform(0, 0.35) ** 2
    seen = cv2.addWeighted(seen, 1, noise, grain, -128 * grain)
    packed = cv2.imencode(".jpg", seen, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 98))])[1]
    return as_pixels(cv2.resize(np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR)), board.shape[1::-1]))


def _lit(rng: Generator, board: Pixels) -> cv2.typing.MatLike:
    size, rough = len(board), len(board) // 4
    light = np.exp(clouds(rng, rough, 6, 6) * rng.uniform(0, 0.22))
    if rng.random() < 0.25:
        light *= 1 - rng.uniform(0.2, 0.55) * np.clip(clouds(rng, rough, 5, 5) * 8, 0, 1)
    if rng.random() < 0.1:  # A flickering lamp leaves bands on a rolling shutter.
        light *= 1 + rng.uniform(0.05, 0.2) * np.sin(np.arange(rough) * rng.uniform(0.1, 0.5))
    glare = np.clip(clouds(rng, rough, 8, 8) * 0.5, 0, 1) * rng.uniform(0, 0.85) ** 2
    glare = cv2.resize(glare, (size, size))
    if rng.random() < 0.4:  # A linen finish breaks the glare into specks.
        glare = np.clip(glare * (1 + clouds(rng, size, size // 2, size // 2) * rng.uniform(0.1, 0.5)), 0, 1)
    gain = _grey(cv2.resize(light, (size, size)) * (1 - glare) * 128)
    if rng.random() < 0.15:  # The referee's own LEDs throw colour on the board.
        spill = np.exp(rng.normal(0, 0.22, (3, 3, 3))).astype(np.float32)
        gain = cv2.multiply(gain, cv2.resize(cv2.convertScaleAbs(spill * 100), (size, size)), scale=1 / 100)
    return cv2.add(cv2.multiply(board, gain, scale=1 / 128), _grey(glare * 245))


def _slant(rng: Generator, degrees: float) -> Floats:
    return heading(rng) * np.float32(np.tan(np.radians(degrees)))


def _smeared(picture: cv2.typing.MatLike, along: Floats) -> cv2.typing.MatLike:
    kernel = np.zeros((7, 7), np.float32)
    x, y = (3 + np.linspace(-0.5, 0.5, 15)[:, None] * along).round().astype(int).T
    np.add.at(kernel, (y, x), 1 / 15)
    return cv2.filter2D(picture, -1, kernel)


def _grey(levels: cv2.typing.MatLike) -> cv2.typing.MatLike:
    return cv2.cvtColor(cv2.convertScaleAbs(levels), cv2.COLOR_GRAY2BGR)
