"""The three buttons and the buzzer. Any of them may be missing or broken, and play goes on."""

from collections.abc import Callable
from functools import partial

from companion.feedback.cues import Cue
from companion.feedback.sounds import tune_for
from companion.referee.plain import Json
from companion.settings.hardware import HardwareSettings, Switch
from companion.table.status import Status
from hardware.buttons import PushButton
from hardware.buzzer import Buzzer
from hardware.gpio import GpioError, open_pins
from hardware.pi import Pi

HOLDS = {"undo": "shut-down", "confirm": "new", "hint": "let-in"}


def command_for(button: str, held: bool, status: Status) -> Json:
    if held:
        return {"command": HOLDS[button]}
    if button != "confirm":
        return {"command": button}
    if status.paused:
        return {"command": "pause", "paused": False}
    choices = sorted(status.verdict.choices, key=lambda choice: not choice.guess)
    return {"command": "answer", "choice": choices[0].id if choices else ""}


class Controls:
    """`pressed` is called with a button's name and whether it was held, on a thread that it must not hold up."""

    def __init__(self, settings: HardwareSettings, pi: Pi, pressed: Callable[[str, bool], None]) -> None:
        self.buttons: dict[str, PushButton] = {}
        self.buzzer: Buzzer | None = None
        self._problems: list[str] = []
        wanted = {name: getattr(settings.buttons, name) for name in HOLDS if _is_on(settings.buttons.enabled, pi)}
        if _is_on(settings.buzzer.enabled, pi):
            wanted["buzzer"] = settings.buzzer.pin
        self.wanted = bool(wanted)
        try:
            pins = open_pins() if wanted else None
        except GpioError as error:
            self._problems.append(str(error))
            return
        taken = {settings.leds.pin: "the LEDs"} if settings.leds.driver_on(pi).is_wired else {}
        for name, pin in wanted.items():
            part = "the buzzer" if name == "buzzer" else f"the {name} button"
            try:
                if taken.setdefault(pin, part) != part:
                    raise GpioError(f"GPIO {pin} is set for both {taken[pin]} and {part}.")
                if name == "buzzer":
                    self.buzzer = Buzzer(pins, pin, active=settings.buzzer.active)
                else:
                    tapped, held = partial(pressed, name, False), partial(pressed, name, True)
                    self.buttons[name] = PushButton(pins, pin, tapped, held, settings.buttons.hold_seconds)
            except GpioError as error:
                self._problems.append(str(error))

    @property
    def trouble(self) -> str | None:
        return " ".join(filter(None, [*self._problems, self.buzzer.trouble if self.buzzer else None])) or None

    def sound(self, cue: Cue) -> None:
        if self.buzzer:
            self.buzzer.play(tune_for(cue))

    def close(self) -> None:
        for button in self.buttons.values():
            button.close()
        if self.buzzer:
            self.buzzer.close()


def _is_on(switch: Switch, pi: Pi) -> bool:
    return pi.model is not None if switch == "auto" else switch
