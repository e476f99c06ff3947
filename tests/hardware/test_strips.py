"""One suite for every LED back end. Each has a probe that decodes what would reach the device."""

import socket
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from hardware.pi import Pi
from hardware.strip import StripError, StripOptions
from hardware.strips import Driver, open_strip, ws281x
from hardware.strips.pio import KERNEL_GAMMA

PLAIN = {"brightness": 1, "gamma": 1, "max_milliamps": 60_000}


class Ws281xProbe:
    """The real library, less the calls that need a Pi."""

    spec = "ws281x"

    def __init__(self, monkeypatch, root):
        self.ws = ws = pytest.importorskip("rpi_ws281x").ws
        self.words, self.finished = {}, False
        monkeypatch.setattr(ws, "ws2811_init", self.init)
        monkeypatch.setattr(ws, "ws2811_led_set", lambda channel, led, word: self.words.update({led: word}))
        monkeypatch.setattr(ws, "ws2811_render", self.render)
        monkeypatch.setattr(ws, "ws2811_fini", lambda leds: setattr(self, "finished", True))

    def init(self, leds):
        self.dma = self.ws.ws2811_t_dmanum_get(leds)
        channels = [self.ws.ws2811_channel_get(leds, number) for number in (0, 1)]
        self.pins = [self.ws.ws2811_channel_t_gpionum_get(channel) for channel in channels]
        self.type = self.ws.ws2811_channel_t_strip_type_get(channels[self.pins.index(max(self.pins))])
        return 0

    def render(self, leds):
        self.rendered = [self.words[led] for led in sorted(self.words)]
        return 0

    def wire(self, options):
        # The strip type holds, for the first, second, third and fourth byte sent, its shift within the word.
        shifts = [self.type >> 16 & 255, self.type >> 8 & 255, self.type & 255] + [24] * bool(self.type >> 24)
        return np.array([[word >> shift & 255 for shift in shifts] for word in self.rendered])


class PioProbe:
    spec = "pio"

    def __init__(self, monkeypatch, root):
        self.device = root / "dev/leds0"
        self.device.parent.mkdir()
        self.device.touch()

    def wire(self, options):
        written = np.frombuffer(self.device.read_bytes(), np.uint8).reshape(options.count, 4)
        return np.floor(255 * (written / 255) ** KERNEL_GAMMA + 1e-9)[:, [1, 0, 2, 3][: len(options.order)]]


class SpiProbe:
    spec = "spi"

    def __init__(self, monkeypatch, root):
        monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: self))

    def open(self, bus, device):
        assert (bus, device) == (0, 0)

    def writebytes2(self, data):
        self.sent = data

    def close(self):
        pass

    def wire(self, options):
        assert (self.mode, self.max_speed_hz) == (0, 6_400_000)
        assert self.sent[:240] == bytes(240), "without leading zeros the first LED sticks on green"
        bits = [{0xC0: 0, 0xF8 if options.long_pulses else 0xF0: 1}[byte] for byte in self.sent[240:]]
        return np.packbits(bits).reshape(options.count, -1)


class WledProbe:
    def __init__(self, monkeypatch, root):
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.socket.settimeout(5)
        self.spec = f"wled://127.0.0.1:{self.socket.getsockname()[1]}"

    def wire(self, options):
        leds = np.empty((0, len(options.order)))
        while len(leds) < options.count:
            packet = self.socket.recv(65536)
            kind, self.hold = packet[:2]
            assert len(packet) <= 1472
            assert kind in (2, 3) or int.from_bytes(packet[2:4], "big") == len(leds)
            pixels = np.frombuffer(packet[2 if kind < 4 else 4 :], np.uint8).reshape(-1, 3 + kind % 2)
            leds = np.vstack([leds, pixels])
        # WLED puts the colours in the strip's order itself.
        return leds[:, ["RGBW".index(letter) for letter in options.order]]


class SimulatedProbe:
    spec = "simulated"

    def __init__(self, monkeypatch, root):
        pass

    def wire(self, options):
        return options.levels(self.strip.colours)


@pytest.fixture
def bench(monkeypatch, tmp_path):
    """Opens a strip with a probe on it, and gives a function from colours to the levels on the wire."""
    probes = []

    def connect(kind, **settings):
        probe, options = kind(monkeypatch, tmp_path), StripOptions(**settings)
        probe.strip = open_strip(probe.spec, options, Pi(tmp_path))
        probes.append(probe)

        def show(*colours):
            probe.strip.show(np.resize(np.array(colours, np.uint8), (options.count, 3)))
            return probe.wire(options).astype(int).tolist()

        probe.show, probe.options = show, options
        return probe

    yield connect
    for probe in probes:
        if not getattr(probe, "finished", False):
            probe.strip.close()
        if isinstance(probe, WledProbe):
            probe.socket.close()


@pytest.mark.parametrize("kind", [Ws281xProbe, PioProbe, SpiProbe, WledProbe, SimulatedProbe])
class TestEveryBackEnd:
    @pytest.mark.parametrize(
        ("order", "sent"),
        [("GRB", [20, 10, 30]), ("RGB", [10, 20, 30]), ("BRG", [30, 10, 20]), ("GRBW", [10, 0, 20, 10])],
    )
    def test_colours_go_out_in_the_strips_order(self, bench, kind, order, sent):
        probe = bench(kind, count=2, order=order, **PLAIN)
        assert probe.show((10, 20, 30), (0, 0, 0)) == [sent, [0] * len(order)]

    def test_white_uses_the_white_channel_alone(self, bench, kind):
        assert bench(kind, count=1, order="RGBW", **PLAIN).show((255, 255, 255)) == [[0, 0, 0, 255]]

    def test_gamma_and_brightness_are_applied_once(self, bench, kind):
        [sent] = bench(kind, count=1, order="RGB", brightness=0.5, gamma=2).show((255, 128, 32))
        assert sent == pytest.approx([128, 32, 2], abs=1)

    def test_full_white_keeps_within_the_current_limit(self, bench, kind):
        sent = bench(kind, count=144, brightness=1, max_milliamps=1000).show((255, 255, 255))
        assert 900 < np.sum(sent) / 255 * 20 + 144 <= 1000

    def test_each_frame_replaces_the_last(self, bench, kind):
        probe = bench(kind, count=1, order="RGB", **PLAIN)
        probe.show((9, 9, 9))
        assert probe.show((1, 2, 3)) == [[1, 2, 3]]

    def test_it_is_dark_after_closing(self, bench, kind):
        probe = bench(kind, count=5)
        assert np.any(probe.show((255, 0, 0)))
        probe.strip.close()
        assert not probe.wire(probe.options).any()


@pytest.mark.parametrize("order", ["GRB", "GRBW"])
def test_a_long_wled_strip_is_split_into_packets(bench, order):
    colours = [(led % 256, led // 256, 0) for led in range(1000)]
    sent = bench(WledProbe, count=1000, order=order, **PLAIN).show(*colours)
    assert [(led[1], led[0], led[2]) for led in sent] == colours


def test_wled_gets_its_strip_back_a_second_after_we_stop(bench):
    probe = bench(WledProbe)
    probe.strip.close()
    probe.wire(probe.options)
    assert probe.hold == 1


def test_older_strips_can_have_longer_pulses(bench):
    assert bench(SpiProbe, count=1, long_pulses=True, **PLAIN).show((0, 255, 1)) == [[255, 0, 1]]


def test_spi_refuses_a_frame_that_the_kernel_would_split(bench):
    assert len(bench(SpiProbe, count=160).show((1, 1, 1))) == 160
    with pytest.raises(StripError, match="larger SPI buffer"):
        bench(SpiProbe, count=161)


@pytest.mark.parametrize(("count", "order", "size"), [(339, "GRB", 4092), (340, "GRB", 4104), (340, "GRBW", 4104)])
def test_ws281x_sends_twelve_bytes_an_led(count, order, size):
    """The sizes are those of the library's PCM_BYTE_COUNT."""
    assert ws281x.frame_size(StripOptions(count=count, order=order)) == size


def lay(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return Pi(root)


def test_auto_takes_spi_on_a_board_that_ws281x_does_not_know(tmp_path, monkeypatch):
    monkeypatch.setattr(Ws281xProbe(monkeypatch, tmp_path).ws, "ws2811_init", lambda leds: -3)
    probe, options = SpiProbe(monkeypatch, tmp_path), StripOptions(count=1, order="RGB", **PLAIN)
    pi = lay(tmp_path, {"proc/device-tree/model": "Raspberry Pi 4 Model B Rev 1.9"})
    open_strip("auto", options, pi).show(np.array([(1, 2, 3)], np.uint8))
    assert probe.wire(options).tolist() == [[1, 2, 3]]
    for spec, pin in (("ws281x", 10), ("auto", 18)):
        with pytest.raises(StripError, match="does not know"):
            open_strip(spec, StripOptions(pin=pin), pi)


@pytest.mark.parametrize("spec", ["ws281x", "pio", "spi"])
def test_no_wired_strip_is_lit_before_the_reboot(tmp_path, spec):
    pi = lay(tmp_path, {"run/tabletop-companion.reboot": "", "dev/leds0": ""})
    with pytest.raises(StripError, match="until the Pi has been restarted"):
        open_strip(spec, StripOptions(), pi)


@pytest.mark.parametrize(("pin", "pins"), [(10, [10, 0]), (18, [18, 0]), (13, [0, 13])])
def test_ws281x_gets_the_pins_channel_and_the_safe_dma(bench, pin, pins):
    probe = bench(Ws281xProbe, pin=pin)
    assert (probe.pins, probe.dma) == (pins, 10)


@pytest.mark.skipif(Pi().model is not None, reason="would drive this Pi's pins")
class TestRealLibrariesOffAPi:
    def test_an_unlisted_board_is_a_sentence_and_no_crash_at_exit(self):
        pytest.importorskip("rpi_ws281x")
        script = (
            "from hardware.strips import *\n"
            "try: open_strip('ws281x', StripOptions())\n"
            "except StripError as error: print(error)"
        )
        result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
        assert (result.returncode, result.stdout.endswith('driver to "spi".\n')) == (0, True)

    def test_spi_without_its_device_says_so(self):
        pytest.importorskip("spidev")
        with pytest.raises(StripError, match="SPI is switched off"):
            open_strip("spi", StripOptions())


def test_a_missing_overlay_is_named_and_no_file_is_made(tmp_path):
    (tmp_path / "dev").mkdir()
    with pytest.raises(StripError, match="no LED device"):
        open_strip("pio", StripOptions(), Pi(tmp_path))
    assert not list((tmp_path / "dev").iterdir())


@pytest.mark.parametrize(
    ("model", "kind"),
    [
        ("Raspberry Pi 5 Model B Rev 1.0", "spi"),
        ("Raspberry Pi 500 Rev 1.0", "spi"),
        ("Raspberry Pi Compute Module 5 Rev 1.0", "spi"),
        ("Raspberry Pi 4 Model B Rev 1.5", "ws281x"),
        ("Raspberry Pi Zero 2 W Rev 1.0", "ws281x"),
        ("Some other board", "simulated"),
    ],
)
def test_auto_never_gives_a_pi_5_the_library_that_rejects_it(tmp_path, model, kind):
    (tmp_path / "proc/device-tree").mkdir(parents=True)
    (tmp_path / "proc/device-tree/model").write_text(model + "\0")
    assert Driver.parse(" Auto ").on(Pi(tmp_path)).kind == kind


@pytest.mark.parametrize("spec", ["", "neopixel", "wled://", "wled://host:port", "wled://[", "http://host"])
def test_an_unknown_driver_is_told_what_is_allowed(spec):
    with pytest.raises(StripError, match="use auto, ws281x"):
        Driver.parse(spec)


@pytest.mark.parametrize(
    ("model", "spec", "pin", "words"),
    [
        ("5 Model B", "ws281x", 10, 'set it to "auto"'),
        ("4 Model B", "pio", 10, 'set it to "auto"'),
        ("4 Model B", "auto", 4, "only 10, 12, 13, 18, 19, 21"),
        ("5 Model B", "spi", 18, "only 10"),
    ],
)
def test_a_driver_that_does_not_fit_the_model_or_the_pin_says_what_would(tmp_path, model, spec, pin, words):
    (tmp_path / "proc/device-tree").mkdir(parents=True)
    (tmp_path / "proc/device-tree/model").write_text(f"Raspberry Pi {model}\0")
    with pytest.raises(StripError, match=words):
        open_strip(spec, StripOptions(pin=pin), Pi(tmp_path))
