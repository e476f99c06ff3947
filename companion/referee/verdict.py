"""What a judge makes of a reading."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeAlias, TypeVar

from companion.referee.log import Event
from companion.referee.match import Match
from companion.referee.plain import Json, Mark
from companion.referee.rules import P
from companion.referee.words import Text, Words

Kind: TypeAlias = Literal["waiting", "accepted", "reminder", "foul", "question", "over"]
R_contra = TypeVar("R_contra", contravariant=True)


@dataclass(frozen=True)
class Call:
    """One line of `companion replay --json`, less its time: `place`, `move`, `takeback` and so on."""

    event: str
    details: Json = field(default_factory=dict)

    def as_json(self, t: float) -> Json:
        return {"event": self.event, "t": round(t, 3), **self.details}


@dataclass(frozen=True)
class Choice:
    """An answer that players can give. It carries its own effect, so that the table need not know the game."""

    id: str
    label: Words
    events: tuple[Event, ...] = ()
    calls: tuple[Call, ...] = ()
    guess: bool = False
    """A replay, with nobody to ask, goes on with this one."""
    unconfirmed: "Choice | None" = None
    """What it goes on with instead, where a guess must not pass for the players' word."""
    remember: Callable[[], None] | None = field(default=None, compare=False)
    """Called once the choice has been applied."""


@dataclass(frozen=True)
class Verdict:
    """What the referee has to say about the table as it stands. Players go by their capitalised colour."""

    kind: Kind
    text: Text
    mend: Words = ""
    """How to put a foul right, or what would settle a question."""
    player: str | None = None
    reason: str | None = None
    marks: tuple[Mark, ...] = ()
    choices: tuple[Choice, ...] = ()
    detail: Json | None = None
    """For the game's own part of the page, such as the tile that a question proposes."""


@dataclass(frozen=True)
class Ruling:
    """Events for the log, their calls, and what is left to say after them.

    No verdict means that the table agrees with the game. The calls `foul`, `ask` and `end` are the referee's to make.
    """

    events: tuple[Event, ...] = ()
    calls: tuple[Call, ...] = ()
    verdict: Verdict | None = None
    remember: Callable[[], None] | None = field(default=None, compare=False)
    """Called once the ruling has been applied. Only then may a judge change its memory."""


class Judge(Protocol[P, R_contra]):
    def rule(self, match: Match[P] | None, reading: R_contra, t: float) -> Ruling:
        """Sets a reading against the game; there is no match until a ruling opens one.

        The same reading is put again after every correction, and about once a second while it stands, with the time `t`
        of the newest frame. A ruling may be withheld, so a judge must not count on its events being applied.
        """


def is_same(verdict: Verdict, other: Verdict | None) -> bool:
    """Whether both are about one thing, even if a foul has gone further meanwhile."""
    if other is None or (verdict.kind, verdict.player, verdict.reason) != (other.kind, other.player, other.reason):
        return False
    return verdict.marks == other.marks or bool(set(verdict.marks) & set(other.marks))
