"""What a position looks like on a real table, where people take tiles late and lift stuck penguins early."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from companion.games.fish.judging.reading import GAP, TILE, Contents, Reading
from companion.games.fish.rules.board import cells
from companion.games.fish.rules.position import Position
from companion.referee.evidence import AFTER_A_HAND_SECONDS, Evidence

# Nats for the ways in which a table may differ from its position.
TILE_NOT_TAKEN = 0.6
"""Less than a turn: it happens in most games."""
HALF_DONE = 1.5
"""A penguin without its tile, or a stuck one lifted without it. More than a turn, so that a move is preferred."""
UNTIDY = 2.5
"""A spare penguin in a gap, or ice cleared away in the same reach that cut it off."""
WASTEFUL = 3.5
"""The same for ice that only one player could reach, who would rather have had its fish."""
ODD_PENGUIN = 5.5
"""One of the wrong colour, or one where the ice has gone: the classifier's commonest mistakes in poor light."""
KNOWN_MISREAD = 0.5
"""The wrong colour, where the game has already gone by the same mistake."""


@dataclass(frozen=True)
class Changes:
    """How the likeliest labels differ from a position, as sets of cells. They only suggest where to search."""

    left: int
    """Penguins that are not where the game has them."""
    lifted: int
    """The same for stuck penguins, which may be taken off at any time."""
    arrived: int
    vanished: int
    """Free tiles that are gone."""
    forgotten: int
    """Tiles that have been won, yet lie on the board."""


class Ice:
    """The evidence at one moment, set against any number of positions that may follow `start`."""

    def __init__(self, evidence: Evidence, start: Position, reading: Reading) -> None:
        self.evidence, self.start, self.labels = evidence, start, evidence.labels()
        self.hidden, self.outside = mask_of(evidence.hidden), mask_of(reading.outside)
        self.handled = self.hidden & ~self.outside
        self._stirred = reading.stirred
        self._colours = {
            cell: {label.penguin for label in (belief.label, *belief.last_seen)} - {None}
            for cell, belief in evidence.sites.items()
        }
        self.ever_shown = mask_of(cell for cell, colours in self._colours.items() if colours)
        """The cells that have shown a penguin at some time."""
        self.tiles = mask_of(cell for cell, seen in self.labels.items() if seen == TILE)
        self.penguins = mask_of(cell for cell, seen in self.labels.items() if seen.penguin and seen.tile)
        self.strays = mask_of(cell for cell, seen in self.labels.items() if seen.penguin and not seen.tile)
        newest = evidence.since(*cells(self.penguins))
        self.visited = mask_of(
            cell
            for cell in cells(self.tiles & start.free)
            if evidence.sites[cell].vouched[0].penguin and evidence.since(cell) >= newest
        )
        """Tiles that a penguin was seen on, until the latest one arrived."""
        self.unshown = self.tiles & ~self.ever_shown
        """Tiles on which a penguin may have been overlooked all along. The step that puts it there pays for that."""
        self._as_tile = self._costs({TILE: 0})
        self._as_gap = self._costs({GAP: 0, TILE: TILE_NOT_TAKEN}, stray=UNTIDY, penguin=ODD_PENGUIN)
        self._as_penguin: dict[tuple[str, bool], tuple[int, dict[int, float]]] = {}

    def unseen(self, position: Position) -> int:
        """The penguins that the game has where none has ever shown, those of retired players too."""
        return self.unshown & (sum(position.penguins) | position.stood)

    def miscoloured(self, position: Position, player: str) -> dict[int, set[str]]:
        """The player's penguins that have only ever shown in other colours, with these."""
        own = position.penguins[position.players.index(player)] if player in position.players else 0
        return {cell: self._colours[cell] for cell in cells(own & self.ever_shown) if player not in self._colours[cell]}

    def was_stirred(self, cell: int, after: float, until: float) -> bool:
        return cell in self._stirred and after <= self._stirred[cell] <= until

    def was_stirred_alone(self, cell: int, after: float, until: float) -> bool:
        """A penguin that comes or goes changes the pictures of its neighbours too."""
        changes = (self.evidence.since(other) for other in cells(self.start.board.neighbours[cell]))
        return self.was_stirred(cell, after, until) and all(
            abs(since - self._stirred[cell]) >= AFTER_A_HAND_SECONDS / 2 for since in changes
        )

    def changes(self, position: Position) -> Changes:
        standing = sum(position.penguins)
        absent = standing & ~(self.penguins | self.strays | self.hidden | self.unshown)
        lifted = 0 if position.placing else mask_of(cell for cell in cells(absent) if position.is_stuck(cell))
        return Changes(
            left=absent & ~lifted,
            lifted=lifted,
            arrived=self.penguins & ~standing & ~position.stood,
            vanished=position.free & ~(self.tiles | self.penguins | self.hidden),
            forgotten=sum(position.won) & self.tiles & ~position.stood,
        )

    def misfit(self, position: Position) -> dict[int, float]:
        gaps = position.board.tiles & ~position.ice & ~position.stood
        misfit = _among(self._as_tile, position.free) | _among(self._as_gap, gaps)
        for player, own in zip(position.players, position.penguins, strict=True):
            for cell in cells(own & ~self.unshown & self._penguin_costs(player, False)[0]):
                stuck = not position.placing and position.is_stuck(cell)
                misfit |= _among(self._penguin_costs(player, stuck), 1 << cell)
        if gone := position.free & self._as_tile[0] & ~self.tiles & ~self.penguins:
            misfit |= self._cleared(position, gone)
        return misfit

    def _cleared(self, position: Position, gone: int) -> dict[int, float]:
        """Clearing away ice that nobody can reach is harmless, unless it was taken instead of the right tile."""
        forgotten = sum(position.won) & self.tiles & ~position.stood & ~sum(self.start.won)
        return {
            cell: {0: 0.0, 1: WASTEFUL}.get(sum(reach >> cell & 1 for reach in self._reach_before), UNTIDY)
            for cell in cells(gone & out_of_reach(position))
            if all(self.evidence.came_before(cell, left) for left in cells(forgotten))
        }

    @cached_property
    def _reach_before(self) -> list[int]:
        """For each player, the ice that they could get to."""
        start = self.start
        return [start.ice if start.placing else start.board.floe(own, start.free) for own in start.penguins]

    def _penguin_costs(self, player: str, stuck: bool) -> tuple[int, dict[int, float]]:
        if (key := (player, stuck)) not in self._as_penguin:
            others = self.miscoloured(self.start, player).values()
            looks = {Contents(True, other): KNOWN_MISREAD for each in others for other in each}
            looks |= {Contents(True, player): 0, Contents(False, player): HALF_DONE}
            looks |= {GAP: 0, TILE: HALF_DONE} if stuck else {}
            self._as_penguin[key] = self._costs(looks, penguin=ODD_PENGUIN)
        return self._as_penguin[key]

    def _costs(
        self, looks: dict[Contents, float], stray: float | None = None, penguin: float | None = None
    ) -> tuple[int, dict[int, float]]:
        """For each cell, the cheapest of these ways to look. `stray` and `penguin` are for any colour."""
        costs = {}
        for cell, seen in self.labels.items():
            cost = min(prior + self.evidence.cost(cell, label) for label, prior in looks.items())
            if seen.penguin and (prior := penguin if seen.tile else stray) is not None:
                cost = min(cost, prior)
            if cost:
                costs[cell] = cost
        return mask_of(costs), costs


def out_of_reach(position: Position) -> int:
    """The tiles that no penguin can get to any more."""
    return 0 if position.placing else position.free & ~position.board.floe(sum(position.penguins), position.free)


def _among(costs: tuple[int, dict[int, float]], mask: int) -> dict[int, float]:
    return {cell: costs[1][cell] for cell in cells(costs[0] & mask)}


def mask_of(numbers: Iterable[int]) -> int:
    return sum(1 << cell for cell in numbers)
