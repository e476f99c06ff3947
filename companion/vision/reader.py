"""From frames to readings, for any game: waits for a view of the board, and reads what has changed in it."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Generic, Literal, TypeVar

import numpy as np

from companion.referee.match import Match
from companion.referee.reading import C, Reading
from companion.referee.rules import P
from companion.vision.advice import TOO_BLURRED, TOO_DARK, TOO_SHAKY, advise, pitch_dark, too_blurred, too_dark
from companion.vision.arrays import Floats, project
from companion.vision.arrivals import Arrivals
from companion.vision.cells import Cells
from companion.vision.framing import advise_framing
from companion.vision.observation import Observation
from companion.vision.quads import Pyramid, sizes
from companion.vision.schedule import Schedule
from companion.vision.tracker import Keyframe, Tracker
from companion.vision.watch import Region, Watch
from hardware.camera import Frame

R = TypeVar("R", bound=Reading[Any])

_SOFT = 0.7  # of the detail at the last look: the networks begin to miss figures with less
_FOCUS_SECONDS = 2.0  # an autofocus has settled by then
_ADVICE_SECONDS = 5.0  # between renewals, since it is dear and seldom changes
_BRISK_ADVICE_SECONDS = 30.0  # the same at looks that have found a change, when a verdict is waiting
_MOST_ARRIVALS = 12  # cells: more do not come from a few quick turns


class CameraReader(Generic[P, C, R]):
    _watch: Watch
    _schedule: Schedule

    def __init__(self, tracker: Tracker[P, C, R]) -> None:
        self._tracker, self._cells = tracker, Cells(tracker)
        self._match: Match[P] | None = None
        self._observation: Observation[R] = Observation("searching")
        self._told: R | None = None
        self._watching = self._owed = False
        self._sharpness = 1.0

    def see(self, frame: Frame, match: Match[P] | None) -> Observation[R]:
        if not (self._watching and self._watch.can_follow(frame)):
            self._start_watching(frame)
        elif self._schedule.may_skip(frame):
            return self._observation
        else:
            self._watch.see(frame)
        self._attend(match, frame.t)
        if not self._watch.still or frame.snapshot or self._observation.state == "busy":
            self._arrivals.see(frame.t, self._watch.small)
        if self._watch.is_shaky:
            self._give_up(TOO_SHAKY)
            return self._observation
        wait = self._tracker.seconds_between_searches(self._cells.hidden)
        wanted = self._owed or self._cells.rechecks.are_due(frame.t) or self._is_search_due(frame, wait)
        cover = self._schedule.next_keyframe(frame, self._watch, wanted, bool(self._cells.hidden), wait < math.inf)
        reading = None if cover is None else self._read_keyframe(frame, cover)
        if self._observation.state not in ("searching", self._state):
            self._observation = replace(self._observation, state=self._state)
        return self._observation if reading is None else replace(self._observation, reading=reading)

    @property
    def _state(self) -> Literal["busy", "clear"]:
        return "busy" if self._cells.hidden or self._schedule.covered or not self._watch.still else "clear"

    def _start_watching(self, frame: Frame) -> None:
        self._watch, self._schedule, self._arrivals = Watch(frame), Schedule(), Arrivals()
        self._searched_at = self._advised_at = self._sharp_at = -math.inf
        self._watching = self._unsearched = True

    def _attend(self, match: Match[P] | None, t: float) -> None:
        self._owed |= self._tracker.attend(match)
        if match is not self._match:
            self._match = match
            self._unsearched |= not self._tracker.tiles
            self._cells.plan_rechecks(t)

    def _is_search_due(self, frame: Frame, wait: float) -> bool:
        """A picture that was searched is not searched again until it has changed."""
        return self._unsearched and wait < math.inf and (frame.snapshot or frame.t - self._searched_at >= wait)

    def _give_up(self, problem: str) -> None:
        """A view that is of no use says nothing about the table, so all that is known is kept for a better one."""
        self._watch.touch_all()
        self._unsearched = False
        if problem != self._observation.problem:
            self._observation = Observation("searching", advice=(problem,), problem=problem)

    def _read_keyframe(self, frame: Frame, cover: Region) -> R | None:
        """The reading, if it brings anything new."""
        tracker, watch = self._tracker, self._watch
        keyframe = Keyframe(frame, Pyramid(frame.pixels), cover, self._schedule.covered, watch.still)
        unsure = frame.snapshot or watch.disturbed or self._cells.hidden or self._observation.problem
        self._unsearched = self._unsearched or bool(unsure) or watch.changed(anywhere=True)
        if self._cells.register(keyframe, watch.drift()) or frame.snapshot:
            watch.touch_all()
        sharpness = self._cells.sharpness
        soft = sharpness < _SOFT * self._sharpness
        if not self._is_usable(frame, soft):
            return None
        self._sharpness, was_lost = min(1.0, sharpness), tracker.lost
        if not self._cells.read(keyframe, watch.moving, hasty=soft or not keyframe.still):
            keyframe = self._start_afresh(keyframe)
        self._unsearched |= tracker.lost and not was_lost
        due = self._is_search_due(frame, tracker.seconds_between_searches(self._cells.hidden))
        if due and (keyframe.still or not keyframe.covered):
            self._searched_at, self._unsearched = frame.t, not keyframe.still
            if tracker.search(keyframe, self._cells.hidden):
                keyframe = self._start_afresh(keyframe)
        if self._cells.shadowed:
            self._accept()
        return self._report(keyframe)

    def _is_usable(self, frame: Frame, soft: bool) -> bool:
        """A soft frame is passed over for a while, since the focus may be hunting."""
        dark = pitch_dark(frame.pixels)
        if not (soft and self._owed):
            self._sharp_at = frame.t
        may_sharpen = (
            not (dark or frame.snapshot or self._observation.problem) and frame.t - self._sharp_at < _FOCUS_SECONDS
        )
        self._owed = soft and may_sharpen
        if self._owed:
            return False
        if dark or (soft and too_blurred(frame.pixels)):
            self._cells.rechecks.take(frame.t)
            self._watch.note(clear=False)
            self._give_up(TOO_DARK if dark else TOO_BLURRED)
            return False
        return True

    def _start_afresh(self, keyframe: Keyframe) -> Keyframe:
        """Reads a lattice that was found anew. So much has changed that the watch may have taken it for an arm."""
        self._watch.touch_all()
        if keyframe.still:
            self._accept()
            keyframe = replace(
                keyframe, cover=replace(keyframe.cover, mask=np.zeros_like(keyframe.cover.mask)), covered=False
            )
        self._cells = Cells(self._tracker)
        self._cells.register(keyframe, None)
        self._cells.read(keyframe, self._watch.moving, hasty=not keyframe.still)
        return keyframe

    def _accept(self) -> None:
        self._watch.accept()
        self._schedule.covered = False

    def _report(self, keyframe: Keyframe) -> R | None:
        tracker, watch, frame = self._tracker, self._watch, keyframe.frame
        cells, clear = {} if tracker.lost else tracker.quads(), self._state == "clear"
        arrivals = self._time_arrivals(frame.t, cells)
        watch.note(clear)
        if clear:
            self._arrivals.restart(frame.t, watch.small)
        if not cells:
            return self._report_no_board(keyframe)
        quads = np.array(list(cells.values()), float)
        centres, pitch = quads.mean(axis=1), float(np.median(sizes(quads)))
        watch.mind(centres, pitch)
        outside = frozenset(self._cells.outside(keyframe))
        reading, labels = tracker.report(keyframe, outside | self._cells.hidden)
        advice, in_a_hurry = self._observation.advice, self._match and self._match.turns and self._cells.changed
        wait = _BRISK_ADVICE_SECONDS if in_a_hurry and not frame.snapshot else _ADVICE_SECONDS
        if self._observation.state == "searching" or (clear and frame.t - self._advised_at >= wait):
            tiles = np.array([cells[cell] for cell in tracker.tiles], np.float32)
            self._advised_at, advice = frame.t, (*advise(keyframe.pyramid, tiles), *tracker.advice)
        framing = None
        if reading and self._match and self._match.turns and not self._match.over:
            framing = advise_framing(frame.size, cells, tracker.tiles, reading.grows)
        places = {tracker.name(cell): (x, y) for cell, (x, y) in zip(cells, centres.round(1).tolist(), strict=True)}
        self._observation = Observation(self._state, None, places, labels, advice, None, framing)
        touched = dict(zip(cells, watch.touched(centres).tolist(), strict=True))
        if reading:
            reading = replace(reading, outside=outside, touched=touched, stirred=self._cells.stirred, arrivals=arrivals)
        return self._if_new(frame, reading)

    def _report_no_board(self, keyframe: Keyframe) -> R | None:
        picture = keyframe.frame.pixels
        self._watch.mind(None, 0)
        if problem := TOO_DARK if too_dark(picture) else TOO_BLURRED if too_blurred(picture) else None:
            self._give_up(problem)
            return None
        self._observation = Observation("searching")
        return (
            None if self._tracker.lost else self._if_new(keyframe.frame, self._tracker.report(keyframe, frozenset())[0])
        )

    def _if_new(self, frame: Frame, reading: R | None) -> R | None:
        if reading is None or (reading == self._told and not frame.snapshot):
            return None
        self._told = reading
        return replace(reading, snapshot=frame.snapshot)

    def _time_arrivals(self, t: float, cells: Mapping[C, Floats]) -> dict[C, float]:
        """Where the match has yet to account for several changes, when each cell came to be as it is."""
        new = list(self._cells.changed & self._tracker.disputed() & cells.keys())
        if not 1 < len(new) <= _MOST_ARRIVALS:
            return {}
        self._arrivals.see(t, self._watch.small)
        quads = project(np.linalg.inv(self._watch.pose), np.array([cells[cell] for cell in new]))
        places = zip(new, quads.mean(axis=1).tolist(), sizes(quads).tolist(), strict=True)
        return {cell: self._arrivals.time_of((x, y), size) for cell, (x, y), size in places}
