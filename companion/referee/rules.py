"""What the rules of any game offer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar, runtime_checkable

from companion.referee.plain import Entry, Header, Mark
from companion.referee.words import Text


class Position(Protocol):
    """A game at one moment. Immutable, so that undo is only a matter of keeping the earlier one."""

    @property
    def players(self) -> tuple[str, ...]:
        """The colours in their order of play; none yet while a camera waits for the first figure."""

    @property
    def scores(self) -> Mapping[str, int]: ...

    @property
    def turn(self) -> str | None:
        """Who is to play; None once the game is over, or while that is not known."""

    @property
    def over(self) -> bool: ...

    @property
    def winners(self) -> tuple[str, ...]:
        """Empty until the game is over."""


P = TypeVar("P", bound=Position)


@dataclass(frozen=True)
class Account:
    """A turn in words, for the page and for speech. Players go by their capitalised colour, as in "Red"."""

    player: str | None
    text: Text
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Points:
    """What one player gets for one thing."""

    player: str
    points: int
    text: Text
    heading: Text
    """What a score sheet adds it up under, such as "Cities"."""


class Rules(Protocol[P]):
    @property
    def finished_unless_said(self) -> bool:
        """Whether a record that does not say `finished` gets its final scoring."""

    def start(self, header: Header) -> P:
        """The position before the first turn. Raises BadInput."""

    def play(self, position: P, entry: Entry) -> P:
        """The position after one entry. Raises Illegal for a foul and BadInput for a malformed entry."""

    def finish(self, position: P) -> P:
        """The game ended here and now, with its final scoring."""

    def account(self, before: P, entry: Entry, after: P) -> Account: ...

    def points(self, before: P, entry: Entry | None, after: P) -> Sequence[Points]:
        """All that makes the scores differ after an entry, or for None after the final scoring."""

    def in_words(self, score: int) -> Text:
        """Such as "3 points"."""


@runtime_checkable
class Mendable(Protocol):
    """Rules under which a later entry depends on how an earlier one is written, such as where a piece came to stand."""

    def carried_on(self, before: Any, old: Entry, new: Entry, later: Sequence[Entry]) -> list[Entry]:
        """The later entries as they would be written, had the one after `before` been `new`."""

    def excused(self, before: Any, entry: Entry, keys: Header) -> Entry | None:
        """The entry as a foul let stand, if these keys of the header show that it was one all along."""
