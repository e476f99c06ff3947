"""The game clock. The referee's verdicts press it, and each turn's seconds go into the log with the turn."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.referee.log import Edit, Event, Open, Timed
from companion.referee.match import Match
from companion.referee.plain import Json, who
from companion.referee.verdict import Call, Verdict
from companion.referee.words import Words, listed, trn
from companion.table.current_game import CurrentGame
from companion.table.status import ClockStatus
from companion.table.visibility import Visibility

_NOTE = "game clock"
_LONGEST_FRAME_GAP = 10.0
"""After more seconds without a frame, the camera was away."""
_STORE_SECONDS, _STORE_SHARE = 10.0, 0.1
"""A power cut loses this much of a turn. The share spares the SD card when a game is left standing."""
_DRIFT_SECONDS = 1.0
_WAITING_FOR_PLAYERS = (None, "hands", "take-tile", "tile-left")
"""With any other reason for waiting, the referee is in doubt, cannot see or has been paused."""


class Clock:
    """Time comes with the frames where a camera films, so a busy table or a fast replay changes nothing."""

    def __init__(self, current: CurrentGame, visibility: Visibility, now: Callable[[], float]) -> None:
        self.shown: ClockStatus | None = None
        self._current, self._visibility, self._now = current, visibility, now
        self._game_id, self._read_at, self._runs = current.memory.game_id, (False, now()), False
        self._running = 0.0
        """The seconds of the turn under way."""
        with suppress(KeyError):
            if (kept := current.memory.notes[_NOTE])["turn"] == self._turn_id:
                self._running = kept["seconds"]
        self._stored, self._called = self._running, self._out_of_time(current.match)

    def follow(self, verdict: Verdict) -> None:
        """Call it before each status is stored and announced."""
        self._advance()
        match, ran = self._current.match, self._runs
        hands = self._visibility.camera.state == "busy"
        self._runs = match is not None and self._has_begun and _is_players_time(verdict, match.position.turn, hands)
        overdue = self._running - self._stored >= max(_STORE_SECONDS, _STORE_SHARE * self._stored)
        if overdue or (ran and verdict.reason == "paused"):
            self.store()
        out = self._out_of_time(match)
        if match and not match.over:
            self._current.calls += [Call("out-of-time", {"player": each}) for each in out if each not in self._called]
        self._called, fresh = out, self._status(match, out)
        if not (self.shown and fresh and _foretells(self.shown, fresh)):
            self.shown = fresh

    def store(self) -> None:
        """Keeps the time of the turn under way over a restart."""
        if self._running != self._stored:
            self._stored = self._running
            self._current.note(_NOTE, {"turn": self._turn_id, "seconds": round(self._running, 1)})

    def press(self, before: Match[Any], events: Sequence[Event], after: Match[Any]) -> list[Event]:
        """The events that time a change of the game, to be logged with it."""
        self._advance()
        out = list(self._out_of_time(replace(before, header=after.header)))
        if not after.turns or any(isinstance(event, Open) for event in events):
            self._running = self._stored = 0
            return []
        seconds = self._shared_out(before, after)
        timed = [Timed(index + 1, rounded) for index, each in seconds.items() if (rounded := round(each, 1))]
        changed = "allowance" in before.header and not before.over and out != after.header.get("out_of_time", [])
        return [*timed, Edit({"out_of_time": out or None})] if changed else [*timed]

    def _shared_out(self, before: Match[Any], after: Match[Any]) -> dict[int, float]:
        """The seconds of each new or changed turn, by its index. The running time goes to the turn that it was for."""
        old, new, player, running = before.turns, after.turns, before.position.turn, self._running
        kept = before.turns_shared_with(after)
        seconds = {index: new[index].seconds or 0 for index in range(kept, len(new))}
        redone = before.undone[0].entry if before.undone else None
        played = (i for i in range(len(old), len(new)) if new[i].seconds is None or new[i].entry == redone)
        # Of several turns that are seen at once, the later ones were quick replies.
        if (own := next((i for i in played if player in (None, after.account(i + 1).player)), None)) is not None:
            seconds[own], running = max(seconds[own], running), 0
        elif kept == len(new) < len(old):  # A turn that is taken back goes on from where it was.
            running = old[kept].seconds or 0
        elif kept + 1 == len(old) == len(new) and not new[kept].corrected:  # Pressed too soon: a meeple was to follow.
            seconds[kept], running = seconds[kept] + running, 0
        elif not (before.over or after.over) and player not in (None, after.position.turn):
            running = 0
        if running != self._running:
            self._running, self._stored = running, 0
        return seconds

    @property
    def _has_begun(self) -> bool:
        """A start tile may lie there long before anybody sits down."""
        return len(turns := self._current.fields["turns"]) > 1 or any(line.player for line in turns)

    @property
    def _turn_id(self) -> list[int]:
        return [self._game_id, len(match.turns) if (match := self._current.match) else 0]

    def _advance(self) -> None:
        memory, (was_filmed, then) = self._current.memory, self._read_at
        filmed = not (memory.by_taps or self._visibility.camera.snapshots)
        self._read_at = filmed, now = filmed, self._visibility.t if filmed else self._now()
        if self._game_id != memory.game_id:
            self._game_id, self._running, self._stored = memory.game_id, 0, 0
            self._called = self._out_of_time(self._current.match)
        elif self._runs and filmed == was_filmed and (not filmed or 0 <= now - then <= _LONGEST_FRAME_GAP):
            self._running += now - then

    def _left(self, match: Match[Any]) -> Json:
        left: Json = dict.fromkeys(match.position.players, match.header["allowance"])
        turns = zip(self._current.fields["turns"], match.turns, strict=True)
        spent = [(line.player, turn.seconds or 0) for line, turn in turns]
        last = match.after(len(match.turns)).turn  # Whose time was running, even if the game was then ended by hand.
        for player, seconds in (*spent, (last, self._running)):
            if player in left:
                left[player] -= seconds
        return left

    def _out_of_time(self, match: Match[Any] | None) -> tuple[str, ...]:
        """In the order in which they ran out."""
        if not match or not match.header.get("allowance"):
            return ()
        written, left = match.header.get("out_of_time", ()), self._left(match)
        if match.over:
            return tuple(written)
        return tuple(player for player in dict.fromkeys((*written, *left)) if left.get(player, 1) <= 0)

    def _status(self, match: Match[Any] | None, out: tuple[str, ...]) -> ClockStatus | None:
        if not match or not match.header.get("allowance"):
            return None
        left = {player: round(seconds, 1) for player, seconds in self._left(match).items()}
        running = match.position.turn if self._runs else None
        return ClockStatus(match.header["allowance"], left, running, self._now(), out, _out_of_time_words(out))


def _is_players_time(verdict: Verdict, turn: str | None, hands: bool) -> bool:
    if verdict.kind == "foul":
        return verdict.player in (None, turn)  # Nobody pays for another's foul.
    if verdict.reason == "settling":
        return hands or not verdict.marks  # A turn is under way. Lifting a piece must not stop the clock.
    waiting = verdict.kind == "waiting" and verdict.reason in _WAITING_FOR_PLAYERS
    return waiting or verdict.kind in ("accepted", "reminder")


def _foretells(shown: ClockStatus, fresh: ClockStatus) -> bool:
    """Screens count down by themselves, so a clock that runs as expected needs no new status."""
    if replace(shown, left=fresh.left, at=fresh.at) != fresh or shown.left.keys() != fresh.left.keys():
        return False
    return all(
        abs(shown.left_at(player, fresh.at) - left) < (_DRIFT_SECONDS if player == fresh.running else 0.05)
        and shown.urgency(player) == fresh.urgency(player)
        for player, left in fresh.left.items()
    )


def _out_of_time_words(players: tuple[str, ...]) -> Words:
    names = listed(map(who, players))
    return (
        trn("{players} ran out of time.", "{players} ran out of time.", len(players), players=names) if players else ""
    )
