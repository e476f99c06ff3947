"""Keeps the strip showing what the display says, and brings it back when it fails."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from companion.feedback.cues import Cue
from companion.feedback.display import Display, Pointer
from companion.feedback.palette import Rgb
from companion.referee.words import tr
from companion.settings.hardware import MAX_LEDS, LedSettings
from companion.table.status import Status
from hardware.strip import Colours, Strip, StripError
from hardware.strips import Driver, open_strip, wled

_log = logging.getLogger(__name__)

TICK_SECONDS = 0.1
RESEND_SECONDS = 1.0
RETRY_SECONDS = 5.0
# A dead WLED controller is only noticed on the packet after the lost one.
STEADY_SECONDS = 3.0
ASK_SECONDS = 5.0
# Wi-Fi loses an answer now and then.
UNANSWERED_TO_REPORT = 2


class Lights:
    """Only `tick` touches the strip, so a slow or failing one holds up nobody else."""

    def __init__(self, settings: LedSettings, clock: Callable[[], float] = time.monotonic) -> None:
        self.settings = settings
        self.counted: int | None = None
        """The LED count that a WLED controller reports. It overrides the settings."""
        self.display = Display(settings.count)
        self.held: Colours | None = None
        """Shown in place of the display, while calibration needs the strip."""
        self.trouble: str | None = None
        self.on_trouble: Callable[[str | None], None] = lambda sentence: None
        self.on_change: Callable[[], None] = lambda: None
        """Called when the settings or the count have changed."""
        self._clock = clock
        self._strip: Strip | None = None
        self._strip_is_stale = False
        self._strip_trouble: str | None = None
        self._controller_trouble: str | None = None
        self._unanswered = 0
        self._takes_count = True
        self._sent = self._displayed = settings.options().dark()
        self._sent_at = self._opened_at = -np.inf
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def count(self) -> int:
        return self.counted or self.settings.count

    def colours(self) -> Colours:
        held, displayed = self.held, self._displayed
        return held if held is not None and len(held) == len(displayed) else displayed

    def configure(self, settings: LedSettings) -> None:
        """Goes on with other settings, from the next tick."""
        with self._lock:
            if settings.driver != self.settings.driver:
                self.counted, self._controller_trouble, self._unanswered = None, None, 0
            self.settings = settings
            self._start_again()
        self.on_change()

    def set_count(self, count: int) -> None:
        """For the virtual table, which knows better than a controller how many it has laid."""
        if count != self.count:
            self._takes_count, self.counted = False, None
            self.configure(self.settings.model_copy(update={"count": count}))

    def aim(self, count: int, pointer: Pointer, rim: Sequence[int] | None) -> None:
        """Takes a map of so many LEDs, unless the strip has changed its length meanwhile."""
        with self._lock:
            if count == self.count:
                self.display.pointer, self.display.rim = pointer, rim

    def ask_controller(self) -> None:
        """Finds out whether a WLED controller is there, and how many LEDs it has. This may take seconds."""
        spec = self.settings.driver
        driver = Driver.parse(spec)
        if driver.http_port is None:
            return
        sending = self._strip is not None and self._sent_at - self._opened_at >= STEADY_SECONDS
        try:
            count, trouble = min(wled.ask_count(driver.host, driver.http_port, sending=sending), MAX_LEDS), None
        except StripError as error:
            count, trouble = None, str(error)
        with self._lock:
            if spec != self.settings.driver:
                return
            count = count if self._takes_count else None
            # A controller that answers again may have a new IP address, so the strip is reopened.
            changed = count is not None and (count != self.counted or self._controller_trouble is not None)
            self._unanswered = self._unanswered + 1 if trouble else 0
            self._controller_trouble = trouble if self._unanswered >= UNANSWERED_TO_REPORT else None
            if changed:
                self.counted = count
                self._start_again()
        if changed:
            self.on_change()

    def update(self, status: Status) -> Cue | None:
        with self._lock:
            return self.display.update(status, self._clock())

    def give(self, cue: Cue) -> None:
        with self._lock:
            self.display.give(cue, self._clock())

    def test(self) -> None:
        with self._lock:
            self.display.test(self._clock())

    def show_plain(self, colour: Rgb | None) -> None:
        with self._lock:
            self.display.show_plain(colour, self._clock())

    def start(self) -> None:
        self._thread = threading.Thread(target=self._keep_lit, name="lights", daemon=True)
        self._thread.start()
        threading.Thread(target=self._keep_asking, name="wled", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join(RETRY_SECONDS)
        self._displayed, self.held = np.zeros_like(self._displayed), None
        self._drop_strip()

    def tick(self) -> None:
        with self._lock:
            now = self._clock()
            self._displayed = self.display.colours(now)
            colours, settings = self.colours(), self.settings
            stale, self._strip_is_stale = self._strip_is_stale, False
        if stale:
            self._drop_strip()
            self._opened_at = -np.inf
        try:
            self._send(colours, settings, now)
        except StripError as error:
            self._drop_strip()
            self._strip_trouble = str(error)
        self._report(self._controller_trouble or self._strip_trouble)

    def _start_again(self) -> None:
        self._strip_is_stale = True
        if self.count != len(self._displayed):
            self.display.resize(self.count)
            self._displayed = np.zeros((self.count, 3), np.uint8)

    def _keep_asking(self) -> None:
        self.ask_controller()
        while not self._closed.wait(ASK_SECONDS):
            self.ask_controller()

    def _keep_lit(self) -> None:
        pause = 0.0
        while not self._closed.wait(pause):
            try:
                self.tick()
                pause = TICK_SECONDS
            except Exception:
                _log.exception("The lights failed")
                self._report(tr("The lights have stopped working; the game goes on."))
                pause = RETRY_SECONDS

    def _send(self, colours: Colours, settings: LedSettings, now: float) -> None:
        if self._strip is None:
            if now - self._opened_at < RETRY_SECONDS:
                return
            self._opened_at, self._sent_at = now, -np.inf
            self._strip = open_strip(settings.driver, replace(settings.options(), count=len(colours)))
        if now - self._sent_at >= RESEND_SECONDS or not np.array_equal(colours, self._sent):
            self._strip.show(colours)
            self._sent, self._sent_at = colours, now
        if now - self._opened_at >= STEADY_SECONDS:
            self._strip_trouble = None

    def _drop_strip(self) -> None:
        strip, self._strip = self._strip, None
        if strip:
            strip.close()

    def _report(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self.on_trouble(trouble)
