"""The unit files, the installer's scripts, and the command as systemd runs it."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from companion.appliance.appliance import Appliance
from companion.appliance.boot import boot_needs, missing_from_config
from companion.appliance.systemd import Systemd
from companion.games.fish.game import Fish
from companion.settings.hardware import HardwareSettings, LedSettings
from companion.table.table import Table
from companion.table.vision_loop import NoCamera
from hardware.pi import REBOOT_NOTE

FILES = Path(__file__).parents[2] / "systemd"
STOCK_CONFIG = "dtparam=audio=on\n#dtparam=spi=on\n\n[cm4]\notg_mode=1\n"


def tool(name):
    return shutil.which(name) or pytest.skip(f"needs {name}")


def test_systemd_accepts_the_units(tmp_path):
    for unit in FILES.glob("tabletop-companion*"):
        text = unit.read_text().replace("/opt/tabletop-companion/current/bin/companion", sys.executable)
        text = text.replace("/opt/tabletop-companion/current/systemd", str(FILES))
        (tmp_path / unit.name).write_text(text)
    units = list(tmp_path.iterdir())
    (tmp_path / "tabletop-companion.service.d").mkdir()
    shutil.copy(FILES / "root.conf", tmp_path / "tabletop-companion.service.d")
    result = subprocess.run([tool("systemd-analyze"), "verify", *units], capture_output=True, text=True)
    assert (len(units), result.returncode) == (5, 0)
    assert "tabletop-companion" not in result.stderr


def test_shellcheck_accepts_the_scripts():
    result = subprocess.run([tool("shellcheck"), "-x", FILES / "companion", *FILES.glob("*.sh")], capture_output=True)
    assert (result.returncode, result.stdout) == (0, b"")


def test_the_unit_leaves_the_hardware_in_reach_and_gives_lgpio_a_place_to_write():
    lines = (FILES / "tabletop-companion.service").read_text().splitlines()
    unit = dict(line.split("=", 1) for line in lines if "=" in line and not line.startswith("#"))
    assert unit["WorkingDirectory"] == f"/run/{unit['RuntimeDirectory']}"
    assert not {"PrivateDevices", "DevicePolicy", "DeviceAllow", "ProtectClock", "ProcSubset"} & set(unit)
    assert unit["User"] != "root"


def test_lgpio_comes_from_apt_since_pip_has_none_for_new_pythons():
    installer = (FILES / "install.sh").read_text()
    assert "python3-lgpio" in installer
    assert "--system-site-packages" in installer
    assert "lgpio" not in (FILES.parent / "pyproject.toml").read_text()


def edit_boot(function, path, value):
    """Runs a function of boot.sh as after a fresh boot, and says whether it asked for a reboot."""
    note = path.with_name("reboot")
    note.unlink(missing_ok=True)
    run_boot_sh(function, path, value, note)
    return note.exists()


def run_boot_sh(function, path, value, note):
    script = f'set -eu; REBOOT_NOTE=$3; . "{FILES}/boot.sh"; {function} "$1" "$2"'
    subprocess.run(["sh", "-c", script, "sh", path, value, note], check=True)


def test_the_need_for_a_reboot_outlasts_a_second_run(make_pi):
    pi = make_pi("4 Model B", STOCK_CONFIG, {"run/other": ""})
    for _ in range(2):
        run_boot_sh("set_config", pi.root / "boot/firmware/config.txt", "dtparam=spi=on", pi.root / REBOOT_NOTE)
        assert pi.awaits_reboot
    assert f"REBOOT_NOTE=/{REBOOT_NOTE}\n" in (FILES / "install.sh").read_text().replace("$NAME", "tabletop-companion")


def test_a_pi_5_that_boots_with_the_overlay_keeps_it_untouched(make_pi):
    pi = make_pi("5 Model B", STOCK_CONFIG)
    config = pi.root / "boot/firmware/config.txt"
    edit_boot("set_config", config, "dtparam=spi=off\ndtoverlay=ws2812-pio,gpio=10,num_leds=60")
    assert not edit_boot("set_config", config, "\n".join(boot_needs(LedSettings(), pi).config))


@pytest.mark.parametrize(
    ("driver", "count", "large"),
    [("ws281x", 339, False), ("ws281x", 340, True), ("auto", 160, False), ("auto", 161, True)],
)
def test_the_spi_buffer_is_large_enough_for_whichever_driver_may_be_used(make_pi, driver, count, large):
    assert bool(boot_needs(LedSettings(driver=driver, count=count), make_pi("4 Model B")).spi_buffer) == large


def test_all_that_the_installer_fetches_has_a_tested_version():
    lines = (FILES / "constraints.txt").read_text().splitlines()
    pinned = {canonicalize_name(name): version for name, version in (x.split("==") for x in lines if x[0] != "#")}
    project = tomllib.loads((FILES.parent / "pyproject.toml").read_text())["project"]
    waiting = list(map(Requirement, project["dependencies"] + project["optional-dependencies"]["pi"]))
    while waiting:
        wanted = waiting.pop()
        if wanted.marker is None or wanted.marker.evaluate({"extra": "", "sys_platform": "linux"}):
            version = pinned.get(canonicalize_name(wanted.name))
            assert version and version in wanted.specifier, f"systemd/constraints.txt needs a version of {wanted}"
            installed = metadata.distributions(name=wanted.name)
            waiting += [Requirement(line) for package in installed for line in package.requires or ()]


@pytest.mark.parametrize(
    ("name", "content", "done"),
    [
        ("set-clock", "1800000000", ["date --set @1800000000"]),
        ("set-clock", "next year", []),
        ("configure", "", ["install.sh --boot-settings"]),
        ("restart", "", ["install.sh --boot-settings", "systemctl --no-block reboot"]),
    ],
)
def test_root_carries_out_a_request_once(tmp_path, name, content, done):
    script = shutil.copy(FILES / "request.sh", tmp_path)
    for program in ("date", "systemctl", "install.sh"):
        (tmp_path / program).write_text(f'#!/bin/sh\necho {program} "$@"\n')
        (tmp_path / program).chmod(0o755)
    Systemd({"COMPANION_REQUESTS": str(tmp_path)}).request(name, content)
    environment = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    runs = [subprocess.run([script, tmp_path], env=environment, capture_output=True, check=True) for _ in range(2)]
    assert [run.stdout.decode().splitlines() for run in runs] == [done, []]


@pytest.mark.parametrize(
    ("model", "leds", "lines", "root"),
    [
        (
            "5 Model B",
            {"driver": "pio", "count": 144, "order": "GRBW"},
            "dtparam=spi=off dtoverlay=ws2812-pio,gpio=10,num_leds=144,rgbw",
            False,
        ),
        ("5 Model B", {}, "dtparam=spi=on", False),
        ("4 Model B", {}, "dtparam=spi=on core_freq=500 core_freq_min=500", False),
        ("4 Model B", {"pin": 18}, "dtparam=audio=off", True),
        ("Zero 2 W", {}, "dtparam=spi=on core_freq=250", False),
    ],
)
def test_boot_settings_are_written_once_satisfy_the_doctor_and_come_out_clean(make_pi, model, leds, lines, root):
    pi = make_pi(model, STOCK_CONFIG)
    config, needs = pi.root / "boot/firmware/config.txt", boot_needs(LedSettings(**leds), pi)
    assert (" ".join(needs.config), needs.root) == (lines, root)
    assert missing_from_config(needs, pi)
    assert [edit_boot("set_config", config, "\n".join(needs.config)) for _ in range(2)] == [True, False]
    assert not missing_from_config(needs, pi)
    edit_boot("set_config", config, "")
    assert config.read_text() == STOCK_CONFIG


def test_the_spi_buffer_stays_on_the_kernels_one_line(tmp_path):
    (cmdline := tmp_path / "cmdline.txt").write_text("console=tty1 rootwait\n")
    assert [edit_boot("set_spi_buffer", cmdline, "65536") for _ in range(2)] == [True, False]
    assert cmdline.read_text() == "console=tty1 rootwait spidev.bufsiz=65536\n"
    edit_boot("set_spi_buffer", cmdline, "")
    assert cmdline.read_text() == "console=tty1 rootwait\n"


def test_the_service_is_ready_without_a_camera_feeds_the_watchdog_and_stops_dark(tmp_path, notices, wled):
    (tmp_path / "settings.toml").write_text("[buttons]\nenabled = false\n[buzzer]\nenabled = false\n")
    arguments = ["--camera", "/dev/video987", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path]
    arguments += ["--config", tmp_path / "settings.toml", "--leds", f"wled://127.0.0.1:{wled.getsockname()[1]}"]
    environment = {**os.environ, "NOTIFY_SOCKET": notices.getsockname(), "WATCHDOG_USEC": "200000"}
    environment.pop("WATCHDOG_PID", None)
    with subprocess.Popen([sys.executable, "-m", "companion", "run", *arguments], env=environment) as service:
        try:
            heard = []
            while "READY=1" not in heard or heard.count("WATCHDOG=1") < 2:
                heard.append(notices.recv(99).decode())
            assert any(wled.recv(2000)[2:])
        finally:
            service.send_signal(signal.SIGTERM)
    assert service.returncode == 0
    while (packet := wled.recv(2000))[1] != 1:
        pass
    assert not any(packet[2:])


def test_the_watchdog_starves_while_the_games_loop_is_stuck(notices):
    now, jobs = [0], []
    systemd = Systemd({"NOTIFY_SOCKET": notices.getsockname(), "WATCHDOG_USEC": "40000000"}, lambda: now[0])
    appliance, table = (
        Appliance(HardwareSettings(buttons={"enabled": False}, buzzer={"enabled": False}), None, systemd),
        Table({"fish": Fish()}, "fish"),
    )
    camera = appliance.correct(NoCamera())
    appliance.attach(table)
    table.submit = jobs.append
    for now[0] in range(25):
        camera.read(0)
    notices.setblocking(False)
    with pytest.raises(BlockingIOError):
        notices.recv(99)
    del table.submit
    for job in jobs:
        job()
    assert [notices.recv(99) for _ in range(3)] == [b"WATCHDOG=1"] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="abstract sockets")
def test_an_abstract_socket_is_notified_too():
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("")
        Systemd({"NOTIFY_SOCKET": "@" + listener.getsockname()[1:].decode()}).notify("READY=1")
        assert listener.recv(99, socket.MSG_DONTWAIT) == b"READY=1"
