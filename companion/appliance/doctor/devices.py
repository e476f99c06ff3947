"""Checks that try the camera, the LEDs and the pins, or ask the table that is using them."""

import json
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection, HTTPException

import numpy as np

from companion.appliance.controls import Controls
from companion.appliance.doctor.finding import REINSTALL, Finding
from companion.feedback import patterns
from companion.feedback.cues import Cue
from companion.settings.hardware import MAX_LEDS, CameraSettings, HardwareSettings, LedSettings
from companion.table.status import NO_CAMERA
from hardware.camera import CameraError
from hardware.cameras import is_live, open_camera
from hardware.pi import Pi
from hardware.strip import StripError
from hardware.strips import open_strip, wled

FRAMES_TO_TIME = 6
SLOW_FPS = 3
DARK_LEVEL = 25
TEST_STEP_SECONDS = 0.5
WHAT_THE_TEST_SHOWS = (
    "You should have seen red, green, blue and white, then a green first LED and a red last one. If the colours "
    "differed, change leds.order; if the red one was missing or not last, change leds.count. Both are under Set-up."
)
STOP_THE_SERVICE = "To try the devices themselves, first run sudo systemctl stop tabletop-companion."


def check_camera(settings: CameraSettings) -> Iterator[Finding]:
    if not settings.wanted:
        yield Finding("camera", "ok", "No camera is set up, so games are scored by taps.")
        return
    if not is_live(settings.source):
        yield Finding("camera", "note", f"{settings.source} is not a live camera.", 'Set camera.source to "auto".')
        return
    try:
        # Judged by its frames: the wrong device opens just as happily as the right one.
        with closing(open_camera(settings.source, settings.options())) as camera:
            frames = [frame for _ in range(FRAMES_TO_TIME) if (frame := camera.read(2))]
            if camera.trouble or len(frames) < 2:
                raise CameraError(camera.trouble or "The camera gave one picture and then no more.")
    except CameraError as error:
        yield Finding("camera", "fail", str(error), "Check the camera and its cable, or name it in camera.source.")
        return
    height, width = frames[-1].pixels.shape[:2]
    fps = (len(frames) - 1) / max(frames[-1].t - frames[0].t, 1e-3)
    text = f"Pictures of {width} x {height} come from {camera.name}, {fps:.0f} a second."
    if np.percentile(frames[-1].pixels[::8, ::8], 95) < DARK_LEVEL:
        yield Finding("camera", "note", f"{text} They are nearly black.", "Uncover the lens, or switch on a lamp.")
    elif fps < min(SLOW_FPS, 0.8 * settings.fps):
        yield Finding("camera", "note", f"{text} That is slow.", "Give it more light, or lower camera.width.")
    else:
        yield Finding("camera", "ok", text)


def check_leds(settings: LedSettings, pi: Pi, *, test: bool) -> Iterator[Finding]:
    driver, options = settings.driver_on(pi), settings.options()
    if not driver.is_real:
        yield Finding("leds", "ok", "No strip is set up. To add one, set leds.driver.")
        return
    try:
        if driver.http_port:
            options = replace(options, count=min(wled.ask_count(driver.host, driver.http_port), MAX_LEDS))
        with closing(open_strip(settings.driver, options, pi)) as strip:
            for seconds in np.arange(0, patterns.TEST_SECONDS if test else 0, TEST_STEP_SECONDS).tolist():
                strip.show(patterns.wiring_test(options.count, seconds))
                time.sleep(TEST_STEP_SECONDS)
            # Twice, as a lost packet is only reported when the next is sent.
            strip.show(options.dark())
            time.sleep(0.05)
            strip.show(options.dark())
            if driver.http_port:
                wled.ask_count(driver.host, driver.http_port, sending=True)
    except StripError as error:
        mend = (
            "Check its address and its settings, and that it is on this network."
            if driver.host
            else f"Check the [leds] settings. {REINSTALL}"
        )
        yield Finding("leds", "fail", str(error), mend)
        return
    text = f"Colours for {options.count} LEDs were sent through {driver.kind}."
    yield Finding("leds", "ok", f"{text} {WHAT_THE_TEST_SHOWS if test else 'A strip cannot answer: try --test-leds.'}")


def check_gpio(settings: HardwareSettings, pi: Pi, *, test: bool) -> Iterator[Finding]:
    with closing(Controls(settings, pi, lambda button, held: None)) as controls:
        if test and controls.buzzer:
            controls.sound(Cue("winner"))
            controls.buzzer.wait()
        stuck = [name for name, button in controls.buttons.items() if button.is_down]
        if not controls.wanted:
            yield Finding("gpio", "ok", "No buttons or buzzer are set up.")
        elif controls.trouble:
            yield Finding(
                "gpio", "fail", controls.trouble, "Check the pins in the settings, and run the installer again."
            )
        elif stuck:
            mend = "Wire it between its pin and ground, by two diagonally opposite legs."
            yield from (Finding("gpio", "fail", f"The {name} button reads as pressed.", mend) for name in stuck)
        else:
            yield Finding("gpio", "ok", "The pins for the buttons and the buzzer are ready.")


def ask_running_table(host: str, port: int) -> Iterator[Finding]:
    """A running table has the devices open, so its status is asked instead."""
    address = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    try:
        with closing(HTTPConnection(address, port, timeout=5)) as connection:
            connection.request("GET", "/api/status")
            status = json.load(connection.getresponse())
        trouble, warnings = status["camera"]["trouble"], status["warnings"]
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        text = f"A table is running, but does not answer on port {port}."
        yield Finding("table", "fail", text, "Name its port with --port, or see journalctl -u tabletop-companion.")
        return
    yield Finding(
        "table", "ok", f"A table is running on port {port}, and was asked about its devices. {STOP_THE_SERVICE}"
    )
    if trouble not in (None, NO_CAMERA):
        yield Finding("camera", "fail", trouble, "Check the camera and its cable; the table finds it again by itself.")
    for warning in warnings:
        yield Finding("table", "fail", warning, STOP_THE_SERVICE)
