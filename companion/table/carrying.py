"""Works out the points from before a join, from what the players say that they have now."""

from collections.abc import Mapping
from typing import Any

from companion.referee.log import Edit
from companion.referee.match import Match
from companion.referee.plain import BadInput, not_playing, who
from companion.referee.record import SharedHeader
from companion.referee.words import tr


def carry_scores(match: Match[Any], scores: Mapping[str, int | None]) -> Edit:
    """The edit that brings these players to these scores, and leaves the others as they are. Raises BadInput.

    The scores are those after the latest turn. Where the game was then ended, its final scoring comes on top.
    """
    latest = match.after(len(match.turns)).scores
    header = SharedHeader.model_validate(match.header)
    carried = header.carried or {}
    for player, score in scores.items():
        if score is None:
            carried.pop(player, None)
            continue
        since_join = latest[player] - carried.get(player, 0) if player in latest else 0
        if score < since_join:
            won = match.rules.in_words(since_join)
            raise BadInput(
                tr(
                    "{player} has won {won} since the referee joined, so cannot have {score}.",
                    player=who(player),
                    won=won,
                    score=score,
                )
            )
        carried[player] = score - since_join
    given_at = header.carried_at | dict.fromkeys(scores, len(match.turns))
    edit = Edit(
        {"carried": carried, "carried_at": {player: given_at[player] for player in given_at if player in carried}}
    )
    players = match.apply(edit).position.players
    for player, score in scores.items():
        if score is not None and player not in players:
            raise not_playing(player)
    return edit
