import os
import queue
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware.buttons import PushButton
from hardware.buzzer import Buzzer, Note
from hardware.gpio import GpioError, open_pins


@pytest.fixture
def pins():
    with closing(MockFactory(pin_class=MockPWMPin)) as factory:
        yield factory


def button(pins, hold_seconds):
    heard = queue.SimpleQueue()
    return closing(PushButton(pins, 17, lambda: heard.put("tap"), lambda: heard.put("hold"), hold_seconds)), heard


def test_a_tap_counts_at_its_release(pins):
    closer, heard = button(pins, hold_seconds=60)
    with closer:
        pins.pin(17).drive_low()
        assert heard.empty()
        pins.pin(17).drive_high()
        assert heard.get_nowait() == "tap"


def test_a_hold_is_not_also_a_tap(pins):
    closer, heard = button(pins, hold_seconds=0.01)
    with closer:
        pins.pin(17).drive_low()
        assert heard.get(timeout=10) == "hold"
        pins.pin(17).drive_high()
        assert heard.empty()


def test_a_failing_action_never_reaches_the_gpio_thread(pins, caplog):
    with closing(PushButton(pins, 17, lambda: 1 / 0, lambda: None)):
        pins.pin(17).drive_low()
        pins.pin(17).drive_high()
    assert "ZeroDivisionError" in caplog.text


def test_a_pin_in_use_is_a_sentence(pins):
    with closing(Buzzer(pins, 17)), pytest.raises(GpioError, match="button on GPIO 17"):
        button(pins, 1)


def test_a_tune_plays_its_pitches_and_ends_silent(pins, monkeypatch):
    pitches = []
    monkeypatch.setattr(
        MockPWMPin, "_set_frequency", lambda pin, hertz: (pitches.append(hertz), setattr(pin, "_frequency", hertz))
    )
    with closing(Buzzer(pins, 23)) as buzzer:
        buzzer.play([Note(100, 0), Note(0, 0), Note(2093, 0)])
        buzzer.wait()
        assert [hertz and round(hertz) for hertz in pitches[-4:]] == [100, None, 2093, None]


def test_an_active_buzzer_plays_the_rhythm(pins):
    with closing(Buzzer(pins, 23, active=True)) as buzzer:
        buzzer.play([Note(100, 0), Note(0, 0), Note(2093, 0)])
        buzzer.wait()
        assert [state.state for state in pins.pin(23).states] == [0, 1, 0, 1, 0]


def test_closing_cuts_a_long_note_short(pins):
    buzzer = Buzzer(pins, 23, active=True)
    buzzer.play([Note(440, 600)])
    buzzer.close()
    assert not pins.pin(23).state


def test_a_failing_buzzer_is_reported_until_it_works(pins):
    with closing(Buzzer(pins, 23)) as buzzer:
        buzzer.play([Note(50_000, 0)])
        buzzer.wait()
        assert buzzer.trouble
        buzzer.play([Note(440, 0)])
        buzzer.wait()
        assert buzzer.trouble is None


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (FileNotFoundError(".lgd-nfy0"), "working directory"),
        (ImportError("lgpio"), "python3-lgpio"),
        (RuntimeError("can not open gpiochip"), "can not open gpiochip"),
    ],
)
def test_lgpios_true_error_is_told(monkeypatch, fault, words):
    def fail():
        raise fault

    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=fail))
    with pytest.raises(GpioError, match=words):
        open_pins()


def test_lgpio_is_started_where_it_may_write(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "access", lambda path, mode: path != ".")
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=Path.cwd))
    assert open_pins() != tmp_path == Path.cwd()


def test_the_pins_open_from_a_home_folder_that_cannot_be_entered_again(monkeypatch, tmp_path):
    def chdir(folder):
        if folder == tmp_path:
            raise PermissionError

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=lambda: "pins"))
    with monkeypatch.context() as other_user:
        other_user.setattr(os, "access", lambda path, mode: path != ".")
        other_user.setattr(os, "chdir", chdir)
        assert open_pins() == "pins"
