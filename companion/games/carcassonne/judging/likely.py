"""Which tile a doubtful picture most likely shows.

Neighbours and the box's counts only break ties: a tile that is plain to see stays what it is, fit or not.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from companion.games.carcassonne.judging.reading import Reading, SeenMeeple, SeenTile
from companion.games.carcassonne.rules.board import Board, Needs
from companion.games.carcassonne.rules.setup import RIVER_2
from companion.games.carcassonne.rules.sides import Cell
from companion.games.carcassonne.rules.tile import Tile
from companion.games.carcassonne.rules.tilesets import built_in
from companion.referee.reading import RULED_OUT

MISFIT = 3.5
"""The cost of a side that differs from its neighbour."""
USED_UP = 4.0
UNHEARD_OF = 5.0
STRANGER = 1.5
"""What UNHEARD_OF comes down to among tiles of other expansions, where about one design in five is new."""
CLEAR_LEAD = 2.5
"""A reading is doubtful unless it is this far ahead of the next."""


@dataclass(frozen=True)
class Ranking:
    """Different tiles that a cell may hold, each with its cost, the likeliest first."""

    tiles: tuple[tuple[float, Tile], ...]

    @property
    def best(self) -> Tile:
        return self.tiles[0][1]

    @property
    def lead(self) -> float:
        return self.tiles[1][0] - self.tiles[0][0] if len(self.tiles) > 1 else RULED_OUT

    @property
    def doubtful(self) -> bool:
        return self.lead < CLEAR_LEAD


def opens_a_game(tile: Tile) -> bool:
    """Whether it is the usual start tile, or a river's source."""
    return kind_of(tile) == Tile.parse("city:N road:EW") or len(tile.river) == 1


def kind_of(tile: Tile) -> Tile:
    """What tiles are counted by: the design, less what differs between editions."""
    return tile.plain.design


def without_shields(tile: Tile) -> Tile:
    return Tile.parse(tile.text.replace("+", ""))


@cache
def printed() -> Mapping[Tile, int]:
    """The most copies of each kind of tile that a base game and its River can hold."""
    most: Counter[Tile] = Counter()
    for name, tile_set in built_in().items():
        if name.startswith(("base", "river")) and name.removesuffix("-old") != RIVER_2:
            most |= Counter(map(kind_of, Counter(tile_set.tiles).elements()))
    return most


def rarity(tile: Tile, left: Mapping[Tile, int]) -> float:
    """The prior of drawing a tile, in nats. `left` has the copies not yet laid of every kind in the game."""
    copies = left.get(kind_of(tile))
    if copies is None:
        return UNHEARD_OF
    return 0.0 if copies > 0 else USED_UP


def rank(seen: SeenTile, needs: Needs, left: Mapping[Tile, int]) -> Ranking:
    totals = []
    for tile in seen.distinct():
        misfits = sum(needed not in (None, shown) for needed, shown in zip(needs, tile.sides, strict=True))
        totals.append((seen.costs[tile] + MISFIT * misfits + (0 if seen.taught else rarity(tile, left)), tile))
    return Ranking(tuple(sorted(totals, key=lambda total: total[0])))


def settle(reading: Reading, mixed: bool = False) -> dict[Cell, Ranking]:
    """A whole table at once: each cell in the light of its neighbours and of what the others have used up.

    Where expansions are `mixed` in, the box's counts say nothing, and a strange design is hardly a surprise.
    """
    tiles = {cell: seen.likeliest for cell, seen in reading.tiles.items()}
    left = Counter(printed())
    left.subtract(map(kind_of, tiles.values()))
    rankings: dict[Cell, Ranking] = {}
    for _ in range(2):
        for cell in sorted(tiles, key=lambda cell: sorted([*reading.tiles[cell].costs.values(), RULED_OUT])[1]):
            left[kind_of(tiles[cell])] += 1
            seen, copies = reading.tiles[cell], {kind: left[kind] for kind in printed()}
            if mixed:
                costs = {tile: cost + STRANGER * (kind_of(tile) not in copies) for tile, cost in seen.costs.items()}
                seen, copies = replace(seen, costs=costs), dict.fromkeys(map(kind_of, costs), 1)
            rankings[cell] = rank(seen, Board(tiles).needs(cell), copies)
            tiles[cell] = rankings[cell].best
            left[kind_of(tiles[cell])] -= 1
    return rankings


def stance(meeple: SeenMeeple, tiles: Mapping[Cell, Tile]) -> tuple[Cell, str, bool]:
    """The cell and the part that a meeple stands on, and whether another kind of feature is nearly as likely."""
    near = sorted(tiles, key=meeple.beyond)[:3]
    places = sorted(
        (cost + 25 * max(0.0, meeple.beyond(cell)) + meeple.beyond(cell), cell, part.name, part.kind)
        for cell in near
        for cost, part in meeple.places(cell, tiles[cell])
    )
    cost, cell, place, kind = places[0]
    return cell, place, any(other[3] != kind and other[0] - cost < 1 for other in places)
