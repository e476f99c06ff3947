"""Keeps the clock of the game on the table: its time, what is stored of it, and what is shown."""

import time
from collections.abc import Callable
from dataclasses import replace

from companion.referee.verdict import Call, Verdict
from companion.table.clock import Clock
from companion.table.current_game import CurrentGame
from companion.table.status import ClockStatus
from companion.table.times import allowance, out_of_time_words
from companion.table.visibility import Visibility

LONGEST_FRAME_GAP = 10.0
"""After more seconds, the camera was away or is another one."""
STORE_SECONDS, STORE_SHARE = 5.0, 0.05
"""A power cut loses this much of a turn. The share spares the SD card when a game is left standing."""
DRIFT_SECONDS = 1.0


class Timekeeper:
    def __init__(self, current: CurrentGame, visibility: Visibility, now: Callable[[], float] = time.monotonic) -> None:
        self.shown: ClockStatus | None = None
        self._current, self._visibility, self._now = current, visibility, now
        self._read_at = (False, now())
        self._take_up_game()

    @property
    def seconds(self) -> tuple[float, ...]:
        return tuple(round(each, 1) for each in self._clock.times.seconds)

    def follow(self, verdict: Verdict) -> None:
        """Call it before each status is stored and announced."""
        current, elapsed = self._current, self._elapsed()
        if self._game_id != current.memory.game_id:
            self._take_up_game()
        clock, ran = self._clock, self._clock.runs
        clock.advance(elapsed)
        clock.follow(current.fields.get("turns", ()), current.fields.get("turn"), verdict)
        self._count_down()
        times, stored = clock.times, self._stored
        overdue = abs(times.running - stored.running) >= max(STORE_SECONDS, STORE_SHARE * stored.running)
        if overdue or (ran and verdict.reason == "paused") or replace(times, running=stored.running) != stored:
            self.store()

    def store(self) -> None:
        self._stored = self._clock.times
        self._current.journal.keep_times(self._stored)

    def _take_up_game(self) -> None:
        current = self._current
        self._game_id, self._stored = current.memory.game_id, current.journal.times
        self._clock = Clock(self._stored, current.fields.get("turns", ()), current.fields.get("turn"))

    def _elapsed(self) -> float:
        """By the camera's time where it films, so that a busy table or a fast replay changes nothing."""
        camera = self._visibility.camera
        filmed = not (self._current.memory.by_taps or camera.snapshots)
        was_filmed, then = self._read_at
        self._read_at = filmed, now = filmed, self._visibility.t if filmed else self._now()
        is_gap = filmed != was_filmed or (filmed and not 0 <= now - then <= LONGEST_FRAME_GAP)
        return 0 if is_gap else now - then

    def _count_down(self) -> None:
        current, clock = self._current, self._clock
        if not current.match or (allowed := allowance(current.match.header)) is None:
            self.shown, clock.times = None, replace(clock.times, out_of_time=())
            return
        used, was_out = clock.used(), clock.times.out_of_time
        left = {player: round(allowed - used.get(player, 0), 1) for player in current.match.position.players}
        out = tuple(player for player in dict.fromkeys((*was_out, *left)) if left.get(player, allowed) <= 0)
        clock.times = replace(clock.times, out_of_time=out)
        current.calls += [Call("out-of-time", {"player": player}) for player in out if player not in was_out]
        running = current.fields["turn"] if clock.runs else None
        fresh = ClockStatus(allowed, left, running, self._now(), out, out_of_time_words(out))
        if not (self.shown and _foretells(self.shown, fresh)):
            self.shown = fresh


def _foretells(shown: ClockStatus, fresh: ClockStatus) -> bool:
    """Screens count down by themselves, so a clock that runs as expected needs no new status."""
    if replace(shown, left=fresh.left, at=fresh.at) != fresh or shown.left.keys() != fresh.left.keys():
        return False
    return all(
        abs(shown.left_at(player, fresh.at) - left) < DRIFT_SECONDS and shown.urgency(player) == fresh.urgency(player)
        for player, left in fresh.left.items()
    )
