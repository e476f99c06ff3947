"""Colours, and a brush for drawing the faces of tiles in tile widths rather than pixels."""

from collections.abc import Sequence
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.referee.plain import Point
from hardware.camera import Picture

Colour: TypeAlias = tuple[float, float, float]
"""Blue, green and red, up to 255."""
SHIFT = 4
"""Binary places in the coordinates that OpenCV draws with."""
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
"""The corners of a tile about its middle, clockwise from the top left."""


def bgr(code: str) -> Colour:
    """A colour written as on the web, such as "#ff8000"."""
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return blue, green, red


def shaded(colour: Colour, gain: float) -> Colour:
    return colour[0] * gain, colour[1] * gain, colour[2] * gain


PLASTICS = {
    "red": bgr("#e0261f"),
    "orange": bgr("#f47a16"),
    "yellow": bgr("#f5cf1b"),
    "green": bgr("#4c9f45"),
    "teal": bgr("#1fa8a0"),
    "blue": bgr("#1f56b8"),
    "purple": bgr("#7a35a8"),
    "pink": bgr("#f277b4"),
    "black": bgr("#28282c"),
    "grey": bgr("#8b8d92"),
    "white": bgr("#f0eee8"),
}
"""What figures are made of, under the names of the players."""


def fixed(points: ArrayLike) -> NDArray[np.int32]:
    return np.asarray(np.rint(np.asarray(points) * (1 << SHIFT)), np.int32)


def to_picture(values: ArrayLike) -> Picture:
    return np.asarray(np.clip(np.asarray(values), 0, 255), np.uint8)


def mottle(rng: np.random.Generator, shape: Sequence[int], grain: Point) -> NDArray[np.float32]:
    """Smooth noise of about unit strength, in blotches of `grain` pixels across and down."""
    coarse = rng.standard_normal((int(shape[0] / grain[1]) + 2, int(shape[1] / grain[0]) + 2), np.float32)
    return np.asarray(cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC), np.float32)


def ellipse(at: Point, across: float, down: float | None = None, corners: int = 24) -> NDArray[np.float64]:
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    return np.column_stack([at[0] + across * np.cos(angles), at[1] + (down or across) * np.sin(angles)])


def placed(shape: ArrayLike, at: Point, angle: float = 0, scale: float = 1) -> NDArray[np.float64]:
    """An outline turned and scaled about its origin, then moved to `at`."""
    cos, sin = scale * np.cos(angle), scale * np.sin(angle)
    return np.asarray(np.asarray(shape, float) @ np.array([[cos, sin], [-sin, cos]]) + at)


def placed_point(point: ArrayLike, at: Point, angle: float, scale: float = 1) -> Point:
    x, y = placed(point, at, angle, scale).tolist()
    return x, y


class Brush:
    """Draws on a picture whose middle is the origin, with `scale` pixels to the unit."""

    def __init__(self, picture: Picture, scale: float) -> None:
        self.picture, self.scale = picture, scale

    def fill(self, outline: ArrayLike, colour: Colour, edge: Colour | None = None) -> None:
        cv2.fillPoly(self.picture, [self._pixels(outline)], colour, cv2.LINE_AA, SHIFT)
        if edge:
            self.line(outline, edge, 0, closed=True)

    def line(self, path: ArrayLike, colour: Colour, width: float, closed: bool = False) -> None:
        thickness = max(1, round(width * self.scale))
        cv2.polylines(self.picture, [self._pixels(path)], closed, colour, thickness, cv2.LINE_AA, SHIFT)

    def mask(self, outline: ArrayLike) -> Picture:
        mask = np.zeros(self.picture.shape[:2], np.uint8)
        Brush(mask, self.scale).fill(outline, (255, 255, 255))
        return mask

    def _pixels(self, points: ArrayLike) -> NDArray[np.int32]:
        height, width = self.picture.shape[:2]
        return fixed(np.asarray(points, float) * self.scale + ((width - 1) / 2, (height - 1) / 2))
