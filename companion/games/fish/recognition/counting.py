"""Settles how many fish each tile has, from what was seen and what the box holds."""

from itertools import permutations

import numpy as np

from companion.games.fish.rules.board import BOX
from companion.vision.arrays import Array

_WORTH_OVERRULING = 5.0  # nats: the box overrules only a doubtful tile, since people mix boxes and leave tiles out
SURE = 1.4  # nats: odds of four to one


def evidence(chances: Array) -> Array:
    """Log odds for 1, 2 and 3 fish, a row a tile, from the spotter's chances."""
    return np.asarray(np.log(chances / (chances.sum(1, keepdims=True) + 1e-9) + 1e-4))


def count_fish(seen: Array) -> tuple[Array, Array]:
    """Each tile's fish, and in log odds how much better that is than the next best count. Zeros mean nothing seen."""
    room = np.array(list(BOX.values())) * -(-len(seen) // sum(BOX.values()))
    kinds = seen.argmax(1)
    while (full := np.bincount(kinds, minlength=3) > room).any():
        spare = np.bincount(kinds, minlength=3) < room
        ways = [way for size in (2, 3) for way in permutations(range(3), size) if full[way[0]] and spare[way[-1]]]
        cost, tiles, way = min((*_shift(seen, kinds, way), way) for way in ways)
        if cost > _WORTH_OVERRULING:
            break
        kinds[tiles] = way[1:]

    # To change one tile's count, another must make room for it, unless the box has some to spare.
    spare = np.bincount(kinds, minlength=3) < room
    making_room = np.array([[_room_cost(seen, kinds, spare, old, new) for new in range(3)] for old in range(3)])
    losses = seen[np.arange(len(seen)), kinds, None] - seen + making_room[kinds]
    return kinds + 1, losses.min(1)


def _shift(seen: Array, kinds: Array, way: tuple[int, ...]) -> tuple[float, list[int]]:
    """The cheapest tiles to pass along `way`, one from each kind to the next, and what that costs."""
    losses = [np.where(kinds == way[k], seen[:, way[k]] - seen[:, new], np.inf) for k, new in enumerate(way[1:])]
    return float(sum(loss.min() for loss in losses)), [int(loss.argmin()) for loss in losses]


def _room_cost(seen: Array, kinds: Array, spare: Array, old: int, new: int) -> float:
    if old == new:
        return np.inf
    if spare[new]:
        return 0.0
    ways = [(new, other) for other in range(3) if other == old or (other != new and spare[other])]
    return min(_WORTH_OVERRULING, *(_shift(seen, kinds, way)[0] for way in ways))
