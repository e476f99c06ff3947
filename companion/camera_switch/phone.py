"""A camera whose pictures are sent to us: a phone's frames, or its photo after each turn."""

import math
import threading
import time
from collections.abc import Callable
from typing import Literal, TypeAlias

from companion.referee.words import tr
from hardware.camera import Frame, Picture

FRAMES_A_SECOND = 15
SILENT_SECONDS = 4.0
"""A phone sends a frame every second, even of a table where nothing moves."""
_FRAME_PATIENCE, _PHOTO_PATIENCE = 2.0, 60.0  # seconds for which a sender is held while its picture is read

Pause: TypeAlias = Literal["hidden", "stopped", "left"]
"""A page that was `left` may only be reloading, so nothing is said of it until its pictures stay away."""
PAUSES: dict[Pause, str] = {
    "hidden": tr("The camera phone is locked, in a call or in another app. Bring its page back, and the game goes on."),
    "stopped": tr("The phone has stopped being the camera."),
}
SILENT = tr("No pictures are coming from the camera phone. Check its Wi-Fi, and that its page is open.")


class PhoneCamera:
    """Photos get timestamps one second apart, like a folder's, however long the players take."""

    ended = False

    def __init__(self, sender: str, photos: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self.sender, self.photos, self._clock = sender, photos, clock
        self._changed = threading.Condition()
        self._unread: Frame | None = None
        self._being_read: Frame | None = None
        self._count, self._heard_at = 0, -math.inf
        self._pause: Pause | None = None
        self._loaded = 0.0
        self._closed = False

    @property
    def trouble(self) -> str | None:
        if self._pause in PAUSES:
            return PAUSES[self._pause]
        silent = self._count and not self.photos and self._clock() - self._heard_at > SILENT_SECONDS
        return SILENT if silent else None

    def put(self, picture: Picture) -> None:
        """Returns once the referee has looked at it, so that a sender goes no faster than the table."""
        with self._changed:
            if not self.photos and (early := self._heard_at + 1 / FRAMES_A_SECOND - self._clock()) > 0:
                self._changed.wait_for(lambda: self._closed, early)
            self._count, self._heard_at, self._pause = self._count + 1, self._clock(), None
            frame = self._unread = Frame(picture, self._count if self.photos else self._heard_at, self.photos)
            self._changed.notify_all()
            self._changed.wait_for(
                lambda: self._closed or not (self._unread is frame or self._being_read is frame),
                _PHOTO_PATIENCE if self.photos else _FRAME_PATIENCE,
            )

    def pause(self, why: Pause, loaded: float) -> None:
        """News comes in any order. The page that was `loaded` last counts, and one that is left is hidden too."""
        if self._pause is None or (loaded, why == "left") >= (self._loaded, self._pause == "left"):
            self._pause, self._loaded = why, loaded

    def read(self, timeout: float) -> Frame | None:
        with self._changed:
            self._being_read = None
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._unread or self._closed, timeout)
            self._being_read, self._unread = self._unread, None
            return self._being_read

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
