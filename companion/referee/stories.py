"""Searches for what may have happened between the game so far and the table as it is now.

A story costs its prior, which is the sum of its steps, plus its misfit with the evidence. Both are in nats.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Generic, Literal, TypeAlias

from companion.referee.evidence import MISREAD, Evidence, Site
from companion.referee.log import TakeBack
from companion.referee.match import Match
from companion.referee.rules import P
from companion.referee.verdict import Verdict
from companion.referee.words import Words

# Priors in nats. Only their order and their distance from MISREAD matter.
TURN = 1.0
"""The usual thing. It is above nothing, so that the shorter of two stories wins."""
TAKE_BACK = 2.0
"""People do it a few times in a game."""
FOUL = 4.0
"""On top of a turn: dearer than a changed mind, and cheaper than a plain misread."""
PLAYED_ON = 3.0
"""For each turn seen after a foul. People mend a real one, so after two more turns a misread is the likelier."""
NO_HAND = MISREAD + TURN
"""On top of any action where no hand has been. Pieces do not move by themselves, so it is dearer than a misread."""
TIE_BREAK = 0.1
"""For what only chooses between equal stories, such as the order in which two things were seen."""

SURE_OF_FOUL = 3.0
"""Nats by which a foul must lead every story without one: odds of twenty to one. No decision needs a wider lead."""
NOTICEABLE = 4.0
"""Nats of misfit at one site that amount to a difference, rather than to a poor look or loose play."""
OPEN_TURNS = 4
"""So many of the latest turns may be told in another way, or may pass between two clear views."""
MOST_STORIES = 1500
"""The search runs on the table's own thread, so it has to be over in a moment."""

Answers: TypeAlias = Sequence[tuple[str, Words, Match[P]]]
"""To a question: each one's id, words and game."""


@dataclass(frozen=True)
class Step(Generic[P]):
    """One thing that people did, or one earlier misread put right, and the game after it."""

    kind: Literal["turn", "piece", "takeback", "revision"]
    """A `piece` is put down or lifted without being a turn of its own."""
    match: Match[P]
    cost: float
    sites: tuple[Site, ...]
    """What shows it. The first of them dates it."""
    objection: Verdict | None = None
    """A foul, or a question that has to be settled first. `match` has the step as let stand."""
    can_stand: bool = True
    """If not, `match` is without the step, and no story goes on from it."""
    depends_on: tuple[Site, ...] = ()
    """Further sites that must be in view before the step is believed."""
    unseen: bool = False
    """It stands for any of several that nothing shows. It can clear a player, but is never announced."""
    answers: Callable[[], Answers[P]] = tuple
    """Where the objection is a question, gives its answers."""
    guessed: bool = False
    """It puts a piece where none is seen."""
    shaky: bool = False
    """Its foul rests on what is easily misread, so it is asked about and not called."""

    @property
    def is_foul(self) -> bool:
        return self.objection is not None and self.objection.kind == "foul"


@dataclass(frozen=True)
class Story(Generic[P]):
    start: Match[P]
    steps: tuple[Step[P], ...]
    prior: float
    misfit: Mapping[Site, float]
    """What each site costs if the story is true. Sites that cost nothing are left out."""
    bar: Callable[[], float] = field(default=lambda: math.inf, compare=False)
    """The cost from which a story is of no interest to the search, as far as that has got."""

    @cached_property
    def cost(self) -> float:
        return self.prior + sum(self.misfit.values())

    @property
    def match(self) -> Match[P]:
        return self.before(len(self.steps))

    @cached_property
    def objection_at(self) -> int | None:
        return next((index for index, step in enumerate(self.steps) if step.objection), None)

    @property
    def has_foul(self) -> bool:
        return any(step.is_foul for step in self.steps)

    @property
    def turns(self) -> list[Step[P]]:
        return [step for step in self.steps if step.kind == "turn"]

    @property
    def last(self) -> Step[P] | None:
        return self.steps[-1] if self.steps else None

    @property
    def sites(self) -> list[Site]:
        return [site for step in self.steps for site in step.sites]

    @property
    def differences(self) -> list[Site]:
        """The sites that the story has to call misread."""
        return [site for site, cost in self.misfit.items() if cost >= NOTICEABLE]

    def can_afford(self, cost: float) -> bool:
        """Whether a step that adds so much is worth working out."""
        return self.prior + cost < self.bar()

    def before(self, index: int) -> Match[P]:
        return self.steps[index - 1].match if index else self.start


def search(
    match: Match[P],
    evidence: Evidence,
    steps: Callable[[Story[P]], Iterable[Step[P]]],
    misfit: Callable[[Match[P]], Mapping[Site, float]],
) -> list[Story[P]]:
    """The likeliest stories, the best first. That nothing has happened is always one of them."""

    def bar() -> float:
        return least + SURE_OF_FOUL

    nothing = Story(match, (), 0.0, misfit(match), bar)
    order, least, told = count(1), nothing.cost, {_outcome(nothing): nothing}
    waiting = [(nothing.cost, 0, nothing)]
    while waiting and len(told) < MOST_STORIES:
        story = heapq.heappop(waiting)[-1]
        if story.prior >= bar() or told[_outcome(story)] is not story:
            continue
        for step in steps(story):
            prior = story.prior + step.cost + _against_the_hands(story, step, evidence)
            if prior >= bar():
                continue
            excused = () if step.can_stand else step.sites
            costs = {site: cost for site, cost in misfit(step.match).items() if site not in excused}
            longer = Story(match, (*story.steps, step), prior, costs, bar)
            if (same := told.get(outcome := _outcome(longer))) is None or longer.cost < same.cost:
                told[outcome], least = longer, min(least, longer.cost)
                if step.can_stand:
                    heapq.heappush(waiting, (longer.cost, next(order), longer))
    return sorted(told.values(), key=lambda story: story.cost)


def nothing_happened(stories: Iterable[Story[P]]) -> Story[P]:
    return next(story for story in stories if not story.steps)


def taken_back(match: Match[P], turns: int) -> Match[P]:
    return match.apply(*[TakeBack()] * turns)


def _against_the_hands(story: Story[P], step: Step[P], evidence: Evidence) -> float:
    """What a step costs for having no hand behind it, or for being told out of the order in which things changed."""
    if step.kind == "revision":
        return 0.0
    site, before = step.sites[0], evidence.seems_before
    earlier = [other for other in story.steps if other.kind in ("turn", "piece")]
    # People do not play on from a foul unless they are seen to.
    too_late = sum(not before(e.sites[0], site) if e.objection else before(site, e.sites[0]) for e in earlier)
    unhandled = sum(not evidence.by_hand(each) for each in step.sites) / len(step.sites)
    played_on = sum(_follows(step, other, evidence) or _follows(other, step, evidence) for other in earlier)
    return NO_HAND * unhandled + TIE_BREAK * too_late + PLAYED_ON * played_on


def _follows(turn: Step[P], foul: Step[P], evidence: Evidence) -> bool:
    return turn.kind == "turn" and foul.is_foul and evidence.came_before(foul.sites[0], turn.sites[0])


def _outcome(story: Story[P]) -> tuple[object, ...]:
    """What two stories share if they are the same but for the order of their steps."""
    match, old = story.match, story.start.turns
    new = tuple((n, str(turn.entry)) for n, turn in enumerate(match.turns) if n >= len(old) or turn is not old[n])
    unrecorded = tuple(step.sites for step in story.steps if not step.can_stand)
    return len(match.turns), match.position.players, new, unrecorded
