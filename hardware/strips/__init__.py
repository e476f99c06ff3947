"""LED strips, each named by a driver such as `spi` or `wled://192.168.1.50`."""

from dataclasses import dataclass
from gettext import gettext
from urllib.parse import parse_qs, urlsplit

from hardware.pi import Pi
from hardware.strip import Strip, StripError, StripOptions
from hardware.strips import pio, spi, wled, ws281x
from hardware.strips.simulated import SimulatedStrip

PLAIN_DRIVERS = ("auto", "ws281x", "pio", "spi", "simulated", "none")
DRIVERS_IN_WORDS = f"{', '.join(PLAIN_DRIVERS)} or wled://HOST[:PORT]"
AWAITS_REBOOT = gettext("The LEDs stay dark until the Pi has been restarted, since its boot settings have changed.")


@dataclass(frozen=True)
class Driver:
    """How a strip is reached. Only WLED has a host and ports."""

    kind: str
    host: str = ""
    port: int = wled.PORT
    http_port: int | None = None
    """Where WLED says how many LEDs it has; None if it is not to be asked."""

    @classmethod
    def parse(cls, spec: str) -> "Driver":
        name = spec.strip().lower()
        if name in PLAIN_DRIVERS:
            return cls(name)
        try:
            url = urlsplit(name)
            if url.scheme == "wled" and url.hostname:
                return cls("wled", url.hostname, url.port or wled.PORT, _http_port(url.hostname, url.query))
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
        if pi.generation < 5:
            return Driver("ws281x")
        # The overlay has broken boots on some kernels, so it is used only where the Pi boots with it already.
        return Driver("pio" if any(line.startswith(pio.OVERLAY) for line in pi.boot_settings()) else "spi")

    def misfit(self, pi: Pi, pin: int) -> str | None:
        """Why this driver cannot work on this Pi and pin, whatever it is told at boot."""
        if pi.generation and self.kind == ("ws281x" if pi.generation >= 5 else "pio"):
            return f'The LED driver "{self.kind}" does not work on this model of Pi; set it to "auto".'
        pins = {"ws281x": sorted(ws281x.PINS), "spi": [ws281x.SPI_PIN]}.get(self.kind, [pin])
        if pin not in pins:
            other = '; the driver "pio" can use any' if (pi.generation or 0) >= 5 else ""
            return f'The LED driver "{self.kind}" cannot use GPIO {pin}, only {", ".join(map(str, pins))}{other}.'
        return None


def _http_port(host: str, query: str) -> int | None:
    """Raises ValueError. A receiver on this computer is not asked over HTTP, since UDP reports its absence."""
    if given := parse_qs(query).get("http"):
        if not 0 <= (port := int(given[0])) <= 65535:
            raise ValueError(port)
        return port or None
    return None if host in ("localhost", "::1") or host.startswith("127.") else wled.HTTP_PORT


def open_strip(spec: str, options: StripOptions, pi: Pi | None = None) -> Strip:
    """Open a strip, or raise StripError with the reason."""
    pi = pi or Pi()
    asked = Driver.parse(spec)
    driver = asked.on(pi)
    if misfit := driver.misfit(pi, options.pin):
        raise StripError(misfit)
    # Until then the core clock may still vary, which turns the strip full white.
    if driver.is_wired and pi.awaits_reboot:
        raise StripError(AWAITS_REBOOT)
    match driver.kind:
        case "ws281x":
            try:
                return ws281x.Ws281xStrip(options)
            except ws281x.UnknownBoard:
                if asked.kind != "auto" or options.pin != ws281x.SPI_PIN:
                    raise
                return spi.SpiStrip(options, pi)
        case "pio":
            return pio.PioStrip(options, str(pi.root / pio.DEVICE.lstrip("/")))
        case "spi":
            return spi.SpiStrip(options, pi)
        case "wled":
            return wled.WledStrip(options, driver.host, driver.port)
        case _:
            return SimulatedStrip(options)
