"""The LEDs' colours, in three layers: the scores, the verdict over them, and the newest cue on top."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from companion.feedback import patterns
from companion.feedback.cues import Cue, camera_failed, cue_for
from companion.feedback.palette import AMBER, BLUE, DARK, GREEN, PURPLE, RED, ROLES, WHITE, Rgb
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
PLAIN_SECONDS = 60.0
CLOCK_SHARE = 0.2
"""Of the strip, in a game against the clock."""


class Display:
    """Only cues are animated, and briefly, since changing light would disturb the camera."""

    def __init__(self, count: int) -> None:
        self._status: Status | None = None
        self._cue: tuple[Cue, float] | None = None
        self._plain: tuple[Rgb, float] | None = None
        self._tested_at = self._changed_at = -np.inf
        self.resize(count)

    def resize(self, count: int) -> None:
        """Takes a strip of this length. Where its LEDs lie is not known yet."""
        self.pointer: Pointer = lambda cell: ()
        self.rim: Sequence[int] | None = None
        """For a grid under the board, the LEDs round its edge. They stand in for the strip, and the rest only point."""
        self._count, self._shown = count, repeated(count, DARK)

    def update(self, status: Status, t: float) -> Cue | None:
        """Takes a new status, and returns its cue."""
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

    def show_plain(self, colour: Rgb | None, t: float) -> None:
        """One colour on every LED, for finding the colour order. It ends by itself, in case the phone goes away."""
        self._plain = (colour, t) if colour else None

    def colours(self, t: float) -> Colours:
        """The strip at a time no earlier than the last one asked for."""
        if t - self._changed_at >= SECONDS_BETWEEN_CHANGES and not np.array_equal(new := self._picture(t), self._shown):
            self._shown, self._changed_at = new, t
        return self._shown

    def _picture(self, t: float) -> Colours:
        if self._plain and t - self._plain[1] < PLAIN_SECONDS:
            return repeated(self._count, self._plain[0])
        if t - self._tested_at < patterns.TEST_SECONDS:
            return patterns.wiring_test(self._count, t - self._tested_at)
        status, leds = self._status, self.rim or range(self._count)
        colours = repeated(self._count, DARK)
        if status is None:
            colours[leds] = _waiting(len(leds))
            return colours
        colours[leds] = beneath = _verdict(len(leds), status, t)
        if self._cue and (alert := _alert(self._cue[0], int((t - self._cue[1]) / BEAT), status, beneath)) is not None:
            colours[leds] = alert
        elif pointers := {led: ROLES[mark.role] for mark in _marks(status) for led in self.pointer(mark.cell)}:
            colours = dimmed(colours, BEHIND_POINTERS)
            colours[list(pointers)] = list(pointers.values())
        return colours


def _waiting(count: int) -> Colours:
    return dimmed(repeated(count, BLUE, DARK, DARK, DARK), 0.7)


def _clock_leds(count: int, status: Status) -> int:
    leds = int(count * CLOCK_SHARE)
    return leds if status.clock and status.turn in status.clock.left and leds >= 3 else 0


def _standing(count: int, status: Status, t: float) -> Colours:
    if status.winners:
        return patterns.winners(count, status.winners)
    board_lost = status.camera.state == "searching" and not status.by_taps
    if status.paused or status.phase == "over" or board_lost:
        return _waiting(count)
    if status.clock and status.turn and (leds := _clock_leds(count, status)):
        left, urgent = status.clock.left_at(status.turn, t), status.clock.urgency(status.turn)
        bar = patterns.time_left(leds, left / status.clock.allowance, RED if left <= 0 else AMBER if urgent else WHITE)
        return np.concatenate([patterns.scores(count - leds, status.players, status.turn), bar])
    if status.players:
        return patterns.scores(count, status.players, status.turn)
    return _waiting(count) if status.board is None else dimmed(repeated(count, WHITE, DARK), 0.5)


def _verdict(count: int, status: Status, t: float) -> Colours:
    if camera_failed(status):
        return patterns.fault(count)
    if status.verdict.kind == "foul":
        return repeated(count, RED, RED, RED, DARK, DARK, DARK)
    if status.verdict.kind == "question":
        return repeated(count, PURPLE, PURPLE, WHITE, DARK)
    colours = _standing(count, status, t)
    if status.verdict.kind == "reminder":
        colours[::3] = AMBER
    if status.warnings and count >= 8:
        colours[[0, -1]] = AMBER
    return colours


def _alert(cue: Cue, beat: int, status: Status, beneath: Colours) -> Colours | None:
    """What a cue shows so many beats after it was given; None once it is over."""
    count, on = len(beneath), beat % 2 == 0
    match cue.kind:
        case "accepted" if beat < 2:
            return repeated(count, GREEN)
        case "accepted" if beat < 6 and cue.points and status.players:
            scores, clock = np.split(beneath, [count - _clock_leds(count, status)])
            return np.concatenate([patterns.points_won(scores, status.players, cue.points), clock])
        case "hurry" if beat < 4 and on:
            return repeated(count, AMBER, DARK)
        case "out-of-time" if beat < 6:
            return repeated(count, RED, AMBER, shift=beat)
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
    return None


def _marks(status: Status) -> Iterator[Mark]:
    """What to point at, the most important last, since neighbouring cells share LEDs."""
    if camera_failed(status):
        return
    if status.verdict.kind in ("foul", "question", "reminder"):
        yield from sorted(status.verdict.marks, key=lambda mark: mark.role in ("put-back", "take"))
        return
    for panel in status.panels.values():
        # A hint's own `from` and `to` must not look like a foul's.
        for mark in panel.get("marks") or ():
            yield Mark(mark["cell"], "reach" if mark.get("role") == "reach" else "hint")
