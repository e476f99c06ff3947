"""What the rules of any game offer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol, TypeVar

from companion.referee.plain import Entry, Header, Mark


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
    text: str
    marks: tuple[Mark, ...] = ()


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
