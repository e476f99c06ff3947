"""One game as its log has made it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, Literal

from companion.referee.log import Amend, Close, Corrected, Edit, Event, Open, Play, Reverted, TakeBack, Timed
from companion.referee.plain import BadInput, Entry, Header, Illegal
from companion.referee.rules import Account, P, Rules
from companion.referee.words import Text, tr

REVERTIBLE = 10
"""So many of the latest corrections can be taken back."""


@dataclass(frozen=True)
class Turn(Generic[P]):
    entry: Entry
    after: P
    corrected: bool = False
    seconds: float | None = field(default=None, compare=False)


def _in_turn(number: int, sentence: str) -> Text:
    return tr("Turn {number}: {sentence}", number=number, sentence=sentence)


class IllegalTurn(Illegal):
    """A foul in a run of turns, with its number from 1."""

    def __init__(self, number: int, foul: Illegal) -> None:
        super().__init__(foul.reason, _in_turn(number, foul.sentence), foul.marks)
        self.number = number


@dataclass(frozen=True)
class Match(Generic[P]):
    rules: Rules[P]
    header: Header
    opening: P
    turns: tuple[Turn[P], ...] = ()
    undone: tuple[Turn[P], ...] = ()
    """Turns taken back that can still be redone, the next one first."""
    closed: Literal["ended", "abandoned"] | None = None
    corrections: tuple[Corrected, ...] = field(default=(), compare=False)

    @classmethod
    def open(cls, rules: Rules[P], header: Header, plays: Iterable[Play] = ()) -> Match[P]:
        """The game after `plays`. Raises IllegalTurn or BadInput."""
        opening = position = rules.start(header)
        turns = []
        for number, play in enumerate(plays, 1):
            try:
                position = rules.play(position, play.entry)
            except Illegal as foul:
                raise IllegalTurn(number, foul) from None
            except BadInput as fault:
                raise BadInput(_in_turn(number, str(fault))) from None
            turns.append(Turn(play.entry, position, play.corrected, play.seconds))
        return cls(rules, dict(header), opening, tuple(turns))

    @cached_property
    def position(self) -> P:
        return self.rules.finish(self.after_last_turn) if self.closed == "ended" else self.after_last_turn

    @property
    def after_last_turn(self) -> P:
        """Without the final scoring of a game that was ended by hand."""
        return self.after(len(self.turns))

    @property
    def over(self) -> bool:
        return self.closed is not None or self.position.over

    @property
    def plays(self) -> list[Play]:
        return [Play(turn.entry, turn.corrected, turn.seconds) for turn in self.turns]

    def after(self, number: int) -> P:
        """The position after so many turns."""
        return self.turns[number - 1].after if number else self.opening

    def up_to(self, number: int) -> Match[P]:
        """With only its first turns. Unlike a take-back, it keeps none to be redone."""
        return replace(self, turns=self.turns[:number])

    def with_turn(self, number: int, turn: Turn[P]) -> Match[P]:
        """For a change that leaves every position as it is."""
        return replace(self, turns=(*self.turns[: number - 1], turn, *self.turns[number:]))

    def final_scores(self) -> Mapping[str, int]:
        """If the game ended now."""
        return self.rules.finish(self.position).scores

    def turns_shared_with(self, other: Match[P]) -> int:
        """How many turns, from the first, are the same in both."""
        pairs = list(zip(self.turns, other.turns, strict=False))
        return next((index for index, (ours, theirs) in enumerate(pairs) if ours.entry != theirs.entry), len(pairs))

    def account(self, number: int) -> Account:
        entry = self.turns[number - 1].entry
        if number == 1 and self.header.get("joined") and "table" in entry:
            return Account(None, tr("The referee has joined a game under way."))
        return self.rules.account(self.after(number - 1), entry, self.after(number))

    def owners(self, after: int = 0) -> list[str | None]:
        """Whose each turn is, after so many."""
        return [self.account(number + 1).player for number in range(after, len(self.turns))]

    def last_account(self) -> Account:
        return self.account(len(self.turns))

    def apply(self, *events: Event) -> Match[P]:
        """The game after more events. Raises Illegal or BadInput, and then nothing has changed."""
        match = self
        for event in events:
            match = match._apply(event)
        retold = len(events) > 1 and isinstance(events[0], TakeBack) and not any(isinstance(e, Open) for e in events)
        return match._timed_like(self) if retold and any(turn.seconds for turn in self.turns) else match

    def _apply(self, event: Event) -> Match[P]:
        match event:
            case Open(header):
                return Match.open(self.rules, header)
            case Edit(keys):
                header = {key: value for key, value in {**self.header, **keys}.items() if value is not None}
                if self.rules.start(header) == self.opening:
                    return replace(self, header=header)
                return replace(self._rescored(header, self.plays), undone=self.undone)
            case Play(entry, corrected, seconds):
                if self.closed:
                    raise Illegal("game-over", tr("This game is over."))
                redone = bool(self.undone) and self.undone[0].entry == entry
                seconds = self.undone[0].seconds if redone and seconds is None else seconds
                turn = Turn(entry, self.rules.play(self.position, entry), corrected, seconds)
                return replace(self, turns=(*self.turns, turn), undone=self.undone[1:] if redone else ())
            case TakeBack():
                if self.closed:
                    return replace(self, closed=None)
                if not self.turns:
                    raise Illegal("nothing-to-undo", tr("There is no turn to take back."))
                return replace(self, turns=self.turns[:-1], undone=(self.turns[-1], *self.undone))
            case Amend(number, entry, corrected):
                if not 1 <= number <= len(self.turns):
                    raise BadInput(tr("This game has no turn {number}.", number=number))
                plays, old = self.plays, self.turns[number - 1]
                plays[number - 1] = Play(entry, corrected or old.corrected, old.seconds)
                return self._rescored(self.header, plays)
            case Close(how):
                if self.over:
                    raise Illegal("game-over", tr("This game is over already."))
                return replace(self, closed=how)
            case Timed(number, seconds):
                return self.with_turn(number, replace(self.turns[number - 1], seconds=seconds))
            case Corrected():
                return replace(self, corrections=(*self.corrections, event)[-REVERTIBLE:])
            case Reverted():
                return replace(self, corrections=self.corrections[:-1])

    def _timed_like(self, old: Match[P]) -> Match[P]:
        """Gives turns that were taken back and replayed their old seconds, matched by entry or else by order."""
        turns = list(self.turns)
        first = next(
            (n for n, turn in enumerate(turns) if turn.seconds is None and turn not in old.turns[n : n + 1]), None
        )
        if first is None:
            return self
        entries = [turn.entry for turn in turns]
        known = {str(turn.entry): turn.seconds for turn in old.turns[first:]}
        spare = iter([turn.seconds for turn in old.turns[first:] if turn.entry not in entries])
        for index, turn in enumerate(turns[first:], first):
            if turn.seconds is None:
                key = str(turn.entry)
                turns[index] = replace(turn, seconds=known[key] if key in known else next(spare, None))
        return replace(self, turns=tuple(turns))

    def _rescored(self, header: Header, plays: list[Play]) -> Match[P]:
        return replace(Match.open(self.rules, header, plays), closed=self.closed, corrections=self.corrections)
