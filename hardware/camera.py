"""What every source of pictures looks like: a live camera, a film or the virtual table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from hardware.jpeg import Jpeg, encoded

Picture = NDArray[np.uint8]
"""Rows of blue, green, red pixels, as OpenCV has them."""

_QUALITY = 80


@dataclass(frozen=True)
class Frame:
    """One picture and its time in seconds.

    A snapshot was taken on its own, as from a folder, so there is no stillness to wait for.
    """

    picture: Picture | Jpeg
    t: float
    snapshot: bool = False

    @property
    def pixels(self) -> Picture:
        """This may have to decode them, so whatever runs for every frame goes by `size` and `glance`."""
        return self.picture.pixels if isinstance(self.picture, Jpeg) else self.picture

    @property
    def glance(self) -> Picture:
        """The same view, in fewer pixels where that is cheaper."""
        return self.picture.glance if isinstance(self.picture, Jpeg) else self.picture

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return self.picture.size if isinstance(self.picture, Jpeg) else (self.picture.shape[1], self.picture.shape[0])

    @cached_property
    def jpeg(self) -> bytes:
        """A JPEG for storing or sharing. It is the camera's own, if that is suitable."""
        if isinstance(self.picture, Jpeg) and self.picture.is_fit_to_keep:
            return self.picture.data
        return encoded(self.pixels, _QUALITY)


class CameraError(Exception):
    """The camera cannot be used. The message is one plain sentence."""


class Camera(Protocol):
    """A source of frames."""

    def read(self, timeout: float) -> Frame | None:
        """The newest frame not yet given, or None if none came within `timeout` seconds."""

    def close(self) -> None:
        """Let go of the device or file."""

    @property
    def trouble(self) -> str | None:
        """A plain sentence while it is stalled, frozen or unplugged. It recovers by itself."""

    @property
    def ended(self) -> bool:
        """Whether a recording has run out."""
