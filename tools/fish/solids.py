"""Everything on the table is made of balls and prisms. Lengths are in tile widths, and z is up."""

from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from tools.fish.paint import Image, ring


@dataclass(frozen=True)
class Solid:
    sides: int
    """Of a prism; 0 for a ball."""
    pose: Image
    """3 by 4: takes the unit ball, or a prism of radius 1 from z = -1 to 1, to its place."""
    part: int
    """Which paint it has."""

    def moved(self, turn: Image, by: Image) -> "Solid":
        return replace(self, pose=turn @ self.pose + np.column_stack([np.zeros((3, 3)), by]))


def rotation(x: float = 0, y: float = 0, z: float = 0) -> Image:
    return np.asarray(cv2.Rodrigues(np.array([x, y, z], float))[0])


def ball(centre: tuple[float, ...], radii: tuple[float, ...], part: int, turn: Image | None = None) -> Solid:
    return Solid(0, np.column_stack([(np.eye(3) if turn is None else turn) * radii, centre]), part)


def prism(
    centre: tuple[float, ...], radii: tuple[float, ...], part: int, turn: Image | None = None, sides: int = 16
) -> Solid:
    return replace(ball(centre, radii, part, turn), sides=sides)


def mesh(solids: list[Solid]) -> tuple[Image, Image, Image]:
    """Corners, triangles, and each triangle's solid."""
    units = [_unit(solid.sides) for solid in solids]
    corners = [points @ s.pose[:, :3].T + s.pose[:, 3] for s, (points, _) in zip(solids, units, strict=True)]
    starts = np.cumsum([0, *map(len, corners)])
    faces = [triangles + start for (_, triangles), start in zip(units, starts, strict=False)]
    return np.concatenate(corners), np.concatenate(faces), np.repeat(np.arange(len(solids)), list(map(len, faces)))


@cache
def _unit(sides: int) -> tuple[Image, Image]:
    """Rings from the bottom to the top. A prism's rims come twice, so that its edges stay sharp."""
    angles, count = np.linspace(0.01, np.pi - 0.01, 7), sides or 10
    rims = [(1e-5, -1), (1, -1), (1, -1), (1, 1), (1, 1), (1e-5, 1)]
    rings = rims if sides else list(zip(np.sin(angles), -np.cos(angles), strict=True))
    points = np.concatenate([np.column_stack([ring(count, r, np.pi / 2), np.full(count, z)]) for r, z in rings])
    levels = (0, 2, 4) if sides else range(len(rings) - 1)
    here = np.add.outer(np.array(levels) * count, np.arange(count)).ravel()
    beside = here - here % count + (here + 1) % count
    return points, np.concatenate([[here, beside, beside + count], [here, beside + count, here + count]], 1).T
