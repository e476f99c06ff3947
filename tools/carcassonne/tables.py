"""What tiles lie on and among: cloths, wood and clutter, and the colour of the light."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.random import Generator

from companion.vision.arrays import Floats
from tools.carcassonne.faces import SIZE, Pixels


def some_table(rng: Generator, size: int, photos: list[Pixels]) -> Pixels:
    """A square of table: part of a photo without tiles, or a drawn surface."""
    if photos and rng.random() < 0.4:
        photo = photos[rng.integers(len(photos))]
        side = int(min(photo.shape[:2]) * rng.uniform(0.4, 1))
        y, x = (rng.integers(extent - side + 1) for extent in photo.shape[:2])
        part = np.rot90(photo[y : y + side, x : x + side], int(rng.integers(4)))
        return np.asarray(cv2.resize(part, (size, size)), np.uint8)
    grain = clouds(rng, size, int(rng.integers(3, 200)), int(rng.integers(3, 200)))
    shades = 1 + grain * rng.uniform(0, 0.16) + clouds(rng, size, 5, 5) * 0.06
    table = as_pixels(cv2.merge([cv2.convertScaleAbs(shades, alpha=c) for c in _surface_colour(rng).tolist()]))
    if rng.random() < 0.2:
        table = _foliage(rng, size)
    elif rng.random() < 0.25:
        table = _gingham(rng, size)
    if rng.random() < 0.3:
        _stripe(rng, table)
    for _ in range(rng.integers(1, 4) * (rng.random() < 0.25)):
        _leds(rng, table)
    for _ in range(rng.integers(0, 7)):
        _clutter(rng, table)
    return table


def some_back(rng: Generator) -> Pixels:
    """A tile face down: mottled grey or brown, with a curl or a frame."""
    mottle = np.exp(clouds(rng, SIZE, *[int(rng.integers(8, 45))] * 2) * rng.uniform(0.03, 0.4))
    colour = rng.uniform(70, 190) * np.array([0.7, 0.9, 1.1]) ** rng.uniform(-0.1, 1.3)
    back, ink = as_pixels((mottle[..., None] * colour).clip(0, 255)), (colour * rng.choice([0.4, 1.3])).tolist()
    if rng.random() < 0.7:
        axes = rng.integers(12, 24, 2).tolist()
        cv2.ellipse(back, (SIZE // 2,) * 2, axes, rng.uniform(0, 360), 0, 290, ink, int(rng.integers(2, 7)))
    if rng.random() < 0.4:
        cv2.rectangle(back, (4, 4), (SIZE - 5,) * 2, ink, 2)
    return back


def clouds(rng: Generator, size: int, across: int, down: int) -> Floats:
    coarse = rng.standard_normal((down, across), np.float32)
    return np.asarray(cv2.resize(coarse, (size, size)), np.float32)


def as_pixels(values: cv2.typing.MatLike) -> Pixels:
    return np.asarray(values, np.uint8)


def some_tint(rng: Generator, strength: float) -> Floats:
    """A matrix for cv2.transform: another white balance, hue, saturation, exposure and haze."""
    grey = np.full((3, 3), 1 / 3)
    spin = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]) / np.sqrt(3)
    hue, saturation, exposure, warmth, green = rng.normal(0, strength, 5).clip(-2.3, 2.3)
    chroma = (np.eye(3) - grey + spin * hue * 0.1) * np.exp(saturation * 0.24 - 0.08 * strength)
    gains = np.exp(np.array([-0.14, 0, 0.11]) * warmth + [0, 0.065 * green, 0] + exposure * 0.22)
    if strength > 0.5 and rng.random() < 0.1:  # a tungsten lamp that the camera has not made up for
        gains = np.exp(np.array([-1.0, -0.18, 0]) * rng.uniform(0.3, 1.1) + exposure * 0.15 - 0.1)
    haze = np.full((3, 1), rng.normal(0, 12 * strength) + rng.exponential(50 * strength) * (rng.random() < 0.15))
    return np.hstack([gains[:, None] * (grey + chroma), haze]).astype(np.float32)


def _surface_colour(rng: Generator) -> Floats:
    hue, saturation, value = [
        (rng.uniform(0, 360), rng.uniform(0, 0.15), rng.uniform(0.5, 1)),  # paper, plastic
        (rng.uniform(12, 42), rng.uniform(0.3, 0.85), rng.uniform(0.2, 0.9)),  # wood
        (rng.uniform(95, 165), rng.uniform(0.4, 0.9), rng.uniform(0.2, 0.6)),  # felt
        (rng.uniform(0, 360), rng.uniform(0, 1), rng.uniform(0.05, 0.9)),
    ][rng.choice(4, p=[0.27, 0.3, 0.15, 0.28])]
    hsv = np.array([[[hue, saturation, value]]], np.float32)
    return np.asarray(cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0] * 255, np.float32)


def _foliage(rng: Generator, size: int) -> Pixels:
    """A garden, a patterned cloth or a magazine: as green, brown and busy as tiles are, but none."""
    coarse, fine = int(rng.integers(6, 30)), int(rng.integers(30, 160))
    patches = np.clip(clouds(rng, size, coarse, coarse) * rng.uniform(1, 6), 0, 1)
    shades = np.exp(clouds(rng, size, fine, fine) * rng.uniform(0.05, 0.45))
    green = np.array([rng.uniform(0.1, 0.6), 1, rng.uniform(0.4, 0.95)]) * rng.uniform(50, 190)
    pairs = zip(green.tolist(), _surface_colour(rng).tolist(), strict=True)
    return as_pixels(cv2.merge([cv2.convertScaleAbs(shades * (a + (b - a) * patches)) for a, b in pairs]))


def _gingham(rng: Generator, size: int) -> Pixels:
    """A checked cloth at any angle. A green one has squares of grass with pale roads between them."""
    along = np.arange(size, dtype=np.float32)
    angle, step = rng.uniform(0, np.pi / 2) * (rng.random() < 0.5), rng.uniform(12, 90)
    x, y = (np.add.outer(along * np.sin(a) / step, along * np.cos(a) / step) for a in (angle, angle + np.pi / 2))
    width = rng.choice([1, rng.uniform(0.2, 1.8)])
    dye = (((x + rng.uniform(0, 2)) % 2 < width).astype(np.float32) + ((y + rng.uniform(0, 2)) % 2 < width)) / 2
    green = np.array([rng.uniform(0.2, 0.75), 1, rng.uniform(0.4, 0.85)]) * rng.uniform(90, 180)
    colour = green if rng.random() < 0.6 else _surface_colour(rng)
    pale = np.array([rng.uniform(0.85, 1), 1, rng.uniform(0.97, 1.04)]) * rng.uniform(180, 240)
    return as_pixels(cv2.merge([cv2.convertScaleAbs(a + (b - a) * dye) for a, b in zip(pale, colour, strict=True)]))


def _stripe(rng: Generator, table: Pixels) -> None:
    """Planks, stripes or thin checks."""
    step, width = int(rng.integers(8, 110)), int(rng.integers(1, 12))
    lines = np.arange(len(table)) % step < width
    colour = _surface_colour(rng) * 0.5 * rng.random()
    table[lines] = table[lines] * 0.5 + colour
    if rng.random() < 0.5:
        table[:, lines] = table[:, lines] * 0.5 + colour


def _leds(rng: Generator, table: Pixels) -> None:
    """A row of lights, which could pass for a road or a river."""
    angle = rng.choice([0, np.pi / 2, rng.uniform(0, np.pi)])
    step = np.array([np.cos(angle), np.sin(angle)]) * rng.uniform(14, 50)
    middle, radius = rng.uniform(0, len(table), 2), int(rng.integers(2, 7))
    colour = np.maximum(255 * rng.integers(0, 2, 3), rng.uniform(60, 230)).tolist()
    for number in range(-30, 30):
        cv2.circle(table, (middle + number * step).astype(int).tolist(), radius, colour, -1, cv2.LINE_AA)


def _clutter(rng: Generator, table: Pixels) -> None:
    """A cup, a box, a cable or the back of a tile."""
    x, y = (int(v) for v in rng.integers(0, len(table), 2))
    colour, other = _surface_colour(rng).tolist(), _surface_colour(rng).tolist()
    kind = rng.integers(3)
    if kind == 0:
        cv2.circle(table, (x, y), int(rng.integers(8, 70)), colour, -1, cv2.LINE_AA)
    elif kind == 1:
        end = tuple(int(v) for v in rng.integers(0, len(table), 2))
        cv2.line(table, (x, y), end, colour, int(rng.integers(1, 9)), cv2.LINE_AA)
    else:
        box = cv2.boxPoints(((x, y), (64, 64), rng.uniform(0, 90))).astype(np.int32)
        cv2.fillConvexPoly(table, box, colour, cv2.LINE_AA)
        cv2.polylines(table, [box], True, [c * 0.6 for c in colour], 2, cv2.LINE_AA)
        cv2.circle(table, (x, y), int(rng.integers(8, 24)), other, 3, cv2.LINE_AA)
