"""The language of light: a standing picture, a verdict over it, and the newest cue over both."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from companion.feedback import patterns
from companion.feedback.cues import Cue, camera_failed, cue_for
from companion.feedback.palette import AMBER, BLUE, DARK, GREEN, PURPLE, RED, ROLES, WHITE
from companion.feedback.patterns import dimmed, repeated
from companion.referee.plain import Mark
from companion.table.status import Status
from hardware.strip import Colours

Pointer: TypeAlias = Callable[[str], Sequence[int]]
"""The LEDs that point at a cell."""

# A flash is two changes, so this keeps every LED under three flashes a second, whatever happens at the table.
SECONDS_BETWEEN_CHANGES = 0.2
BEAT = 0.4
BEHIND_POINTERS = 0.3


class Display:
    """Only cues move, and they end. While the referee waits for the table, the light on it is still."""

    def __init__(self, count: int) -> None:
        self.pointer: Pointer = lambda cell: ()
        self._count = count
        self._status: Status | None = None
        self._cue: tuple[Cue, float] | None = None
        self._tested_at = self._changed_at = -np.inf
        self._shown = repeated(count, DARK)

    def update(self, status: Status, t: float) -> Cue | None:
        """Takes a new status, and returns its news."""
        before, self._status = self._status, status
        cue = cue_for(before, status) if before else None
        if cue:
            self.give(cue, t)
        elif before and before.verdict.kind != status.verdict.kind:
            self._cue = None
        return cue

    def give(self, cue: Cue, t: float) -> None:
        self._cue = (cue, t)

    def test(self, t: float) -> None:
        self._tested_at = t

    def colours(self, t: float) -> Colours:
        """The strip at a time no earlier than the last one asked for."""
        if t - self._changed_at >= SECONDS_BETWEEN_CHANGES and not np.array_equal(new := self._picture(t), self._shown):
            self._shown, self._changed_at = new, t
        return self._shown

    def _picture(self, t: float) -> Colours:
        if t - self._tested_at < patterns.TEST_SECONDS:
            return patterns.wiring_test(self._count, t - self._tested_at)
        status = self._status
        if status is None:
            return self._waiting()
        beneath = self._pointing(self._verdict(status), _marks(status))
        if self._cue is None:
            return beneath
        cue, since = self._cue
        return self._cued(cue, int((t - since) / BEAT), status, beneath)

    def _waiting(self) -> Colours:
        return dimmed(repeated(self._count, BLUE, DARK, DARK, DARK), 0.7)

    def _standing(self, status: Status) -> Colours:
        if status.winners:
            return patterns.winners(self._count, status.winners)
        if status.paused or status.phase == "over" or (status.camera.state == "searching" and not status.by_taps):
            return self._waiting()
        if status.players:
            return patterns.scores(self._count, status.players, status.turn)
        return self._waiting() if status.board is None else dimmed(repeated(self._count, WHITE, DARK), 0.5)

    def _verdict(self, status: Status) -> Colours:
        if camera_failed(status):
            return patterns.fault(self._count)
        if status.verdict.kind == "foul":
            return repeated(self._count, RED, RED, RED, DARK, DARK, DARK)
        if status.verdict.kind == "question":
            return repeated(self._count, PURPLE, PURPLE, WHITE, DARK)
        colours = self._standing(status)
        if status.verdict.kind == "reminder":
            colours[::3] = AMBER
        if status.warnings and self._count >= 8:
            colours[[0, -1]] = AMBER
        return colours

    def _pointing(self, colours: Colours, marks: Iterator[Mark]) -> Colours:
        pointers = {led: ROLES[mark.role] for mark in marks for led in self.pointer(mark.cell) if led < self._count}
        if pointers:
            colours = dimmed(colours, BEHIND_POINTERS)
            colours[list(pointers)] = list(pointers.values())
        return colours

    def _cued(self, cue: Cue, beat: int, status: Status, beneath: Colours) -> Colours:
        count, on = self._count, beat % 2 == 0
        match cue.kind:
            case "accepted" if beat < 2:
                return repeated(count, GREEN)
            case "accepted" if beat < 6 and cue.points and status.players:
                return patterns.points_won(beneath, status.players, cue.points)
            case "taken-back" if beat < 2:
                return repeated(count, BLUE)
            case "foul" if beat < 6:
                return repeated(count, RED if on else DARK)
            case "question" if beat < 4:
                return repeated(count, PURPLE if on else WHITE)
            case "winner" if beat < 20 and status.winners:
                return patterns.winners(count, status.winners, shift=beat)
            case "fault" if beat < 6 and not on:
                return repeated(count, DARK)
            case "done" if beat < 1:
                return repeated(count, WHITE)
            case "refused" if beat < 1:
                return repeated(count, AMBER)
        return beneath


def _marks(status: Status) -> Iterator[Mark]:
    """What to point at, the most important last, since neighbouring cells share LEDs."""
    if camera_failed(status):
        return
    if status.verdict.kind in ("foul", "question", "reminder"):
        yield from sorted(status.verdict.marks, key=lambda mark: mark.role in ("put-back", "take"))
        return
    for panel in status.panels.values():
        # A hint's own `from` and `to` must not look like a foul's.
        yield from (Mark(mark["cell"], "hint") for mark in panel.get("marks") or ())
