"""What penguins can really collect from ice that they have to themselves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from companion.games.fish.coach.budget import Budget, OutOfBudget
from companion.games.fish.coach.ice import Ice, Step, ice_of
from companion.games.fish.rules.board import cells
from companion.games.fish.rules.position import Move, Position

STEPS = 10_000
MAX_DEPTH = 120
"""The most tiles that a recursive search takes on."""
_BEAM_WIDTHS = (4, 16, 64)


@dataclass(frozen=True)
class Haul:
    fish: int
    """What the paths collect, with the tiles under the penguins as far as the rules count them."""
    paths: tuple[tuple[int, ...], ...]
    """As `Position.scoop` takes them. Order matters: one penguin may slide over tiles that another takes later."""
    bound: int
    """No way of playing collects more."""

    @property
    def exact(self) -> bool:
        return self.fish == self.bound

    @property
    def first_move(self) -> Move | None:
        return next((Move(path[0], path[1]) for path in self.paths if path[1:]), None)


def best_haul(position: Position, penguins: int, steps: int = STEPS) -> Haul:
    """The most that these penguins of one player collect if all others stand still. It depends on no clock."""
    return haul_within(position, penguins, position.free, Budget(steps))


def haul_within(position: Position, penguins: int, free: int, budget: Budget) -> Haul:
    """The same, from the tiles `free` alone."""
    ice, collect = ice_of(position.board), position.switches.collect_last_tiles
    fish = bound = position.board.worth(penguins) if collect else 0
    solver, walk = FloeSolver(ice, collect, budget), []
    floes = solver.split(ice.pack(free), ice.pack(penguins))
    for number, (tiles, walkers) in enumerate(floes):
        solver.budget = budget.share(1 / (len(floes) - number))
        steps, most = solver.plan(tiles, walkers)
        budget.used += solver.budget.used
        fish, bound = fish + sum(map(solver.gain, steps)), bound + most
        walk += [(ice.cell[start], ice.cell[end]) for start, end in steps]
    return Haul(fish, _paths(walk, penguins), bound)


class FloeSolver:
    """Solves floes in the masks of `Ice`, and remembers them.

    Where last tiles are collected, a tile is as good as won once a penguin lands on it, and counts then. Otherwise it
    counts when it is left. Either way a stuck penguin has nothing more to gain and can be forgotten.
    """

    def __init__(self, ice: Ice, collect: bool, budget: Budget) -> None:
        self.ice, self.collect, self.budget = ice, collect, budget
        self._known: dict[tuple[int, int], tuple[int, Step | None]] = {}
        """A floe's worth and the step that gets it, or an upper bound and None."""

    def gain(self, step: Step) -> int:
        return self.ice.fish[step[self.collect]]

    def split(self, free: int, penguins: int) -> list[tuple[int, int]]:
        """The separate floes with the penguins on each, smallest first."""
        ice, floes = self.ice, []
        penguins &= ice.spread(free)
        while penguins:
            floe = ice.flood(penguins & -penguins, free | penguins)
            floes.append((floe & free, floe & penguins))
            penguins &= ~floe
        return sorted(floes, key=lambda floe: floe[0].bit_count()) if floes[1:] else floes

    def most(self, free: int, penguins: int, to_beat: int = -1) -> int:
        """The haul if it is above `to_beat`, or else an upper bound of at most `to_beat`. Raises OutOfBudget."""
        floes = self.split(free, penguins)
        if not floes:
            return 0
        small = sum(self._solve(*floe, -1) for floe in floes[:-1])
        return small + self._solve(*floes[-1], to_beat - small)

    def plan(self, free: int, penguins: int) -> tuple[list[Step], int]:
        """The best walk over one floe that the budget finds, and an upper bound for all walks."""
        bound, walk = self._upper_bound(free, penguins), self._greedy_walk(free, penguins)
        whole, self.budget = self.budget, self.budget.share(0.5)
        with suppress(OutOfBudget):
            for width in _BEAM_WIDTHS:
                if (fish := sum(map(self.gain, walk))) < bound:
                    walk = self._beam(free, penguins, width, fish) or walk
        whole.used += self.budget.used
        self.budget = whole
        with suppress(OutOfBudget):
            while sum(map(self.gain, walk)) < bound and free.bit_count() <= MAX_DEPTH:
                if (most := self._solve(free, penguins, bound - 1)) == bound:
                    walk = list(self._stored_walk(free, penguins))
                bound = most
        return walk, bound

    def _solve(self, free: int, penguins: int, to_beat: int) -> int:
        bound, best_step = self._known.get((free, penguins)) or (self._upper_bound(free, penguins), None)
        if best_step or bound <= to_beat:
            return bound
        best = -1
        for step in self._fewest_neighbours_first(free, penguins):
            self.budget.spend()
            (start, end), gain = step, self.gain(step)
            fish = gain + self.most(free ^ end, penguins ^ start | end, max(best, to_beat) - gain)
            if fish > best:
                best, best_step = fish, step
                if best >= bound:
                    break
        self._known[free, penguins] = (best, best_step if best > to_beat else None)
        return best

    def _stored_walk(self, free: int, penguins: int) -> Iterator[Step]:
        for tiles, walkers in self.split(free, penguins):
            step = self._known[tiles, walkers][1]
            assert step
            yield step
            yield from self._stored_walk(tiles ^ step[1], walkers ^ step[0] | step[1])

    def _upper_bound(self, free: int, penguins: int) -> int:
        """All the fish, less the dead ends that there are too few penguins for."""
        ice = self.ice
        fish = ice.worth(free) if self.collect else ice.worth(free | penguins)
        ends, count = self._dead_ends(free, penguins), penguins.bit_count()
        if not self.collect:  # nobody leaves a dead end, and every penguin stays behind on a tile
            return fish - ice.worth(ends) - max(0, count - ends.bit_count())
        if ends.bit_count() > count:
            fish -= sum(sorted(ice.fish[tile] for tile in ice.each[ends])[:-count])
        return fish

    def _dead_ends(self, free: int, penguins: int) -> int:
        """The tiles that a penguin cannot leave: they have one neighbour, and no slide can arrive over it."""
        ice, once, twice, run_up = free | penguins, 0, 0, 0
        for shift in (1, self.ice.down_left, self.ice.down_right):
            before, behind = ice << shift, ice >> shift
            twice |= once & (before | behind) | before & behind
            once |= before | behind
            run_up |= (free & before) << shift | (free & behind) >> shift
        return free & ~twice & ~run_up

    def _fewest_neighbours_first(self, free: int, penguins: int) -> list[Step]:
        """Warnsdorff's rule: tiles with few neighbours are easily cut off, so visit them first, but dead ends last."""
        neighbours = self.ice.neighbours
        return sorted(self.ice.steps(penguins, free), key=lambda step: (neighbours[step[1]] & free).bit_count() or 7)

    def _greedy_walk(self, free: int, penguins: int) -> list[Step]:
        """A walk along the edge that costs no search, so that there is an answer whatever the budget."""
        walk = []
        while steps := self._fewest_neighbours_first(free, penguins):
            start, end = next(step for step in steps if self.ice.neighbours[step[0]] & step[1])
            free, penguins = free ^ end, penguins ^ start | end
            walk.append((start, end))
        return walk

    def _beam(self, free: int, penguins: int, width: int, to_beat: int) -> list[Step] | None:
        """A walk worth more than `to_beat`, if following the `width` most promising ones finds any."""
        ice, best = self.ice, None
        beam: list[tuple[int, int, int, list[Step]]] = [(0, free, penguins, [])]
        while beam:
            ahead = {}
            for fish, free, penguins, walk in beam:
                if fish > to_beat:
                    to_beat, best = fish, walk
                for step in ice.steps(penguins, free):
                    self.budget.spend()
                    walkers, gained = penguins ^ step[0] | step[1], fish + self.gain(step)
                    left = ice.flood(walkers, free ^ step[1])
                    walkers &= ice.spread(left)
                    if (bound := gained + self._upper_bound(left, walkers)) > to_beat:
                        ahead[bound, -self._perimeter(left), left, walkers] = (gained, left, walkers, [*walk, step])
            beam = [ahead[key] for key in sorted(ahead, reverse=True)[:width]]
        return best

    def _perimeter(self, free: int) -> int:
        """A compact floe has a short edge, and is easier to clear than a ragged one."""
        return sum((free ^ free << shift).bit_count() for shift in (1, self.ice.down_left, self.ice.down_right))


def _paths(walk: Sequence[tuple[int, int]], penguins: int) -> tuple[tuple[int, ...], ...]:
    paths: list[list[int]] = []
    for start, end in walk:
        if not paths or paths[-1][-1] != start:
            paths.append([start])
        paths[-1].append(end)
        penguins &= ~(1 << start)
    return (*map(tuple, paths), *((cell,) for cell in cells(penguins)))
