"""A real table and its box watching the virtual one, whose LEDs show what the box says. All in line, on its clock."""

from companion.appliance.appliance import Appliance
from companion.appliance.systemd import Systemd
from companion.games.fish.game import Fish
from companion.settings.hardware import HardwareSettings
from companion.table.table import Table
from companion.table.vision_loop import VisionLoop
from tests.calibration.led_table import COUNT, LedTable
from tests.simulation.watching import Said, Watched

SETTINGS = HardwareSettings(
    leds={"driver": "simulated", "count": COUNT}, buttons={"enabled": False}, buzzer={"enabled": False}
)


class LitTable(LedTable):
    def __init__(self, shape="frame", troubles=(), seed=1, players=2, systemd=None, **faults):
        super().__init__(shape, troubles, seed, players, **faults)
        self.stage = self.scene.stage
        self.table = Table({"fish": Fish()}, "fish", {"rules": "printed"})
        self.appliance = Appliance(SETTINGS, None, systemd or Systemd({}), clock=lambda: self.stage.t)
        self.view = self.appliance.correct(self.camera)
        self.vision = VisionLoop(self.table, self.view)
        self.view.on_new_picture = self.vision.start_afresh
        self.appliance.attach(self.table)
        self.colours = self.appliance.colours

    @property
    def panel(self):
        return self.table.status.panels["calibrate"]

    def step(self, unseen=0):
        """One frame, after some that pass unseen."""
        for _ in range(unseen):
            self.camera.skip()
        self.appliance.lights.tick()
        self.vision.step()

    def until(self, condition, unseen=4):
        began = self.stage.t
        while not condition():
            assert self.stage.t - began < 120, (self.table.status.verdict, self.table.status.camera.state)
            self.step(unseen)

    def until_read(self):
        self.step()
        self.until(lambda: self.table.status.camera.state == "clear" and not self.view.task)

    def do(self, command, **fields):
        """Sends a command as a phone would, and sees its step through."""
        self.table.send({"command": command, **fields})
        self.until(lambda: not self.view.task)
        self.step()

    def map_misses(self):
        """How far the LEDs on the phone's panel are from the true ones, in tile widths."""
        width, height = self.table.status.camera.size
        places = [
            (x * width / 1000, y * height / 1000) for x, y in (led or [float("nan")] * 2 for led in self.panel["leds"])
        ]
        return self.misses(self.view.view.correction.to_camera(places))

    def play(self, unseen=0, each_frame=lambda: None):
        """The scene's first game, in the form that the grader takes."""
        watched, lens = Watched(), lambda: self.optics.lens

        def note(call, t):
            ends = (call.details.get(key) and lens().spot(call.details[key]) for key in ("from_px", "to_px"))
            watched.said.append(Said(call.event, t, call.details, *ends))

        self.table.calls.append(note)
        self.scene.audience.playing = True
        while not any(deed.kind == "pack" for deed in self.stage.deeds):
            self.step(unseen)
            each_frame()
        watched.deeds, watched.match, watched.verdict = self.stage.deeds, self.table.match, self.table.status.verdict
        return watched
