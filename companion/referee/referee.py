"""Puts readings to a game's judge and keeps the match, the standing verdict and the calls in step."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from companion.referee.amending import correction
from companion.referee.log import Amend, Close, Edit, Event, Open, Play, TakeBack
from companion.referee.match import Match
from companion.referee.open_points import answered, awaited, doubts, summing_up, with_doubt
from companion.referee.plain import BadInput, Entry, Header, Json, Mark, who
from companion.referee.rules import P, Rules
from companion.referee.telling import events_between
from companion.referee.verdict import Call, Choice, Judge, Ruling, Verdict, is_same
from companion.referee.words import Words, listed, tr, trn

R = TypeVar("R")
REPEAT_SECONDS = 1.0
ANSWER_SECONDS = 90.0
"""After so long with no answer to the open points, the winner is named in doubt: the table may have no phone."""
OPEN_POINT = "open-point"
"""The reason of the verdict with which a game that is over waits for answers, before it names a winner."""
_UNDECIDED = {
    "settling": "unconfirmed",
    "take-tile": "unconfirmed",
    "packing-up": "packed-up",
    "gone": "packed-up",
    "last-tile": None,
}
"""By reason, the doubt that a verdict leaves if the game ends while it is up. So does any other foul or question."""


class Referee(Generic[P, R]):
    """`house_rules` go into the header of each game that it opens; `log` hears of events before anyone else does."""

    def __init__(
        self,
        rules: Rules[P],
        judge: Judge[P, R],
        house_rules: Header,
        match: Match[P] | None = None,
        log: Callable[[Sequence[Event], Match[P]], None] = lambda events, match: None,
    ) -> None:
        self.match = match
        self.stamp: Callable[[Match[P], Sequence[Event], Match[P]], Sequence[Event]] = lambda *change: ()
        """Gives further events to log with a change, such as how long its turn took."""
        self.house_rules = house_rules
        self.dictated: Entry | None = None
        """The only entry that the next turn may be: a computer player's, which a person makes for it."""
        self.dictated_for: str | None = None
        self._rules, self._judge, self._log = rules, judge, log
        self._objection: Verdict | None = None
        self._unseen: Verdict | None = None
        """The objection that was up when the camera was last lost."""
        self._well: tuple[Match[P] | None, bool, Verdict] = (None, False, _all_is_well(None))
        self._changed_at: float | None = None
        self._reading: R | None = None
        self._ruled_at = self._now = 0.0
        self._undone_by_hand = self._written_by_hand = False

    @property
    def verdict(self) -> Verdict:
        # Asked for at every frame, and putting a turn into words is dear.
        waited = self._changed_at is not None and self._now - self._changed_at >= ANSWER_SECONDS
        if self._well[0] is not self.match or self._well[1] != waited:
            self._well = (self.match, waited, _all_is_well(self.match, waited))
        return self._objection or self._well[2]

    @property
    def doubts(self) -> list[str]:
        """Those of the result, if the game ended now."""
        match = self.match
        return doubts(match if match.over else self._with_undecided(match)) if match else []

    def hear(self, reading: R | None, t: float) -> list[Call]:
        """Takes each frame's reading, or None with the time alone."""
        self._now = t
        if self._changed_at is None:
            self._changed_at = t
        if reading is not None:
            self._reading = reading
        elif t - self._ruled_at < REPEAT_SECONDS:
            return []
        return self._rule()

    def look_away(self) -> None:
        """Forgets the last reading, as when the camera is paused or lost."""
        self._unseen = self._objection or self._unseen
        self._reading = self._objection = None

    def correct(self, *events: Event) -> list[Call]:
        """Applies what the players say. Raises Illegal or BadInput, and then nothing has changed."""
        calls = self._apply(self._closing(events), ())
        self._undone_by_hand |= any(isinstance(event, TakeBack) for event in events)
        self._written_by_hand |= any(isinstance(event, Play | Amend) for event in events)
        return calls + self._rule()

    def answer(self, choice_id: str) -> list[Call]:
        """To the verdict, or to any open point."""
        if self.match and (settled := answered(self.match, choice_id)):
            events = events_between(self.match, settled.apply(*summing_up(settled)))
            return self._apply((*events, correction(self.match, self.match.apply(*events))), ()) + self._rule()
        choice = next((choice for choice in self.verdict.choices if choice.id == choice_id), None)
        if choice is None:
            raise BadInput(tr("That question is no longer open."))
        return self._choose(choice)

    def guess(self) -> list[Call]:
        """With nobody to ask, answers an open question with the judge's best guess."""
        best = next((choice for choice in self.verdict.choices if choice.guess), None)
        return self._choose(best.unconfirmed or best) if best and self.verdict.kind == "question" else []

    def _choose(self, choice: Choice) -> list[Call]:
        self._undone_by_hand = self._written_by_hand = False
        calls = self._apply(self._closing(choice.events), choice.calls)
        if choice.remember:
            choice.remember()
        return calls + self._rule()

    def _closing(self, events: Sequence[Event]) -> Sequence[Event]:
        """What is undecided when the players end the game stays open."""
        if self.match and not self.match.over and list(events) == [Close("ended")]:
            return (*events_between(self.match, self._with_undecided(self.match)), *events)
        return events

    def _with_undecided(self, match: Match[P]) -> Match[P]:
        if not (up := self._objection or self._unseen):
            return match
        kind = _UNDECIDED.get(up.reason or "", "unconfirmed" if up.kind in ("foul", "question") else None)
        return with_doubt(match, kind, up.marks, up.player) if kind else match

    def _rule(self, again: int = 2) -> list[Call]:
        self._ruled_at = self._now
        if self._reading is None:
            return []
        ruling = self._judge.rule(self.match, self._reading, self._now)
        if withheld := self._withhold(ruling):
            ruling = Ruling(verdict=withheld)
        elif ruling.events or not ruling.verdict:
            self._undone_by_hand = self._written_by_hand = False
        before, calls = self._objection, self._apply(ruling.events, ruling.calls)
        if ruling.remember:
            ruling.remember()
        self._objection, self._unseen = ruling.verdict, None
        if (verdict := ruling.verdict) and not is_same(verdict, before):
            if verdict.kind == "foul":
                calls.append(Call("foul", {"player": verdict.player, "reason": verdict.reason, "text": verdict.text}))
            elif verdict.kind == "question":
                calls.append(Call("ask", {"text": verdict.text}))
        if ruling.events and isinstance(ruling.events[-1], Open | Close) and again:
            calls += self._rule(again - 1)  # the first turn may be on the table already
        return calls

    def _withhold(self, ruling: Ruling) -> Verdict | None:
        """The objection to a turn that is legal, yet goes against what a phone just said or is not the one dictated."""

        def keep(label: Words) -> tuple[Choice]:
            return (Choice("keep", label, ruling.events, ruling.calls, remember=ruling.remember),)

        kinds = set(map(type, ruling.events))
        if self._written_by_hand and TakeBack in kinds:
            text = tr("That turn is written down, but the table does not show it.")
            mend = tr("Move the pieces to match it.")
            return Verdict("reminder", text, mend, reason="not-on-the-table", choices=keep(tr("Go by the table")))
        if self._undone_by_hand and Close in kinds:
            text = tr("The game is not over, but its board has gone.")
            mend = tr("Lay it out as it was, or go on by taps.")
            return Verdict("reminder", text, mend, reason="undone", choices=keep(tr("End the game")))
        play = next((event for event in ruling.events if isinstance(event, Play)), None)
        if not play or not self.match or Open in kinds:
            return None
        keep_it = keep(tr("Keep it"))
        if self._undone_by_hand and any(turn.entry == play.entry for turn in self.match.undone):
            text = tr("That turn is undone, but it is still on the table.")
            mend = tr("Put the pieces back as they were.")
            return Verdict("reminder", text, mend, reason="undone", marks=self._marks(ruling), choices=keep_it)
        earlier = ruling.events[: ruling.events.index(play)]
        other_business = type(play.entry) is not type(self.dictated)  # such as a scooped floe
        if other_business or self.dictated == play.entry or not all(isinstance(event, Edit) for event in earlier):
            return None
        player = self.match.apply(*earlier).position.turn  # an Edit may have brought the computer's colour in
        if player is not None and self.dictated_for in (None, player):
            text, mend = tr("That is not the computer's move."), tr("Put it back, then make the move that is shown.")
            return Verdict("foul", text, mend, player, "not-the-computers-move", self._marks(ruling), keep_it)
        return None

    def _marks(self, ruling: Ruling) -> tuple[Mark, ...]:
        assert self.match
        after = self.match.apply(*ruling.events)
        marks = after.last_account().marks if after.turns else ()
        return tuple(replace(mark, role="put-back") if mark.role == "from" else mark for mark in marks)

    def _apply(self, events: Sequence[Event], calls: Sequence[Call]) -> list[Call]:
        if not events:
            return list(calls)
        events = [Open({**self.house_rules, **event.header}) if isinstance(event, Open) else event for event in events]
        before = self.match
        if before:
            after = before.apply(*events)
            stamps = self.stamp(before, events, after)
            events, after = [*events, *stamps], after.apply(*stamps)
        elif isinstance(events[0], Open):
            after = Match.open(self._rules, events[0].header).apply(*events[1:])
        else:
            raise BadInput(tr("No game has begun yet."))
        summary = summing_up(after)
        after = after.apply(*summary)
        self._log([*events, *summary], after)
        self.match, self.dictated, self._objection = after, None, None
        self._changed_at = self._unseen = None
        if after.position.over and not (before and before.position.over and _result(before) == _result(after)):
            return [*calls, Call("end", _result(after))]
        return list(calls)


def _result(match: Match[P]) -> Json:
    return {"scores": dict(match.position.scores)} | ({"doubts": kinds} if (kinds := doubts(match)) else {})


def _all_is_well(match: Match[P] | None, waited: bool = False) -> Verdict:
    if match is None:
        return Verdict("waiting", tr("Looking for the game. Lay it out under the camera."))
    position = match.position
    if match.closed == "abandoned":
        return Verdict("over", tr("The game was put away unfinished."))
    if position.over and not waited and (points := awaited(match)):
        text = trn(
            "The game is over. {n} question before I name the winner:",
            "The game is over. {n} questions before I name the winner:",
            len(points),
        )
        first, leave = points[0], Choice("leave", tr("Skip, and name the winner"), guess=True)
        detail = {"open_point": first.point.id}
        return Verdict("over", text, first.text, None, OPEN_POINT, first.marks, (*first.choices, leave), detail)
    if position.over:
        winners = position.winners
        best = match.rules.in_words(max(position.scores.values(), default=0))
        won = trn(
            "{players} wins with {score}!",
            "{players} share the win with {score}!",
            len(winners),
            players=listed(map(who, winners)),
            score=best,
        )
        mend: Words = tr("Please check the score.") if doubts(match) else ""
        return Verdict("over", won if winners else tr("The game is over."), mend)
    if not match.turns:
        return Verdict("waiting", tr("Ready for the first turn."))
    account = match.last_account()
    return Verdict("accepted", account.text, player=account.player, marks=account.marks)
