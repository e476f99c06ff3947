"""A fault in a game's reader or judge must not end the game: the part is replaced, and the table says so."""

import logging
from collections.abc import Callable
from typing import Any

from companion.games.kit import Game, Watchable, watched
from companion.referee.log import Open
from companion.referee.match import Match
from companion.referee.verdict import Judge, Ruling, Verdict
from companion.referee.words import tr
from companion.vision.observation import Observation, Reader
from hardware.camera import Frame

LOST_TRACK = Verdict(
    "waiting",
    tr("The referee has lost track of the table and is looking again."),
    tr("If this stays, go on by taps: the game so far is safe."),
    reason="referee-fault",
)
REST_SECONDS = 1.0
_log = logging.getLogger(__name__)


class Faults:
    """Logs a fault once, however often it comes back in a row."""

    def __init__(self) -> None:
        self._latest: dict[str, type[Exception]] = {}

    def note(self, part: str, fault: Exception) -> None:
        if self._latest.get(part) is not type(fault):
            self._latest[part] = type(fault)
            _log.error("%s failed", part, exc_info=fault)

    def attempt(self, part: str, action: Callable[..., object], *arguments: object) -> None:
        try:
            action(*arguments)
        except Exception as fault:
            self.note(part, fault)


class GuardedReader:
    def __init__(self, game: Game[Any]) -> None:
        self.failing = False
        self._game = game if isinstance(game, Watchable) else None
        self._reader: Reader[Any, Any] | None = None
        self._failed_at = 0.0
        self._faults = Faults()

    def see(self, frame: Frame, match: Match[Any] | None) -> Observation[Any]:
        if self._game is None:
            return Observation("searching")
        # Finding the board afresh is costly, so a reader that keeps failing is not tried on every frame.
        if self.failing and self._reader is None and 0 <= frame.t - self._failed_at < REST_SECONDS:
            return Observation("searching")
        try:
            self._reader = self._reader or self._game.reader()
            observation = self._reader.see(frame, match)
        except Exception as fault:
            self._faults.note("The reader", fault)
            self._reader, self.failing, self._failed_at = None, True, frame.t
            return Observation("searching")
        self.failing = False
        return observation


class GuardedJudge:
    def __init__(self, game: Game[Any]) -> None:
        self.failing = False
        self._game = game
        self._judge: Judge[Any, Any] | None = None
        self._faults = Faults()

    def rule(self, match: Match[Any] | None, reading: Any, waited: float) -> Ruling:
        try:
            self._judge = self._judge or watched(self._game).judge()
            ruling = self._judge.rule(match, reading, waited)
            self._rehearse(match, ruling)
        except Exception as fault:
            self._faults.note("The judge", fault)
            self._judge, self.failing = None, True
            return Ruling(verdict=LOST_TRACK)
        self.failing = False
        return ruling

    def _rehearse(self, match: Match[Any] | None, ruling: Ruling) -> None:
        """Raises if the rules refuse the ruling's events. A new game is not tried: it lacks the house rules as yet."""
        if ruling.events and not any(isinstance(event, Open) for event in ruling.events):
            assert match, "a ruling must open a game before it plays in it"
            match.apply(*ruling.events)
