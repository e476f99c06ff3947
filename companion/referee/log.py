"""The events of a game's log. The log is the only truth: position and score are computed from it."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from companion.referee.plain import Entry, Header, Json


@dataclass(frozen=True)
class Open:
    """A new game. Until its first turn it is only being set up, and the next Open replaces it without trace."""

    header: Header


@dataclass(frozen=True)
class Edit:
    """Sets keys of the header, such as the players or a tile's fish, and rescores the game. None removes a key."""

    header: Header


@dataclass(frozen=True)
class Play:
    entry: Entry
    corrected: bool = False
    seconds: float | None = field(default=None, compare=False)
    """How long the turn took. If None, a turn that replaces another takes over its time."""


@dataclass(frozen=True)
class TakeBack:
    """Undoes the latest turn, or the closing of a game that was closed by hand."""


@dataclass(frozen=True)
class Amend:
    """Replaces an earlier turn, counted from 1, and rescores the game."""

    turn: int
    entry: Entry
    corrected: bool = True


@dataclass(frozen=True)
class Close:
    """Stops a game that the rules have not ended: `ended` with its final scoring, `abandoned` with no result."""

    how: Literal["ended", "abandoned"]


@dataclass(frozen=True)
class Timed:
    """Says how long a turn took, counted from 1."""

    turn: int
    seconds: float


@dataclass(frozen=True)
class Corrected:
    """Notes what the events before it have changed, so that it can be taken back."""

    start: int
    was: list[Json]
    now: list[Entry]
    """From the index `start`: the fields of the plays that were there, and the entries in their place."""
    header: dict[str, list[Any]]
    """Each changed key's old and new value."""
    reopened: Literal["ended", "abandoned"] | None = None
    """How the game was closed, if it no longer is."""


@dataclass(frozen=True)
class Reverted:
    """Notes that the latest correction has been taken back."""


Event: TypeAlias = Open | Edit | Play | TakeBack | Amend | Close | Timed | Corrected | Reverted
