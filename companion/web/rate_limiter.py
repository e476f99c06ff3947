"""A token bucket for each address."""

import threading
from collections import OrderedDict
from collections.abc import Callable

_REMEMBERED = 1024


class RateLimiter:
    """Each address may make `burst` requests at once, and earns `rate` more a second."""

    def __init__(self, burst: float, rate: float, clock: Callable[[], float]) -> None:
        self._burst, self._rate, self._clock = burst, rate, clock
        self._lock = threading.Lock()
        self._buckets: OrderedDict[str | None, tuple[float, float]] = OrderedDict()

    def wait(self, address: str | None) -> float:
        """The seconds until one more request is due."""
        return max(0.0, (1 - self.spend(address, 0)) / self._rate)

    def spend(self, address: str | None, requests: float = 1, longest_debt: float = float("inf")) -> float:
        """Gives the requests left. They go below zero, but not by more than `longest_debt` seconds earn back."""
        with self._lock:
            now = self._clock()
            left, then = self._buckets.pop(address, (self._burst, now))
            left = min(self._burst, left + (now - then) * self._rate)
            left = max(left - requests, min(left, -longest_debt * self._rate))
            self._buckets[address] = (left, now)
            if len(self._buckets) > _REMEMBERED:
                self._buckets.popitem(last=False)
            return left
