"""Turns the change from one match to another into events for the log and calls for a replay."""

from typing import Any

from companion.referee.adjustments import with_points_kept
from companion.referee.log import Amend, Close, Edit, Event, Play, TakeBack
from companion.referee.match import Match
from companion.referee.model import Model
from companion.referee.plain import BadInput, Illegal
from companion.referee.rules import P
from companion.referee.stories import OPEN_TURNS
from companion.referee.verdict import Call, Choice, Ruling
from companion.referee.words import Words, tr

_TURN_CALLS = ("place", "move")
_MOST_RETOLD = 2 * OPEN_TURNS
"""Turns. An older tile is put right by `amend`, so that each later one is still called at its own time."""
_AMENDED = tr("An earlier tile is put right.")


def tell(model: Model[P, Any], old: Match[P], new: Match[P]) -> Ruling:
    if new is old:
        return Ruling()
    new = with_points_kept(old, new)
    kept = old.turns_shared_with(new)
    first = kept if kept == len(old.turns) and old.opening.players == new.opening.players else 0
    said, saying = (
        [call for number in range(first, len(match.turns)) for call in model.calls(match, number + 1)]
        for match in (old, new)
    )
    return Ruling(events_between(old, new), _calls(said, saying))


def choice(
    model: Model[P, Any],
    name: str,
    label: Words,
    old: Match[P],
    new: Match[P],
    guess: bool = False,
    unconfirmed: Match[P] | None = None,
) -> Choice:
    """`unconfirmed` is the game that a replay goes on with in the place of `new`."""
    ruling = tell(model, old, new)
    instead = choice(model, "", "", old, unconfirmed) if unconfirmed else None
    return Choice(name, label, ruling.events, ruling.calls, guess, instead)


def events_between(old: Match[P], new: Match[P]) -> tuple[Event, ...]:
    edits = {key: value for key, value in new.header.items() if old.header.get(key) != value}
    edits |= dict.fromkeys(old.header.keys() - new.header.keys())
    edit, kept = (Edit(edits),) if edits else (), old.turns_shared_with(new)
    if kept == len(old.turns) == len(new.turns) and old.closed == new.closed:
        return edit
    changed = sum(was.entry != now.entry for was, now in zip(old.turns, new.turns, strict=False))
    events: list[Event] = [TakeBack()] if old.closed else []
    if changed == 1 and len(new.turns) >= len(old.turns) and _can_amend(old, new, edit, kept):
        events += [*edit, Amend(kept + 1, new.turns[kept].entry, new.turns[kept].corrected)]
        kept = len(old.turns)
    else:
        events += [*[TakeBack()] * (len(old.turns) - kept), *edit]
    events += [Play(turn.entry, turn.corrected) for turn in new.turns[kept:]]
    return (*events, Close(new.closed)) if new.closed else tuple(events)


def _can_amend(old: Match[P], new: Match[P], edit: tuple[Event, ...], index: int) -> bool:
    """An amended turn keeps its mark as corrected, and has to be legal as it was under the new header."""
    try:
        old.apply(*edit)
    except (Illegal, BadInput):
        return False
    return new.turns[index].corrected or not old.turns[index].corrected


def _calls(said: list[Call], saying: list[Call]) -> tuple[Call, ...]:
    """Takes back the turns that were called wrongly, and calls what is new, so that the calls add up to the game.

    A piece is called with the `cell` of its turn. It goes when that is taken back, and another on its cell replaces it.
    """
    was, now = ([call for call in calls if call.event in _TURN_CALLS] for calls in (said, saying))
    old_pieces, new_pieces = (
        {call.details["cell"] for call in calls if call.event not in _TURN_CALLS and "cell" in call.details}
        for calls in (said, saying)
    )
    same, amended = 0, []
    for old, new in zip(was, now, strict=False):
        cell = old.details.get("cell")
        if _gist(old) != _gist(new) or cell in old_pieces - new_pieces:
            if cell is None or cell != new.details.get("cell") or len(was) - same <= _MOST_RETOLD:
                break
            amended.append(Call("amend", {**new.details, "bare": cell not in new_pieces, "text": _AMENDED}))
        same += 1
    retold = {call.details.get("cell") for call in now[same:]} - {None}
    fresh = [
        call
        for call in saying
        if (
            any(call is each for each in now[same:])
            if call.event in _TURN_CALLS
            else call not in said or call.details.get("cell") in retold
        )
    ]
    return (*[Call("takeback")] * (len(was) - same), *amended, *fresh)


def _gist(call: Call) -> tuple[object, ...]:
    """Who laid a tile may become known later without making it another turn."""
    details = call.details
    return details.get("from"), details.get("to"), details.get("cell"), details.get("tile") or details.get("player")
