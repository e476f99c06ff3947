"""A strip on a Pi 5, through the kernel's ws2812-pio overlay."""

import errno
import os
from contextlib import suppress

import numpy as np

from hardware.strip import Colours, StripError, StripOptions

DEVICE = "/dev/leds0"
OVERLAY = "dtoverlay=ws2812-pio"

# The driver applies a gamma curve of its own, in which 22 is the first value to give light.
# Sending each level's pre-image cancels it, so that ours is the only one.
KERNEL_GAMMA = 1 / 0.45
_PRE_IMAGE = np.ceil(255 * (np.arange(256) / 255) ** (1 / KERNEL_GAMMA)).astype(np.uint8)


class PioStrip:
    def __init__(self, options: StripOptions, device: str) -> None:
        self._options = options
        self._device = device
        # The driver swaps the first two bytes of each LED, expecting a GRB strip.
        self._order = options.order[1] + options.order[0] + options.order[2] + "W"
        self.show(options.dark())

    def show(self, colours: Colours) -> None:
        frame = _PRE_IMAGE[self._options.levels(colours, self._order)].tobytes()
        try:
            # The device cannot seek, so each frame needs an open, one write and a close.
            device = os.open(self._device, os.O_WRONLY)
            try:
                os.write(device, frame)
            finally:
                os.close(device)
        except OSError as error:
            raise StripError(self._explain(error)) from error

    def close(self) -> None:
        with suppress(StripError):
            self.show(self._options.dark())

    def _explain(self, error: OSError) -> str:
        problem = {
            errno.ENOENT: f"There is no LED device {self._device}",
            errno.EACCES: f"This user may not use {self._device}",
            errno.EFBIG: f"The Pi was booted for fewer than {self._options.count} LEDs",
        }.get(error.errno or 0, f"{self._device} failed ({error.strerror})")
        return f"{problem}; run the installer again and reboot."
