"""Judges the turns of a finished game: how it stood after each, and what a better move would have kept."""

from __future__ import annotations

from contextlib import suppress

from companion.games.fish.coach.budget import Budget, OutOfBudget
from companion.games.fish.coach.floe import haul_within
from companion.games.fish.coach.ice import Contest
from companion.games.fish.coach.outlook import outlook
from companion.games.fish.coach.player import placings_left, solve
from companion.games.fish.coach.search import Search
from companion.games.fish.coach.territory import shares
from companion.games.fish.rules.position import Position

_DEPTH = 2


def expected_scores(position: Position, budget: Budget) -> dict[str, float]:
    """Empty during the placing, when whoever placed last always seems to be ahead."""
    if position.placing:
        return {}
    seats = range(len(position.players))
    if not any(Contest(position, seat).shared for seat in seats):
        return dict(outlook(position, budget).safe)
    scores = [position.banked(seat) + fish for seat, fish in enumerate(shares(position))]
    if len(seats) == 2:
        with suppress(OutOfBudget):
            lead = _exact_lead(position, 0, budget.share(0.5))
            lead = _estimated_lead(position, 0, budget) if lead is None else lead
            scores = [(sum(scores) + lead) / 2, (sum(scores) - lead) / 2]
    return dict(zip(position.players, scores, strict=True))


def cost(before: Position, better: Position, played: Position, budget: Budget) -> float:
    """How much smaller the mover's lead is after `played` than after `better`. Both are measured in the same way."""
    seat = before.seat
    if not before.placing and not Contest(before, seat).shared:
        kept, left = (haul_within(end, end.penguins[seat], end.free, budget.share(0.5)) for end in (better, played))
        worth = before.board.worth
        return worth(better.won[seat]) + kept.fish - worth(played.won[seat]) - left.bound
    good, bad = (_exact_lead(end, seat, budget.share(0.4)) for end in (better, played))
    if good is not None and bad is not None:
        return good - bad
    try:
        return _estimated_lead(better, seat, budget) - _estimated_lead(played, seat, budget)
    except OutOfBudget:
        return 0


def _exact_lead(position: Position, seat: int, budget: Budget) -> float | None:
    if position.placing or len(position.players) > 2:
        return None
    if not Contest(position, seat).shared:
        final = outlook(position, budget)
        scores = list(final.safe.values())
        return scores[seat] - scores[1 - seat] if final.finish or position.over else None
    with suppress(OutOfBudget):
        solved = solve(position, Contest(position, position.seat), budget)
        if solved and solved.exact and solved.lead is not None:
            return solved.lead if seat == position.seat else -solved.lead
    return None


def _estimated_lead(position: Position, seat: int, budget: Budget) -> float:
    """The seat's fish less all the others'. Raises OutOfBudget."""
    contest, placings = Contest(position, seat), placings_left(position, seat)
    lead = 2 * position.banked(seat) - sum(position.banked(other) for other in range(len(position.players)))
    if seat == position.seat:
        return lead + Search(contest, budget).value(contest.free, contest.mine, contest.theirs, placings, _DEPTH)
    return lead - Search(contest, budget).value(contest.free, contest.theirs, contest.mine, placings, _DEPTH)
