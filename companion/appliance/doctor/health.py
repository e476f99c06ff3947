"""Checks of a Pi's supply and temperature. Trouble with either makes it slow, and then looks like any other fault."""

import re
from collections.abc import Iterator

from companion.appliance.doctor.finding import Finding
from companion.appliance.doctor.programs import output_of
from hardware.pi import Pi

# Bits of the firmware's answer. Each is repeated 16 places higher for "at some time since the boot".
UNDER_VOLTAGE, TEMPERATURE_LIMIT, SINCE_BOOT = 0x1, 0x8, 16
WARM, HOT = 70, 80  # degrees; from 80 the processor is slowed down
_SUPPLY = "Use the Pi's own supply with a short cable, and give the strip another."
_COOLING = "Fit a cooler, and keep the Pi out of a closed box and away from the lamp."


def check_health(pi: Pi) -> Iterator[Finding]:
    if pi.model is None:
        return
    flags = _throttling(pi)
    if flags is None:
        yield Finding("power", "note", "The supply's voltage cannot be read.", "Run this with sudo.")
    elif flags & UNDER_VOLTAGE:
        yield Finding("power", "fail", "The supply's voltage is too low.", _SUPPLY)
    elif flags >> SINCE_BOOT & UNDER_VOLTAGE:
        yield Finding("power", "fail", "The supply's voltage has been too low since the Pi was started.", _SUPPLY)
    else:
        yield Finding("power", "ok", "No low voltage is reported.")
    thousandths = pi.text("sys/class/thermal/thermal_zone0/temp").strip()
    if not thousandths.isdecimal():
        return
    degrees = int(thousandths) // 1000
    text = f"The processor is at {degrees} °C"
    if degrees >= HOT:
        yield Finding("temperature", "fail", f"{text}, and is being slowed down.", _COOLING)
    elif (flags or 0) >> SINCE_BOOT & TEMPERATURE_LIMIT:
        yield Finding("temperature", "note", f"{text}, and has been slowed down by heat before.", _COOLING)
    elif degrees >= WARM:
        yield Finding("temperature", "note", f"{text}; at {HOT} it is slowed down.", _COOLING)
    else:
        yield Finding("temperature", "ok", f"{text}.")


def _throttling(pi: Pi) -> int | None:
    """From the firmware, or else from the kernel's sensor, which knows only the present voltage."""
    if found := re.search(r"throttled=0x([0-9a-fA-F]+)", output_of(("vcgencmd", "get_throttled"), timeout=5)):
        return int(found[1], 16)
    for sensor in (pi.root / "sys/class/hwmon").glob("hwmon*"):
        folder = sensor.relative_to(pi.root)
        if pi.text(f"{folder}/name").strip() == "rpi_volt":
            return UNDER_VOLTAGE if pi.text(f"{folder}/in0_lcrit_alarm").strip() == "1" else 0
    return None
