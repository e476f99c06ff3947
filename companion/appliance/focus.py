"""Decides when the camera focuses. In between it holds, since a lens that hunts after every hand blurs every turn."""

import math

import cv2
import numpy as np

from companion.referee.plain import BadInput
from companion.referee.words import tr
from companion.table.commands import Command
from companion.table.port import TablePort
from companion.table.status import Status
from companion.vision.advice import TOO_BLURRED
from hardware.camera import Frame, Picture
from hardware.cameras import LiveCamera

# Seconds.
_BETWEEN_LOOKS = 1.0
_FOCUSING = 8.0  # until the lens has settled, and the reader has renewed its advice
_FIRST_RETRY, _LONGEST_RETRY = 15.0, 300.0  # while the picture stays soft, as behind a smeared lens

_THUMBNAIL = (32, 24)
_DIFFERS = 20  # grey levels
_MOVED_SHARE = 0.01  # of the thumbnail: a hand
_NEW_SCENE_SHARE = 0.08  # a board being laid, or the camera hung elsewhere


class FocusPlan:
    """Focus is wanted when a board is sought in a changed scene, when it has been found, and when it is soft.

    It is never wanted while something moves, or the lens would settle on a hand.
    """

    def __init__(self) -> None:
        self._looked_at = self._focused_at = -math.inf
        self._latest: Picture | None = None
        self._focused_on: Picture | None = None
        self._had_board = False
        self._retry = _FIRST_RETRY

    def is_due(self, frame: Frame, status: Status) -> bool:
        """Called for each frame. On True, the caller must focus the camera and then call `focused`."""
        if frame.t - self._looked_at < _BETWEEN_LOOKS:
            return False
        before, self._latest, self._looked_at = self._latest, _thumbnail(frame.glance), frame.t
        if before is None or self._focused_on is None:  # A camera focuses when it is opened.
            self.focused(status)
            return False
        since = frame.t - self._focused_at
        if since < _FOCUSING or status.by_taps or status.paused or _changed(before, self._latest) > _MOVED_SHARE:
            return False
        camera = status.camera
        if camera.state == "searching" and _changed(self._focused_on, self._latest) > _NEW_SCENE_SHARE:
            return True
        if camera.state == "clear" and status.board and not (self._had_board or status.turns):
            return True
        if TOO_BLURRED not in camera.advice:
            self._retry = _FIRST_RETRY
            return False
        if camera.state == "busy" or since < self._retry:
            return False
        self._retry = min(2 * self._retry, _LONGEST_RETRY)
        return True

    def focused(self, status: Status) -> None:
        self._focused_at, self._focused_on = self._looked_at, self._latest
        self._had_board = status.camera.state == "clear" and status.board is not None


class FocusPanel:
    """Focuses a camera by the plan, and when a phone asks. `see` runs on the vision thread."""

    def __init__(self, table: TablePort, camera: LiveCamera) -> None:
        self._table, self._camera, self._plan = table, camera, FocusPlan()
        self._asked = self._offered = False
        table.offer("focus", Command, self._ask)

    def see(self, frame: Frame) -> None:
        if self._offered != self._camera.can_focus:
            self._offered = self._camera.can_focus
            self._table.post("focus", {"can_focus": True} if self._offered else None)
        status = self._table.status
        if self._offered and (self._plan.is_due(frame, status) or self._asked):
            self._asked = False
            self._camera.focus()
            self._plan.focused(status)

    def _ask(self, _: Command) -> None:
        if not self._camera.can_focus:
            raise BadInput(tr("The table cannot focus this camera."))
        self._asked = True


def _thumbnail(picture: Picture) -> Picture:
    step = max(1, picture.shape[1] // 160)
    return np.asarray(cv2.resize(picture[::step, ::step, 1], _THUMBNAIL, interpolation=cv2.INTER_AREA), np.uint8)


def _changed(before: Picture, after: Picture) -> float:
    """The share of the picture that differs, beyond a change in the light as a whole."""
    difference = after.astype(np.int16) - before
    return float(np.mean(np.abs(difference - np.median(difference)) > _DIFFERS))
