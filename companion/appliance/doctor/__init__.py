"""Tries each part of a table, and says how to mend those that fail."""

from collections.abc import Iterator

from companion.appliance.doctor import devices, health, system
from companion.appliance.doctor.finding import Finding
from companion.files.lock import is_claimed
from companion.settings import Settings
from hardware.pi import Pi
from hardware.wifi import Wifi


def examine(settings: Settings, pi: Pi, *, test_leds: bool = False) -> Iterator[Finding]:
    folder, web = settings.data_folder, settings.web
    yield from system.check_software(pi)
    yield from health.check_health(pi)
    yield from system.check_boot(settings.leds, pi)
    yield from system.check_permissions(settings.leds, pi)
    disk = list(system.check_disk(folder))
    yield from disk
    yield from system.check_calibration(settings.leds, folder)
    yield from system.check_name(pi)
    yield from system.check_wifi(pi, Wifi())
    if disk[0].result != "fail" and is_claimed(folder):
        yield from devices.ask_running_table(web.host, web.port)
        return
    yield from system.check_port(web.host, web.port)
    yield from devices.check_camera(settings.camera)
    yield from devices.check_leds(settings.leds, pi, test=test_leds)
    yield from devices.check_gpio(settings, pi, test=test_leds)
