"""The room's lamps and the LED strip, as they fall on the table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.referee.plain import Point
from companion.simulation.lens import Floats, Lens
from companion.simulation.paint import SHIFT, Colour, fixed, mottle, to_picture
from companion.simulation.sprites import FIGURE_GLOSS, Rect
from hardware.camera import Picture

COARSE = 8
"""Light and soft shadows change slowly across the picture, so they are worked out for squares of this many pixels."""
DAYLIGHT: Colour = (1.0, 1.0, 1.0)
LAMPLIGHT: Colour = (0.66, 0.86, 1.0)
_UNIT_GAIN = 128


@dataclass(frozen=True)
class Lamps:
    level: float
    tint: Colour
    over: Point
    """The brightest spot of the table."""
    glare: float
    """How far the lamp's reflection washes a glossy tile out, up to 1."""
    glare_at: Point


@dataclass(frozen=True)
class Strip:
    """LEDs at table points, n by 2. `colours` gives their present red, green and blue, n by 3."""

    at: Floats
    colours: Callable[[], NDArray[np.uint8]]
    dead: frozenset[int] = frozenset()
    hidden: frozenset[int] = frozenset()
    """Lit, but behind something that keeps their light from the camera."""
    spill: float = 0.25
    """The light that a row of them at full power adds to the table beside it, as a share of daylight."""

    def shining(self) -> NDArray[np.uint8]:
        """Blue, green and red of each, as far as the camera can see it."""
        colours = np.array(self.colours()[:, ::-1])
        colours[list(self.dead | self.hidden)] = 0
        return colours


class Lighting:
    """Turns the colours of things into the light that reaches one lens from them."""

    def __init__(self, lens: Lens, lamps: Lamps) -> None:
        self.lens, self.lamps = lens, lamps
        grid = lens.grid(COARSE)
        falloff = 1 / (1 + ((grid - lamps.over) ** 2).sum(axis=2) / 420)
        self._room = (falloff[..., None] * lamps.tint * lamps.level).astype(np.float32)
        self._glare = self._reflection(grid) if lamps.glare else None
        self._leds: list[tuple[Rect, Picture]] = []
        self._set_gain(self._room)

    def shine(self, strip: Strip, colours: NDArray[np.uint8]) -> None:
        pixels = self.lens.pixels(strip.at)
        shown = ((pixels >= 0) & (pixels < self.lens.size)).all(axis=1) & colours.any(axis=1)
        sources = np.zeros_like(self._room)
        x, y = (pixels[shown] // COARSE).astype(int).T
        np.add.at(sources, (y, x), colours[shown] / 255)
        tile = self.lens.tile_px / COARSE
        # With some three LEDs to a tile, these weights make the brightest spill about `strip.spill`.
        near, far = (cv2.GaussianBlur(sources, (0, 0), reach * tile) * reach * tile**2 for reach in (0.35, 2))
        self._set_gain(self._room + strip.spill * (0.45 * near + 0.4 * far))
        self._leds = [self._led(pixel, colour) for pixel, colour in zip(pixels[shown], colours[shown], strict=True)]

    def at(self, pixel: Point) -> Colour:
        """The light at one place, for things above the table."""
        width, height = self.lens.size
        blue, green, red = self._gain[min(max(int(pixel[1]), 0), height - 1), min(max(int(pixel[0]), 0), width - 1)]
        return blue / _UNIT_GAIN, green / _UNIT_GAIN, red / _UNIT_GAIN

    def apply(self, things: Picture, lit: Picture, rect: Rect) -> None:
        """Lights a part of `things`, whose fourth channel is gloss, into `lit`."""
        part, out = things[rect.slices], lit[rect.slices]
        cv2.multiply(cv2.cvtColor(part, cv2.COLOR_BGRA2BGR), self._gain[rect.slices], dst=out, scale=1 / _UNIT_GAIN)
        if self._glare is not None:
            veil = cv2.multiply(cv2.extractChannel(part, 3), self._glare[rect.slices], scale=1 / 255)
            cv2.add(out, cv2.multiply(~out, cv2.cvtColor(veil, cv2.COLOR_GRAY2BGR), scale=1 / 255), dst=out)
        for led, glow in self._leds:
            if seen := led.overlap(rect):
                uncovered = things[seen.slices][..., 3:] != FIGURE_GLOSS
                own = glow[seen.moved(-led.left, -led.top).slices]
                cv2.add(lit[seen.slices], own * uncovered, dst=lit[seen.slices])

    def _set_gain(self, coarse: NDArray[np.floating]) -> None:
        self._gain = cv2.resize(to_picture(coarse * _UNIT_GAIN), self.lens.size)

    def _reflection(self, grid: NDArray[np.float32]) -> Picture:
        blob = np.exp(-((grid - self.lamps.glare_at) ** 2).sum(axis=2) / 1.6).astype(np.float32)
        linen = 1 + 0.1 * mottle(np.random.default_rng(0), self.lens.size[::-1], (2, 2))
        return to_picture(cv2.resize(blob, self.lens.size) * linen * 255 * self.lamps.glare * min(self.lamps.level, 1))

    def _led(self, pixel: Floats, colour: NDArray[np.uint8]) -> tuple[Rect, Picture]:
        radius = 0.06 * self.lens.tile_px
        (x, y), margin = pixel.tolist(), int(2 * radius) + 1
        rect = Rect(int(x) - margin, int(y) - margin, int(x) + margin + 1, int(y) + margin + 1)
        return rect, _glow((x - rect.left, y - rect.top), radius, rect.size[0], tuple(colour.tolist()))


@lru_cache(maxsize=1024)
def _glow(centre: Point, radius: float, side: int, colour: tuple[int, ...]) -> Picture:
    glow = np.zeros((side, side, 3), np.uint8)
    bright = [part + 0.25 * max(colour) for part in colour]  # an LED overexposes the sensor, and so looks paler
    cv2.circle(glow, fixed(centre).tolist(), int(fixed(radius)), bright, -1, cv2.LINE_AA, SHIFT)
    return np.asarray(cv2.blur(glow, (3, 3)), np.uint8)
