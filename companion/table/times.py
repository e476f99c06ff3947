"""How long a game's turns took, and how that follows the turns through corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, ValidationError

from companion.files.documents import compact
from companion.referee.match import Match
from companion.referee.plain import Entry, Header, Json, who
from companion.referee.shapes import Colour
from companion.referee.words import Words, listed, trn

MOST_MINUTES = 600


class _Written(BaseModel):
    seconds: list[Annotated[float, Field(strict=True, ge=0, le=1e9)]]
    out_of_time: list[Colour] = Field(default=[], max_length=16)


@dataclass(frozen=True)
class Times:
    seconds: tuple[float, ...] = ()
    """One for each turn, or none in a game that was not timed."""
    out_of_time: tuple[str, ...] = ()
    """The players who have used up their time, in that order."""
    running: float = 0
    """What the turn under way has taken so far."""

    @classmethod
    def read(cls, record: Mapping[str, Any], turns: int) -> Self:
        """Other programs' records may mean something else by these keys, and then the game counts as not timed."""
        try:
            written = _Written.model_validate(record)
        except ValidationError:
            return cls()
        return cls(tuple(written.seconds), tuple(written.out_of_time)) if len(written.seconds) == turns else cls()

    def written(self) -> Json:
        """Its keys in a record."""
        keys: Json = {"seconds": [round(each, 1) for each in self.seconds], "out_of_time": list(self.out_of_time)}
        return {key: value for key, value in keys.items() if value}

    def corrected(self, before: Match[Any], after: Match[Any]) -> Self:
        """Each turn keeps its time, and one that is written in by hand has none."""
        if not self.seconds:
            return self
        found = origins([turn.entry for turn in before.turns], [turn.entry for turn in after.turns])
        return replace(self, seconds=tuple(0 if old is None else self.seconds[old] for old in found))


def origins(before: Sequence[Entry], after: Sequence[Entry]) -> list[int | None]:
    """Where each turn stood before, changed or not; None for one that is new."""
    if after[: len(before)] == before:
        return [*range(len(before)), *[None] * (len(after) - len(before))]
    matcher = SequenceMatcher(None, list(map(compact, before)), list(map(compact, after)), autojunk=False)
    return [
        old + step if old + step < old_end else None
        for _, old, old_end, new, new_end in matcher.get_opcodes()
        for step in range(new_end - new)
    ]


def allowance(header: Header) -> float | None:
    """Each player's seconds for the whole game, if it is played against the clock."""
    minutes = header.get("minutes")
    is_number = isinstance(minutes, int | float) and not isinstance(minutes, bool)
    return 60 * minutes if minutes and is_number and 0 < minutes <= MOST_MINUTES else None


def out_of_time_words(players: Sequence[str]) -> Words:
    if not players:
        return ""
    return trn(
        "{players} ran out of time.", "{players} ran out of time.", len(players), players=listed(map(who, players))
    )
