"""What a table needs of the place where it keeps its game. The archive has the real one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.referee.log import Event
from companion.referee.match import Match
from companion.referee.plain import BadInput, Json
from companion.referee.words import tr


@dataclass(frozen=True)
class Memory:
    """All that a table keeps over a restart, besides the log."""

    game: str
    changes: int = 0
    by_taps: bool = False
    paused: bool = False
    names: dict[str, str] = field(default_factory=dict)
    """For the next game."""
    house_rules: dict[str, Json] = field(default_factory=dict)
    """By game."""
    notes: dict[str, Json] = field(default_factory=dict)
    """What other parts have asked the table to remember."""
    game_names: dict[str, str] = field(default_factory=dict)
    """Those of the game on the table."""
    game_id: int = 0
    carried_out: tuple[str, ...] = ()
    """The ids of the latest commands that changed the game."""


class Journal:
    """This one keeps nothing."""

    @property
    def warnings(self) -> tuple[str, ...]:
        return ()

    @property
    def started(self) -> str | None:
        """When the game on the table had its first turn."""
        return None

    @property
    def past(self) -> tuple[int, tuple[str, ...]]:
        """A count that changes with the stored games, and the names in them."""
        return 0, ()

    def forget_deleted(self) -> bool:
        """Lets go of the game on the table if it has been deleted, and says whether it was."""
        return False

    def recall(self, fresh: Memory) -> tuple[Memory, Match[Any] | None]:
        """How things stood when the table last stopped, or `fresh`."""
        return fresh, None

    def log(self, events: Sequence[Event], match: Match[Any]) -> None:
        """Notes events that have led to `match`. An Open among them puts the game before it away."""

    def put_away(self) -> None:
        """The game leaves the table, as abandoned unless it is over."""

    def take_up(self, number: int) -> tuple[Match[Any], Mapping[str, str]]:
        """Puts the game on the table away, and gives a stored one with its names in its place."""
        raise BadInput(tr("This table stores no games."))

    def save(self, memory: Memory) -> None:
        """Makes everything durable. Where it cannot, it has a warning, and `catch_up` tries again."""

    def catch_up(self) -> None:
        """Called about once a second."""
