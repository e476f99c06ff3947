"""What a game's reader makes of a frame or of a photo."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, Literal, Protocol, TypeVar

from companion.referee.match import Match
from companion.referee.plain import Json, Point
from companion.referee.rules import P
from hardware.camera import Frame

R_co = TypeVar("R_co", covariant=True)


class NoBoard(Exception):
    """The picture does not show this game."""


@dataclass(frozen=True)
class Label:
    """Something found in a picture, as the overlay draws it."""

    at: Point
    text: str
    outline: tuple[Point, ...] = ()
    colour: str | None = None
    """A player's colour, for a figure."""
    doubtful: bool = False


@dataclass(frozen=True)
class Observation(Generic[R_co]):
    """What a reader made of one frame. It keeps the same `cells`, `labels` and `advice` until they change."""

    state: Literal["searching", "busy", "clear"]
    """No board in view; hands or movement over it; or all of it to be seen."""
    reading: R_co | None = None
    """For the judge; None where this frame brought nothing new."""
    cells: Mapping[str, Point] = field(default_factory=dict)
    """Each cell's centre in the picture, under the name that marks use."""
    labels: tuple[Label, ...] = ()
    advice: tuple[str, ...] = ()
    problem: str | None = None
    """Why the view is of no use at all, and what to do about it."""
    framing: str | None = None
    """Which way to move the camera, where the board is at the edge of the picture or beyond it."""


@dataclass(frozen=True)
class Photo:
    """What is on the table in one picture."""

    found: Json
    """The object of `companion read --json`."""
    text: str
    """The same for people."""
    labels: tuple[Label, ...]


class Reader(Protocol[P, R_co]):
    def see(self, frame: Frame, match: Match[P] | None) -> Observation[R_co]:
        """Looks at the next frame.

        The match says where to look and what the cells are called, after a restart too. It never decides what is seen:
        a reader that considers only legal moves can never call a foul.
        """
