"""Keeps a live camera's newest frame ready, and reconnects whenever the camera fails."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from gettext import gettext

from hardware.camera import CameraError, Frame, Picture
from hardware.cameras.feed import CameraOptions, Feed, FocusingFeed, NotAllowed
from hardware.jpeg import Jpeg

log = logging.getLogger(__name__)

STALLED = gettext("The camera has stopped sending pictures; check its cable.")
FROZEN = gettext("The camera's picture is frozen or blank; check that nothing covers the lens.")
GARBLED = gettext("The camera is sending pictures that cannot be read.")
GARBLED_AFTER = 5
LONGEST_RETRY_SECONDS = 30


class LiveCamera:
    """Drains a feed on a thread, so that a slow reader never sees an old frame."""

    ended = False

    def __init__(self, connect: Callable[[], Feed], options: CameraOptions) -> None:
        self.name = "the camera"
        self.can_focus = False
        self._focus_wanted = False
        self._connect = connect
        self._options = options
        self._updated = threading.Condition()
        self._closed = threading.Event()
        self._unread: tuple[bytes | Picture, float] | None = None
        self._failure: str | None = None
        self._frozen = False
        self._garbled = 0
        self._size = (0, 0)
        self._signature = b""
        self._started = self._changed = time.monotonic()
        self._next_due = self._started + 2 * options.start_seconds
        self._thread = threading.Thread(target=self._keep_connected, name="camera", daemon=True)
        self._thread.start()

    @property
    def trouble(self) -> str | None:
        if self._failure:
            return self._failure
        # A driver that hangs reports nothing, so the deadline is checked here too.
        if time.monotonic() > self._next_due:
            return STALLED
        if self._garbled >= GARBLED_AFTER:
            return GARBLED
        return FROZEN if self._frozen else None

    def read(self, timeout: float) -> Frame | None:
        deadline = time.monotonic() + timeout
        while unread := self._take_unread(deadline):
            picture, t = unread
            try:
                frame = Frame(Jpeg(picture, self._size) if isinstance(picture, bytes) else picture, t)
            except ValueError:
                self._garbled += 1
            else:
                self._garbled, self._size = 0, frame.size
                return frame
        return None

    def focus(self) -> None:
        """Has the lens focused once more, if it `can_focus`. This returns at once."""
        self._focus_wanted = True

    def wait_for_first_picture(self) -> None:
        """Raise CameraError unless the first attempt to connect brings a picture."""
        with self._updated:
            self._updated.wait_for(lambda: self._unread or self._failure, self._next_due - time.monotonic())
            if self._unread is None:
                raise CameraError(self._failure or "The camera gives no pictures.")

    def close(self) -> None:
        self._closed.set()
        with self._updated:
            self._updated.notify_all()
        self._thread.join(self._options.stall_seconds + 1)

    def _take_unread(self, deadline: float) -> tuple[bytes | Picture, float] | None:
        with self._updated:
            self._updated.wait_for(
                lambda: self._unread or self._closed.is_set(),
                deadline - time.monotonic(),
            )
            unread, self._unread = self._unread, None
            return unread

    def _keep_connected(self) -> None:
        refused_for = 0.0
        while not self._closed.is_set():
            pause = self._options.retry_seconds
            try:
                with closing(self._connect()) as feed:
                    self.name, self._focus_wanted = feed.name, False
                    self.can_focus = isinstance(feed, FocusingFeed) and feed.can_focus
                    refused_for = 0
                    self._drain(feed)
            except NotAllowed as error:
                self._fail(str(error))
                pause = refused_for = min(refused_for + pause, LONGEST_RETRY_SECONDS)
            except CameraError as error:
                self._fail(str(error))
            except Exception:
                log.exception("The camera's driver failed")
                self._fail(STALLED)
            self._closed.wait(pause)

    def _drain(self, feed: Feed) -> None:
        """Publish pictures until we are closed, or they freeze and a reconnection may help."""
        first_at: float | None = None
        while not self._closed.is_set():
            if self._focus_wanted and self.can_focus and isinstance(feed, FocusingFeed):
                self._focus_wanted, self._next_due = False, time.monotonic() + self._options.start_seconds
                feed.focus()
            picture = feed.take()
            now = time.monotonic()
            first_at = first_at or now
            # A real sensor is noisy: only a stuck one gives the very same picture twice.
            signature = picture if isinstance(picture, bytes) else picture[::8, ::8].tobytes()
            if signature != self._signature:
                self._signature, self._changed = signature, now
            with self._updated:
                self._unread = (picture, now - self._started)
                self._next_due = now + self._options.stall_seconds
                self._failure = None
                self._frozen = now - self._changed > self._options.frozen_seconds
                self._updated.notify_all()
            if self._frozen and now - first_at > self._options.frozen_seconds:
                return

    def _fail(self, sentence: str) -> None:
        with self._updated:
            self._failure, self._signature = sentence, b""
            self._updated.notify_all()
