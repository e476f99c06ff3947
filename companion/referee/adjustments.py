"""The players' last word, in any game: points that the rules do not give, and a turn that they do not."""

from contextlib import suppress
from typing import Annotated

from pydantic import BaseModel, Field, StrictInt

from companion.referee.log import Close, TakeBack
from companion.referee.match import Match
from companion.referee.plain import Adjustment, BadInput, Entry, GivePoints, GiveTurn, Illegal, Json, who
from companion.referee.record import MAX_POINTS
from companion.referee.rules import Account, P, Points, Rules
from companion.referee.shapes import Colour, checked, one_line
from companion.referee.words import tr


class PointsFields(BaseModel):
    points: Annotated[StrictInt, Field(ge=-MAX_POINTS, le=MAX_POINTS)]
    player: Colour
    reason: Annotated[str, *one_line(80)] = ""


class _TurnFields(BaseModel):
    turn: Colour


def read_adjustment(entry: Entry | None) -> Adjustment | None:
    """None for a game's own entry, even one to which another program has added "points" or "turn". Raises BadInput."""
    if not isinstance(entry, dict) or not {"tile", "at", "recall", "stand", "scoop", "table"}.isdisjoint(entry):
        return None
    if "points" in entry:
        return GivePoints(**vars(checked(PointsFields, entry, "the entry")))
    return GiveTurn(checked(_TurnFields, entry, "the entry").turn) if "turn" in entry else None


def write_adjustment(adjustment: Adjustment) -> Json:
    return {key: value for key, value in vars(adjustment).items() if value != ""}


def adjustment_account(rules: Rules[P], adjustment: Adjustment) -> Account:
    if isinstance(adjustment, GiveTurn):
        return Account(adjustment.turn, tr("{player} plays next.", player=who(adjustment.turn)))
    name, score = who(adjustment.player), rules.in_words(abs(adjustment.points))
    if adjustment.points < 0:
        deed = tr("{player} loses {score}", player=name, score=score)
    else:
        deed = tr("{player} gets {score}", player=name, score=score)
    reason = adjustment.reason.rstrip(".")
    return Account(adjustment.player, tr("{deed}: {reason}.", deed=deed, reason=reason or tr("agreed at the table")))


def adjustment_points(rules: Rules[P], adjustment: Adjustment) -> list[Points]:
    if isinstance(adjustment, GiveTurn):
        return []
    return [Points(adjustment.player, adjustment.points, adjustment_account(rules, adjustment).text, tr("By hand"))]


def with_points_kept(old: Match[P], new: Match[P]) -> Match[P]:
    """Gives points by hand again where the camera has taken back the turns before them."""
    kept = [turn.entry for turn in new.turns]
    for play in old.plays:
        if play.entry in kept:
            kept.remove(play.entry)
        elif isinstance(read_adjustment(play.entry), GivePoints):
            with suppress(Illegal, BadInput):  # The player has left the game with those turns.
                new = new.apply(TakeBack(), play, Close(new.closed)) if new.closed else new.apply(play)
    return new
