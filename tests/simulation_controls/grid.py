"""`companion simulate --led-grid` in line, on the virtual table's clock."""

from companion.appliance.appliance import Appliance
from companion.appliance.systemd import Systemd
from companion.games.registry import make_games
from companion.settings.hardware import HardwareSettings
from companion.simulation_controls.controls import attach
from companion.table.table import Table
from companion.table.vision_loop import VisionLoop

SETTINGS = HardwareSettings(leds={"driver": "simulated"}, buttons={"enabled": False}, buzzer={"enabled": False})


class GridTable:
    def __init__(self, seed=1):
        self.table = Table(make_games(None), "fish", {"rules": "printed"})
        appliance = Appliance(SETTINGS, None, Systemd({}), lambda: self.camera.scene.stage.t)
        self.lights = appliance.lights
        self.camera = attach(self.table, 2, seed, self.lights.colours, set_led_count=self.lights.set_count)
        self.camera.speed = None
        self.send("sim-set", grid=True)
        self._vision = VisionLoop(self.table, appliance.correct(self.camera, virtual=True))
        appliance.attach(self.table)

    def send(self, command, **fields):
        self.table.send({"command": command, **fields})

    def until(self, happened, frames=3000):
        for _ in range(frames):
            self.camera.skip()
            self.lights.tick()
            self._vision.step()
            if happened(self.table.status):
                return
        raise AssertionError(self.table.status.verdict)
