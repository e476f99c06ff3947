"""The strip's settings on the phone, and a test that finds its colour order."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from companion.appliance.boot import needs_restart
from companion.appliance.lights import Lights
from companion.appliance.systemd import Systemd
from companion.feedback.palette import Rgb
from companion.files.toml import checked_sections
from companion.referee.plain import BadInput, Json
from companion.referee.words import listed, tr
from companion.settings import chosen
from companion.settings.hardware import HardwareSettings
from companion.table.commands import Command
from companion.table.port import TablePort
from hardware.pi import Pi
from hardware.strips import Driver

Primary = Literal["red", "green", "blue"]
_PRIMARIES: dict[Primary, Rgb] = {"red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255)}


class SetLeds(Command):
    """Keys of `[leds]`. Whatever is left out stays as it is."""

    leds: dict[str, Any]


class ShowColour(Command):
    """Lights the whole strip in one colour for a while. Null ends that."""

    colour: Primary | None


class SeenColours(Command):
    """What the strip showed when it was sent red, and when it was sent green."""

    red: Primary
    green: Primary


class LedPanel:
    """`is_busy` says whether calibration has the strip."""

    def __init__(
        self, table: TablePort, lights: Lights, data: Path | None, systemd: Systemd, pi: Pi, is_busy: Callable[[], bool]
    ) -> None:
        self._table, self._lights, self._data = table, lights, data
        self._systemd, self._pi, self._is_busy = systemd, pi, is_busy
        table.offer("set-leds", SetLeds, lambda command: self._set(command.leds))
        table.offer("show-colour", ShowColour, self._show)
        table.offer("order-leds", SeenColours, self._put_in_order)
        table.warn("leds", chosen.trouble_with_choices(data) if data else None)
        lights.on_change = self._post
        self._post()

    def _set(self, changes: Json) -> None:
        self._require_strip()
        if unknown := [key for key in changes if key not in chosen.KEYS]:
            raise BadInput(f'"{unknown[0][:40]}" cannot be set here, only {listed(list(chosen.KEYS))}.')
        before = self._lights.settings
        after = checked_sections(HardwareSettings, {"leds": before.model_dump() | changes}).leds
        if misfit := after.driver_on(self._pi).misfit(self._pi, after.pin):
            raise BadInput(misfit)
        if self._data:
            chosen.save_choices(before, after, self._data)
        self._table.warn("leds", None)
        self._lights.configure(after)
        if self._systemd.takes_requests:
            self._systemd.request("configure")

    def _show(self, command: ShowColour) -> None:
        self._require_strip()
        self._lights.show_plain(_PRIMARIES[command.colour] if command.colour else None)

    def _put_in_order(self, seen: SeenColours) -> Json:
        self._lights.show_plain(None)
        if Driver.parse(self._lights.settings.driver).kind == "wled":
            raise BadInput(tr("A WLED controller sets the colour order itself, in its own LED preferences."))
        order = true_order(self._lights.settings.order, seen.red, seen.green)
        self._set({"order": order})
        return {"order": order}

    def _require_strip(self) -> None:
        if self._is_busy():
            raise BadInput(tr("The lights are being calibrated; wait for that to finish."))

    def _post(self) -> None:
        lights = self._lights
        settings = lights.settings
        self._table.post(
            "leds",
            {
                **settings.model_dump(include=set(chosen.KEYS)),
                "count": lights.count,
                "counted": lights.counted is not None,
                "real": settings.driver_on(self._pi).is_real,
                "needs_restart": self._systemd.takes_requests and needs_restart(settings, self._pi),
            },
        )


def true_order(sent: str, for_red: Primary, for_green: Primary) -> str:
    """If we sent red and green was seen, the strip takes green in the byte where we put red."""
    if for_red == for_green:
        raise BadInput(tr("Red and green cannot both look the same. Check the strip's wiring, and try again."))
    seen = [for_red, for_green, *(colour for colour in _PRIMARIES if colour not in (for_red, for_green))]
    return sent.translate(str.maketrans("RGB", "".join(colour[0].upper() for colour in seen)))
