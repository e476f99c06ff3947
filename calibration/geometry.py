"""Points in a picture."""

import cv2
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
"""One row of x, y for each point. An LED that was not seen has a row of NaN."""
Size = tuple[int, int]
"""Width and height in pixels."""


class CalibrationError(Exception):
    """A step did not work. The message says why, in plain words."""


def size_of(picture: NDArray[np.uint8]) -> Size:
    return picture.shape[1], picture.shape[0]


def seen_leds(places: Points) -> NDArray[np.intp]:
    return np.flatnonzero(~np.isnan(places[:, 0]))


def project(homography: NDArray[np.float64], points: Points) -> Points:
    moved = np.column_stack([points, np.ones(len(points))]) @ homography.T
    return np.asarray(moved[:, :2] / moved[:, 2:])


def fit_homography(source: Points, target: Points) -> NDArray[np.float64] | None:
    homography, _ = cv2.findHomography(source, target)
    return None if homography is None else np.asarray(homography, np.float64)


def spacing(points: Points) -> float:
    """The usual distance from one of two or more points to its nearest neighbour."""
    distances = np.linalg.norm(points[:, None] - points[None], axis=2)
    np.fill_diagonal(distances, np.inf)
    return float(np.median(distances.min(axis=1)))
