"""How the whole view has moved between two pictures, however far, and even if their sizes differ."""

import math

import cv2
import numpy as np

from companion.vision.arrays import Array, project, scaling, shrink
from hardware.camera import Picture

_WIDTH = 480  # pixels: a tile still has corners of its own
_FEATURES = 350  # enough for a full board, and matched in a few milliseconds
_LEVEL = 1.2  # from one size at which features are sought to the next
_AGREEING = 12  # matches: fewer may agree by chance
_FOR_PERSPECTIVE = 48  # points: fewer give only a shift, a turn and a scale


def find_shift(before: Picture, now: Picture, outline: Array | None = None, zoom: float = 1.6) -> Array | None:
    """The homography from one picture to the other, or None. With an `outline`, that of what lay within it.

    Either picture may be enlarged by up to `zoom`.
    """
    (old, old_scale), (new, new_scale) = _small(before), _small(now)
    mask = None
    if outline is not None:
        hull = cv2.convexHull((outline * old_scale).astype(np.int32))
        mask = cv2.fillConvexPoly(np.zeros_like(old), hull, (255,))
    levels = round(math.log(zoom, _LEVEL) - 1 / 2)
    features = _FEATURES * levels // 2
    finder = cv2.ORB.create(features, _LEVEL, levels, edgeThreshold=19, patchSize=19, fastThreshold=7)
    old_points, old_marks = finder.detectAndCompute(old, mask)
    finder.setMaxFeatures(3 * features)
    new_points, new_marks = finder.detectAndCompute(new, None)
    if min(len(old_points), len(new_points)) < _AGREEING:
        return None
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(old_marks, new_marks, 2)
    # On a checked cloth every corner is like the next, and says nothing.
    matches = [best for best, second in pairs if best.distance < 0.8 * second.distance]
    if len(matches) < _AGREEING:
        return None
    starts = np.array([old_points[match.queryIdx].pt for match in matches], np.float32)
    ends = np.array([new_points[match.trainIdx].pt for match in matches], np.float32)
    affine, agree = cv2.estimateAffine2D(starts, ends, ransacReprojThreshold=3)
    if affine is None or agree.sum() < _AGREEING or not zoom**-2 < np.linalg.det(affine[:, :2]) < zoom**2:
        return None
    rough = np.vstack([affine, [0, 0, 1]])
    # Features lie on whole pixels. Following them by optical flow gives fractions, and the perspective.
    moved = cv2.warpPerspective(old, rough, new.shape[::-1])
    rest = follow_points(moved, new, project(rough, starts[agree.ravel() > 0]), levels=1)
    shift = rough if rest is None else rest @ rough
    return np.asarray(np.linalg.inv(_shrinking(new_scale)) @ shift @ _shrinking(old_scale))


def follow_points(old: Array, new: Array, points: Array, levels: int) -> Array | None:
    """The homography that most of the points follow from one `evened` picture to the next, or None."""
    starts = points.astype(np.float32).reshape(-1, 1, 2)
    ends, found, _ = cv2.calcOpticalFlowPyrLK(old, new, starts, starts.copy(), winSize=(13, 13), maxLevel=levels)
    starts, ends = starts[found > 0], ends[found > 0]
    if len(starts) < 3:
        return None
    fit = cv2.findHomography if len(starts) >= _FOR_PERSPECTIVE else cv2.estimateAffinePartial2D
    shift, agree = fit(starts, ends, method=cv2.RANSAC, ransacReprojThreshold=0.5)
    if shift is None or agree.sum() < max(3, len(points) / 2):
        return None
    return np.vstack([shift, [0, 0, 1]])[:3]


def evened(picture: Array) -> Array:
    """In grey with the light evened out, since optical flow takes everything to be as bright as it was."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    return cv2.divide(grey, np.maximum(cv2.blur(grey, (25, 25)), 20), scale=110)


def _small(picture: Picture) -> tuple[Array, float]:
    scale = _WIDTH / max(picture.shape[:2])
    return evened(shrink(picture, scale)), scale


def _shrinking(scale: float) -> Array:
    return scaling(scale, (scale - 1) / 2)
