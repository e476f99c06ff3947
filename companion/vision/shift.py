"""How the whole view has moved between two pictures, however far, and even if their sizes differ."""

import cv2
import numpy as np

from companion.vision.arrays import Array, scaling, shrink
from hardware.camera import Picture

_WIDTH = 480
_FEATURES = 350
_AGREEING = 12


def find_shift(before: Picture, now: Picture, outline: Array | None = None) -> Array | None:
    """The homography from one picture to the other, or None. With an `outline`, that of what lay within it."""
    (old, old_scale), (new, new_scale) = _small(before), _small(now)
    mask = None
    if outline is not None:
        hull = cv2.convexHull((outline * old_scale).astype(np.int32))
        mask = cv2.fillConvexPoly(np.zeros_like(old), hull, (255,))
    finder = cv2.ORB.create(_FEATURES, nlevels=2, edgeThreshold=19, patchSize=19, fastThreshold=7)
    old_points, old_marks = finder.detectAndCompute(old, mask)
    finder.setMaxFeatures(3 * _FEATURES)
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
    if affine is None or agree.sum() < _AGREEING or not 0.4 < np.linalg.det(affine[:, :2]) < 2.5:
        return None
    rough = np.vstack([affine, [0, 0, 1]])
    shift = _refined(old, new, starts[agree.ravel() > 0], rough)
    return np.asarray(np.linalg.inv(_shrinking(new_scale)) @ shift @ _shrinking(old_scale))


def _refined(old: Array, new: Array, points: Array, rough: Array) -> Array:
    """Features lie on whole pixels. Following them once more gives fractions, and the perspective."""
    moved = cv2.warpPerspective(old, rough, new.shape[::-1])
    starts = cv2.perspectiveTransform(points[None], rough)[0]
    ends, found, _ = cv2.calcOpticalFlowPyrLK(moved, new, starts, starts.copy(), winSize=(13, 13), maxLevel=1)
    followed = found.ravel() > 0
    if followed.sum() < _AGREEING:
        return rough
    if followed.sum() >= 4 * _AGREEING:
        rest, _ = cv2.findHomography(starts[followed], ends[followed], cv2.RANSAC, 0.7)
    else:
        rest, _ = cv2.estimateAffinePartial2D(starts[followed], ends[followed], ransacReprojThreshold=0.7)
    return rough if rest is None else np.asarray(np.vstack([rest, [0, 0, 1]])[:3] @ rough)


def _small(picture: Picture) -> tuple[Array, float]:
    """With the light evened out, since following features takes them to be as bright as they were."""
    scale = _WIDTH / max(picture.shape[:2])
    grey = shrink(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), scale)
    return cv2.divide(grey, np.maximum(cv2.blur(grey, (25, 25)), 20), scale=110), scale


def _shrinking(scale: float) -> Array:
    return scaling(scale, (scale - 1) / 2)
