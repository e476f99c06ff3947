"""The switches that every game has beside its own: a clock, and a serious game without aids."""

from typing import Any, Protocol, runtime_checkable

from companion.games.kit import Game, Option
from companion.referee.match import Match
from companion.referee.plain import BadInput, Header, Json
from companion.referee.words import tr
from companion.table.times import MOST_MINUTES, allowance

_MINUTES = (1, 2, 3, 5, 10, 15, 20, 25, 30, 45, 60)
_SHARED = (
    Option("minutes", tr("Minutes for each player"), ((None, ""), *((each, str(each)) for each in _MINUTES))),
    Option("serious", tr("Serious game"), ((False, ""), (True, ""))),
)


@runtime_checkable
class Aided(Protocol):
    """A game whose board helps the players, with projected scores for instance."""

    def unaided(self, shown: Json) -> Json:
        """A view or an answer, less all that a serious game withholds."""


def options_of(game: Game[Any]) -> tuple[Option, ...]:
    return (*game.options, *_SHARED)


def check_shared(header: Header) -> None:
    if header.get("minutes") is not None and allowance(header) is None:
        raise BadInput(f'"minutes" must be a number above 0, up to {MOST_MINUTES}.')
    if not isinstance(header.get("serious"), bool | None):
        raise BadInput('"serious" must be true or false.')


def is_serious(match: Match[Any] | None) -> bool:
    """Whether aids are withheld just now."""
    return match is not None and match.header.get("serious") is True and not match.over


def permitted(game: Game[Any], match: Match[Any] | None, shown: Json) -> Json:
    """What anybody may see of a view or an answer about this game."""
    return game.unaided(shown) if is_serious(match) and isinstance(game, Aided) else shown
