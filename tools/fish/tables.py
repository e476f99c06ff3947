"""Tables: wood, cloths, a printed sea, other games and clutter."""

import cv2
import numpy as np

from tools.fish.paint import Image, Random, clouds, fill, hsv, ring, stroke


def table(rng: Random, size: int, sea: bool, colour: Image | None) -> Image:
    between = rng.uniform
    colours = (
        hsv(between(15, 42), between(0.25, 0.7), between(0.2, 0.9)),
        hsv(between(0, 360), between(0, 0.1), between(0.7, 1)),
        hsv(between(0, 360), between(0, 0.9), between(0.08, 0.9)),
        hsv(between(190, 228), between(0.3, 0.9), between(0.35, 0.9)),
    )
    if colour is None or sea:
        colour = colours[3 if sea else rng.choice(4, p=(0.38, 0.25, 0.25, 0.12))]
    canvas = cv2.resize(colour[None, None], (size, size))
    grain = between(0, 0.14) * clouds(rng, size, rng.integers(3, 40), rng.integers(20, 400))
    grain += between(0, 0.08) * clouds(rng, size, rng.integers(3, 12))
    canvas *= 1 + (grain * (rng.random() < 0.75))[..., None]
    if not sea and rng.random() < 0.4:
        (_pattern if rng.random() < 0.72 else _letters)(rng, canvas)
    spin = cv2.getRotationMatrix2D((size / 2, size / 2), between(0, 360), 1)
    canvas = cv2.warpAffine(canvas, spin, (size, size), borderMode=cv2.BORDER_REFLECT)
    if rng.random() < 0.25:
        _clutter(rng, canvas)
    return canvas


def _pattern(rng: Random, canvas: Image) -> None:
    size, step = len(canvas), int(rng.integers(14, 90))
    ink = hsv(rng.uniform(0, 360), rng.uniform(0, 0.9) * (rng.random() < 0.7), rng.uniform(0.2, 1))
    kind, share = rng.choice([0, 1, 1, 2]), rng.uniform(0.15, 0.55)
    if rng.random() < 0.4:  # gingham and its like, in a strong colour on white
        canvas[:] = canvas / canvas.mean((0, 1)) * rng.uniform(0.75, 0.95)
        ink = hsv(rng.choice([0, 0, 40, 130, 215]) + rng.normal(0, 10), rng.uniform(0.5, 0.95), rng.uniform(0.4, 0.9))
    if kind == 0:  # dots or flowers
        petals = 1 + 0.3 * (rng.random() < 0.4) * np.cos(np.arange(20) * np.pi / 2)
        for row, y in enumerate(range(0, size + step, step)):
            for x in range(-step * (row % 2) // 2, size + step, step):
                fill(canvas, np.array([x, y]) + ring(20, step * share * 0.8 * petals), ink)
        return
    stripes, depth = np.arange(size) % step < step * share, rng.uniform(0.3, 0.8)
    canvas[stripes] += (ink - canvas[stripes]) * depth
    if kind == 1:
        canvas[:, stripes] += (ink - canvas[:, stripes]) * depth


def _letters(rng: Random, canvas: Image) -> None:
    """Pale squares with print on them, as in a word game."""
    step, face = int(rng.integers(28, 56)), hsv(rng.uniform(20, 60), rng.uniform(0, 0.3), rng.uniform(0.75, 0.97))
    gap, ink, weight = rng.uniform(0, 0.1), rng.uniform(0.05, 0.3, 3), int(rng.integers(1, 4))
    for corner in rng.integers(0, len(canvas) // step, (rng.integers(30, 120), 2)) * step:
        square, centre = ring(4, 0.71 * step, np.pi / 4), corner + step / 2
        if rng.random() < 0.25:  # a bonus square
            fill(canvas, centre + square, hsv(rng.choice([0, 215]), rng.uniform(0.2, 0.8), rng.uniform(0.6, 0.95)))
            continue
        fill(canvas, centre + square, face * rng.uniform(0.3, 0.8))
        fill(canvas, centre + square * (0.97 - gap) + rng.normal(0, 0.6, 2), face)
        letter = np.zeros((step, step), np.uint8)
        cv2.putText(letter, chr(rng.integers(65, 91)), (step // 4, 3 * step // 4), 0, step / 42, 255, weight)
        canvas[corner[1] : corner[1] + step, corner[0] : corner[0] + step][letter > 128] = ink


def _clutter(rng: Random, canvas: Image) -> None:
    size = len(canvas)
    centre = rng.uniform(0, size, 2)
    box = hsv(rng.uniform(180, 230), rng.uniform(0, 0.6), rng.uniform(0.6, 1))
    fill(canvas, centre + ring(4, rng.uniform(40, 260), rng.uniform(0, 2)), box)
    for _ in range(rng.integers(0, 40)):
        ink = hsv(rng.uniform(0, 360), rng.uniform(0, 1), rng.uniform(0.1, 1))
        at, corners = centre + rng.normal(0, 70, 2), int(rng.choice([3, 4, 5, 9, 20]))
        shape = at + ring(corners, rng.uniform(4, 36) * rng.uniform(0.7, 1, corners), rng.uniform(0, 6))
        if rng.random() < 0.5:
            fill(canvas, shape, ink)
        else:
            stroke(canvas, rng.permutation(shape)[:5], ink, rng.uniform(1, 7), closed=False)
