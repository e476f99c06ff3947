"""A camera's JPEG. Most frames are only glanced at, and decoding them small takes half the time."""

from base64 import b64encode
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

_GLANCE_PIXELS = 320  # along the longer side, at least
_MOST_BYTES_A_PIXEL = 0.2
_REDUCTIONS = {8: cv2.IMREAD_REDUCED_COLOR_8, 4: cv2.IMREAD_REDUCED_COLOR_4, 2: cv2.IMREAD_REDUCED_COLOR_2}


class Jpeg:
    """Raises ValueError if it cannot be read. `size` is the width and height that the camera last sent."""

    def __init__(self, data: bytes, size: tuple[int, int] = (0, 0)) -> None:
        self.data, self.size = data, size
        if not self._decode_small():
            self.size = self.pixels.shape[1], self.pixels.shape[0]
            if not self._decode_small():
                self.glance = self.pixels

    @cached_property
    def pixels(self) -> NDArray[np.uint8]:
        return self._decode(cv2.IMREAD_COLOR)

    @property
    def is_fit_to_keep(self) -> bool:
        """Complete, not needlessly large, and without metadata, which may hold a phone's location."""
        data, (width, height) = self.data, self.size
        has_notes = b"\xff\xe1" in data
        return data.endswith(b"\xff\xd9") and len(data) <= _MOST_BYTES_A_PIXEL * width * height and not has_notes

    def _decode_small(self) -> bool:
        """Returns whether it decoded at the expected size. Only an integer scale keeps pixel positions exact."""
        width, height = self.size
        for factor, mode in _REDUCTIONS.items():
            if max(self.size) >= factor * _GLANCE_PIXELS and width % factor == height % factor == 0:
                self.glance = self._decode(mode)
                return self.glance.shape[:2] == (height // factor, width // factor)
        return False

    def _decode(self, mode: int) -> NDArray[np.uint8]:
        try:
            pixels = cv2.imdecode(np.frombuffer(self.data, np.uint8), mode)
        except cv2.error:
            pixels = None
        if pixels is None:
            raise ValueError("not a JPEG that can be read")
        return np.asarray(pixels, np.uint8)


def encoded(pixels: NDArray[Any], quality: int = 95) -> bytes:
    return cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


def data_url(pixels: NDArray[Any]) -> str:
    """For a picture within JSON."""
    return f"data:image/jpeg;base64,{b64encode(encoded(pixels)).decode()}"
