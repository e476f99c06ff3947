"""The sections of the settings file that describe the hardware."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from hardware.cameras import CameraOptions
from hardware.pi import Pi
from hardware.strip import StripError, StripOptions
from hardware.strips import DRIVERS_IN_WORDS, Driver

MAX_LEDS = 1500

Pin = Annotated[int, Field(ge=2, le=27)]


def _switch(value: object) -> object:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and value.strip().lower() == "auto":
        return "auto"
    raise ValueError('it must be true, false or "auto"')


Switch = Annotated[bool | Literal["auto"], BeforeValidator(_switch)]
Order = Literal["GRB", "RGB", "RBG", "GBR", "BRG", "BGR", "GRBW", "RGBW", "RBGW", "GBRW", "BRGW", "BGRW"]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, allow_inf_nan=False)


class CameraSettings(Section):
    source: str = "auto"
    width: int = Field(default=1280, ge=320, le=4096)
    height: int = Field(default=720, ge=240, le=4096)
    fps: float = Field(default=10, ge=1, le=60)
    focus_cm: float = Field(default=0, ge=0, le=500)
    hold_focus: bool = True
    mains_hz: Literal[0, 50, 60] = 0
    check_certificate: bool = True

    @field_validator("source", mode="before")
    @classmethod
    def _allow_a_bare_number(cls, source: object) -> object:
        return str(source) if type(source) is int else source

    @property
    def wanted(self) -> bool:
        return self.source.lower() != "none"

    def options(self) -> CameraOptions:
        given = self.model_dump(exclude={"source", "focus_cm", "mains_hz"})
        return CameraOptions(**given, focus_cm=self.focus_cm or None, mains_hz=self.mains_hz or None)


class LedSettings(Section):
    driver: str = "auto"
    count: int = Field(default=60, ge=1, le=MAX_LEDS)
    pin: Pin = 10
    order: Order = "GRB"
    brightness: float = Field(default=0.4, gt=0, le=1)
    gamma: float = Field(default=2.2, ge=1, le=3)
    max_milliamps: int = Field(default=1500, ge=100, le=60_000)
    long_pulses: bool = False

    @field_validator("order", mode="before")
    @classmethod
    def _allow_any_case(cls, order: object) -> object:
        return order.strip().upper() if isinstance(order, str) else order

    @field_validator("driver")
    @classmethod
    def _known_driver(cls, driver: str) -> str:
        try:
            Driver.parse(driver)
        except StripError as error:
            raise ValueError(f"it must be {DRIVERS_IN_WORDS}") from error
        return driver

    def driver_on(self, pi: Pi) -> Driver:
        return Driver.parse(self.driver).on(pi)

    def options(self) -> StripOptions:
        return StripOptions(**self.model_dump(exclude={"driver"}))


class ButtonSettings(Section):
    enabled: Switch = "auto"
    undo: Pin = 17
    confirm: Pin = 27
    hint: Pin = 22
    hold_seconds: float = Field(default=3, ge=0.05, le=10)


class BuzzerSettings(Section):
    enabled: Switch = "auto"
    pin: Pin = 23
    active: bool = False


class NetworkSettings(Section):
    hotspot: Switch = "auto"


class HardwareSettings(Section):
    camera: CameraSettings = CameraSettings()
    leds: LedSettings = LedSettings()
    buttons: ButtonSettings = ButtonSettings()
    buzzer: BuzzerSettings = BuzzerSettings()
    network: NetworkSettings = NetworkSettings()
