"""One camera at a time, and handing over from one to another with the game intact."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace

from companion.camera_switch.phone import Pause, PhoneCamera
from companion.referee.plain import BadInput, Illegal, Json
from companion.referee.words import tr
from companion.table.port import TablePort
from hardware.camera import Camera, Frame, Picture
from hardware.cameras import is_auto, list_cameras

TURNED = tr("The camera phone was turned, so the referee is finding the board again.")
_TURNED_SECONDS = 8.0
_REMEMBERED_SENDERS = 64
_WARMING_FRAMES, _WARMING_READS = 5, 40  # a webcam's first frames are dark


class CameraSwitch:
    """A `Camera` for the vision thread. Any thread may change what is behind it.

    `source` names the camera `own` that it starts with, and `open_source` opens another without waiting for it.
    """

    def __init__(
        self,
        table: TablePort,
        source: str,
        own: Camera,
        open_source: Callable[[str], Camera],
        find: Callable[[], list[str]] = list_cameras,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.listeners: list[Callable[[Camera], None]] = []
        """Called on the vision thread before a frame from another camera, a turned phone or a new photo."""
        self._table, self._open, self._find, self._clock = table, open_source, find, clock
        self._named = [source] if _is_named(source) else []
        self._source = None if isinstance(own, PhoneCamera) else source
        self._wanted = self._in_use = own
        self._replaced: list[Camera] = []
        self._senders: deque[str] = deque(maxlen=_REMEMBERED_SENDERS)
        self._lock, self._probing = threading.Lock(), threading.Lock()
        self._last: Frame | None = None
        self._last_from = own
        self._offset: float = 0
        self._turned_at = math.inf

    @property
    def trouble(self) -> str | None:
        return self._in_use.trouble

    @property
    def ended(self) -> bool:
        return self._wanted.ended

    @property
    def by_photos(self) -> bool:
        return isinstance(self._wanted, PhoneCamera) and self._wanted.photos

    def read(self, timeout: float) -> Frame | None:
        self._close_replaced()
        if (frame := self._in_use.read(timeout)) is None:
            return None
        camera, last = self._in_use, self._last
        if another := camera is not self._last_from:
            self._offset = (last.t + 1 if last else 0) - frame.t  # The referee's clock runs on.
        frame = replace(frame, t=frame.t + self._offset)
        turned = isinstance(camera, PhoneCamera) and last is not None and last.size != frame.size
        self._last, self._last_from = frame, camera
        by_hand = isinstance(camera, PhoneCamera) and camera.photos
        for listener in self.listeners if another or turned or by_hand else ():
            listener(camera)
        self._report_turn(frame.t, turned and not (another or by_hand))
        return frame

    def close(self) -> None:
        self._close_replaced()
        self._in_use.close()

    def send(self, picture: Picture, sender: str, *, takes_over: bool, photo: bool = False) -> None:
        """A sender that `takes_over` does so with its first frame. Otherwise it gets only a table with no camera."""
        with self._lock:
            camera = before = self._wanted
            if not (isinstance(camera, PhoneCamera) and (camera.sender, camera.photos) == (sender, photo)):
                if not (camera.trouble or camera.ended or photo or (takes_over and sender not in self._senders)):
                    raise Illegal("another-camera", tr("The table has another camera now."))
                self._senders.append(sender)
                self._change(None, camera := PhoneCamera(sender, photo, self._clock))
        if camera is not before and photo != _recalled(self._table).get("photos", False):
            self._table.remember("camera", {**_recalled(self._table), "photos": photo})
        camera.put(picture)

    def pause(self, sender: str, why: Pause, loaded: float) -> None:
        if isinstance(camera := self._wanted, PhoneCamera) and camera.sender == sender:
            camera.pause(why, loaded)

    def others(self) -> Iterator[tuple[str, Picture]]:
        """The table's own cameras that are free and give a picture, each with one."""
        with self._probing:
            for source in self._sources():
                if source != self._source and (picture := self._picture_from(source)) is not None:
                    yield source, picture

    def choose(self, source: str) -> None:
        if source not in self._sources():
            raise BadInput(tr("The table has no such camera."))
        with self._probing, self._lock:
            if source != self._source:
                self._change(source, self._open(source))
        self._table.remember("camera", {"source": source})

    def _sources(self) -> list[str]:
        return list(dict.fromkeys([*self._named, *self._find()]))

    def _picture_from(self, source: str) -> Picture | None:
        frames: list[Frame] = []
        with suppress(BadInput), closing(self._open(source)) as camera:
            for _ in range(_WARMING_READS):
                if len(frames) == _WARMING_FRAMES or camera.trouble or camera.ended:
                    break
                frames += filter(None, [camera.read(0.25)])
        return frames[-1].pixels if frames else None

    def _change(self, source: str | None, camera: Camera) -> None:
        self._replaced.append(self._wanted)
        self._source, self._wanted = source, camera

    def _close_replaced(self) -> None:
        with self._lock:
            replaced, self._replaced, self._in_use = self._replaced, [], self._wanted
        for camera in replaced:
            camera.close()

    def _report_turn(self, t: float, turned: bool) -> None:
        if turned or t - self._turned_at > _TURNED_SECONDS:
            self._turned_at = t if turned else math.inf
            self._table.warn("camera-turned", TURNED if turned else None)


def first_source(table: TablePort, source: str, find: Callable[[], list[str]] = list_cameras) -> str:
    """With `auto`, the camera that was last picked on the page, if it is still there."""
    picked = _recalled(table).get("source")
    return picked if picked and is_auto(source) and picked in find() else source


def goes_by_photos(table: TablePort, source: str) -> bool:
    """Whether a photo after each turn was the last choice on the page, and no camera has been named instead."""
    return bool(_recalled(table).get("photos")) and not _is_named(source)


def _recalled(table: TablePort) -> Json:
    return table.recalled("camera") or {}


def _is_named(source: str) -> bool:
    return not is_auto(source) and source.lower() != "none"
