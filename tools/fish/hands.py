"""Hands, sleeves and heads that come between the camera and the table."""

from pathlib import Path

import cv2
import numpy as np

from tools.fish.paint import Image, Random, clouds, fill, hsv, ring, stroke, turned


def keyed_hand(path: Path) -> Image:
    """A sprite of a hand that reaches from the right over a green ground, with its wrist drawn out into an arm."""
    photo = np.asarray(cv2.imread(str(path)), np.float32)[:, 20:] / 255
    skin = cv2.erode((photo[..., 2] > 0.85 * photo[..., 1]).astype(np.float32), np.ones((3, 3), np.uint8))
    photo[..., 1] = np.minimum(photo[..., 1], 0.9 * photo[..., 2])
    return np.pad(np.dstack([photo * skin[..., None], skin]), ((0, 0), (0, 500), (0, 0)), "edge")


def _drawn_hand(rng: Random, size: tuple[int, int], tip: Image, angle: float, scale: float) -> Image:
    between, layer = rng.uniform, np.zeros((*size[::-1], 4), np.float32)
    skin = hsv(between(8, 30), between(0.22, 0.68), between(0.25, 0.98))

    def limb(points: list[tuple[float, float]], width: float, colour: Image) -> None:
        stroke(layer, tip + turned(np.array(points) * scale, angle), colour, width * scale, closed=False)

    limb([(2.2, 0), (9, rng.normal(0, 0.5))], between(1.2, 1.7), skin)
    for across in (-0.75, -0.25, 0.25, 0.75):
        end = (between(-0.4, 0.9), across * between(0.5, 1.7))
        limb([(1.8, across), (0.9, across * 1.15), end], between(0.36, 0.52), skin * between(0.88, 1.06))
    limb([(2.4, 0.7), (1.3, 1.45), (between(0, 0.8), between(0.4, 1.7))], 0.52, skin)
    limb([(1.8, 0), (2.5, 0)], 2.0, skin)
    if rng.random() < 0.6:
        sleeve = hsv(between(0, 360), between(0, 0.9) * (rng.random() < 0.7), between(0.08, 1))
        limb([(between(4, 5.5), 0), (12, 0)], between(1.7, 2.3), sleeve)
    return layer


def _head(rng: Random, size: tuple[int, int], at: Image, angle: float, scale: float) -> Image:
    layer, radius = np.zeros((*size[::-1], 4), np.float32), scale * rng.uniform(2.2, 3.5)
    hair = hsv(rng.uniform(15, 42), rng.uniform(0.1, 0.7), rng.uniform(0.08, 0.8))
    stroke(layer, at + turned(np.array([[1.6, -1.4], [1.6, 1.4]]) * radius, angle), rng.random(3), 1.6 * radius)
    fill(layer, at + ring(24, radius * rng.uniform(0.95, 1.05, 24)), hair)
    for strand in at + rng.normal(0, radius / 2.5, (30, 1, 2)) + rng.normal(0, radius / 5, (30, 2, 2)):
        stroke(layer, strand, hair * rng.uniform(0.6, 1.25), 2, closed=False)
    return layer


def reach_in(rng: Random, size: tuple[int, int], pitch: float, photos: list[Image]) -> Image:
    """A sprite as large as the picture, of an arm or a head that comes in from its edge."""
    between, angle, scale = rng.uniform, rng.uniform(0, 2 * np.pi), pitch * rng.uniform(0.7, 1.6)
    outwards, kind = ring(1, 1.0, angle)[0] * size, rng.random()
    tip = np.divide(size, 2) + outwards * between(-0.1, 0.4) + rng.normal(0, pitch, 2)
    if kind < 0.15:
        layer = _head(rng, size, np.divide(size, 2) + outwards * between(0.4, 0.6), angle, scale)
    elif kind < 0.65:
        shape = turned(np.eye(2), angle).T * scale / 45 * (1, rng.choice([-1, 1]))
        photo = photos[rng.integers(len(photos))] * np.float32([*between(0.5, 1.3) * between(0.9, 1.1, 3), 1])
        layer = cv2.warpAffine(photo, np.column_stack([shape, tip - shape @ (90, 100)]), size)
        if rng.random() < 0.4:
            arm = tip + turned(np.array([[between(4.5, 6), 0], [16, 0]]) * scale, angle)
            stroke(layer, arm, hsv(between(0, 360), between(0, 0.9), between(0.08, 0.9)), 2.5 * scale, closed=False)
    else:
        layer = _drawn_hand(rng, size, tip, angle, scale)
    rounded = 1 - between(0, 0.6) * (1 - cv2.blur(cv2.extractChannel(layer, 3), (15, 15)))
    folds = 1 + between(0, 0.1) * cv2.resize(clouds(rng, 64, rng.integers(5, 40)), size)
    layer = cv2.multiply(layer, cv2.merge([rounded * folds] * 3 + [np.ones_like(folds)]))
    return cv2.blur(layer, tuple(rng.choice([2, 3, 5, 9, 17], 2).tolist()))
