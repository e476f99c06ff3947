"""One connection to a live camera, and what we ask of any camera."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from hardware.camera import CameraError, Picture


class NotAllowed(CameraError):
    """The system may be withholding the camera. It complains in the terminal at each try, so those grow rarer."""


@dataclass(frozen=True)
class CameraOptions:
    """What to ask of a camera. Each gives the nearest thing that it can."""

    width: int = 1280
    height: int = 720
    fps: float = 10
    focus_cm: float | None = None
    mains_hz: int | None = None
    hold_focus: bool = True
    check_certificate: bool = True
    focus_seconds: float = 4.0
    """How long a webcam's autofocus is given before it is switched off."""
    stall_seconds: float = 3.0
    start_seconds: float = 10.0
    frozen_seconds: float = 10.0
    retry_seconds: float = 1.0


class Feed(Protocol):
    """An open connection. After a CameraError it is closed and a new one is made."""

    @property
    def name(self) -> str:
        """What to call it in a sentence, such as "the USB camera /dev/video0"."""

    def take(self) -> bytes | Picture:
        """Wait for the next picture: a JPEG if the camera sends those, or else pixels."""

    def close(self) -> None:
        """Let go of the camera."""


@runtime_checkable
class FocusingFeed(Feed, Protocol):
    """A camera that may have a motor for its lens. It focuses when it is opened, and then holds."""

    @property
    def can_focus(self) -> bool: ...

    def focus(self) -> None:
        """Focus once more, then hold. The next picture may take as long as the first did."""
