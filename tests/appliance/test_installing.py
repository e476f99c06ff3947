"""The installer and `./run`, in a folder that stands for the system, with stand-ins for pip and systemd."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
SILENT = "apt-get apt-cache getent usermod chown sync udevadm nmcli iw"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Debian")


def program(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


class System:
    def __init__(self, root):
        self.root, self.prefix = root, root / "opt/tabletop-companion"
        self.data, self.config = root / "var/lib/tabletop-companion", root / "boot/firmware/config.txt"
        for folder in ("run/systemd/system", "etc/systemd/system", "etc/avahi/services", "usr/local/bin", self.data):
            (root / folder).mkdir(parents=True)
        self.config.parent.mkdir(parents=True)
        self.config.write_text("dtparam=audio=on\n")
        said = {"id": "echo 0", "dpkg": "echo arm64", "dpkg-query": "printf installed", "stat": "", "setpriv": ""}
        said["systemctl"] = f'[ "$1" != restart ] || [ ! -e {self.prefix}/current/systemd/broken ]'
        for name, text in (dict.fromkeys(SILENT.split(), "") | said).items():
            program(root / "stand-ins" / name, text)
        program(root / "usr/bin/python3", f'[ "$2" != venv ] || {{ mkdir -p "$4"; cp -R {root}/venv/bin "$4"; }}')
        program(root / "venv/bin/pip")
        program(root / "venv/bin/companion")
        program(root / "venv/bin/python", '[ "$1" = -c ] || printf "port 8080\\nconfig dtparam=spi=on\\n"')

    def install(self, version, *flags):
        """`version` becomes a file in the release."""
        source = self.root / version
        if not source.exists():
            shutil.copytree(PROJECT / "systemd", source / "systemd")
            for name in ("pyproject.toml", "companion", "hardware", "calibration", f"systemd/{version}"):
                (source / name).touch()
            for script in (source / "systemd/install.sh", source / "systemd/companion"):
                script.write_text(
                    re.sub(r"(?<=[ =>])(?=/(opt|var|etc|boot|usr|run)/)", str(self.root), script.read_text())
                )
        path = {"PATH": f"{self.root / 'stand-ins'}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run([source / "systemd/install.sh", *flags], env=path, capture_output=True, text=True)

    def runs(self, version):
        return (self.prefix / "current/systemd" / version).exists()


@pytest.fixture
def system(tmp_path):
    system = System(tmp_path)
    assert (result := system.install("old")).returncode == 0, result.stderr
    (system.data / "games").write_text("played")
    return system


def test_an_upgrade_and_a_rollback_keep_the_games_and_the_leds(system):
    for flags, running in (([], "new"), (["--rollback"], "old")):
        assert (result := system.install("new", *flags)).returncode == 0, result.stderr
        assert system.runs(running)
        assert (system.data / "games").read_text() == "played"
        assert "dtparam=spi=on" in system.config.read_text()


def test_an_upgrade_that_does_not_start_is_undone(system):
    assert "old one is back in use" in system.install("broken").stderr
    assert system.runs("old") and (system.data / "games").read_text() == "played"


def test_a_release_without_its_own_installer_is_upgraded_with_a_copy_of_its_games(system):
    shutil.rmtree(system.prefix / "current/systemd")
    assert system.install("new").returncode == 0 and system.runs("new")
    assert (Path(f"{system.data}.before-upgrade") / "games").read_text() == "played"
    assert "no earlier version" in system.install("new", "--rollback").stderr


def test_the_installer_learns_the_needs_of_the_leds(tmp_path):
    (tmp_path / "settings.toml").write_text("[web]\nport = 8123")
    needs = [sys.executable, "-m", "companion.appliance.needs", tmp_path / "settings.toml", tmp_path]
    assert subprocess.check_output(needs, text=True).splitlines()[0] == "port 8123"


@pytest.mark.parametrize(
    ("pip_says", "cause"),
    [
        ("ERROR: No matching distribution found for opencv-python-headless", "has no build for Python 3.99"),
        ("WARNING: Retrying (Retry(total=0)) ERROR: No matching distribution found for babel", "internet"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("error: a compiler is missing", "message above"),
    ],
)
def test_a_failed_install_shows_its_cause(tmp_path, pip_says, cause):
    for name in ("run", "pyproject.toml"):
        shutil.copy(PROJECT / name, tmp_path)
    program(tmp_path / ".venv/bin/python", f'[ "$3" != install ] || {{ echo "{pip_says}"; exit 1; }}; echo Python 3.99')
    result = subprocess.run([tmp_path / "run"], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (2, "")
    assert pip_says in result.stderr and cause in result.stderr
    assert ("internet" in result.stderr) == (cause == "internet")
