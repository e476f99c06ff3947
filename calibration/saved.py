"""What calibration found, and its file."""

import json
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from calibration.correction import Correction, clockwise
from calibration.geometry import CalibrationError, Points, Size
from hardware.disk import write_whole

VERSION = 1
FILE_NAME = "calibration.json"
MAX_BYTES = 1_000_000

Pixel = Annotated[float, Field(ge=-20_000, le=20_000)]
Side = Annotated[int, Field(ge=16, le=20_000)]
Place = tuple[Pixel, Pixel]


class NewerCalibration(CalibrationError):
    """The file is from a later release, and must be left as it is."""


class Calibration(BaseModel):
    """Places are pixels of the camera's own picture when it had this `size`."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    version: int = VERSION
    size: tuple[Side, Side]
    bend: float = Field(default=0.0, ge=-0.6, le=0.2)
    corners: tuple[Place, Place, Place, Place] | None = None
    leds: tuple[Place | None, ...] = ()

    def changed(self, **changes: Any) -> "Calibration":
        return Calibration.model_validate({**self.model_dump(), **changes})

    def resized(self, size: Size) -> "Calibration | None":
        """The same for a larger or smaller picture; None for one of another shape, which shows another view."""
        scale = size[0] / self.size[0]
        if abs(size[1] / self.size[1] / scale - 1) > 0.01:
            return None
        corners = self.corners and as_places(np.array(self.corners) * scale)
        return self.changed(size=size, corners=corners, leds=as_places(self.led_places * scale))

    def correction(self) -> Correction:
        return Correction(self.size, self.bend, np.array(self.corners) if self.corners else None)

    @property
    def led_places(self) -> Points:
        return np.array([place or (np.nan, np.nan) for place in self.leds], np.float64).reshape(-1, 2)


def as_places(points: Points) -> list[tuple[float, float] | None]:
    return [None if np.isnan(x) else (round(x, 2), round(y, 2)) for x, y in points.tolist()]


def load(path: Path) -> Calibration | None:
    """None if nothing was ever saved. Raises CalibrationError."""
    try:
        with path.open("rb") as file:
            stored = json.loads(file.read(MAX_BYTES))
        version = stored.get("version") if isinstance(stored, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise NewerCalibration(
                f"{path.name} has version {version} and this release reads {VERSION}; please upgrade."
            )
        calibration = Calibration.model_validate(stored)
        if calibration.corners:
            return calibration.changed(corners=as_places(clockwise(np.array(calibration.corners), calibration.size)))
        return calibration
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise CalibrationError(f"{path.name} cannot be read: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise CalibrationError(f"{path.name} is damaged; calibrate again.") from error


def save(calibration: Calibration, path: Path) -> None:
    """Raises CalibrationError."""
    try:
        load(path)
    except NewerCalibration:
        raise
    except CalibrationError:
        pass
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, f"{calibration.model_dump_json()}\n".encode())
    except OSError as error:
        raise CalibrationError(f"The calibration could not be saved: {error.strerror}.") from error
