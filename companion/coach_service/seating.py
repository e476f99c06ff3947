"""Who is at the table. Under a camera, players become known one by one as they put down their first figures."""

from typing import Any

from companion.referee.log import Edit
from companion.referee.match import Match
from companion.referee.rules import Position


def seats_open(position: Position) -> bool:
    return bool(getattr(position, "seats_open", False))


def with_player(match: Match[Any], colour: str) -> Match[Any]:
    """The game as it would be if `colour` sat down next."""
    return match.apply(Edit({"players": [*match.position.players, colour]}))


def played_on(before: Match[Any], after: Match[Any]) -> bool:
    return after.opening is before.opening and len(after.turns) > len(before.turns)


def same_game(before: Match[Any], after: Match[Any] | None) -> bool:
    """Whether it is still the same game, after a turn, an undo, a correction or a fresh look at the board."""
    barely_begun = len(before.turns) <= 1
    same_opening = after is not None and after.opening is before.opening
    if barely_begun or same_opening:
        return True
    if not after or not after.turns:
        return False
    # A correction replays the game from a new opening, and changes one turn at most.
    return sum(old.entry != new.entry for old, new in zip(before.turns, after.turns, strict=False)) <= 1
