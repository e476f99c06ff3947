"""What the referee has not seen stays open: one list in the header, which is stored and exported with the game.

A point holds only what was seen. Its question, its answers and what hangs on it follow from the game as it is now,
so it can be settled at any time, with no camera. The header's `doubts` sums the list up for readers of a record.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Annotated, Any, Literal, NamedTuple, Protocol, runtime_checkable

from pydantic import BaseModel, ConfigDict, Field, StrictInt, StringConstraints

from companion.referee.log import Edit
from companion.referee.match import Match
from companion.referee.plain import Header, Mark
from companion.referee.shapes import Colour
from companion.referee.verdict import Choice
from companion.referee.words import Text, joined, tr

KEY = "open_points"
MOST_POINTS, MOST_CELLS = 200, 20
GUESSES = ("unconfirmed", "lost-track", "packed-up")
"""The kinds that say that the game itself may have been followed wrongly."""

_Word = Annotated[str, StringConstraints(max_length=40)]
_REASONS = {
    "packed-up": tr("The game was packed up before I had seen its last turns."),
    "lost-track": tr("I lost track of the table for a while."),
    "unconfirmed": tr("I had to go by a guess."),
    "out-of-view": tr("I cannot see all of the table, so I may have missed turns."),
}


class OpenPoint(BaseModel):
    model_config = ConfigDict(frozen=True)

    kind: _Word
    cells: Annotated[tuple[_Word, ...], Field(max_length=MOST_CELLS)] = ()
    player: Colour | None = None
    turn: Annotated[StrictInt, Field(ge=0)] = 0
    """How many turns had been played when it was opened."""
    options: Annotated[tuple[Annotated[str, StringConstraints(max_length=200)], ...], Field(max_length=10)] = ()
    """What else it may be, in the game's own notation."""
    state: Literal["open", "left", "settled"] = "open"
    """`left`: the players have passed it over at the end. A settled one is kept, so that it is not opened again."""

    @property
    def id(self) -> str:
        if self.kind in _REASONS or not self.cells:
            return f"{self.kind}@{self.turn}"
        return f"{self.kind}@{self.cells[0]}"


class Answer(NamedTuple):
    id: str
    label: Text
    match: Match[Any]
    cell: str | None = None
    """Where the answer is a place on the table."""


@dataclass(frozen=True)
class Question:
    """An open point as it is put to the players."""

    point: OpenPoint
    text: Text
    answers: tuple[Answer, ...]
    unknown: bool = False
    """More may hang on it than the answers show."""
    timely: bool = False
    """It is about the latest turn, so now is the time to answer."""
    offer: int = 0
    """Points that the players may have taken. The rules do not give them, so silence leaves no doubt."""

    @cached_property
    def points(self) -> int | None:
        """By how much the answers differ for any one player, if the game ended now. None if that is not known."""
        if self.unknown or self.offer:
            return self.offer or None
        results = [answer.match.final_scores() for answer in self.answers]
        by_player = ([result.get(player, 0) for result in results] for player in set().union(*results))
        return max((max(scores) - min(scores) for scores in by_player), default=0)

    @property
    def counts(self) -> bool:
        return self.points != 0

    @property
    def is_doubt(self) -> bool:
        return self.counts and not self.offer

    @property
    def choices(self) -> tuple[Choice, ...]:
        return tuple(Choice(f"{self.point.id}/{answer.id}", answer.label) for answer in self.answers)

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(Mark(cell, "differs") for cell in self.point.cells)

    def with_games(self, change: Callable[[Match[Any]], Match[Any]]) -> Question:
        """With the same change made to the game of each answer."""
        return replace(self, answers=tuple(each._replace(match=change(each.match)) for each in self.answers))


@runtime_checkable
class Asking(Protocol):
    """Rules that have kinds of open point of their own."""

    def question(self, match: Any, point: OpenPoint) -> Question | None:
        """None if the point is moot, as when its tile has been taken back. See `plain_question` for other kinds."""


def listed_points(match: Match[Any]) -> list[OpenPoint]:
    """Settled ones too. A code in `doubts` that no point accounts for is a point of its own."""
    points = [OpenPoint.model_validate(each) for each in match.header.get(KEY) or ()]
    kinds = {point.kind for point in points if point.state != "settled"}
    return points + [
        OpenPoint(kind=code) for code in dict.fromkeys(match.header.get("doubts") or ()) if code not in kinds
    ]


def with_points(match: Match[Any], points: Sequence[OpenPoint]) -> Match[Any]:
    if list(points) == listed_points(match):
        return match
    if len(points) > MOST_POINTS:
        points = [*points[: MOST_POINTS - 1], OpenPoint(kind="lost-track", turn=points[MOST_POINTS - 1].turn)]
    header = {key: value for key, value in match.header.items() if key not in (KEY, "doubts")}
    written = [point.model_dump(mode="json", exclude_defaults=True) for point in points]
    return replace(match, header=header | ({KEY: written} if written else {}))


def revised(match: Match[Any], opening: Iterable[OpenPoint] = (), closing: Iterable[OpenPoint] = ()) -> Match[Any]:
    """With more points, and without some that the camera has settled. One that is listed already stays as it is."""
    gone = {point.id for point in closing}
    points = {point.id: point for point in listed_points(match) if point.id not in gone or point.state == "settled"}
    for point in opening:
        points.setdefault(point.id, point)
    return with_points(match, list(points.values()))


def with_doubt(match: Match[Any], kind: str, marks: Sequence[Mark] = (), player: str | None = None) -> Match[Any]:
    """Notes that the score may be wrong, at these marks or else at the latest turn."""
    if not marks and match.turns:
        account = match.last_account()
        marks, player = account.marks, player or account.player
    cells = tuple(dict.fromkeys(mark.cell for mark in marks))[:MOST_CELLS]
    return revised(match, [OpenPoint(kind=kind, cells=cells, player=player, turn=len(match.turns))])


def with_view(match: Match[Any], unseen: Sequence[str], caught_up: bool) -> Match[Any]:
    """While play can go on at `unseen` cells, that is open. It stays so until the game has caught up with the table."""
    if points := unsettled(match, "out-of-view"):
        return revised(match, closing=points) if caught_up and not unseen else match
    point = OpenPoint(kind="out-of-view", cells=tuple(unseen[:MOST_CELLS]), turn=len(match.turns))
    return revised(match, [point]) if unseen else match


def unsettled(match: Match[Any], *kinds: str) -> list[OpenPoint]:
    return [point for point in listed_points(match) if point.kind in kinds and point.state != "settled"]


def plain_question(match: Match[Any], point: OpenPoint, reason: Text | None = None) -> Question:
    """For a point that has no other answer than that the players check the score themselves."""
    reason = reason or _REASONS.get(point.kind) or tr('The referee noted "{reason}".', reason=point.kind)
    text = joined(reason, tr("Please check the score."))
    return Question(point, text, (Answer("checked", tr("We have checked it"), match),), unknown=True)


class _Latest:
    """Each answer is a game that is played through again, and the status, the record and the verdict all want them."""

    asked: tuple[Match[Any] | None, tuple[Question, ...]] = (None, ())


def questions(match: Match[Any]) -> tuple[Question, ...]:
    """The points that are unsettled, the oldest first."""
    latest, found = _Latest.asked
    if latest is not match:
        ask = match.rules.question if isinstance(match.rules, Asking) else plain_question
        asked = filter(None, (ask(match, point) for point in listed_points(match) if point.state != "settled"))
        found = tuple(each.with_games(partial(keeping_totals, match)) for each in asked)
        _Latest.asked = match, found
    return found


def doubts(match: Match[Any]) -> list[str]:
    """The kinds of the points that can change a score."""
    return list(dict.fromkeys(each.point.kind for each in questions(match) if each.is_doubt))


def summing_up(match: Match[Any]) -> tuple[Edit, ...]:
    """What brings the header's `doubts` up to date."""
    kinds = doubts(match)
    return () if kinds == (match.header.get("doubts") or []) else (Edit({"doubts": kinds or None}),)


def with_checks(match: Match[Any], keys: Header) -> Header:
    """An edit that takes a code out of `doubts` settles the points behind it."""
    kept = keys.get("doubts") or []
    if "doubts" not in keys or KEY in keys or KEY not in match.header or not isinstance(kept, list):
        return keys
    checked = (each.point for each in questions(match) if each.is_doubt and each.point.kind not in kept)
    return {**keys, KEY: _marked(match, "settled", *checked).header.get(KEY)}


def awaited(match: Match[Any]) -> list[Question]:
    """What a game that has ended goes through before it names a winner."""
    return [each for each in questions(match) if each.point.state == "open" and each.counts]


def answered(match: Match[Any], choice: str) -> Match[Any] | None:
    """The game after `POINT/ANSWER`, or after `leave`, which passes over all that is awaited. Otherwise None."""
    if choice == "leave" and match.over and (left := awaited(match)):
        return _marked(match, "left", *(each.point for each in left))
    for question in questions(match):
        for answer, offered in zip(question.answers, question.choices, strict=True):
            if choice == offered.id:
                return _marked(answer.match, "settled", question.point)
    return None


def _marked(match: Match[Any], state: str, *points: OpenPoint) -> Match[Any]:
    """A check of the score holds for the game as far as it has got."""
    checked = {point: {"turn": len(match.turns)} for point in points if state == "settled" and point.kind in _REASONS}
    marked = {point.id: point.model_copy(update={"state": state, **checked.get(point, {})}) for point in points}
    return with_points(match, [marked.get(each.id, each) for each in listed_points(match)])


def keeping_totals(old: Match[Any], new: Match[Any]) -> Match[Any]:
    """Totals that the players gave had the true points in them, so mending an earlier turn leaves them as given."""
    carried = dict(old.header.get("carried") or {})
    for player, number in (old.header.get("carried_at") or {}).items():
        if player in carried and number <= len(old.turns):
            later = min(len(new.turns), number)
            gain = new.after(later).scores.get(player, 0) - old.after(number).scores.get(player, 0)
            carried[player] = max(0, carried[player] - gain)
    return new if carried == (old.header.get("carried") or {}) else new.apply(Edit({"carried": carried}))
