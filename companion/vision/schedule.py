"""Decides which frames become keyframes, and which cells are classified again."""

import math
from collections.abc import Set
from typing import Generic

from companion.referee.reading import C
from companion.vision.watch import Region, Watch
from hardware.camera import Frame

# Seconds.
_IDLE_AFTER = 2.0  # of calm, after which frames are skipped
_WATCH_WHILE_IDLE = 0.25  # between frames: a hand needs longer than this to reach the board and leave
_CHECK_WHILE_MOVING = 0.6  # between checks for arms: most reaches are over sooner
_CHECK_WHILE_COVERED = 0.15  # the same once nothing moves, when a verdict may be waiting
_LOOK_PAST_A_HAND = 1.5  # between looks at a board that is partly hidden or unsteady
_HAND_HAS_SETTLED = 3.0  # after which others play on round it
_LOOK_ANYWAY = 8.0  # between looks at a calm table, for changes too faint for the watch
_FIRST_RECHECK = 0.35  # after a change: a hand that was missed has moved on by then


class Schedule:
    def __init__(self) -> None:
        self.covered = False
        """An arm was over the board when last checked."""
        self._looked_amid_movement = False
        self._watched_at = self._stirred_at = self._calm_at = self._open_at = -math.inf
        self._checked_at = self._looked_at = -math.inf

    def may_skip(self, frame: Frame) -> bool:
        """Whether the table has been calm for so long that not every frame needs to be watched."""
        idle = self._calm_at - self._stirred_at > _IDLE_AFTER
        return idle and not frame.snapshot and frame.t - self._watched_at < _WATCH_WHILE_IDLE

    def next_keyframe(self, frame: Frame, watch: Watch, wanted: bool, partial: bool, anywhere: bool) -> Region | None:
        """What arms cover, if this frame is to be read.

        A look may be `wanted` though nothing has changed. `partial` says that the last one left cells unseen, and
        `anywhere` that a change off the board matters too.
        """
        t = self._watched_at = frame.t
        overdue = t - self._looked_at >= (_LOOK_PAST_A_HAND if partial or watch.disturbed else _LOOK_ANYWAY)
        if not watch.still or self.covered:
            self._stirred_at = t
        if not (frame.snapshot or self._is_worth_checking(t, watch, wanted or overdue, anywhere)):
            return None
        self._checked_at, cover = t, watch.cover()
        self.covered = watch.covers_board(cover)
        if not self.covered:
            self._open_at = t
        elif not (frame.snapshot or self._has_waited_for_the_hand(t, watch)):
            return None
        self._looked_at, self._looked_amid_movement = t, not watch.still
        return cover

    def _is_worth_checking(self, t: float, watch: Watch, wanted: bool, anywhere: bool) -> bool:
        if not watch.still:
            return t - max(self._checked_at, self._calm_at) >= _CHECK_WHILE_MOVING
        if self.covered:
            return t - self._checked_at >= _CHECK_WHILE_COVERED
        if wanted or self._looked_amid_movement or watch.changed(anywhere):
            return True
        self._calm_at = self._open_at = t
        return False

    def _has_waited_for_the_hand(self, t: float, watch: Watch) -> bool:
        played_round = watch.still and t - self._open_at > _HAND_HAS_SETTLED and watch.changed()
        return t - max(self._looked_at, self._calm_at) >= (_CHECK_WHILE_MOVING if played_round else _LOOK_PAST_A_HAND)


class Rechecks(Generic[C]):
    """Unsettled cells are classified again though they have not changed: soon at first, then ever more seldom."""

    def __init__(self) -> None:
        self._plans: dict[C, tuple[float, float]] = {}
        """For each cell, when it is due and how long that wait is."""

    def are_due(self, t: float) -> bool:
        return any(at <= t for at, _ in self._plans.values())

    def take(self, t: float) -> set[C]:
        """The cells that are due. Each then waits three times as long."""
        due = {cell: (t + 3 * wait, 3 * wait) for cell, (at, wait) in self._plans.items() if at <= t}
        self._plans |= due
        return set(due)

    def plan(self, t: float, unsettled: Set[C], changed: Set[C]) -> None:
        kept = {cell: plan for cell, plan in self._plans.items() if cell not in changed}
        self._plans = {cell: kept.get(cell, (t + _FIRST_RECHECK, _FIRST_RECHECK)) for cell in unsettled}
