import socket
import tempfile
from pathlib import Path

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware.pi import Pi


@pytest.fixture
def pins(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", factory := MockFactory(pin_class=MockPWMPin))
    yield factory
    factory.close()


@pytest.fixture
def notices():
    """A socket like systemd's. Its path must be short, which pytest's own folders are not."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(Path(folder, "notify")))
        listener.settimeout(60)
        yield listener


@pytest.fixture
def wled():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.settimeout(60)
        yield listener


@pytest.fixture
def make_pi(tmp_path):
    """The system files of a Pi."""

    def make(model, config="", files=None):
        everything = {"proc/device-tree/model": f"Raspberry Pi {model}\0", "boot/firmware/config.txt": config}
        for name, text in {**everything, **(files or {})}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return Pi(tmp_path)

    return make
