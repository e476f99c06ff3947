"""Checks of the computer: its libraries, boot settings, permissions, network and disk."""

import errno
import os
import platform
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import cv2
import numpy as np

from calibration import saved
from calibration.geometry import CalibrationError
from companion.appliance.boot import boot_needs, missing_from_config
from companion.appliance.doctor.finding import REINSTALL, Finding
from companion.referee.words import listed
from companion.settings.hardware import LedSettings
from hardware.pi import Pi
from hardware.strips.ws281x import SPI_PIN
from hardware.wifi import Wifi, WifiError

LOW_MEGABYTES = 100
DEVICE_GROUPS = {"video*": "video", "media*": "video", "gpiochip0": "gpio", "leds0": "gpio", "spidev0.0": "spi"}


def check_software(pi: Pi) -> Iterator[Finding]:
    versions = f"Python {platform.python_version()}, OpenCV {cv2.__version__}, numpy {np.__version__}"
    yield Finding("software", "ok", f"{pi.model or platform.system()} with {versions}.")
    if _version("opencv-python") and _version("opencv-python-headless"):
        mend = "Uninstall both with pip, then install opencv-python-headless."
        yield Finding("software", "note", "Two OpenCV packages have been installed over each other.", mend)
    if pi.generation == 5 and _version("gpiozero") in ("2.0", "2.0.1") and not (pi.root / "dev/gpiochip4").exists():
        mend = "Upgrade python3-gpiozero with apt, or install gpiozero 2.0.1.post3 or later with pip."
        yield Finding("software", "note", "This gpiozero may look for the Pi 5's pins on the wrong chip.", mend)


def check_boot(leds: LedSettings, pi: Pi) -> Iterator[Finding]:
    if pi.model is None:
        return
    needs = boot_needs(leds, pi)
    problems = []
    if missing := missing_from_config(needs, pi):
        danger = ", so the strip may go full white" if any(line.startswith("core_freq") for line in missing) else ""
        problems.append(f"config.txt lacks {listed(missing)}{danger}.")
    if pi.spi_buffer < needs.spi_buffer:
        problems.append(f"{leds.count} LEDs need spidev.bufsiz={needs.spi_buffer} in cmdline.txt.")
    if "dtparam=audio=off" in needs.config and (pi.root / "sys/module/snd_bcm2835").exists():
        problems.append(f"The onboard audio is loaded, and uses the same hardware as LEDs on GPIO {leds.pin}.")
    if problems:
        yield Finding("boot", "fail", " ".join(problems), REINSTALL)
    elif pi.awaits_reboot:
        yield Finding("boot", "fail", "The boot settings have changed, and are not yet in force.", "Run sudo reboot.")
    elif leds.driver.lower() == "auto" and leds.pin == SPI_PIN and leds.driver_on(pi).kind == "pio":
        mend = 'If it does, set leds.driver to "spi" and run the installer again; the wiring stays the same.'
        yield Finding("boot", "note", "The LEDs use the ws2812-pio overlay, which hangs some kernels at boot.", mend)
    else:
        yield Finding("boot", "ok", "The boot settings suit the LEDs.")


def check_permissions(leds: LedSettings, pi: Pi) -> Iterator[Finding]:
    groups = {
        group
        for pattern, group in DEVICE_GROUPS.items()
        for device in (pi.root / "dev").glob(pattern)
        if (pi.model or group == "video") and not os.access(device, os.R_OK | os.W_OK)
    }
    if boot_needs(leds, pi).root and os.geteuid() != 0:
        mend = "Run the installer again, or move the strip's data wire to GPIO 10 and set leds.pin to 10."
        yield Finding("permissions", "fail", f"LEDs on GPIO {leds.pin} need root.", mend)
    elif groups:
        mend = f"Run sudo usermod -aG {','.join(sorted(groups))} $USER and log in again, or run the installer."
        yield Finding("permissions", "fail", f"This user may not use the {listed(sorted(groups))} devices.", mend)
    else:
        yield Finding("permissions", "ok", "This user may use the devices that are there.")


def check_port(host: str, port: int) -> Iterator[Finding]:
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((host, port))
    except OSError as error:
        why, mend = {
            errno.EADDRINUSE: ("is in use", "Stop the program that has it, or set another web.port."),
            errno.EACCES: ("needs root", "Set web.port to 1024 or above."),
        }.get(error.errno or 0, (f"cannot be opened on {host}", "Set web.host to an address of this computer."))
        yield Finding("port", "fail", f"Port {port} {why}.", mend)
    else:
        yield Finding("port", "ok", f"Port {port} is free.")


def check_name(pi: Pi) -> Iterator[Finding]:
    name = f"{socket.gethostname().partition('.')[0]}.local"
    if (pi.root / "run/avahi-daemon/pid").exists():
        yield Finding("name", "ok", f"Avahi keeps {name} pointing at this table.")
    elif pi.model:
        mend = "Run sudo systemctl enable --now avahi-daemon."
        yield Finding("name", "note", f"Avahi is not running, so phones cannot find {name}.", mend)


def check_wifi(pi: Pi, wifi: Wifi) -> Iterator[Finding]:
    if any(path.stat().st_size == 0 for path in (pi.root / "etc/netplan").glob("90-NM-*.yaml")):
        mend = "Add the network again under Set-up, or with sudo nmtui; then delete the empty file."
        yield Finding("wifi", "fail", "A saved network in /etc/netplan is empty, as after a power cut.", mend)
    with suppress(WifiError):
        if pi.generation in (3, 4) and (link := wifi.link()).radio and not link.network and wifi.knows_a_network():
            mend = (
                "If its router offers WPA2 and WPA3, set it to WPA2 only; or on kernel 6.18, add"
                " brcmfmac.feature_disable=0x2282000 to cmdline.txt."
            )
            yield Finding("wifi", "note", "A Wi-Fi network is saved, but has not been joined.", mend)


def check_disk(folder: Path) -> Iterator[Finding]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(bytes(4096))
            os.fsync(trial.fileno())
        megabytes = shutil.disk_usage(folder).free // 1_000_000
    except OSError as error:
        mend = "Free some space, mend the folder's owner, or name another folder with --data."
        yield Finding("disk", "fail", f"Games cannot be stored in {folder}: {error.strerror}.", mend)
        return
    if megabytes < LOW_MEGABYTES:
        yield Finding("disk", "note", f"Only {megabytes} MB are free for {folder}.", "Free some: sudo apt clean.")
    else:
        yield Finding("disk", "ok", f"{megabytes:,} MB are free for {folder}.")


def check_calibration(leds: LedSettings, folder: Path) -> Iterator[Finding]:
    mend = "Run companion calibrate, or use Set-up on a phone."
    try:
        calibration = saved.load(folder / saved.FILE_NAME)
    except CalibrationError as error:
        yield Finding(
            "calibration", "fail", str(error), "Upgrade." if isinstance(error, saved.NewerCalibration) else mend
        )
        return
    mapped = calibration.leds if calibration else ()
    if not mapped:
        yield Finding("calibration", "ok", "No LED map is saved. One is needed only for the lights to point at tiles.")
    elif len(mapped) != leds.count:
        yield Finding("calibration", "note", f"The map is of {len(mapped)} LEDs, but leds.count is {leds.count}.", mend)
    else:
        yield Finding("calibration", "ok", f"{sum(map(bool, mapped))} of {leds.count} LEDs are mapped.")


def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None
