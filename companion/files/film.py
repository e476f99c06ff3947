"""A film as a camera."""

import math
from pathlib import Path

import cv2
import numpy as np

from companion.files.boxes import is_cut_short, playing_seconds
from companion.files.kinds import HEAD_BYTES, kind_of, open_file
from companion.files.limits import MAX_FILM_PIXELS
from companion.referee.plain import BadInput
from hardware.camera import Frame

_DEFAULT_FPS = 25
_GIVEN_FPS = 10
"""A live camera's rate. Skipped frames are not converted to BGR, which is most of the cost of an HDR film."""
_MIN_PLAYED_SHARE = 0.9
"""Some formats only estimate their length, so a film counts as cut short when it ends before this share of it."""
_STREAMS = (".ts", ".mts", ".m2ts", ".h264", ".264", ".h265", ".265", ".hevc", ".ogv", ".mp4", ".mov")


class Film:
    """Gives frames upright, at the film's own times. `read` raises BadInput where it turns out cut short."""

    trouble = None

    def __init__(self, path: Path) -> None:
        with open_file(path) as file:
            _check_kind(path, file.read(HEAD_BYTES))
            self._cut_short, seconds = (is_cut_short(file), playing_seconds(file)) if file.seekable() else (False, None)
        self.ended = False
        self._path = path
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        fps, count = self._capture.get(cv2.CAP_PROP_FPS), self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self._step = 1 / (fps if 0 < fps < math.inf else _DEFAULT_FPS)
        self._frames = int(min(count, (seconds or math.inf) / self._step)) if 0 < count < 1e8 else None
        self.length = self._frames and math.ceil(self._frames * min(1, self._step * _GIVEN_FPS))
        self._frames_read = 0
        self._t, self._due = -self._step, -math.inf
        width, height = (int(self._capture.get(side)) for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
        if width * height > MAX_FILM_PIXELS:
            self.close()
            raise BadInput(f"{path} has {width} by {height} pixels; the limit for a film is 8K.")
        self._first = self._decode()
        if self._first is None:
            self.close()
            raise BadInput(f"{path} is damaged or cut short, or is a kind of film that cannot be played.")

    def read(self, timeout: float = 0) -> Frame | None:
        if self.ended:
            return None
        frame, self._first = self._first or self._decode(), None
        if frame is None:
            self.ended = True
            played = max(self._frames_read, self._t / self._step + 1)
            if self._frames and (self._cut_short or played + 1 < _MIN_PLAYED_SHARE * self._frames):
                whole = self._frames * self._step
                raise BadInput(f"{self._path} is damaged or cut short: it stops at {self._t:.1f} of {whole:.1f} s.")
        return frame

    def close(self) -> None:
        self.ended = True
        self._capture.release()

    def _decode(self) -> Frame | None:
        while self._capture.grab():
            # A bare stream has no times, and a joined film's may start again.
            t = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            self._t = t if t > self._t else self._t + self._step
            self._frames_read += 1
            if self._is_wanted():
                found, pixels = self._capture.retrieve()
                return Frame(np.asarray(pixels, np.uint8), self._t) if found else None
        return None

    def _is_wanted(self) -> bool:
        """Whether this frame is the nearest to the time when one is due."""
        interval = 1 / _GIVEN_FPS
        if self._t < self._due - min(self._step, interval) / 2:
            return False
        on_time = self._t - self._due < interval / 2
        self._due = (self._due if on_time else self._t) + interval
        return True


def _check_kind(path: Path, head: bytes) -> None:
    """FFmpeg would also play a text file as a film, and follow a playlist. A bare stream has no signature."""
    if not head:
        raise BadInput(f"{path} is empty.")
    kind = kind_of(head)
    is_animation = kind == "a picture" and path.suffix.lower() in (".gif", ".mjpg", ".mjpeg")
    is_stream = kind is None and b"\0" in head and path.suffix.lower() in _STREAMS
    if kind == "a film" or is_animation or is_stream:
        return
    if kind == "a picture":
        raise BadInput(f'{path} is one picture, not a film; "companion read" reads a picture.')
    raise BadInput(f"{path} is {kind + ', ' if kind else ''}not a film or a folder of pictures.")
