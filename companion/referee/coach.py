"""What a game's coach offers."""

from dataclasses import dataclass
from typing import Protocol, TypeVar

from companion.referee.plain import Entry, Json, Mark
from companion.referee.rules import Position

P_contra = TypeVar("P_contra", bound=Position, contravariant=True)


@dataclass(frozen=True)
class Hint:
    entry: Entry
    reason: str
    exact: bool
    marks: tuple[Mark, ...] = ()


class Coach(Protocol[P_contra]):
    def hint(self, position: P_contra, seconds: float, given: Json) -> Hint | None:
        """The best entry found in the time, or None once the game is over.

        `given` has what the position cannot know, such as the `tile` in the player's hand. Raises BadInput without it.
        """
