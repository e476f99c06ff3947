"""Calibration at a running table: the phone's commands, what its panel shows, and keeping the LED map true."""

from collections.abc import Callable, Mapping
from typing import Annotated, Literal, TypeVar

import numpy as np
from pydantic import Field

from calibration.led_map import LedMap
from calibration.saved import as_places
from companion.appliance import steps
from companion.appliance.calibrated import CalibratedCamera, CalibratedView
from companion.appliance.lights import Lights
from companion.games.kit import watched
from companion.referee.plain import Json, Point
from companion.referee.words import quoted
from companion.table.commands import Command
from companion.table.port import TablePort
from companion.table.status import Status

C = TypeVar("C", bound=Command)
Fraction = Annotated[float, Field(ge=0, le=1)]
FORGOTTEN: dict[str, Json] = {"leds": {"leds": ()}, "lens": {"bend": 0}, "corners": {"corners": None}}


class SetCorners(Command):
    """Four corners of the board in any order, as fractions of the width and height of the camera's view."""

    corners: list[tuple[Fraction, Fraction]] = Field(min_length=4, max_length=4)


class Forget(Command):
    part: Literal["leds", "lens", "corners"]


class CalibrationPanel:
    """All of it runs on the table's thread, but for `refresh`."""

    def __init__(self, table: TablePort, camera: CalibratedCamera, lights: Lights) -> None:
        self._table, self._camera, self._lights = table, camera, lights
        self._view: CalibratedView | None = None
        self._map: LedMap | None = None
        self._count = lights.count
        self._stale_cells: Mapping[str, Point] | None = None
        self._phase = table.status.phase
        self._check_due = True
        self._posted: object = None
        self._offer("map-leds", Command, lambda _: camera.begin("leds", steps.map_leds(lights.count)))
        self._offer("fit-lens", Command, self._fit_lens)
        self._offer("set-corners", SetCorners, lambda command: camera.set_corners(np.array(command.corners)))
        self._offer("forget-calibration", Forget, lambda command: camera.keep(FORGOTTEN[command.part]))
        table.listen(self._follow)

    def refresh(self) -> None:
        """Posts the panel if anything on it has changed. Cheap enough to call for every frame."""
        camera, task = self._camera, self._camera.task
        doing = {"step": task and task.name, "progress": task and round(task.progress, 2)}
        places = self._map and self._map.places.tobytes()
        state = (camera.view, places, self._lights.count, doing, camera.message, camera.warning)
        if state != self._posted:
            self._posted = state
            self._table.warn("calibration", camera.warning)
            self._table.submit(
                lambda: self._post({**doing, "message": quoted(camera.message), "failed": camera.failed})
            )

    def _offer(self, name: str, model: type[C], action: Callable[[C], None]) -> None:
        def handler(command: C) -> None:
            self._camera.message = ""
            action(command)
            self.refresh()

        self._table.offer(name, model, handler)

    def _fit_lens(self, _: Command) -> None:
        self._camera.begin("lens", steps.fit_lens(watched(self._table.current.game).read, self._lights.count))

    def _post(self, doing: Json) -> None:
        self._adopt_view()
        if view := self._view:
            places = self._map.places / view.correction.size if self._map else np.empty((0, 2))
            found = {"lens": bool(view.calibration.bend), "corners": bool(view.calibration.corners)}
            thousandths = [place and [round(place[0]), round(place[1])] for place in as_places(places * 1000)]
            self._table.post("calibrate", {**doing, **found, "leds": thousandths})

    def _adopt_view(self) -> None:
        before, view, count = self._view, self._camera.view, self._lights.count
        if view is None or (view is before and count == self._count):
            return
        self._view, self._count = view, count
        self._map = LedMap(view.leds) if len(view.calibration.leds) == count else None
        if self._map:
            self._lights.aim(count, self._map.pointing_at, self._map.rim())
        else:
            self._lights.aim(count, lambda cell: (), None)
        if before and before.calibration.changed(leds=()) != view.calibration.changed(leds=()):
            # The cells are about to jump to their places in the new picture, and that is no bump.
            self._stale_cells, self._check_due = self._table.status.camera.cells, True
        elif before and before is not view:
            self._check_due = False

    def _follow(self, status: Status) -> None:
        self._adopt_view()
        same_board = self._phase == status.phase == "playing"
        # Between games there are no cells to follow, so each newly laid board has the map checked.
        self._check_due |= status.phase == "setup" and self._phase != "setup"
        self._phase = status.phase
        if not self._map or not self._view or status.camera.cells == self._stale_cells:
            return
        moved = self._map.follow(status.camera.cells, same_board=same_board)
        self._check_due |= moved and status.phase == "setup"
        can_check = status.camera.state == "clear" and not self._camera.task and not self._lights.trouble
        if self._check_due and can_check:
            self._check_due = False
            self._camera.begin("leds", steps.check_leds(self._view.calibration.led_places), quiet=True)
