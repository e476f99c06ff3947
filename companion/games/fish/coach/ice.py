"""A board laid out for searching: bit masks in which a step in any direction is a shift."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import TypeAlias, TypeVar

from companion.games.fish.rules.board import Board, cells
from companion.games.fish.rules.position import Move, Position

Step: TypeAlias = tuple[int, int]
"""A move as the bits of its two tiles. A placing starts from 0."""
K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """Caches a function's results; a hit is a plain dictionary lookup. It is emptied when full."""

    def __init__(self, function: Callable[[K], V], limit: int = 20_000) -> None:
        self._function, self._limit = function, limit

    def __missing__(self, key: K) -> V:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._function(key)
        return value


class Ice:
    """Rows lie end to end with a spare bit between them, so that no step wraps round an edge.

    A tile is a mask of one bit. `pack` and `move` translate from and to the board's own cell numbers.
    """

    def __init__(self, board: Board) -> None:
        stride = (max(x for x, _ in board.spots) + 3) | 1
        self.board = board
        self.down_left, self.down_right = stride // 2, stride // 2 + 1
        self.tiles = tuple(1 << (x + y * stride) // 2 for x, y in board.spots)
        self.cell = {tile: cell for cell, tile in enumerate(self.tiles)}
        self.fish = dict(zip(self.tiles, board.fish, strict=True))
        self.neighbours = {tile: self.spread(tile) ^ tile for tile in self.tiles}
        self.each: Memo[int, tuple[int, ...]] = Memo(lambda mask: tuple(_bits(mask)))
        """The tiles of a mask."""
        self.lines: Memo[int, tuple[tuple[int, Memo[int, int]], ...]] = Memo(self._lines)
        """For a tile, each of its three lines, with how far one can slide given the free tiles on that line."""
        self._planes = [sum(tile for tile, fish in self.fish.items() if fish >> digit & 1) for digit in range(4)]

    def pack(self, mask: int) -> int:
        return sum(self.tiles[cell] for cell in cells(mask))

    def move(self, step: Step) -> Move:
        return Move(self.cell.get(step[0]), self.cell[step[1]])

    def worth(self, tiles: int) -> int:
        ones, twos, fours, eights = self._planes
        fish = (tiles & ones).bit_count() + 2 * (tiles & twos).bit_count()
        if fours or eights:
            fish += 4 * (tiles & fours).bit_count() + 8 * (tiles & eights).bit_count()
        return fish

    def spread(self, tiles: int) -> int:
        """The tiles and their neighbours. Three shifts in turn reach all six."""
        tiles |= tiles << 1
        tiles |= tiles << self.down_left
        return tiles | tiles >> self.down_right

    def flood(self, seeds: int, free: int) -> int:
        """All of `free` that can be walked to from `seeds`."""
        left, right, unreached = self.down_left, self.down_right, free
        while seeds:
            seeds |= seeds << 1
            seeds |= seeds << left
            seeds = (seeds | seeds >> right) & unreached
            unreached ^= seeds
        return free ^ unreached

    def reach(self, penguin: int, free: int) -> int:
        (a, along_a), (b, along_b), (c, along_c) = self.lines[penguin]
        return along_a[free & a] | along_b[free & b] | along_c[free & c]

    def steps(self, penguins: int, free: int) -> list[Step]:
        each = self.each
        return [(start, end) for start in each[penguins] for end in each[self.reach(start, free)]]

    def _lines(self, tile: int) -> tuple[tuple[int, Memo[int, int]], ...]:
        rays = [[self.tiles[cell] for cell in ray] for ray in self.board.rays[self.cell[tile]]]
        lines = zip(rays[:3], rays[3:], strict=True)
        return tuple((sum(map(sum, line)), Memo(partial(reach_along, line), limit=512)) for line in lines)


class Contest:
    """The ice that one seat still contests with the others, and the penguins on it, in the masks of `Ice`."""

    def __init__(self, position: Position, seat: int) -> None:
        self.ice = ice = ice_of(position.board)
        self.collect = position.switches.collect_last_tiles
        self.free, self.mine = ice.pack(position.free), ice.pack(position.penguins[seat])
        self.theirs = ice.pack(sum(position.penguins)) ^ self.mine
        self.shared = ice.flood(self.mine, self.free) & ice.flood(self.theirs, self.free)
        self.in_play = ice.flood(self.mine | self.theirs, self.free)
        self.places = sum(
            tile for tile, fish in ice.fish.items() if fish == 1 or not position.switches.place_on_one_fish
        )


@lru_cache(maxsize=2)
def ice_of(board: Board) -> Ice:
    return Ice(board)


def reach_along(rays: Iterable[list[int]], free: int) -> int:
    """The tiles of each ray, up to the first that is not free."""
    reached = 0
    for ray in rays:
        for tile in ray:
            if not tile & free:
                break
            reached |= tile
    return reached


def _bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest
