"""What every source of pictures looks like: a live camera, a film or the virtual table."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
"""Rows of blue, green, red pixels, as OpenCV has them."""


@dataclass(frozen=True)
class Frame:
    """One picture and its time in seconds.

    A snapshot was taken on its own, as from a folder, so there is no stillness to wait for.
    """

    pixels: Picture
    t: float
    snapshot: bool = False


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
