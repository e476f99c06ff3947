"""A piezo buzzer on a GPIO pin."""

import importlib
import logging
import queue
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

from hardware.gpio import GpioError

log = logging.getLogger(__name__)


class Note(NamedTuple):
    """A pitch between 55 and 3520 Hz, or 0 for a rest."""

    hertz: float
    seconds: float


class Buzzer:
    """Plays tunes on a thread of its own. An `active` buzzer has one pitch, so plays rhythms."""

    def __init__(self, pins: Any, pin: int, *, active: bool = False) -> None:
        self.trouble: str | None = None
        self._active = active
        try:
            gpiozero = importlib.import_module("gpiozero")
            self._tone = importlib.import_module("gpiozero.tones").Tone
            if active:
                self._device = gpiozero.Buzzer(pin, pin_factory=pins)
            else:
                self._device = gpiozero.TonalBuzzer(pin, octaves=3, pin_factory=pins)
        except Exception as error:
            raise GpioError(f"The buzzer on GPIO {pin} cannot be used ({error}).") from error
        self._tunes: queue.Queue[Sequence[Note]] = queue.Queue()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._play_tunes, name="buzzer", daemon=True)
        self._thread.start()

    def play(self, tune: Sequence[Note]) -> None:
        """Return at once. A tune that would come long after its cause is dropped."""
        if self._tunes.qsize() < 2:
            self._tunes.put(tune)

    def wait(self) -> None:
        """Return once everything has been played."""
        self._tunes.join()

    def close(self) -> None:
        self._closed.set()
        self._tunes.put(())
        self._thread.join()
        self._device.close()

    def _play_tunes(self) -> None:
        while not self._closed.is_set():
            tune = self._tunes.get()
            try:
                for note in tune:
                    self._sound(note.hertz)
                    if self._closed.wait(note.seconds):
                        break
                self._sound(0)
                self.trouble = None
            except Exception:
                log.exception("The buzzer failed")
                self.trouble = "The buzzer has stopped working."
            finally:
                self._tunes.task_done()

    def _sound(self, hertz: float) -> None:
        if self._active:
            self._device.value = hertz > 0
        elif hertz:
            # A bare small number would be taken for a MIDI note.
            self._device.play(self._tone(frequency=hertz))
        else:
            self._device.stop()
