"""Lights solid figures on a flat table, with the shadows that they cast on it and on each other.

The camera and the lamps are far away, so each is a slant: how far along the table a point seems to shift for each
pixel of its height. Of two points on one ray, the higher is the nearer.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from tests.games.fish.figures import Figure
from tools.fish.paint import Image, Random, ring

_GAMMA = 1 / 2.2
_SPLAT = np.ones((3, 3), np.uint8)  # closes the gaps between a figure's points
_OWN_SHADOW = 7  # pixels of height by which a point may lie under its neighbours and still be lit


@dataclass(frozen=True)
class Lamp:
    slant: Image
    light: Image
    """Its share of each channel's light on the table."""
    softness: float
    """Pixels over which the edges of its shadows are blurred."""


def hang_lamps(rng: Random) -> list[Lamp]:
    """What they leave of the light comes from the whole room."""
    count = rng.choice([1, 2, 3], p=(0.7, 0.2, 0.1))
    direct = rng.uniform(0.65, 0.96) if rng.random() < 0.65 else rng.uniform(0.05, 0.65)
    lamps = []
    for share in direct * rng.dirichlet(np.full(count, 2)):
        slant = ring(1, np.tan(np.radians(rng.triangular(5, 55, 72))), rng.uniform(0, 2 * np.pi))[0]
        warmth = np.exp(rng.normal(0.3, 0.6) * (1 - direct) * np.array([-0.5, 0, 0.35]))
        softness = rng.uniform(0.5, 2) if rng.random() < 0.6 else rng.uniform(2, 9)
        lamps.append(Lamp(slant.astype(np.float32), (share * warmth).astype(np.float32), softness))
    return lamps


def stand(
    rng: Random, canvas: Image, crowd: Figure, paint: Image, slant: Image, view: Image, lamps: list[Lamp]
) -> None:
    """Draws figures, whose points are in pixels about the canvas's middle before `view` foreshortens the table."""
    size, upwards = len(canvas), np.argsort(crowd.points[:, 2].astype(np.uint8), kind="stable")
    points = crowd.points.take(upwards, 0)
    height, on_table = points[:, 2].copy(), (points[:, :2] @ view + size / 2 + 1).astype(np.float32).T.copy()

    def pixels(along: Image) -> Image:
        """Where each point falls on the canvas, with a border of one pixel for all that fall off it."""
        x, y = (on_table + (along @ view).astype(np.float32)[:, None] * height).clip(0, size + 1).astype(np.int32)
        return np.asarray(y * (size + 2) + x)

    def highest(where: Image, values: Image) -> Image:
        image = np.zeros((size + 2, size + 2), np.float32)
        image.ravel()[where] = values
        return cv2.dilate(image[1:-1, 1:-1], _SPLAT)

    front = highest(pixels(slant), np.arange(1, len(points) + 1))
    covered = np.nonzero(front)
    seen = front[covered].astype(int) - 1
    normals, openness = crowd.normals[upwards[seen]], crowd.openness[upwards[seen]]
    room = (1 - sum(lamp.light for lamp in lamps)).clip(0.04)
    below = pixels(rng.normal(0, 0.2, 2))
    overhead = highest(below, height + 1)
    nearby = cv2.blur((overhead > 0).astype(np.float32), (15, 15))
    ground = [(1 - 0.6 * nearby) * float(share) for share in room]
    lit = (room + rng.uniform(0, 0.15)) * (openness * (0.7 + 0.3 * normals[:, 2]))[:, None]
    shine, gloss = np.zeros(len(seen)), rng.uniform(0, 0.5)
    for lamp in lamps:
        where, towards = pixels(lamp.slant), _towards(lamp.slant)
        tops = highest(where, height + 1)
        bright = cv2.blur(cv2.blur((tops == 0).astype(np.float32), (blur := int(lamp.softness * 2),) * 2), (blur, blur))
        ground = [channel + bright * float(share) for channel, share in zip(ground, lamp.light, strict=True)]
        reached = (1.5 - (np.pad(tops, 1).ravel()[where[seen]] - height[seen]) / _OWN_SHADOW).clip(0, 1)
        lit += (reached * (normals @ towards).clip(0) / max(towards[2], 0.6))[:, None] * lamp.light
        halfway = towards + _towards(slant)
        shine += gloss * lamp.light[1] * reached * (normals @ halfway / np.linalg.norm(halfway)).clip(0) ** 30
    if rng.random() < 0.5:  # a phone's tone curve makes the shade under a figure's body nearly black
        sheltered = np.pad(overhead, 1).ravel()[below[seen]] - height[seen] > _OWN_SHADOW
        lit[sheltered] *= rng.uniform(0.1, 0.7)
    contrast = _GAMMA * rng.uniform(1, 1.5)
    canvas *= cv2.pow(cv2.merge(ground), contrast)
    canvas[covered] = paint[upwards[seen]] * lit ** (contrast * rng.uniform(0.4, 2)) + shine[:, None]


def _towards(slant: Image) -> Image:
    way = np.array([*-slant, 1], np.float32)
    return np.asarray(way / np.linalg.norm(way))
