"""A camera whose frames have been through the calibration, and which feeds the steps of calibrating."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from calibration import saved
from calibration.correction import Correction, clockwise
from calibration.geometry import CalibrationError, Points, Size
from calibration.led_survey import Survey
from calibration.saved import Calibration
from companion.appliance.lights import Lights
from companion.appliance.steps import Outcome
from companion.referee.plain import BadInput, Json
from companion.referee.words import tr
from hardware.camera import Camera, Frame

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CalibratedView:
    calibration: Calibration
    correction: Correction

    @property
    def leds(self) -> Points:
        """In the corrected picture."""
        return self.correction.from_camera(self.calibration.led_places)


@dataclass
class Task:
    name: str
    survey: Survey[Outcome]
    quiet: bool
    """Started automatically, so a failure is not reported."""
    progress: float = 0.0
    begun: bool = False


class CalibratedCamera:
    """With no `path`, what is found lasts until we stop. Steps run on whichever thread reads the frames."""

    def __init__(self, camera: Camera, lights: Lights, path: Path | None) -> None:
        self.view: CalibratedView | None = None
        self.task: Task | None = None
        self.message = ""
        self.failed = False
        """How the last step ended."""
        self.warning: str | None = None
        self.on_read: Callable[[Frame | None], None] = lambda frame: None
        self.on_new_picture: Callable[[], None] = lambda: None
        """Called when the lens or corners have changed, before the first frame in which the board has thus moved."""
        self.run_save: Callable[[Callable[[], None]], object] = lambda save: save()
        """At a table, this hands the writing to another thread, so that vision does not wait for the disk."""
        self._camera, self._lights = camera, lights
        self.use(path)

    def use(self, path: Path | None) -> None:
        """Goes by another camera's calibration from here on."""
        if self.task:
            self._fail(tr("The camera was changed."))
        self._path, self.view, self.warning = path, None, None
        self._before_task: Frame | None = None
        self._applied: CalibratedView | None = None
        self._stored: Calibration | None = None
        try:
            self._stored = saved.load(path) if path else None
        except CalibrationError as error:
            self.warning = str(error)

    @property
    def trouble(self) -> str | None:
        return self._camera.trouble

    @property
    def ended(self) -> bool:
        return self._camera.ended

    def close(self) -> None:
        self._camera.close()

    def read(self, timeout: float) -> Frame | None:
        frame = self._camera.read(timeout)
        if frame:
            frame = self._pass_on(frame)
        elif self.task and (self.trouble or self.ended):
            self._fail(self.trouble or tr("The recording has ended."))
        self.on_read(frame)
        return frame

    def begin(self, name: str, survey: Survey[Outcome], *, quiet: bool = False) -> None:
        if self.task:
            raise BadInput(tr("Another step is under way; wait for it to finish."))
        self._require_view()
        self.message, self.failed, self.task = "", False, Task(name, survey, quiet)

    def set_corners(self, fractions: Points) -> None:
        """`fractions` are of the corrected picture's width and height, as that is the one that people see."""
        view = self._require_view()
        corners = view.correction.to_camera(fractions * view.correction.size)
        try:
            self.keep({"corners": saved.as_places(clockwise(corners, view.calibration.size))})
        except CalibrationError as error:
            raise BadInput(str(error)) from error

    def keep(self, changes: Json) -> None:
        """Changes the calibration at once. If it cannot be saved, that is only a warning."""
        self._stored = calibration = self._require_view().calibration.changed(**changes)
        self.view, self.warning = CalibratedView(calibration, calibration.correction()), None
        self.run_save(lambda: self._save(calibration))

    def _save(self, calibration: Calibration) -> None:
        try:
            if self._path:
                saved.save(calibration, self._path)
        except CalibrationError as error:
            self.warning = str(error)

    def _require_view(self) -> CalibratedView:
        if self.view is None:
            raise BadInput(tr("The camera has not given a picture yet."))
        return self.view

    def _pass_on(self, frame: Frame) -> Frame:
        view = self._view_for(frame.size)
        if self.task and self._before_task:
            self._advance(self.task, frame)
            # While the LEDs flash, the referee gets the last frame from before.
            return replace(self._before_task, t=frame.t)
        last, self._applied = self._applied or view, view
        if last is not view and last.calibration.changed(leds=()) != view.calibration.changed(leds=()):
            self.on_new_picture()
        if not view.correction.changes_nothing:
            frame = replace(frame, picture=view.correction.picture(frame.pixels))
        self._before_task = frame
        return frame

    def _view_for(self, size: Size) -> CalibratedView:
        if self.view is None or self.view.calibration.size != size:
            calibration = self._stored and self._stored.resized(size)
            if self._stored:
                self.warning = None if calibration else tr("The camera's picture has changed shape; calibrate again.")
            calibration = calibration or Calibration(size=size)
            self.view = CalibratedView(calibration, calibration.correction())
        return self.view

    def _advance(self, task: Task, frame: Frame) -> None:
        try:
            step = task.survey.send(frame) if task.begun else next(task.survey)
        except StopIteration as finished:
            outcome: Outcome = finished.value
            if outcome.changes:
                self.keep(outcome.changes)
            self.message, self._lights.held, self.task = outcome.text, None, None
        except CalibrationError as error:
            # A strip that has failed is the better explanation for LEDs that cannot be seen.
            self._fail((task.name == "leds" and self._lights.trouble) or str(error))
        except Exception:
            _log.exception("A step of calibration failed")
            self._fail(tr("That step went wrong, and nothing was changed."))
        else:
            task.begun, task.progress = True, step.progress
            self._lights.held = np.repeat(step.whites[:, None], 3, axis=1)

    def _fail(self, sentence: str) -> None:
        if self.task and not self.task.quiet:
            self.message, self.failed = sentence, True
        self._lights.held = self.task = None
