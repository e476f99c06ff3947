"""What one of the doctor's checks found."""

from dataclasses import dataclass
from typing import Literal

REINSTALL = "Run sudo systemd/install.sh again, then reboot."


@dataclass(frozen=True)
class Finding:
    """A `note` is worth knowing, but stops nobody from playing."""

    part: str
    result: Literal["ok", "note", "fail"]
    text: str
    mend: str = ""
