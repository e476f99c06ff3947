"""One phone speaks for the table: of those that are connected and able, the one whose sound was switched on last."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from companion.referee.plain import Json

_HIGHEST_RANK = 2**31


@dataclass(frozen=True, eq=False)
class Speaker:
    trusted: bool
    """A phone that only watches never silences one that has the key."""
    rank: int
    """The highest rank speaks. A phone takes over by asking for a higher one, and keeps it when it reconnects."""


class Speakers:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._able: list[Speaker] = []
        self._highest = 0
        """Of all ranks so far, since a phone that is away comes back with its own."""

    @contextmanager
    def offered(self, speaker: Speaker | None) -> Iterator[None]:
        with self._lock:
            if speaker:
                self._able.append(speaker)
                self._highest = min(max(self._highest, speaker.rank), _HIGHEST_RANK)
        try:
            yield
        finally:
            with self._lock:
                self._able = [other for other in self._able if other is not speaker]

    def news_for(self, speaker: Speaker | None, trusted: bool) -> Json:
        with self._lock:
            chosen = max(reversed(self._able), key=lambda each: (each.trusted, each.rank), default=None)
        you, is_open = chosen is not None and chosen is speaker, trusted or not (chosen and chosen.trusted)
        return {"you": you, "taken": chosen is not None, "open": is_open, "rank": self._highest}
