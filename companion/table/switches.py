"""The switches that every game has beside its own: a clock, and a serious game without aids."""

from typing import Any, Protocol, runtime_checkable

from companion.files.documents import compact
from companion.games.kit import Game, Option
from companion.referee.match import Match
from companion.referee.plain import BadInput, Header, Json
from companion.referee.words import listed, tr, trn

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


def without_nulls(header: Header) -> Json:
    """Null stands for leaving a key out."""
    return {key: value for key, value in header.items() if value is not None}


def offered_switches(game: Game[Any], switches: Header) -> Json:
    """The rule switches, less whatever the game no longer offers, such as a set of tiles that was removed."""
    kept = {}
    for option in options_of(game):
        allowed, chosen = [value for value, _ in option.values], switches.get(option.key)
        if option.several and chosen is not None:
            kept[option.key] = [value for value in chosen if value in allowed]
        elif chosen is not None and chosen in allowed:
            kept[option.key] = chosen
    return kept


def check_switches(game: Game[Any], switches: Header) -> None:
    """Raises BadInput for a key or a value that the game does not offer."""
    options = {option.key: option for option in options_of(game)}
    for key, value in switches.items():
        if key not in options:
            raise BadInput(f'{game.title} has no rule switch "{key[:40]}"; it has {listed(list(options))}.')
        if value is None:
            continue
        # Compared as JSON, in which true is not 1.
        allowed = [compact(each) for each, _ in options[key].values if each is not None]
        if not options[key].several:
            if compact(value) not in allowed:
                raise BadInput(f'"{key}" must be null or one of: {", ".join(allowed)}.')
        elif not isinstance(value, list) or len(value) > len(allowed) or any(compact(v) not in allowed for v in value):
            raise BadInput(f'"{key}" must be a list of any of: {", ".join(allowed)}.')
