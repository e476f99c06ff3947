"""From the likeliest stories to a ruling: announce, wait, ask, or call a foul."""

from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any, Generic

from companion.referee.evidence import MISREAD, Site
from companion.referee.match import Match
from companion.referee.model import THINKING_SECONDS, Model
from companion.referee.open_points import with_doubt
from companion.referee.plain import who
from companion.referee.rules import P
from companion.referee.stories import SURE_OF_FOUL, Answers, Step, Story, nothing_happened
from companion.referee.telling import choice
from companion.referee.verdict import Choice, Verdict
from companion.referee.words import joined, tr

SURE_OF_TURN = 2.0
"""Nats by which a story must lead "nothing has happened" to be announced at once: odds of seven to one."""
TOSS_UP = 1.0
"""Nats within which two stories are as likely as each other."""
SECOND_LOOK_SECONDS = 1.0
"""A foul that rests on any doubtful look waits this long for a better one."""
SETTLING_SECONDS = 12.0
"""Longer than a slow turn takes. A table that no story explains is given this long before anybody is asked."""
BORNE_OUT_BY = 2
"""Later turns. A step that a plain look contradicts is believed once so many make sense only with it."""
ASK_AFTER_CHANGES, LOST_AFTER_CHANGES = 3, 6
"""Unexplained changes at separate moments. Brisk play never lets a table settle, so these count instead of seconds."""


@dataclass(frozen=True)
class Decision(Generic[P]):
    match: Match[P]
    verdict: Verdict | None = None
    about: tuple[Site, ...] = ()
    """The sites of an objection."""


@dataclass(frozen=True)
class Decider(Generic[P]):
    model: Model[P, Any]
    stories: list[Story[P]]
    ignored: dict[Site, float] = field(default_factory=dict)
    """Differences that the players have dismissed, each with the time of its change."""
    humbled: bool = False
    """A foul that was called not long ago was never mended, so the referee may be lost and accuses nobody."""

    def decide(self) -> Decision[P]:
        best, model, nothing = self.stories[0], self.model, nothing_happened(self.stories)
        if not self.is_believed(best):
            return self._explained(nothing, nothing.match, hesitating=True)
        rivals = [story for story in self.stories if story.cost < best.cost + TOSS_UP and not story.has_foul]
        if best.objection_at is not None:
            return self._objected(best, best.objection_at, nothing)
        asked = self._ask(rivals)
        if asked and not (best.steps and self._played_on(best, best.steps[0])):
            return asked
        due, guessed = model.due(best), asked or self._is_out_of_order(best) or _order_counts(best, rivals)
        return self._explained(best, with_doubt(due, "unconfirmed") if guessed else due)

    def is_believed(self, story: Story[P]) -> bool:
        """Whether the table has shown a story plainly enough, and for long enough."""
        model, evidence = self.model, self.model.evidence
        if not story.steps:
            return True
        needed = {site for step in story.steps for site in (*step.sites, *step.depends_on)}
        contradicted = any(
            story.misfit.get(site, 0) >= MISREAD and self._played_on(story, step) < BORNE_OUT_BY
            for step in story.steps
            for site in step.sites
        )
        # A hand goes away, but what is outside the picture stays there.
        awaited = evidence.hidden if story.has_foul else evidence.hidden - model.reading.outside
        if needed & awaited or contradicted or any(step.unseen for step in story.steps):
            return False
        rivals = (other for other in self.stories if other.cost < story.cost + TOSS_UP)
        if story.differences and any(set(other.differences) != set(story.differences) for other in rivals):
            return False  # one of two sites is misread, and only what follows can show which
        lead = nothing_happened(self.stories).cost - story.cost
        patience = model.patience(story)
        if not model.reading.snapshot:
            if lead < SURE_OF_TURN:
                patience = max(patience, THINKING_SECONDS)
            if story.has_foul and self._is_faint(story):
                patience = max(patience, SECOND_LOOK_SECONDS)
        return evidence.age(*story.sites) >= patience

    def is_unconfirmed(self, ended: Match[P]) -> bool:
        """Whether a difference has lasted to the end, or a story with another result is as likely."""
        best = self.stories[0]
        lasting = any(self.model.evidence.age(site) > SETTLING_SECONDS for site in self._differences(best))
        rivals = (story.match for story in self.stories if story.cost < best.cost + 2 * TOSS_UP)
        return lasting or any(rival.final_scores() != ended.position.scores for rival in rivals)

    def _objected(self, story: Story[P], index: int, nothing: Story[P]) -> Decision[P]:
        step, before = story.steps[index], story.before(index)
        later, differences = self._played_on(story, step), self._differences(story)
        assert step.objection
        if later >= self.model.turns_to_overrule:
            due = self.model.due(story)
            doubted = with_doubt(due, "unconfirmed", step.objection.marks, step.objection.player)
            return self._explained(story, doubted if story.has_foul else due)
        if step.objection.kind == "question":
            choices = self._choices(before, step.answers(), step.match)
            return Decision(before, replace(step.objection, choices=choices), step.sites)
        innocent = next(other for other in self.stories if not other.has_foul)
        close = innocent.cost - story.cost < SURE_OF_FOUL
        if close or len(differences) > 1:
            asked = self._ask([story, innocent])
            if asked or not (step.shaky and innocent.steps) or len(differences) > 1:
                return asked or self._explained(nothing, before)
        doubted = with_doubt(story.match, "unconfirmed")
        stand = choice(
            self.model, "stand", tr("Let it stand"), before, story.match, guess=later > 1, unconfirmed=doubted
        )
        verdict = step.objection
        if story.steps[-1].can_stand:
            verdict = replace(verdict, choices=(stand, *verdict.choices))
        if close:
            misread = choice(self.model, "misread", tr("It was right; you missed something"), before, innocent.match)
            verdict = replace(verdict, choices=(*verdict.choices, misread))
        if later > 1 or step.shaky or self.humbled or differences:
            text = tr("Something looks wrong. {foul} Shall it stand?", foul=verdict.text)
            mend = joined(tr("If not, take the later turns back.") if later else "", verdict.mend)
            verdict = replace(verdict, kind="question", text=text, mend=mend)
        return Decision(before, verdict, step.sites)

    def _ask(self, stories: list[Story[P]]) -> Decision[P] | None:
        if len(stories) < 2 or not (question := self.model.choices(stories)):
            return None
        (verdict, answers), match = question, stories[0].start
        innocent = next(story for story in stories if not story.has_foul)
        choices = self._choices(match, answers, with_doubt(innocent.match, "unconfirmed"))
        return Decision(match, replace(verdict, choices=choices), tuple(stories[0].sites))

    def _choices(self, match: Match[P], answers: Answers[P], guess: Match[P]) -> tuple[Choice, ...]:
        first, *others = (choice(self.model, name, label, match, after) for name, label, after in answers)
        return replace(first, guess=True, unconfirmed=choice(self.model, "", "", match, guess)), *others

    def _explained(self, story: Story[P], match: Match[P], hesitating: bool = False) -> Decision[P]:
        """What is left to say once the game has become `match` and the table is taken for `story`."""
        evidence, differences = self.model.evidence, self._differences(story)
        words, marks = self.model.describe(replace(story, misfit=dict.fromkeys(differences, MISREAD)))
        remark = self.model.remark(story)
        if not words or match.over or (remark and remark.reason == "packing-up"):
            return Decision(match, remark)
        # Each further moment at which the table changed is a turn that people have played on.
        changes = len({evidence.since(site) for site in differences})
        lost = len(self._differences(self.stories[0])) > 1 and evidence.hidden <= self.model.out_of_sight()
        accepted = self.model.as_it_stands(match)
        if lost and changes > LOST_AFTER_CHANGES and accepted:
            return Decision(with_doubt(accepted[0], "lost-track", marks))
        played_on = lost and changes >= ASK_AFTER_CHANGES and not self._may_be_taking_back()
        overdue = evidence.age(*differences) >= SETTLING_SECONDS or played_on
        if not overdue or (hesitating and evidence.hidden - self.model.reading.outside):
            if hesitating and not (self.stories[0].has_foul or self._differences(self.stories[0])):
                return Decision(match, Verdict("waiting", tr("A turn is under way."), reason="settling"))
            text = tr("Waiting for the table to settle: {differences}.", differences=words)
            return Decision(match, Verdict("waiting", text, "", None, "settling", marks))
        choices = [self._acceptance(match, after, guess=lost and after is accepted[0]) for after in accepted]
        text = tr("The table differs from the game: {differences}.", differences=words)
        mend = tr("Put it back as it was, or accept the table as it is.")
        verdict = Verdict("question", text, mend, None, "table-differs", marks, tuple(choices))
        return Decision(match, verdict, tuple(differences))

    def _may_be_taking_back(self) -> bool:
        """Several turns go back a piece at a time, with a clear view in between."""
        likely = (story for story in self.stories if story.cost < self.stories[0].cost + SURE_OF_FOUL)
        return any(step.kind == "takeback" for story in likely for step in story.steps)

    def _acceptance(self, match: Match[P], after: Match[P], guess: bool) -> Choice:
        turn = after.position.turn
        label = tr("Accept the table; {player} to play", player=who(turn)) if turn else tr("Accept the table")
        name = f"accept-{turn}" if turn else "accept"
        return choice(self.model, name, label, match, after, guess, with_doubt(after, "lost-track"))

    def _differences(self, story: Story[P]) -> list[Site]:
        evidence = self.model.evidence
        return [site for site in story.differences if self.ignored.get(site) != evidence.since(site)]

    def _played_on(self, story: Story[P], step: Step[P]) -> int:
        """How many of the story's turns were seen to come after one of its steps."""
        later = (turn.sites[0] for turn in story.turns if turn is not step)
        return sum(self.model.evidence.came_before(step.sites[0], site) for site in later)

    def _is_out_of_order(self, story: Story[P]) -> bool:
        """Whether a story is legal only in another order than its turns were seen in."""
        sites = [turn.sites[0] for turn in story.turns if turn.sites[0] in self.model.occupied()]
        return any(self.model.evidence.came_before(later, earlier) for earlier, later in combinations(sites, 2))

    def _is_faint(self, story: Story[P]) -> bool:
        beliefs = (self.model.evidence.sites.get(site) for site in story.sites)
        return any(belief and sorted([*belief.costs.values(), MISREAD])[1] < SURE_OF_TURN for belief in beliefs)


def _order_counts(best: Story[P], rivals: list[Story[P]]) -> bool:
    """Whether the same turns in another order are as likely, and give another result."""
    same_turns = (rival.match for rival in rivals if set(rival.sites) == set(best.sites))
    return len(best.turns) > 1 and any(other.final_scores() != best.match.final_scores() for other in same_turns)
