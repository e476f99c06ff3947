"""LED settings that were chosen on a phone. They are kept in the data folder, since the service may not write /etc."""

import json
from pathlib import Path

from pydantic import BaseModel, ValidationError

from companion.referee.plain import BadInput, Json
from companion.referee.words import tr
from companion.settings.hardware import LedSettings
from hardware.disk import write_whole

FILE_NAME = "leds.json"
VERSION = 1
KEYS = ("driver", "count", "order", "brightness", "max_milliamps")
"""Not the pin, since that decides whether the service runs as root."""


class _Stored(BaseModel):
    version: int = VERSION
    chosen: Json = {}
    instead_of: Json = {}
    """What the settings file said at the time. If the file changes afterwards, it wins."""


def with_choices(leds: LedSettings, folder: Path) -> LedSettings:
    """The settings file's LEDs with the phone's choices over them. A file that cannot be used is passed over."""
    try:
        stored = _read(folder)
        holding = [key for key in KEYS if key in stored.chosen and stored.instead_of.get(key) == getattr(leds, key)]
        return LedSettings.model_validate(leds.model_dump() | {key: stored.chosen[key] for key in holding})
    except (BadInput, ValidationError):
        return leds


def trouble_with_choices(folder: Path) -> str | None:
    try:
        _read(folder)
    except BadInput as fault:
        return str(fault)
    return None


def save_choices(before: LedSettings, after: LedSettings, folder: Path) -> None:
    """`before` is what has been in force. Raises BadInput, and then nothing has changed."""
    try:
        stored = _read(folder)
    except _Newer:
        raise
    except BadInput:
        stored = _Stored()
    in_force = [key for key in stored.instead_of if key in KEYS and stored.chosen.get(key) == getattr(before, key)]
    in_file = before.model_dump() | {key: stored.instead_of[key] for key in in_force}
    keys = [key for key in KEYS if getattr(after, key) != in_file[key]]
    new = _Stored(chosen={key: getattr(after, key) for key in keys}, instead_of={key: in_file[key] for key in keys})
    try:
        write_whole(folder / FILE_NAME, new.model_dump_json().encode())
    except OSError as fault:
        raise BadInput(tr("The LED settings could not be saved: {cause}.", cause=fault.strerror)) from None


class _Newer(BadInput):
    pass


def _read(folder: Path) -> _Stored:
    try:
        document = json.loads((folder / FILE_NAME).read_bytes())
        if isinstance(version := document["version"], int) and version > VERSION:
            raise _Newer(f"{FILE_NAME} has version {version}; it needs a newer Tabletop Companion.")
        stored = _Stored.model_validate(document)
        LedSettings.model_validate(stored.chosen)
    except (FileNotFoundError, NotADirectoryError):
        return _Stored()
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        raise BadInput(tr("The LED settings that were made on a phone cannot be read; save them again.")) from None
    return stored
