"""The switches that every game has beside its own: a clock, and a serious game without aids."""

from typing import Any, Protocol, runtime_checkable

from companion.games.kit import Game, Option
from companion.referee.match import Match
from companion.referee.plain import Json
from companion.referee.words import tr, trn

_TIMES = (
    (60 * minutes, trn("{n} minute each", "{n} minutes each", minutes))
    for minutes in (1, 2, 3, 5, 10, 15, 20, 25, 30, 45, 60)
)
_SHARED = (
    Option("allowance", tr("Play against the clock"), ((None, tr("Time")), *_TIMES), when_on=15 * 60),
    Option("serious", tr("Serious game, with no aids"), ((None, ""), (False, ""), (True, "")), when_on=True),
)


@runtime_checkable
class Aided(Protocol):
    """A game whose board helps the players, with projected scores for instance."""

    def unaided(self, shown: Json, question: Json | None) -> Json:
        """A view, or the answer to `question`, less what a serious game withholds. Raises Illegal if that is all."""


def options_of(game: Game[Any]) -> tuple[Option, ...]:
    return (*game.options, *_SHARED)


def is_serious(match: Match[Any] | None) -> bool:
    """Whether aids are withheld just now."""
    return match is not None and match.header.get("serious") is True and not match.over


def permitted(game: Game[Any], match: Match[Any] | None, shown: Json, question: Json | None = None) -> Json:
    """What anybody may see of a view or an answer about this game."""
    return game.unaided(shown, question) if is_serious(match) and isinstance(game, Aided) else shown
