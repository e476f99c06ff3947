"""The one judge of every game. It follows a table through its life cycle, and decides each turn on the way."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Generic

from companion.referee.decision import SETTLING_SECONDS, Decider, Decision
from companion.referee.evidence import Site
from companion.referee.log import Close, Edit, Open, TakeBack
from companion.referee.match import Match
from companion.referee.model import THINKING_SECONDS, Model, R, Shows
from companion.referee.open_points import with_doubt
from companion.referee.plain import Header
from companion.referee.rules import P
from companion.referee.stories import Story, nothing_happened, taken_back
from companion.referee.telling import tell
from companion.referee.verdict import Call, Choice, Ruling, Verdict, is_same
from companion.referee.words import tr

HUMBLE_SECONDS = 90.0
"""After a foul that nobody mended, fouls are put as questions for this long: longer than a misread lasts."""
REMINDED_FOR = 2
"""Turns. A reminder that stayed up for longer would drown their announcements."""
PACKING_UP = Verdict("waiting", tr("It looks as if the game is being put away."), reason="packing-up")
_ANOTHER_GAME = (Shows.AN_OPENING, Shows.A_GAME_UNDER_WAY)


@dataclass(frozen=True)
class Memory(Generic[P]):
    """What the log does not hold. It changes only with a ruling or a choice that was applied."""

    opened: Header | None = None
    """The opening as it was read, which the players may have corrected since."""
    objection: Decision[P] | None = None
    ignored: dict[Site, float] = field(default_factory=dict)
    accusation: tuple[float, tuple[Site, ...]] = (-math.inf, ())
    """When the latest foul was last up, and its sites, until it is mended."""
    swept: Match[P] | None = None
    """The game before its board went, which may only be under a cloth."""
    played_out: bool = False
    """The judge, not a player, has ended the game, so it may yet go on."""
    reminded: tuple[tuple[Verdict, int], ...] = ()
    """Each reminder, and after how many turns it was first given."""


class Judge(Generic[P, R]):
    def __init__(self, model: Model[P, R]) -> None:
        self._model = model
        self._memory: Memory[P] = Memory()
        self._reading: R | None = None
        self._shows, self._shown_at = Shows.NOTHING, 0.0
        self._searched: tuple[Match[P], int, list[Story[P]]] | None = None

    def rule(self, match: Match[P] | None, reading: R, t: float) -> Ruling:
        model = self._model
        if reading is self._reading:
            model.evidence.wait(t)
        else:
            self._reading = reading
            model.observe(match, reading, t)
        if (shows := model.shows(match)) is not self._shows:
            self._shows, self._shown_at = shows, t
        if match and match.turns and not match.over:
            return self._play(match) if shows is Shows.THIS_GAME else self._pack_up(match)
        if shows in _ANOTHER_GAME and (not match or match.over or model.opening() != self._memory.opened):
            return self._open()
        if match is None or shows is Shows.NOTHING:
            return Ruling()
        if shows is Shows.A_GAME_UNDER_WAY:
            return self._join(match)
        return self._reopen(match) if match.over else self._play(match)

    def _open(self) -> Ruling:
        opening = self._model.opening()

        def remember() -> None:
            self._memory = Memory(opened=opening)
            self._model.begin()

        return Ruling((Open(opening),), remember=remember)

    def _join(self, match: Match[P]) -> Ruling:
        """The table is written down as it stands. No turn is made up for what went before."""
        if joined := self._joined(match):
            return replace(tell(self._model, match, joined), calls=(Call("join"),))
        text = tr("A game seems to be under way, and I cannot make out who is playing.")
        return Ruling(verdict=Verdict("reminder", text, tr("Lay a new board to start one."), reason="missed-start"))

    def _joined(self, match: Match[P]) -> Match[P] | None:
        return next(iter(self._model.as_it_stands(match.apply(Edit({"joined": True})))), None)

    def _was_joined_in_mid_turn(self, match: Match[P], best: Story[P]) -> bool:
        """Until a first turn has made sense, the table may have been written down with a piece in somebody's hand."""
        evidence = self._model.evidence
        if not match.header.get("joined") or len(match.turns) != 1 or evidence.hidden:
            return False
        return best.has_foul or (bool(best.differences) and evidence.age(*best.differences) >= SETTLING_SECONDS)

    def _play(self, match: Match[P]) -> Ruling:
        model, memory, stories = self._model, self._memory, self._stories(match)
        best = stories[0]
        decider = Decider(model, stories, memory.ignored, self._is_humbled(best))
        if model.is_swept(best):
            return self._pack_up(match, best.differences)
        if self._was_joined_in_mid_turn(match, best):
            return replace(tell(model, match, self._joined(taken_back(match, 1)) or match), calls=())
        decision = decider.decide()
        followed = not decision.about and decider.is_believed(best)
        decision = replace(decision, match=model.review(decision.match, best if followed else None))
        decision, memory = self._nagging_no_more(decision, memory)
        if model.is_played_out(best) and not (decision.verdict and decision.verdict.kind == "foul"):
            decision, memory = Decision(decision.match.apply(Close("ended"))), replace(memory, played_out=True)
        if decision.match.over and decider.is_unconfirmed(decision.match):
            decision = replace(decision, match=with_doubt(decision.match, "unconfirmed", model.describe(best)[1]))
        if decision.verdict and decision.verdict.kind == "foul":
            memory = replace(memory, accusation=(model.evidence.t, decision.about))
        elif self._is_mended(best):
            memory = replace(memory, accusation=(-math.inf, ()))
        if memory.objection and not decision.about and self._still_stands(memory.objection, decision.match, best):
            decision = replace(memory.objection, match=decision.match)
        memory = replace(memory, objection=decision if decision.about else None)
        ruling = tell(model, match, decision.match)
        return replace(ruling, verdict=self._with_dismissal(decision, memory), remember=self._keeping(memory))

    def _nagging_no_more(self, decision: Decision[P], memory: Memory[P]) -> tuple[Decision[P], Memory[P]]:
        """Drops a reminder or a lone difference that people have played on through. What counts is an open point."""
        verdict, turns = decision.verdict, len(decision.match.turns)
        lone = verdict and verdict.reason == "table-differs" and len(decision.about) == 1
        if verdict is None or not verdict.marks or not (lone or verdict.kind == "reminder"):
            return decision, memory
        given = (at for said, at in memory.reminded if is_same(verdict, said) and {*verdict.marks} <= {*said.marks})
        if (first := next(given, None)) is None:
            return decision, replace(memory, reminded=(*memory.reminded, (verdict, turns)))
        if turns <= first + REMINDED_FOR:
            return decision, memory
        match = with_doubt(decision.match, "unconfirmed", verdict.marks) if lone else decision.match
        return Decision(match), self._ignoring(decision.about, memory) if lone else memory

    def _ignoring(self, sites: tuple[Site, ...], memory: Memory[P]) -> Memory[P]:
        ignored = memory.ignored | {site: self._model.evidence.since(site) for site in sites}
        return replace(memory, ignored=ignored, objection=None)

    def _is_humbled(self, best: Story[P]) -> bool:
        """Whether the referee has been wrong in this game, or its last foul was never mended and so may have been."""
        called_at, at, standing = self._memory.accusation[0], best.objection_at, self._memory.objection
        step, up = None if at is None else best.steps[at], standing and standing.verdict
        first_site = standing.about[:1] if standing else ()
        same = step and up and up.kind == "foul" and step.sites[0] in first_site and is_same(up, step.objection)
        unmended = self._model.evidence.t - called_at < HUMBLE_SECONDS and not self._is_mended(best)
        return not same and (unmended or self._model.may_be_lost(best.start))

    def _is_mended(self, best: Story[P]) -> bool:
        (called_at, sites), evidence = self._memory.accusation, self._model.evidence
        return not (best.differences or best.has_foul) and any(
            evidence.since(s) > called_at and evidence.by_hand(s) for s in sites
        )

    def _still_stands(self, objection: Decision[P], match: Match[P], best: Story[P]) -> bool:
        """An objection stays up while a hand may be mending it, and until something else has been decided."""
        unsettled = {*self._model.evidence.hidden, *best.sites, *best.differences}
        return objection.match.turns == match.turns and not match.over and not unsettled.isdisjoint(objection.about)

    def _with_dismissal(self, decision: Decision[P], memory: Memory[P]) -> Verdict | None:
        verdict = decision.verdict
        if verdict is None or verdict.reason != "table-differs":
            return verdict
        remember = self._keeping(self._ignoring(decision.about, memory))
        return replace(
            verdict, choices=(*verdict.choices, Choice("ignore", tr("The game is right"), remember=remember))
        )

    def _pack_up(self, match: Match[P], gone: list[Site] | None = None) -> Ruling:
        """`gone` has the sites that were cleared, if the board can still be made out."""
        model, another = self._model, self._shows in _ANOTHER_GAME
        waited = model.evidence.age(*gone) if gone else model.evidence.t - self._shown_at
        if waited < THINKING_SECONDS and not model.reading.snapshot:
            return Ruling(verdict=PACKING_UP)
        ended = model.put_away(match) or (match.apply(Close("abandoned")) if another else None)
        if ended is None:
            end, drop = (Close("ended"),), (Close("abandoned"),)
            choices = (Choice("end", tr("Score it as it stood"), end), Choice("drop", tr("Drop it"), drop))
            text, mend = tr("The board has gone. Is the game over?"), tr("If not, bring it back into view.")
            return Ruling(verdict=Verdict("question", text, mend, None, "gone", (), choices))
        if ended.position.over:
            ended = with_doubt(ended, "packed-up")
        return replace(tell(model, match, ended), remember=self._keeping(Memory(swept=match)))

    def _reopen(self, match: Match[P]) -> Ruling:
        """A game goes on if its board comes back as it was, or if a piece is added, which packing up never does."""
        model, memory = self._model, self._memory
        if memory.swept:
            if model.evidence.hidden or (best := self._stories(memory.swept)[0]).differences or best.steps:
                return Ruling()
            return replace(tell(model, match, memory.swept), remember=self._keeping(Memory()))
        if match.closed and not memory.played_out:
            return Ruling()
        stories = self._stories(match)
        best = stories[0]
        added = not model.occupied().isdisjoint(best.sites)
        if not added or best.objection_at is not None or best.differences:
            return Ruling(verdict=model.remark(nothing_happened(stories)))
        if not Decider(model, stories).is_believed(best):
            return Ruling()
        goes_on = best.turns or not match.closed
        return tell(model, match, model.due(best) if goes_on else best.match.apply(Close("ended")))

    def _stories(self, match: Match[P]) -> list[Story[P]]:
        model = self._model
        if not self._searched or self._searched[0] is not match or self._searched[1] != model.evidence.revision:
            start = match.apply(TakeBack()) if match.closed else match
            self._searched = match, model.evidence.revision, model.stories(start, match.over)
        return self._searched[2]

    def _keeping(self, memory: Memory[P]) -> Callable[[], None]:
        return partial(setattr, self, "_memory", memory)
