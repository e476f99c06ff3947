"""Endgames searched to the last move."""

from __future__ import annotations

from collections.abc import Iterator

from companion.games.fish.coach.arena import Arena, Slide
from companion.games.fish.coach.bounds import Bounds
from companion.games.fish.coach.budget import Budget
from companion.games.fish.coach.ice import Contest, Memo, Step
from companion.games.fish.coach.ordering import Ordering
from companion.games.fish.coach.territory import evaluate
from companion.games.fish.rules.position import Move, Position

_INFINITY = 1 << 20


class TwoPlayerSolver:
    """Solves by null-window searches with a transposition table.

    Values are the fish still to come, the mover's less the other's, counted as `FloeSolver` counts them.
    Private floes stay in the search, since a spare move on one can force the other player to give up a good post.
    """

    def __init__(self, contest: Contest, budget: Budget) -> None:
        self._arena = arena = Arena(contest)
        self._mine, self._theirs, self._budget = arena.pack(contest.mine), arena.pack(contest.theirs), budget
        self._ordering, self._bounds = Ordering(arena), Bounds(arena, budget)
        self._states = Memo(self._ordering.state, limit=50_000)
        self._lower_bounds: dict[int, int] = {}
        self._upper_bounds: dict[int, int] = {}
        self._killer_moves: dict[int, Slide] = {}
        """The move that last caused a cut-off with these free tiles and own penguins, wherever the others stood."""

    def improving_steps(self) -> Iterator[tuple[Step, int]]:
        """Better and better steps, with the value that each guarantees. Needs contested ice. Raises OutOfBudget."""
        free, mine, theirs, ordering = self._arena.free, self._mine, self._theirs, self._ordering
        slides = [ordering.slides[rank & ordering.place] for rank in ordering.ranks(self._states[free], mine, theirs)]
        slides.sort(key=lambda slide: self._estimate(free ^ slide[0], theirs, mine ^ slide[1]) - slide[2])
        best, low, high = slides[0], -_INFINITY, _INFINITY
        target = round(self._estimate(free, mine, theirs))
        while low < high:
            most = -_INFINITY
            for slide in (best, *slides):
                end, both, gain = slide
                most = max(most, gain - self._probe(free ^ end, theirs, mine ^ both, gain - target + 1))
                if most >= target:
                    best, low, target = slide, most, most + 1
                    yield self._arena.step(best), low
                    break
            else:
                high = target = most

    def _estimate(self, free: int, mine: int, theirs: int) -> float:
        unpack = self._arena.unpack
        return evaluate(self._arena.ice, unpack[free], unpack[mine], unpack[theirs])

    def _probe(self, free: int, mine: int, theirs: int, target: int) -> int:
        """A lower bound that reaches `target` if the value does, and otherwise an upper bound below `target`."""
        state = self._states[free]
        mine &= state.border
        theirs &= state.border
        own = (free | mine) << self._arena.size | free
        key = own | theirs
        if key in self._lower_bounds and (value := self._lower_bounds[key]) >= target:
            return value
        if key in self._upper_bounds and (value := self._upper_bounds[key]) < target:
            return value
        if (decided := self._bounds.decide(state, mine, theirs, target)) is not None:
            return decided
        self._budget.spend()
        ordering, most = self._ordering, -_INFINITY
        if killer := self._killer_moves.get(own):
            end, both, gain = killer
            most = gain - self._probe(free ^ end, theirs, mine ^ both, gain - target + 1)
            if most >= target:
                self._lower_bounds[key] = most
                return most
        for rank in ordering.ranks(state, mine, theirs):
            if (slide := ordering.slides[rank & ordering.place]) is not killer:
                end, both, gain = slide
                value = gain - self._probe(free ^ end, theirs, mine ^ both, gain - target + 1)
                if value >= target:
                    self._lower_bounds[key], self._killer_moves[own] = value, slide
                    return value
                if value > most:
                    most = value
        self._upper_bounds[key] = most
        return most


class MultiplayerSolver:
    """Three or four players: the final lead over the best rival that one seat can force, should all turn on it."""

    def __init__(self, seat: int, budget: Budget) -> None:
        self.seat, self.budget = seat, budget
        self._known: dict[tuple[object, ...], bool] = {}

    def solve(self, position: Position) -> tuple[Move, int]:
        """The best move and that lead. Ties go to the move onto the most fish. Raises OutOfBudget."""
        moves = _richest_first(position)
        best, lead = moves[0], -position.board.worth(position.board.tiles) - max(position.scores.values())
        for move in moves:
            while self._forces(position.force(move, self.seat), lead + 1):
                best, lead = move, lead + 1
        return best, lead

    def _forces(self, position: Position, lead: int) -> bool:
        self.budget.spend()
        worth, collect = position.board.worth, position.switches.collect_last_tiles
        sure = [position.banked(seat) for seat in range(len(position.players))]
        open_fish = 0 if position.over else worth(position.free if collect else position.ice)
        key = (position.ice, position.penguins, position.seat, lead, *sure)
        ahead = sure.pop(self.seat) - max(sure)
        if not ahead - open_fish < lead <= ahead + open_fish:
            return ahead >= lead
        if key not in self._known:
            replies = (self._forces(position.force(move, position.seat), lead) for move in _richest_first(position))
            self._known[key] = any(replies) if position.seat == self.seat else all(replies)
        return self._known[key]


def _richest_first(position: Position) -> list[Move]:
    return sorted(position.moves(), key=lambda move: -position.board.fish[move.end])
