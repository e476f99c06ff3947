"""Brushes for the training pictures. A sprite is float BGRA from 0 to 1, with its colour multiplied by its alpha."""

import colorsys
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Image: TypeAlias = NDArray[Any]
Random: TypeAlias = np.random.Generator


def hsv(hue: float, saturation: float, value: float) -> Image:
    return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)[::-1], np.float32)


def clouds(rng: Random, size: int, across: int, down: int | None = None) -> Image:
    """Smooth noise of about unit strength."""
    coarse = rng.standard_normal((down or across, across), np.float32)
    return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC)


def turned(points: Image, angle: float) -> Image:
    result: Image = points @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return result


def ring(count: int, radius: float | Image, phase: float = 0.0) -> Image:
    angles = phase + np.arange(count) * 2 * np.pi / count
    return np.stack([np.cos(angles) * radius, np.sin(angles) * radius], 1)


def fill(canvas: Image, points: Image, colour: Image) -> None:
    cv2.fillPoly(canvas, [np.rint(points).astype(np.int32)], _ink(canvas, colour))


def stroke(canvas: Image, points: Image, colour: Image, width: float, closed: bool = True) -> None:
    cv2.polylines(canvas, [np.rint(points).astype(np.int32)], closed, _ink(canvas, colour), max(1, round(width)))


def _ink(canvas: Image, colour: Image) -> list[float]:
    return [*map(float, colour), 1.0][: canvas.shape[2] if canvas.ndim == 3 else 1]
