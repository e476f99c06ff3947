"""Setting the strip up from a phone, and what a WLED controller says of itself."""

import itertools
import json
import sys
from types import SimpleNamespace

import pytest

from companion.appliance.appliance import Appliance
from companion.appliance.doctor import devices
from companion.appliance.systemd import Systemd
from companion.cli.setup import settings_from
from companion.games.fish.game import Fish
from companion.referee.plain import BadInput
from companion.settings.hardware import LedSettings
from companion.table.table import Table
from hardware.pi import Pi
from hardware.strips import Driver
from tests.appliance.lit_table import LitTable
from tests.hardware.test_strips import SpiProbe
from tests.hardware.wled import controller

NO_PINS = "[buttons]\nenabled = false\n[buzzer]\nenabled = false\n[network]\nhotspot = false\n"


class Box:
    """As `companion run` puts it together."""

    def __init__(self, folder, leds='driver = "simulated"', pi=None):
        (folder / "settings.toml").write_text(f"{NO_PINS}[leds]\n{leds}")
        self.now, self.table = 0.0, Table({"fish": Fish()}, "fish")
        settings, systemd = settings_from(folder / "settings.toml", folder), Systemd({"COMPANION_REQUESTS": folder})
        appliance = Appliance(settings, folder, systemd, lambda: self.now, pi or Pi(folder))
        appliance.attach(self.table)
        self.lights = appliance.lights

    @property
    def panel(self):
        return self.table.status.panels["leds"]

    def send(self, command, **fields):
        reply = self.table.send({"command": command, **fields})
        self.now += 1
        self.lights.tick()
        return reply


def test_a_change_holds_at_once_and_after_a_restart_until_the_file_is_changed(tmp_path):
    box = Box(tmp_path)
    box.send("set-leds", leds={"count": 144})
    box.send("set-leds", leds={"count": 150, "brightness": 0.2})
    assert box.lights.colours().shape == (150, 3)
    assert (Box(tmp_path).panel["count"], Box(tmp_path).panel["brightness"]) == (150, 0.2)
    edited = Box(tmp_path, 'driver = "simulated"\ncount = 30').panel
    assert (edited["count"], edited["brightness"]) == (30, 0.2)


@pytest.mark.parametrize(
    "leds", [{"count": 0}, {"count": True}, {"order": "RG"}, {"driver": "wled://"}, {"pin": 18}, {"brightness": "x"}]
)
def test_a_wrong_setting_is_refused_and_nothing_changes(tmp_path, leds):
    box = Box(tmp_path)
    with pytest.raises(BadInput):
        box.send("set-leds", leds={"max_milliamps": 500} | leds)
    assert box.lights.settings == LedSettings(driver="simulated")
    assert not (tmp_path / "leds.json").exists()


@pytest.mark.parametrize("stored", ["{", '{"version": 1, "chosen": {"count": -1}}', '{"version": 2}'])
def test_stored_choices_that_cannot_be_used_are_a_warning_and_a_newer_file_is_kept(tmp_path, stored):
    (tmp_path / "leds.json").write_text(stored)
    box = Box(tmp_path)
    assert (box.panel["count"], len(box.table.status.warnings)) == (60, 1)
    if "2" in stored:
        with pytest.raises(BadInput, match="newer"):
            box.send("set-leds", leds={"count": 9})
    else:
        box.send("set-leds", leds={"count": 9})
        assert (json.loads((tmp_path / "leds.json").read_text())["chosen"], box.table.status.warnings) == (
            {"count": 9},
            (),
        )


def test_a_strip_that_needs_other_boot_settings_has_them_asked_for_and_offers_a_restart(make_pi, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: SpiProbe(monkeypatch, tmp_path)))
    box = Box(tmp_path, "", make_pi("5 Model B", "dtparam=spi=on"))
    box.table.send({"command": "set-leds", "leds": {"count": 151}})
    assert not box.panel["needs_restart"]
    box.table.send({"command": "set-leds", "leds": {"count": 300}})
    assert box.panel["needs_restart"]
    box.table.send({"command": "restart"})
    assert (tmp_path / "configure").exists() and (tmp_path / "restart").exists()


ORDERS = ["".join(order) for order in itertools.permutations("RGB")]


@pytest.mark.parametrize(("true", "set_up"), list(itertools.product(ORDERS, ORDERS)))
def test_two_answers_find_any_colour_order_from_any_other(tmp_path, monkeypatch, true, set_up):
    probe = SpiProbe(monkeypatch, tmp_path)
    box = Box(tmp_path, f'driver = "spi"\norder = "{set_up}"')

    def seen_for(colour):
        box.send("show-colour", colour=colour)
        lit = probe.wire(box.lights.settings.options())[0].argmax()
        return {"R": "red", "G": "green", "B": "blue"}[true[lit]]

    assert box.send("order-leds", red=seen_for("red"), green=seen_for("green")) == {"order": true}
    assert [seen_for(colour) for colour in ("red", "green", "blue")] == ["red", "green", "blue"]


def test_the_test_colour_ends_by_itself(tmp_path):
    box = Box(tmp_path)
    box.send("show-colour", colour="red")
    assert box.lights.colours()[:, 0].all()
    box.now += 60
    box.lights.tick()
    assert not box.lights.colours()[:, 0].all()


def test_another_count_waits_for_calibration_and_ends_the_pointing_until_the_old_one_is_back():
    lit = LitTable()
    lit.until_read()
    lit.table.send({"command": "map-leds"})
    with pytest.raises(BadInput, match="being calibrated"):
        lit.table.send({"command": "set-leds", "leds": {"count": 10}})
    lit.until(lambda: not lit.view.task)
    cell, lights = next(iter(lit.table.status.camera.cells)), lit.appliance.lights
    for count, points in ((10, False), (144, True)):
        lit.table.send({"command": "set-leds", "leds": {"count": count}})
        lights.tick()
        assert bool(lights.display.pointer(cell)) == points


def test_wled_gives_the_count_and_is_missed_when_it_is_off(tmp_path):
    with controller(90) as wled:
        box = Box(tmp_path, f'driver = "{wled.driver}"')

        def warnings():
            box.lights.ask_controller()
            box.send("pause", paused=False)
            return " ".join(box.table.status.warnings)

        assert (warnings(), box.panel["count"], len(wled.realtime.recv(2000))) == ("", 90, 2 + 3 * 90)
        answer, wled.answer = wled.answer, None
        assert warnings() == "", "one lost answer is no news"
        assert "cannot be reached" in warnings()
        wled.answer = {"a printer": "now has this address"}
        assert "not a WLED controller" in warnings()
        wled.answer = answer | {"leds": {"count": 30}}
        assert (warnings(), box.panel["count"], len(box.lights.colours())) == ("", 30, 30)
        box.lights.close()


def test_wled_that_answers_but_ignores_our_picture_is_reported(tmp_path):
    with controller(90) as wled:
        wled.answer["live"] = False
        box, said = Box(tmp_path, f'driver = "{wled.driver}"'), []
        for _ in range(8):
            box.lights.ask_controller()
            box.send("pause", paused=False)
            said.append("Receive UDP realtime" in " ".join(box.table.status.warnings))
        assert not any(said[:3]) and said[-1]
        assert "Receive UDP realtime" in next(devices.check_leds(box.lights.settings, Pi(), test=False)).text
        wled.answer["live"] = True
        box.lights.ask_controller()
        box.send("pause", paused=False)
        assert box.table.status.warnings == ()
        box.lights.close()


def test_the_doctor_asks_wled_too():
    with controller(90) as wled:
        leds = LedSettings(driver=wled.driver)
        assert "90 LEDs" in next(devices.check_leds(leds, Pi(), test=False)).text
        wled.answer = None
        assert next(devices.check_leds(leds, Pi(), test=False)).result == "fail"


@pytest.mark.parametrize(
    ("spec", "port"),
    [
        ("wled://wled.local", 80),
        ("wled://wled.local:99", 80),
        ("wled://wled.local?http=0", None),
        ("wled://[::1]", None),
    ],
)
def test_where_wled_is_asked(spec, port):
    assert Driver.parse(spec).http_port == port
