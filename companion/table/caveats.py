"""Why a game's score may be incomplete or wrong, as its record tells."""

from collections.abc import Iterable
from typing import Any

from companion.referee.match import Match
from companion.referee.open_points import questions
from companion.referee.plain import Header, Json
from companion.referee.words import listed, tr

_DOUBTS = {
    "packed-up": tr("the game was packed up before its last turns were seen"),
    "lost-track": tr("the referee lost track of the table for a while"),
    "unconfirmed": tr("the referee had to go by a guess that nobody confirmed"),
    "out-of-view": tr("part of the table was out of view"),
    "swept": tr("the last moves may have been packing up"),
    "tiles-left": tr("not every tile was seen"),
    "unwatched": tr("a figure may have scored unseen"),
    **dict.fromkeys(
        ("tile-value", "box", "unclear-tile", "tile-moved", "extra-tile", "tile-mark", "unknown-tile"),
        tr("a tile is uncertain"),
    ),
    **dict.fromkeys(
        ("unseen-figure", "stray-figure", "faint-figure", "missing-figure", "whose-figure", "place", "size"),
        tr("a figure is uncertain"),
    ),
}


def points_missing(header: Header) -> bool:
    """Whether the game was joined under way, and the players have yet to give their points."""
    return bool(header.get("joined")) and header.get("carried") is None


def doubt_words(reasons: Iterable[str]) -> str:
    """One sentence, or none. A reason from a later release is given as it is."""
    clauses = dict.fromkeys(_DOUBTS.get(each) or tr('the referee noted "{reason}"', reason=each) for each in reasons)
    return tr("The score needs checking: {reasons}.", reasons=listed(clauses)) if clauses else ""


def caveats(header: Header) -> Json:
    """The keys that the status and the history share, from a header."""
    codes = header.get("doubts")
    reasons = tuple(map(str, codes)) if isinstance(codes, list) else ()
    return {
        "joined": bool(header.get("joined")),
        "points_missing": points_missing(header),
        "doubts": reasons,
        "doubt_text": doubt_words(reasons),
    }


def open_points(match: Match[Any]) -> tuple[Json, ...]:
    """Those that can change a score as the game stands."""
    return tuple(
        {
            "id": each.point.id,
            "kind": each.point.kind,
            "player": each.point.player,
            "cells": each.point.cells,
            "text": each.text,
            "points": each.points,
            "timely": each.timely and not match.over,
            "choices": [
                {"id": choice.id, "label": choice.label, "cell": answer.cell}
                for choice, answer in zip(each.choices, each.answers, strict=True)
            ],
        }
        for each in questions(match)
        if each.counts
    )
