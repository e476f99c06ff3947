"""Endgames searched to the last move."""

from __future__ import annotations

from collections.abc import Iterator

from companion.games.fish.budget import Budget
from companion.games.fish.floe import Floes
from companion.games.fish.ice import Ice, Memo, Step
from companion.games.fish.rules import Move, Position
from companion.games.fish.territory import prospects

_ENDLESS = 1 << 20
_CAREFUL_FROM = 11
"""With so many free tiles it pays to judge every move before trying any."""


class Duel:
    """Two players. Values are the fish still to come, the mover's less the other's, counted as `Floes` counts them.

    Private floes stay in the search, since a spare move on one can force the other player to give up a good post.
    """

    def __init__(self, ice: Ice, collect: bool, budget: Budget) -> None:
        self.ice, self.collect, self.budget = ice, collect, budget
        floes = Floes(ice, collect, budget)
        self._alone: Memo[tuple[int, int], int] = Memo(lambda floe: floes.most(*floe), limit=200_000)
        self._known: dict[tuple[int, int, int], tuple[int, int, Step | None]] = {}
        """The least and the most that a position is worth, and the step that last proved the least."""

    def solve(self, free: int, mine: int, theirs: int) -> tuple[Step, int]:
        """The best step and its value, where some ice is contested. Raises Spent."""
        steps = list(self._promising_first(free, mine, theirs, None))
        best, low, high = steps[0], -_ENDLESS, _ENDLESS
        target = round(prospects(self.ice, free, mine, theirs))
        while low < high:
            most = -_ENDLESS
            for step in (best, *steps):
                gain = self.ice.fish[step[self.collect]]
                most = max(
                    most, gain - self._probe(free ^ step[1], theirs, mine ^ step[0] | step[1], gain - target + 1)
                )
                if most >= target:
                    best, low, target = step, most, most + 1
                    break
            else:
                high = target = most
        return best, low

    def _probe(self, free: int, mine: int, theirs: int, target: int) -> int:
        """A floor under the value if that reaches `target`, and otherwise a ceiling below `target`."""
        shore = self.ice.spread(free)
        key = (free, mine := mine & shore, theirs := theirs & shore)
        low, high, first = self._known.get(key) or self._bounds(free, mine, theirs)
        if low >= target:
            return low
        if high < target:
            return high
        self.budget.spend()
        fish, most = self.ice.fish, -_ENDLESS
        for step in self._promising_first(free, mine, theirs, first):
            start, end = step
            gain = fish[step[self.collect]]
            value = gain - self._probe(free ^ end, theirs, mine ^ start | end, gain - target + 1)
            if value >= target:
                self._known[key] = (value, high, step)
                return value
            if value > most:
                most = value
        self._known[key] = (low, most, first)
        return most

    def _bounds(self, free: int, mine: int, theirs: int) -> tuple[int, int, None]:
        """Each side gets at least its private ice, and at most all that it can walk to."""
        ice, alone = self.ice, self._alone
        my_ice, their_ice = ice.flood(mine, free), ice.flood(theirs, free)
        shared = my_ice & their_ice
        if not shared:
            value = alone[my_ice, mine] - alone[their_ice, theirs]
            return value, value, None
        low, high = -ice.worth(their_ice), ice.worth(my_ice)
        if not self.collect:
            low, high = low - ice.worth(theirs), high + ice.worth(mine)
        if my_ice != shared:
            low += alone[my_ice ^ shared, mine]
        if their_ice != shared:
            high -= alone[their_ice ^ shared, theirs]
        return low, high, None

    def _promising_first(self, free: int, mine: int, theirs: int, first: Step | None) -> Iterator[Step]:
        if first:
            yield first
        ice, ranked = self.ice, []
        fish, neighbours, each = ice.fish, ice.neighbours, ice.each
        if free.bit_count() >= _CAREFUL_FROM:
            for start, end in ice.steps(mine, free):
                ranked.append((prospects(ice, free ^ end, theirs, mine ^ start | end) - fish[end], start, end))
        else:  # a cramped penguin first, to a rich and roomy tile that the other side wants too
            wanted = 0
            for penguin in each[theirs]:
                wanted |= ice.reach(penguin, free)
            for start in each[mine]:
                ends = each[ice.reach(start, free)]
                for end in ends:
                    appeal = 3 * fish[end] + (neighbours[end] & free).bit_count() + (4 if end & wanted else 0)
                    ranked.append((len(ends) - appeal, start, end))
        ranked.sort()
        for _, start, end in ranked:
            if (start, end) != first:
                yield start, end


class Melee:
    """Three or four players: the final lead over the best rival that one seat can force, should all turn on it."""

    def __init__(self, seat: int, budget: Budget) -> None:
        self.seat, self.budget = seat, budget
        self._known: dict[tuple[object, ...], bool] = {}

    def solve(self, position: Position) -> tuple[Move, int]:
        """The best move and that lead. Of moves that force as much, the one to most fish. Raises Spent."""
        moves = _richest_first(position)
        best, lead = moves[0], -position.board.worth(position.board.tiles)
        for move in moves:
            while self._forces(position.force(move, self.seat), lead + 1):
                best, lead = move, lead + 1
        return best, lead

    def _forces(self, position: Position, lead: int) -> bool:
        self.budget.spend()
        worth, collect = position.board.worth, position.switches.collect_last_tiles
        sure = [worth(won | own * collect) for won, own in zip(position.won, position.penguins, strict=True)]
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
