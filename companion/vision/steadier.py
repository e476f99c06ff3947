"""Shrinks frames to a small picture that stands still while the camera sways."""

import cv2
import numpy as np

from companion.vision.arms import logarithm
from companion.vision.arrays import Array, project, scaling
from companion.vision.shift import evened, follow_points
from hardware.camera import Frame

WIDTH = 160  # pixels: a finger is still two or three wide
_ANCHORS = 80  # corners: an arm hides fewer than half of them
_DISTURBED = 0.03  # as a logarithm: what a shift of a tenth of a small pixel does to a corner
_FLOW_ERROR = 0.03  # small pixels


class Steadier:
    """Lines each frame up with a reference frame, by the corners that the reference frame has."""

    def __init__(self, frame: Frame) -> None:
        width, height = frame.size
        self.scale = WIDTH / max(height, width)
        self._size = max(8, round(width * self.scale)), max(8, round(height * self.scale))
        x, y = width / self._size[0], height / self._size[1]
        self._unmoved = np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])
        self.pose: Array = self._unmoved
        """The homography from the small picture to the latest frame."""
        self.set_key(self.shrink(frame))

    def shrink(self, frame: Frame) -> Array:
        """The same points of the table are sampled at any pose, so that aliasing does not pass for motion."""
        picture, double = frame.glance, (2 * self._size[0], 2 * self._size[1])
        if self.pose is self._unmoved:
            sampled = cv2.resize(picture, double, interpolation=cv2.INTER_LINEAR)
        else:
            reduction, flags = picture.shape[1] / frame.size[0], cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            to_picture = scaling(reduction, (reduction - 1) / 2) @ self.pose @ scaling(0.5, -0.25)
            sampled = cv2.warpPerspective(picture, to_picture, double, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(sampled, self._size, interpolation=cv2.INTER_AREA)

    def set_key(self, small: Array) -> None:
        """`small` should be free of arms, whose corners would draw the view along with them."""
        corners = cv2.goodFeaturesToTrack(evened(small), _ANCHORS, 0.02, 7)
        self._anchors = np.zeros((0, 2), int) if corners is None else corners.reshape(-1, 2).astype(int)
        self._renew_key(small)

    def is_disturbed(self, small: Array) -> bool:
        """Whether most corners differ from the reference frame's: the camera has moved, or its focus has."""
        return self._misfit(small) > _DISTURBED

    def align(self, frame: Frame, small: Array) -> Array:
        """The small picture at the pose that fits best."""
        shift = follow_points(self._key, evened(small), self._anchors, levels=3)
        if shift is None:  # The camera has moved too far to be followed, so it is steadied from here on.
            self.set_key(small)
            return small
        if np.abs(project(shift, self._anchors) - self._anchors).mean() > _FLOW_ERROR:
            before, self.pose = self.pose, self.pose @ shift
            aligned = self.shrink(frame)
            small, self.pose = (aligned, self.pose) if self._misfit(aligned) < self._misfit(small) else (small, before)
        if self.is_disturbed(small):  # The light or the focus has changed, which no pose can undo.
            self._renew_key(small)
        return small

    def recentre(self) -> Array | None:
        """Makes the present pose the unmoved one. Gives the homography from the old small picture to the new."""
        pose, self.pose = self.pose, self._unmoved
        return None if pose is self._unmoved else np.linalg.inv(self._unmoved) @ pose

    def _renew_key(self, small: Array) -> None:
        self._key, self._levels = evened(small), self._levels_in(small)

    def _levels_in(self, small: Array) -> Array:
        x, y = self._anchors.T
        return np.asarray(logarithm(small[y, x, 1]).ravel() if len(x) else np.zeros(1))

    def _misfit(self, small: Array) -> float:
        """The median change of the corners, apart from the exposure."""
        changes, middle = np.sort(self._levels_in(small) - self._levels), len(self._levels) // 2
        return float(np.sort(np.abs(changes - changes[middle]))[middle])
