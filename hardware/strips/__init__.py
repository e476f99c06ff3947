"""LED strips, each named by a driver such as `spi` or `wled://192.168.1.50`."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from hardware.pi import Pi
from hardware.strip import Strip, StripError, StripOptions
from hardware.strips import pio, spi, wled, ws281x
from hardware.strips.simulated import SimulatedStrip

PLAIN_DRIVERS = ("auto", "ws281x", "pio", "spi", "simulated", "none")
DRIVERS_IN_WORDS = f"{', '.join(PLAIN_DRIVERS)} or wled://HOST[:PORT]"


@dataclass(frozen=True)
class Driver:
    """How a strip is reached. Only WLED has a host and a port."""

    kind: str
    host: str = ""
    port: int = wled.PORT

    @classmethod
    def parse(cls, spec: str) -> "Driver":
        name = spec.strip().lower()
        if name in PLAIN_DRIVERS:
            return cls(name)
        try:
            url = urlsplit(name)
            if url.scheme == "wled" and url.hostname:
                return cls("wled", url.hostname, url.port or wled.PORT)
        except ValueError:
            pass
        raise StripError(f"{spec!r} is not an LED driver; use {DRIVERS_IN_WORDS}.")

    @property
    def is_wired(self) -> bool:
        """Whether the strip hangs on one of the Pi's own pins."""
        return self.kind in ("ws281x", "pio", "spi")

    @property
    def is_real(self) -> bool:
        return self.kind not in ("simulated", "none")

    def on(self, pi: Pi) -> "Driver":
        """The driver that `auto` means on this computer."""
        if self.kind != "auto":
            return self
        if pi.generation is None:
            return Driver("simulated")
        return Driver("pio" if pi.generation >= 5 else "ws281x")

    def misfit(self, pi: Pi, pin: int) -> str | None:
        """Why this driver cannot work on this Pi and pin, whatever it is told at boot."""
        if pi.generation and self.kind in ("pio", "ws281x") and self != Driver("auto").on(pi):
            return f'The LED driver "{self.kind}" does not work on this model of Pi; set it to "auto".'
        pins = {"ws281x": sorted(ws281x.PINS), "spi": [ws281x.SPI_PIN]}.get(self.kind, [pin])
        if pin not in pins:
            return f'The LED driver "{self.kind}" cannot use GPIO {pin}, only {", ".join(map(str, pins))}.'
        return None


def open_strip(spec: str, options: StripOptions, pi: Pi | None = None) -> Strip:
    """Open a strip, or raise StripError with the reason."""
    pi = pi or Pi()
    driver = Driver.parse(spec).on(pi)
    if misfit := driver.misfit(pi, options.pin):
        raise StripError(misfit)
    match driver.kind:
        case "ws281x":
            return ws281x.Ws281xStrip(options)
        case "pio":
            return pio.PioStrip(options, str(pi.root / pio.DEVICE.lstrip("/")))
        case "spi":
            return spi.SpiStrip(options, pi)
        case "wled":
            return wled.WledStrip(options, driver.host, driver.port)
        case _:
            return SimulatedStrip(options)
