"""Push buttons, each wired between a GPIO pin and ground."""

import importlib
import logging
from collections.abc import Callable
from typing import Any

from hardware.gpio import GpioError

log = logging.getLogger(__name__)

# lgpio hides any press shorter than this, so it must stay small.
BOUNCE_SECONDS = 0.03


class PushButton:
    """Reports either a tap or a hold, never both. Keep a reference, or it stops firing.

    The callbacks run on gpiozero's threads, and should only queue work.
    """

    def __init__(
        self,
        pins: Any,
        pin: int,
        tapped: Callable[[], None],
        held: Callable[[], None],
        hold_seconds: float = 3.0,
    ) -> None:
        self._press_pending = False
        try:
            self._button = importlib.import_module("gpiozero").Button(
                pin,
                bounce_time=BOUNCE_SECONDS,
                hold_time=hold_seconds,
                pin_factory=pins,
            )
        except Exception as error:
            raise GpioError(f"The button on GPIO {pin} cannot be used ({error}).") from error
        self._button.when_pressed = self._on_press
        self._button.when_held = lambda: self._finish_press(held)
        self._button.when_released = lambda: self._finish_press(tapped)

    @property
    def is_down(self) -> bool:
        return bool(self._button.is_pressed)

    def close(self) -> None:
        self._button.close()

    def _on_press(self) -> None:
        self._press_pending = True

    def _finish_press(self, action: Callable[[], None]) -> None:
        # A button that was already down at start-up is stuck or miswired, so ignore it.
        if not self._press_pending:
            return
        self._press_pending = False
        try:
            action()
        except Exception:
            # An exception would end lgpio's only thread, and every button with it.
            log.exception("A button's action failed")
