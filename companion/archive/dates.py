"""Dates for games. A Pi's clock may be days slow until a phone or the internet sets it, and earlier dates then move."""

import time
from collections.abc import Callable
from datetime import datetime

JUMP_SECONDS = 30


def uptime() -> float:
    """Unlike `time.monotonic`, it goes on while a laptop sleeps. Without Linux, the clock is taken to be right."""
    return time.clock_gettime(boot) if (boot := getattr(time, "CLOCK_BOOTTIME", None)) else time.time()


class Dates:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._booted = clock() - uptime()
        self._given: dict[str, float] = {}
        """Each date so far, with the uptime that it stands for."""

    def now(self) -> str:
        running = uptime()
        self._given[date := _written(self._booted + running)] = running
        return date

    def moved(self) -> dict[str, str]:
        """If the clock has been set since the last call: what each date that was given should have been."""
        booted = self._clock() - uptime()
        if abs(booted - self._booted) < JUMP_SECONDS:
            return {}
        moved = {date: _written(booted + running) for date, running in self._given.items()}
        self._booted, self._given = booted, {moved[date]: running for date, running in self._given.items()}
        return moved


def _written(moment: float) -> str:
    return datetime.fromtimestamp(round(moment, 3)).astimezone().isoformat(timespec="seconds")
