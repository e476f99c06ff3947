"""The hardware round a game (lights, buttons, calibration, network and systemd), attached to a table in one place."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path

from calibration import saved
from companion.appliance.calibrated import CalibratedCamera
from companion.appliance.clock import offer_clock
from companion.appliance.controls import Controls, command_for
from companion.appliance.focus import FocusPanel
from companion.appliance.led_panel import LedPanel
from companion.appliance.lights import Lights
from companion.appliance.network import NetworkKeeper
from companion.appliance.panel import CalibrationPanel
from companion.appliance.systemd import Systemd
from companion.feedback.cues import Cue
from companion.referee.plain import BadInput, Illegal
from companion.settings.hardware import HardwareSettings
from companion.settings.hotspot import load_hotspot
from companion.table.commands import Command
from companion.table.port import TablePort
from companion.table.status import Status
from hardware.camera import Camera, Frame
from hardware.cameras import LiveCamera, open_camera
from hardware.pi import Pi
from hardware.strip import Colours
from hardware.strips import Driver
from hardware.wifi import Wifi

_log = logging.getLogger(__name__)


class Appliance:
    """Use it in a `with` block: on leaving, the strip goes dark, the buzzer stops and the pins are freed."""

    def __init__(
        self,
        settings: HardwareSettings,
        data: Path | None,
        systemd: Systemd | None = None,
        clock: Callable[[], float] = time.monotonic,
        pi: Pi | None = None,
    ) -> None:
        self.lights = Lights(settings.leds, clock)
        self._settings, self._data = settings, data
        self._systemd = systemd or Systemd()
        self._pi = pi or Pi()
        self._camera: CalibratedCamera | None = None
        self._behind: Camera | None = None
        self._focus: FocusPanel | None = None
        self._virtual = False
        self._parts = ExitStack()

    def __enter__(self) -> Appliance:
        self._parts.callback(self.lights.close)
        self.lights.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._systemd.notify("STOPPING=1")
        self._parts.close()

    def colours(self) -> Colours:
        """What the strip shows now, for the page and the virtual table. None are shown where there is no strip."""
        exists = self._virtual or _has_strip(self.lights.settings.driver, self._pi)
        return self.lights.colours()[: None if exists else 0]

    def open_camera(self, source: str | None, *, patient: bool = False) -> Camera:
        """Raises CameraError unless `patient`. A service always is: it must come up and say so on the phones."""
        return open_camera(source, self._settings.camera.options(), patient=patient or self._systemd.supervises_us)

    def correct(self, camera: Camera, *, virtual: bool = False, behind: Camera | None = None) -> CalibratedCamera:
        """The camera as recognition should see it. A live or virtual camera keeps its calibration; a film has none.

        Where `camera` is a switch, `behind` is the one that it starts with.
        """
        self._behind, self._virtual = behind or camera, virtual
        path = self._calibration_file(virtual or isinstance(self._behind, LiveCamera))
        if virtual:  # What is chosen for a simulation is not kept, and it leaves the network alone.
            self._data = None
        self._camera = CalibratedCamera(camera, self.lights, path)
        return self._camera

    def change_camera(self, camera: Camera) -> None:
        """On the vision thread. A phone is propped anew each time, so what is found for it is not kept."""
        if self._camera and camera is not self._behind:
            self._behind = camera
            self._camera.use(self._calibration_file(isinstance(camera, LiveCamera)))
            self._table.post("focus", None)
            self._focus = FocusPanel(self._table, camera) if isinstance(camera, LiveCamera) else None

    def attach(self, table: TablePort) -> None:
        self._table = table
        self._controls = Controls(self._settings, self._pi, self._pressed)
        self._parts.callback(self._controls.close)
        if self._camera:
            self._panel = CalibrationPanel(table, self._camera, self.lights)
            self._camera.on_read = self._after_each_read
            self._camera.run_save = table.submit
        if isinstance(self._behind, LiveCamera):
            self._focus = FocusPanel(table, self._behind)
        LedPanel(table, self.lights, self._data, self._systemd, self._pi, self._is_calibrating)
        offer_clock(table, self._systemd, self._pi)
        self._keep_network()
        self.lights.on_trouble = lambda sentence: table.warn("lights", sentence)
        table.warn("lights", self.lights.trouble)
        table.warn("gpio", self._controls.trouble)
        table.offer("test-leds", Command, lambda _: self.lights.test())
        table.offer("shut-down", Command, lambda _: self._systemd.shut_down())
        table.offer("restart", Command, lambda _: self._systemd.request("restart"))
        if self._systemd.can_shut_down:
            table.post("power", {"can_shut_down": True})
        table.listen(self._announce)
        self.lights.update(table.status)

    def ready(self) -> None:
        self._systemd.notify("READY=1")

    def _calibration_file(self, kept: bool) -> Path | None:
        return self._data / saved.FILE_NAME if self._data and kept else None

    def _keep_network(self) -> None:
        """By default it touches the network only on an installed Pi, never on somebody's laptop."""
        wanted = self._settings.network.hotspot
        is_box = self._systemd.takes_requests and self._pi.model is not None
        if self._data is None or not (is_box if wanted == "auto" else wanted):
            return
        try:
            keeper = NetworkKeeper(self._table, load_hotspot(self._data), Wifi())
        except BadInput as fault:
            self._table.warn("network", str(fault))
            return
        self._parts.callback(keeper.close)
        keeper.start()

    def _is_calibrating(self) -> bool:
        return bool(self._camera and self._camera.task)

    def _after_each_read(self, frame: Frame | None) -> None:
        self._panel.refresh()
        if self._focus and frame and not self._is_calibrating():
            self._focus.see(frame)
        # Goes through both the vision and the table thread, so the watchdog fires if either hangs.
        if self._systemd.watchdog_is_due():
            self._table.submit(lambda: self._systemd.notify("WATCHDOG=1"))

    def _announce(self, status: Status) -> None:
        if cue := self.lights.update(status):
            self._controls.sound(cue)
            self._table.warn("gpio", self._controls.trouble)

    def _pressed(self, button: str, held: bool) -> None:
        self._table.submit(lambda: self._obey(button, held))

    def _obey(self, button: str, held: bool) -> None:
        changes = self._table.status.changes
        try:
            self._table.send(command_for(button, held, self._table.status))
        except (BadInput, Illegal) as refusal:
            _log.info("The %s button did nothing: %s", button, refusal)
            cue = Cue("refused")
        else:
            if not held and self._table.status.changes != changes:
                return  # The status change has already given a cue.
            cue = Cue("done")
        self.lights.give(cue)
        self._controls.sound(cue)


@lru_cache
def _has_strip(spec: str, pi: Pi) -> bool:
    """A simulated strip counts if the settings name it, but not as the fallback of `auto`."""
    driver = Driver.parse(spec)
    return driver.kind == "simulated" or driver.on(pi).is_real
