"""Everything that a game brings. The table, page, lights and archive know a game through this alone."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from companion.referee.coach import Coach
from companion.referee.plain import BadInput, Header, Json
from companion.referee.rules import P, Rules
from companion.referee.verdict import Judge
from companion.referee.words import Text, tr

if TYPE_CHECKING:  # Checking a record should not have to load OpenCV.
    from companion.simulation.scene import Scene
    from companion.vision.observation import Photo, Reader
    from hardware.camera import Picture


@dataclass(frozen=True)
class Option:
    """A rule switch on the page: one key of the header."""

    key: str
    label: Text
    values: tuple[tuple[Any, str], ...]
    """Each value with its words, the default first. None stands for leaving the key out."""
    several: bool = False
    """The key holds a list of any of the values, and is empty by default."""
    needs: Header = field(default_factory=dict)
    """It is shown only while other switches have these values, such as an expansion that is on."""
    implied: tuple[tuple[Header, Any], ...] = ()
    """Where None depends on other switches: their values, with what it then stands for. The first that fits holds."""
    when_on: Any = None
    """If given, it is shown as a switch that sets this value. Other values with words go in a menu, titled as None."""


class Game(Protocol[P]):
    """All that a game needs to be played by taps. It meets the protocols below only if it has a use for them."""

    name: str
    title: Text
    seats: range
    """How many may play."""
    static: Path
    """The game's own part of the page, with `board.js` at least."""

    @property
    def options(self) -> tuple[Option, ...]: ...

    @property
    def rules(self) -> Rules[P]: ...

    def view(self, position: P) -> Json:
        """What `board.js` draws."""


@runtime_checkable
class Watchable(Protocol):
    """A game that a camera can referee."""

    @property
    def call_words(self) -> Mapping[str, str]:
        """A sentence for each of the game's own calls, with the call's details in braces, as in "{player} moves."."""

    def read(self, picture: Picture) -> Photo:
        """Raises NoBoard."""

    def reader(self) -> Reader[Any, Any]: ...

    def judge(self) -> Judge[Any, Any]: ...


@runtime_checkable
class Coached(Protocol):
    """A game with hints."""

    def coach(self) -> Coach[Any]: ...


@runtime_checkable
class Simulated(Watchable, Protocol):
    """A game that can be played on the virtual table."""

    def scene(self, header: Header, players: int, seed: int) -> Scene:
        """The pieces and players of a simulated game under the rules in `header`."""


@runtime_checkable
class Dealt(Protocol):
    """A game in which something is laid out before the first turn."""

    def deal(self, header: Header, seed: int) -> Header:
        """The header of a game without a camera, completed with a random layout."""


@runtime_checkable
class Askable(Protocol):
    """A game whose part of the page has questions, such as which tiles fit a gap."""

    def ask(self, position: Any | None, question: Json) -> Json:
        """Answers a question of the game's part of the page, and changes nothing. Raises BadInput or Illegal."""


@runtime_checkable
class Teachable(Protocol):
    """A game that people can teach their own pieces."""

    def teach(self, lesson: Json, picture: Picture | None) -> Json:
        """Learns and stores something, such as a new tile, from a photo or the newest frame. Raises BadInput."""


def watched(game: Game[Any]) -> Watchable:
    if not isinstance(game, Watchable):
        raise BadInput(tr("{game} is played by taps, with no camera.", game=game.title))
    return game


def simulated(game: Game[Any]) -> Simulated:
    if not isinstance(game, Simulated):
        raise BadInput(tr("{game} has no virtual table.", game=game.title))
    return game


def coached(game: Game[Any]) -> Coached:
    if not isinstance(game, Coached):
        raise BadInput(tr("{game} has no coach.", game=game.title))
    return game
