"""The shapes of figures, as dense clouds of surface points."""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.simulation.lens import Floats
from companion.simulation.paint import SHIFT, fixed

SPACING = 0.009
"""Between neighbouring points, in tile widths."""
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


@dataclass(frozen=True, eq=False)
class Solid:
    """Each point has a normal and the number of its paint, so that one solid serves every colour of figure."""

    points: Floats
    normals: Floats
    paints: NDArray[np.int_]

    def __add__(self, other: Solid) -> Solid:
        points, normals = np.vstack([self.points, other.points]), np.vstack([self.normals, other.normals])
        return Solid(points, normals, np.append(self.paints, other.paints))

    def turned(self, matrix: Floats) -> Solid:
        return Solid(self.points @ matrix.T, self.normals @ matrix.T, self.paints)

    def moved(self, by: ArrayLike) -> Solid:
        return Solid(self.points + np.asarray(by), self.normals, self.paints)

    def grounded(self) -> Solid:
        """Centred over the origin and resting on the table."""
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        return self.moved((-(low[0] + high[0]) / 2, -(low[1] + high[1]) / 2, -low[2]))


def egg(centre: ArrayLike, radii: tuple[float, float, float], paint: int = 0) -> Solid:
    _, middle, longest = sorted(radii)
    count = int(4 * math.pi * middle * longest / SPACING**2)
    z, angle = np.linspace(-1, 1, count), np.arange(count) * _GOLDEN_ANGLE
    ball = np.column_stack([np.sqrt(1 - z * z) * np.cos(angle), np.sqrt(1 - z * z) * np.sin(angle), z])
    normals = ball / radii
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return Solid(ball * radii + np.asarray(centre), normals, np.full(count, paint))


def slab(outline: ArrayLike, thickness: float) -> Solid:
    """A clockwise outline within one tile of the origin, sawn from a plank that lies on the table."""
    corners, middle = np.asarray(outline, float), int(1 / SPACING)
    mask = np.zeros((2 * middle, 2 * middle), np.uint8)
    cv2.fillPoly(mask, [fixed(corners / SPACING + middle)], (1,), shift=SHIFT)
    face = (np.argwhere(mask)[:, ::-1] - middle) * SPACING
    parts = [(face, 0.0, (0.0, 0.0, -1.0)), (face, thickness, (0.0, 0.0, 1.0))]
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        length = math.dist(start, end)
        edge, (dx, dy) = np.linspace(start, end, int(length / SPACING) + 2), (end - start) / length
        parts += [(edge, float(z), (dy, -dx, 0.0)) for z in np.arange(0, thickness, SPACING)]
    points = np.concatenate([np.column_stack([flat, np.full(len(flat), z)]) for flat, z, _ in parts])
    normals = np.concatenate([np.tile(normal, (len(flat), 1)) for flat, _, normal in parts])
    return Solid(points, normals, np.zeros(len(points), int))
