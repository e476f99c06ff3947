"""Array types, and the little geometry that every reader needs."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float32]


def chance(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def project(homography: Array, points: Array) -> Array:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    result: Array = mapped[..., :2] / mapped[..., 2:]
    return result


def distances(these: Array, those: Array) -> Array:
    """From each of these points (rows) to each of those (columns)."""
    result: Array = np.hypot(these[:, None, 0] - those[:, 0], these[:, None, 1] - those[:, 1])
    return result


def scaling(factor: float, shift: Array | float = 0.0) -> Array:
    homography = np.diag([factor, factor, 1.0])
    homography[:2, 2] = shift
    return homography


def shrink(picture: Array, factor: float) -> Array:
    """The picture at `factor` times its size, without aliasing. Halving first is much quicker than one odd step."""
    size = (max(1, round(picture.shape[1] * factor)), max(1, round(picture.shape[0] * factor)))
    if factor >= 1:
        return cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR)
    while picture.shape[1] >= 4 * size[0]:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    double = cv2.resize(picture, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(double, size, interpolation=cv2.INTER_AREA)


def unshaded(colours: Array) -> Array:
    """BGR colours as logarithms, with most of their brightness taken out, which a shadow changes."""
    logarithms = np.log(colours + 20)
    return np.asarray(logarithms - 0.75 * logarithms.mean(axis=1, keepdims=True))
