"""A game clock that the referee presses. Time is passed in."""

from collections.abc import Sequence
from dataclasses import replace

from companion.files.documents import compact
from companion.referee.plain import Entry
from companion.referee.verdict import Verdict
from companion.table.status import TurnLine
from companion.table.times import Times, origins

_WAITING_FOR_PLAYERS = (None, "hands", "take-tile")
"""With any other reason for waiting, the referee is in doubt, cannot see or has been paused."""


class Clock:
    def __init__(self, times: Times, turns: Sequence[TurnLine], turn: str | None) -> None:
        self.times = times if len(times.seconds) in (0, len(turns)) else Times()
        self.runs = False
        self._turns, self._turn = turns, turn
        self._undone: dict[str, float] = {}
        """The seconds of entries that have left the game, and may be brought back."""

    def advance(self, seconds: float) -> None:
        if self.runs and seconds:
            self.times = replace(self.times, running=self.times.running + seconds)

    def follow(self, turns: Sequence[TurnLine], turn: str | None, verdict: Verdict) -> None:
        """Takes the game as it now stands."""
        if turns is not self._turns and turns != self._turns:
            self._press(turns, turn)
        self._turns, self._turn = turns, turn
        # A start tile may lie there long before anybody sits down.
        begun = len(turns) > 1 or any(line.player for line in turns)
        self.runs = begun and _is_players_time(verdict, turn)

    def used(self) -> dict[str, float]:
        """Each player's seconds so far."""
        used: dict[str, float] = {}
        players = (*(line.player for line in self._turns[: len(self.times.seconds)]), self._turn)
        for player, seconds in zip(players, (*self.times.seconds, self.times.running), strict=True):
            if player:
                used[player] = used.get(player, 0) + seconds
        return used

    def _press(self, turns: Sequence[TurnLine], turn: str | None) -> None:
        before, running = self._turns, self.times.running
        if not self.times.seconds and len(turns) <= len(before):
            return
        spent = self.times.seconds or (0.0,) * len(before)
        found = origins([line.entry for line in before], [line.entry for line in turns])
        seconds = [0.0 if old is None else spent[old] for old in found]
        kept = max((index + 1 for index, old in enumerate(found) if old is not None), default=0)
        gone = sorted(set(range(len(before))).difference(found))

        # Of several turns that are seen at once, the later ones were quick replies.
        own = next((index for index in range(kept, len(turns)) if self._turn in (None, turns[index].player)), None)
        if own is not None:
            seconds[own], running = running, 0
        elif turns and found[-1] == len(before) - 1 and _is_reread(before[-1], turns[-1]):
            # The clock was pressed too soon, as when a meeple follows its tile.
            seconds[-1] += running if _is_extended(before[-1].entry, turns[-1].entry) else 0
            running = 0
        elif turn != self._turn and self._turn is not None:
            running = 0
        if gone and gone[0] == len(turns) and turn in (None, before[gone[0]].player):
            running += spent[gone[0]]  # A turn that is taken back goes on from where it was.

        for index, old in enumerate(found):
            if old is None:
                seconds[index] = max(seconds[index], self._undone.pop(compact(turns[index].entry), 0))
        self._undone |= {compact(before[old].entry): spent[old] for old in gone}
        self.times = replace(self.times, seconds=tuple(seconds), running=running)


def _is_players_time(verdict: Verdict, turn: str | None) -> bool:
    if verdict.kind == "foul":
        return verdict.player in (None, turn)  # Nobody pays for another's foul.
    return verdict.kind in ("accepted", "reminder") or (
        verdict.kind == "waiting" and verdict.reason in _WAITING_FOR_PLAYERS
    )


def _is_reread(before: TurnLine, after: TurnLine) -> bool:
    return before.entry != after.entry and not after.corrected


def _is_extended(before: Entry, after: Entry) -> bool:
    return isinstance(before, dict) and isinstance(after, dict) and before.items() <= after.items()
