"""What a Pi must be told at boot for the LEDs in the settings. The doctor checks it, and the installer writes it."""

from dataclasses import dataclass

from companion.settings.hardware import LedSettings
from hardware.pi import Pi
from hardware.strips import Driver, pio, spi, ws281x

SPI_PINS = range(7, 12)
USUAL_SPI_BUFFER = 4096
LARGE_SPI_BUFFER = 65536


@dataclass(frozen=True)
class BootNeeds:
    config: tuple[str, ...] = ()
    """Lines of config.txt."""
    spi_buffer: int = 0
    """Bytes, where the usual buffer is too small."""
    root: bool = False
    """The pin is driven through /dev/mem, by hardware that the onboard audio uses too."""


def boot_needs(leds: LedSettings, pi: Pi) -> BootNeeds:
    asked = Driver.parse(leds.driver)
    driver = asked.on(pi)
    kind = driver.kind
    if pi.generation is None or not driver.is_wired or driver.misfit(pi, leds.pin):
        return BootNeeds()
    if kind == "pio":
        overlay = f"{pio.OVERLAY},gpio={leds.pin},num_leds={leds.count}" + (",rgbw" if "W" in leds.order else "")
        return BootNeeds(("dtparam=spi=off", overlay) if leds.pin in SPI_PINS else (overlay,))
    if kind == "ws281x" and leds.pin != ws281x.SPI_PIN:
        return BootNeeds(("dtparam=audio=off",) if leds.pin in ws281x.PWM_CHANNELS else (), root=True)
    # Before the Pi 5, SPI follows the core clock. If that slows down, the strip goes full white.
    clock = {5: (), 4: ("core_freq=500", "core_freq_min=500")}.get(pi.generation, ("core_freq=250",))
    # `auto` may have to fall back on our own encoder, whose frames are the longer.
    large = (ws281x if asked.kind == "ws281x" else spi).frame_size(leds.options()) > USUAL_SPI_BUFFER
    return BootNeeds(("dtparam=spi=on", *clock), LARGE_SPI_BUFFER if large else 0)


def missing_from_config(needs: BootNeeds, pi: Pi) -> list[str]:
    """The lines that config.txt lacks, or overrules further down."""
    present = {_setting(line): set(line.split(",")) for line in pi.boot_settings()}
    absent_means = {"dtparam=spi": {"dtparam=spi=off"}, "dtparam=audio": {"dtparam=audio=off"}}
    return [line for line in needs.config if (absent_means | present).get(_setting(line)) != set(line.split(","))]


def needs_restart(leds: LedSettings, pi: Pi) -> bool:
    """Whether the Pi was booted for other LEDs than these."""
    needs = boot_needs(leds, pi)
    awaited = pi.awaits_reboot and leds.driver_on(pi).is_wired
    return awaited or bool(missing_from_config(needs, pi)) or pi.spi_buffer < needs.spi_buffer


def _setting(line: str) -> str:
    return line.partition(",")[0] if line.startswith("dtoverlay=") else line.rpartition("=")[0]
