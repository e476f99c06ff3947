"""Corrections to turns already played: how later turns follow them, and how they are reverted."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from companion.referee.adjustments import read_adjustment, write_adjustment
from companion.referee.log import Amend, Close, Corrected, Edit, Event, Play, Reverted, TakeBack
from companion.referee.match import IllegalTurn, Match
from companion.referee.open_points import with_checks
from companion.referee.plain import BadInput, Entry, GiveTurn, Header, Illegal
from companion.referee.rules import Mendable
from companion.referee.words import tr


def amending(match: Match[Any], number: int, entry: Entry | None, drop_later: bool) -> Sequence[Event]:
    """The events that replace a turn, or remove it for None; none if nothing would change. Raises IllegalTurn.

    With `drop_later`, the turns from the first that no longer fits are taken back.
    """
    if not 1 <= number <= len(match.turns):
        raise BadInput(tr("This game has no turn {number}.", number=number))
    if entry is None:
        return _splicing(match, number - 1, 1, [], drop_later)
    rules, before, old = match.rules, match.after(number - 1), match.turns[number - 1]
    try:
        if rules.play(before, entry) == old.after and read_adjustment(entry) == read_adjustment(old.entry):
            return ()
    except Illegal as foul:
        raise IllegalTurn(number, foul) from None
    later = match.plays[number:]
    try:
        amended = match.apply(Amend(number, entry))
    except IllegalTurn:
        if isinstance(rules, Mendable):
            carried = rules.carried_on(before, old.entry, entry, [play.entry for play in later])
            pairs = zip(later, carried, strict=True)
            later = [play if new == play.entry else Play(new, True, play.seconds) for play, new in pairs]
    else:
        # Where the camera only infers the order of play, a mended colour should mend that too.
        reseated = match.header.get("open_seats") or isinstance(read_adjustment(entry), GiveTurn)
        if amended.owners(number) == match.owners(number) or (
            reseated and amended.account(number).player != match.account(number).player
        ):
            return (Amend(number, entry),)
    return _splicing(match, number - 1, 1, [Play(entry, True, old.seconds)], drop_later, later)


def editing(match: Match[Any], keys: Header) -> Sequence[Event]:
    """The events that set keys of the header. A turn that only a misread board made legal is let stand."""
    stood: list[Event] = []
    for number, turn in enumerate(match.turns, 1):
        if isinstance(match.rules, Mendable) and (
            entry := match.rules.excused(match.after(number - 1), turn.entry, keys)
        ):
            stood.append(Amend(number, entry))
    return *stood, Edit(with_checks(match, keys))


def before_the_end(match: Match[Any], play: Play) -> Sequence[Event]:
    """The events that add a turn, and if the game was ended by hand, end it again."""
    return _splicing(match, len(match.turns), 0, [play], drop_later=False)


def correction(before: Match[Any], after: Match[Any]) -> Corrected:
    """The difference between two games, which `reverting` can undo."""
    was, now, start = before.plays, after.plays, 0
    while was and now and was[0] == now[0]:
        was, now, start = was[1:], now[1:], start + 1
    while was and now and was[-1] == now[-1]:
        was, now = was[:-1], now[:-1]
    keys = ((key, [before.header.get(key), after.header.get(key)]) for key in {**before.header, **after.header})
    header = {key: values for key, values in keys if values[0] != values[1]}
    reopened = None if after.closed else before.closed
    return Corrected(start, [vars(play) for play in was], [play.entry for play in now], header, reopened)


def reverting(match: Match[Any], drop_later: bool) -> Sequence[Event]:
    """The events that undo the latest correction, and keep the turns that were played since. Raises Illegal."""
    if not match.corrections:
        raise Illegal("nothing-to-revert", tr("There is no correction to take back."))
    latest, entries = match.corrections[-1], [turn.entry for turn in match.turns]
    # Its entries may have shifted, if the camera has since revised earlier turns.
    starts = [n for n in range(len(entries) + 1) if entries[n : n + len(latest.now)] == latest.now]
    start = min(starts, key=lambda n: abs(n - latest.start), default=None)
    overwritten = any(match.header.get(key) != now for key, (_, now) in latest.header.items())
    if start is None or overwritten or (not latest.now and start != latest.start):
        raise Illegal("nothing-to-revert", tr("What was corrected has changed again since, so nothing was done."))
    edit = Edit({key: was for key, (was, _) in latest.header.items()})
    if not (latest.was or latest.now):
        return edit, Reverted()
    plays = [Play(**play) for play in latest.was]
    events = _splicing(match, start, len(latest.now), plays, drop_later, edit=edit)
    if latest.reopened and start + len(latest.now) == len(entries) and not match.apply(*events).over:
        events.append(Close(latest.reopened))
    return *events, Reverted()


def _splicing(
    match: Match[Any],
    start: int,
    count: int,
    plays: Sequence[Play],
    drop_later: bool,
    later: Sequence[Play] | None = None,
    edit: Edit | None = None,
) -> list[Event]:
    """Puts `plays` in the place of `count` turns from the index `start`. The later turns keep their owners."""
    events: list[Event] = [TakeBack()] * (len(match.turns) - start + bool(match.closed))
    events += [edit] if edit and edit.header else []
    game, end = match.apply(*events), start + count
    for number, play in enumerate(plays, start + 1):
        try:
            game = game.apply(play)
        except Illegal as foul:
            raise IllegalTurn(number, foul) from None
    events += plays
    # A turn that was given by hand and is now removed must not come straight back.
    may_hand_on = bool(plays) or not all(isinstance(read_adjustment(t.entry), GiveTurn) for t in match.turns[start:end])
    for number, play in enumerate(match.plays[end:] if later is None else later, end + 1):
        try:
            kept = _as_its_owners(game, play, match.account(number).player, may_hand_on or not count)
        except Illegal as foul:
            if drop_later:
                return events
            raise IllegalTurn(number, foul) from None
        game = game.apply(*kept)
        events += kept
    return [*events, Close(match.closed)] if match.closed and not game.over else events


def _as_its_owners(game: Match[Any], play: Play, owner: str | None, may_hand_on: bool) -> list[Play]:
    """The play, after an entry that gives its owner the turn if it needs one. Raises Illegal."""
    ways = [[play]]
    if owner and may_hand_on:
        ways.append([Play(write_adjustment(GiveTurn(owner)), seconds=0), play])
    for way in ways:
        with suppress(Illegal, BadInput):
            after = game.apply(*way)
            if owner in (None, after.last_account().player):
                return way
    if game.apply(play).last_account().player is None:  # as a tile that has become the start tile
        return [play]
    raise Illegal("out-of-turn", tr("It would become another player's turn."))
