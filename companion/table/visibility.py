"""How well the table can be seen, and what the referee is waiting for when it cannot."""

from dataclasses import dataclass, replace
from typing import Any, Self

from companion.referee.match import Match
from companion.referee.verdict import Verdict
from companion.referee.words import quoted, tr
from companion.table.colourless import NO_COLOUR, colourless
from companion.table.guards import LOST_TRACK
from companion.table.status import CameraStatus
from companion.vision.observation import Observation
from hardware.camera import Frame

LOST_SECONDS = 3.0
HANDS_SECONDS = 10.0
"""Longer than a turn takes, so that ordinary play is not nagged."""

_BOARD_LOST = Verdict(
    "waiting",
    tr("The referee cannot find the board, and is looking for it."),
    tr("Check that all of it is in the camera's view, and that there is enough light."),
    reason="board-lost",
)
_HANDS = Verdict(
    "waiting", tr("Waiting for a clear view of the board."), tr("Take hands and other things off it."), reason="hands"
)


@dataclass(frozen=True)
class FrameReport:
    """What the table is told of a frame. It has no pixels, so that reports can queue while the table is busy."""

    t: float
    size: tuple[int, int]
    colourless: bool
    observation: Observation[Any]
    reader_failing: bool
    snapshot: bool

    @classmethod
    def of(cls, frame: Frame, observation: Observation[Any], reader_failing: bool = False) -> Self:
        return cls(frame.t, frame.size, colourless(frame.glance), observation, reader_failing, frame.snapshot)


class Visibility:
    def __init__(self) -> None:
        self.camera = CameraStatus()
        self.t = 0.0
        self.reader_failing = False
        self._problem: str | None = None
        self._since = 0.0

    @property
    def blind(self) -> bool:
        """Whether the last reading can no longer be trusted to be what is on the table."""
        return self.camera.state in ("none", "trouble") or self._board_lost

    @property
    def _board_lost(self) -> bool:
        return self.camera.state == "searching" and self.t - self._since >= LOST_SECONDS

    @property
    def _hands_linger(self) -> bool:
        return self.camera.state == "busy" and self.t - self._since >= HANDS_SECONDS

    def see(self, report: FrameReport) -> None:
        observation = report.observation
        clock_restarted = report.t < self._since
        if observation.state != self.camera.state or observation.reading is not None or clock_restarted:
            self._since = report.t
        advice = tuple(
            filter(None, (NO_COLOUR if report.colourless else None, observation.framing, *observation.advice))
        )
        self.camera = CameraStatus(observation.state, None, advice, report.size, observation.cells, report.snapshot)
        self.t, self.reader_failing, self._problem = report.t, report.reader_failing, observation.problem

    def expect_pictures(self, snapshots: bool) -> None:
        self.camera = CameraStatus("searching", snapshots=snapshots)

    def lose(self, trouble: str) -> None:
        trouble = quoted(trouble, tr("The camera is not working."))
        self.camera = replace(self.camera, state="trouble" if self.camera.size else "none", trouble=trouble, advice=())

    def explain(self, verdict: Verdict, match: Match[Any] | None) -> Verdict:
        """The referee's verdict, unless something keeps it from going on."""
        camera = self.camera
        if verdict.kind == "over":
            return verdict
        if camera.trouble:
            if camera.state == "none":
                return Verdict(
                    "waiting",
                    quoted(camera.trouble),
                    tr("Use a phone as the camera, or score by taps."),
                    reason="no-camera",
                )
            return Verdict(
                "waiting", quoted(camera.trouble), tr("The game can go on by taps meanwhile."), reason="camera-trouble"
            )
        if self.reader_failing:
            return LOST_TRACK
        if self._problem and self._board_lost:
            return Verdict("waiting", quoted(self._problem), reason="poor-view")
        if match and self._board_lost:
            return _BOARD_LOST
        under_way, no_objection = match and match.turns, verdict.kind in ("waiting", "accepted")
        if self._hands_linger and under_way and no_objection:
            return _HANDS
        return verdict
