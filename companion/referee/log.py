"""The events of a game's log. The log is the only truth: position and score are computed from it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from companion.referee.plain import Entry, Header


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


Event: TypeAlias = Open | Edit | Play | TakeBack | Amend | Close
