"""Alpha-beta search over the contested ice, deepened until the budget is spent."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from companion.games.fish.coach.budget import Budget, OutOfBudget
from companion.games.fish.coach.ice import Contest, Step
from companion.games.fish.coach.territory import evaluate

PASS: Step = (0, 0)
"""Stands for a move on a private floe, which leaves the contested ice as it is."""
_NULL_WINDOW = 0.001


class Search:
    """One side against all the other penguins. Values are the fish still to come, the mover's less the other side's.

    With several rivals it is a best-reply search: only one of them moves, which looks further than a turn for each.
    """

    def __init__(self, contest: Contest, budget: Budget) -> None:
        self.ice, self.collect, self.budget = contest.ice, contest.collect, budget
        self._places = contest.places
        self._transpositions: dict[tuple[int, int, int], tuple[int, float, float, Step]] = {}
        """The depth searched, the least and the most that the position is worth, and its best step."""
        self._history: defaultdict[Step, int] = defaultdict(int)
        """The history heuristic: how much work each step has saved by causing cut-offs."""

    def best(self, free: int, mine: int, theirs: int, placings: int, steps: Sequence[Step], max_depth: int) -> Step:
        """The best of `steps`. `placings` counts the turns until all penguins are on the ice."""
        order = list(steps)
        with suppress(OutOfBudget):
            for depth in range(1, min(max_depth, free.bit_count() + 1) + 1):
                values, alpha = dict[Step, float](), -math.inf
                for step in list(order):
                    values[step] = self._try(free, mine, theirs, placings, step, depth, alpha, math.inf, bool(values))
                    if values[step] > alpha:
                        alpha = values[step]
                        order.insert(0, order.pop(order.index(step)))
                if depth == 1:
                    order.sort(key=values.__getitem__, reverse=True)
        return order[0]

    def _try(
        self,
        free: int,
        mine: int,
        theirs: int,
        placings: int,
        step: Step,
        depth: int,
        alpha: float,
        beta: float,
        scout: bool,
    ) -> float:
        start, end = step
        gain = self.ice.fish.get(step[self.collect], 0)
        after = (free ^ end, theirs, mine ^ start | end, placings and placings - 1, depth - 1)
        if scout and depth > 1:
            value = gain - self.value(*after, gain - alpha - _NULL_WINDOW, gain - alpha)
            if not alpha < value < beta:
                return value
        return gain - self.value(*after, gain - beta, gain - alpha)

    def value(
        self,
        free: int,
        mine: int,
        theirs: int,
        placings: int,
        depth: int,
        alpha: float = -math.inf,
        beta: float = math.inf,
    ) -> float:
        """The position's value at a fixed depth, so that two of them can be compared. Raises OutOfBudget."""
        self.budget.spend()
        if not depth:
            return evaluate(self.ice, free, mine, theirs)
        searched, low, high, first = self._transpositions.get((free, mine, theirs), (0, 0.0, 0.0, PASS))
        if searched >= depth and (low >= beta or high <= alpha or low == high):
            return low if low >= beta else high
        ice, history = self.ice, self._history
        steps = [(0, end) for end in ice.each[free & self._places]] if placings else ice.steps(mine, free)
        if not steps:
            return evaluate(ice, free, mine, theirs)
        steps.sort(key=lambda step: math.inf if step == first else history[step] + ice.fish[step[1]], reverse=True)
        best = -math.inf
        for number, step in enumerate(steps):
            value = self._try(free, mine, theirs, placings, step, depth, max(alpha, best), beta, number > 0)
            if value > best:
                best, first = value, step
                if best >= beta:
                    history[step] += depth * depth
                    break
        low, high = best if best > alpha else -math.inf, best if best < beta else math.inf
        self._transpositions[free, mine, theirs] = (depth, low, high, first)
        return best
