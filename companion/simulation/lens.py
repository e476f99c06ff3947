"""Where the virtual camera hangs, and how it maps the table to pixels.

The table is measured in tile widths: x to the right, y towards the near edge, z upwards. Angles are radians.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.referee.plain import Point

Floats: TypeAlias = NDArray[np.float64]


def rotation(angle: float, axes: tuple[int, int] = (0, 1)) -> Floats:
    """The matrix that turns space from the first axis towards the second."""
    matrix, (a, b) = np.eye(3), axes
    matrix[a, a] = matrix[b, b] = math.cos(angle)
    matrix[b, a], matrix[a, b] = math.sin(angle), -math.sin(angle)
    return matrix


def towards(start: Point, angle: float, distance: float) -> Point:
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


@dataclass(frozen=True)
class Lens:
    size: tuple[int, int] = (960, 720)
    tile_px: float = 56
    """A tile's width in the middle of the picture."""
    tilt: float = 0
    turn: float = 0
    aim: Point = (0, 0)
    distance: float = 20
    barrel: float = 0
    """A pixel r half-diagonals from the middle shows what a perfect lens has at r * (1 + barrel * r * r)."""

    @cached_property
    def axes(self) -> Floats:
        """The picture's right, the picture's down and the way back to the camera, as rows."""
        return rotation(self.tilt, (1, 2)) @ rotation(self.turn)

    @cached_property
    def eye(self) -> Floats:
        return np.asarray(np.array([*self.aim, 0.0]) + self.axes[2] * self.distance)

    def project(self, points: ArrayLike) -> Floats:
        """The pixels of points in space, n by 3."""
        seen = (np.asarray(points, float) - self.eye) @ self.axes.T
        ideal = pixels = seen[:, :2] * (self.tile_px * self.distance / -seen[:, 2:])
        for _ in range(8 if self.barrel else 0):
            squeeze = self._stretch(pixels)
            pixels = pixels - (pixels * squeeze - ideal) / (3 * squeeze - 2)  # Newton's method, along the radius
        return np.asarray(pixels + np.array(self.size) / 2)

    def unproject(self, pixels: ArrayLike) -> Floats:
        """The points of the table's top that these pixels show, n by 2."""
        centred = np.asarray(pixels, float) - np.array(self.size) / 2
        rays = centred * self._stretch(centred) / (self.tile_px * self.distance) @ self.axes[:2] - self.axes[2]
        return np.asarray(self.eye[:2] - rays[:, :2] * (self.eye[2] / rays[:, 2:]))

    def pixels(self, spots: Floats | list[Point], height: float = 0) -> Floats:
        """The pixels of points at one height above the table, n by 2."""
        return self.project(np.column_stack([spots, np.full(len(spots), height)]))

    def pixel(self, at: Point, height: float = 0) -> Point:
        x, y = self.project([(*at, height)])[0]
        return float(x), float(y)

    def spot(self, pixel: Point) -> Point:
        x, y = self.unproject([pixel])[0]
        return float(x), float(y)

    def shows(self, at: Point, margin: float = 0) -> bool:
        """Whether a point is in the picture, at least `margin` tiles from its edge."""
        (x, y), edge = self.pixel(at), margin * self.tile_px
        return edge <= x <= self.size[0] - edge and edge <= y <= self.size[1] - edge

    def grid(self, step: int) -> NDArray[np.float32]:
        """The table point in the middle of each square of `step` pixels, as rows by columns by 2."""
        columns, rows = (np.arange(side // step) * step + (step - 1) / 2 for side in self.size)
        pixels = np.stack(np.meshgrid(columns, rows), axis=-1)
        return self.unproject(pixels.reshape(-1, 2)).reshape(pixels.shape).astype(np.float32)

    def _stretch(self, centred: Floats) -> Floats:
        return np.asarray(1 + self.barrel * 4 * (centred**2).sum(axis=1, keepdims=True) / math.hypot(*self.size) ** 2)
