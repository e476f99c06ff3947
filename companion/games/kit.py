"""Everything that a game brings. The table, page, lights and archive know a game through this alone."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from companion.referee.coach import Coach
from companion.referee.plain import Header, Json
from companion.referee.rules import P, Rules
from companion.referee.verdict import Judge

if TYPE_CHECKING:  # Checking a record should not have to load OpenCV.
    from companion.simulation.scene import Scene
    from companion.vision.sight import Photo, Reader
    from hardware.camera import Picture


@dataclass(frozen=True)
class Option:
    """A rule switch on the page: one key of the header."""

    key: str
    label: str
    values: tuple[tuple[Any, str], ...]
    """Each value with its words, the default first. None stands for leaving the key out."""
    several: bool = False
    """The key holds a list of any of the values, and is empty by default."""


class Game(Protocol[P]):
    """Made by the registry with the data folder, or with None where nothing may be stored."""

    name: str
    title: str
    seats: range
    """How many may play."""
    static: Path
    """The game's own part of the page, with `board.js` at least."""

    @property
    def options(self) -> tuple[Option, ...]: ...

    @property
    def rules(self) -> Rules[P]: ...

    def deal(self, header: Header, seed: int) -> Header:
        """The header of a game without a camera, completed with whatever is laid out before the first turn."""

    def view(self, position: P) -> Json:
        """What `board.js` draws."""

    def ask(self, position: P | None, question: Json) -> Json:
        """Answers a question of the game's part of the page, and changes nothing. Raises BadInput or Illegal."""

    def teach(self, lesson: Json, picture: Picture | None) -> Json:
        """Learns and stores something, such as a new tile, from a photo or the newest frame. Raises BadInput."""

    def read(self, picture: Picture) -> Photo:
        """Raises NoBoard."""

    def reader(self) -> Reader[P, Any]: ...

    def judge(self) -> Judge[P, Any]: ...

    def coach(self) -> Coach[P]: ...

    def scene(self, header: Header, players: int, seed: int) -> Scene:
        """The pieces and players of a simulated game under the rules in `header`."""
