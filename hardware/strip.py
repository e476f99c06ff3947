"""What every LED strip looks like, and how a colour becomes light."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Colours = NDArray[np.uint8]
"""One row of red, green, blue for each LED, as a screen would show it."""

MILLIAMPS_A_CHANNEL = 20
MILLIAMPS_WHEN_DARK = 1


class StripError(Exception):
    """The strip cannot be used. The message is one plain sentence."""


class Strip(Protocol):
    """A row of LEDs."""

    def show(self, colours: Colours) -> None:
        """Light every LED. Call it at least once a second, as some strips time out."""

    def close(self) -> None:
        """Go dark and let go of the device."""


@dataclass(frozen=True)
class StripOptions:
    """The strip as it was bought and wired."""

    count: int = 60
    order: str = "GRB"
    brightness: float = 0.4
    gamma: float = 2.2
    max_milliamps: int = 1500
    pin: int = 10
    long_pulses: bool = False

    @property
    def has_white(self) -> bool:
        return "W" in self.order

    def dark(self) -> Colours:
        return np.zeros((self.count, 3), np.uint8)

    def levels(self, colours: Colours, order: str | None = None) -> NDArray[np.uint8]:
        """How hard to drive each channel, in the wire's order unless another is given.

        Gamma, brightness and the current limit are applied here, and nowhere else.
        """
        light = (colours / 255.0) ** self.gamma * self.brightness
        white = light.min(axis=1, keepdims=True) * self.has_white
        light = np.hstack([light - white, white])
        drawn = float(light.sum()) * MILLIAMPS_A_CHANNEL
        spare = max(0, self.max_milliamps - self.count * MILLIAMPS_WHEN_DARK)
        # When over the limit we round down, so that rounding cannot break it either.
        levels = np.rint(light * 255)
        if levels.sum() / 255 * MILLIAMPS_A_CHANNEL > spare:
            levels = np.floor(light * 255 * min(1.0, spare / drawn))
        channels = ["RGBW".index(letter) for letter in order or self.order]
        return np.ascontiguousarray(levels[:, channels], dtype=np.uint8)
