"""Keeps those who only watch from taking the processor that the referee needs.

A refusal costs as much as an answer, and a program that polls in a loop comes straight back after either. So a watcher
who asks too much is not refused but kept waiting, which costs nothing.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from werkzeug.exceptions import TooManyRequests

from companion.referee.words import tr
from companion.table.port import TablePort
from companion.web import limits
from companion.web.rate_limiter import RateLimiter


class Watchers:
    """Paces requests and streams that have no key, for as long as a camera is being read."""

    def __init__(self, table: TablePort, clock: Callable[[], float], sleep: Callable[[float], object] | None) -> None:
        self._closed = threading.Event()
        self._table, self._sleep = table, sleep or self._closed.wait
        self._lock = threading.Lock()
        self._all = RateLimiter(limits.ALL_WATCHERS_BURST, limits.ALL_WATCHERS_RATE, clock)
        self._each = RateLimiter(limits.WATCHER_BURST, limits.WATCHER_RATE, clock)
        self._streams = 0

    @property
    def referee_is_at_work(self) -> bool:
        status = self._table.status
        return status.camera.state in ("searching", "busy", "clear") and not (status.by_taps or status.paused)

    def close(self) -> None:
        """Lets go of all who are waiting."""
        self._closed.set()

    def wait_for_turn(self, address: str | None) -> None:
        with self._lock:
            wait = max(self._each.wait(address), self._all.wait(None))
            if has_turn := wait <= limits.WATCHER_WAIT_SECONDS:
                self._each.spend(address)
                self._all.spend(None)
        if wait:
            self._sleep(min(wait, limits.WATCHER_WAIT_SECONDS))
        if not has_turn:
            raise TooManyRequests(tr("The referee needs the table's time just now. Ask less often."), retry_after=5)

    def charge(self, address: str | None, processor_seconds: float) -> None:
        """A costly answer, or any answer on a slow computer, counts as several."""
        extra = max(0.0, processor_seconds / limits.REQUEST_SECONDS - 1)
        # One costly answer must not shut a watcher out, so it costs at most half of the longest wait.
        self._each.spend(address, extra, limits.WATCHER_WAIT_SECONDS / 2)
        self._all.spend(None, extra, limits.WATCHER_WAIT_SECONDS / 2)

    @contextmanager
    def streaming(self) -> Iterator[Callable[[], None]]:
        """Gives what a stream calls between its events. The more streams there are, the longer each one rests."""

        def rest() -> None:
            if self._streams > limits.UNPACED_STREAMS and self.referee_is_at_work:
                self._sleep(self._streams / limits.STREAM_EVENTS_A_SECOND)

        with self._lock:
            self._streams += 1
        try:
            yield rest
        finally:
            with self._lock:
                self._streams -= 1
