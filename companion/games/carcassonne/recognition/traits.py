"""What the networks are shown and what they answer. The product and the training script share it."""

from __future__ import annotations

from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from companion.games.carcassonne.rules.part import CATHEDRAL, CITY, FIELD, HERD, INN, PIGSTY
from companion.games.carcassonne.rules.tile import Tile
from companion.vision.arrays import Floats

CROP = 64  # pixels across what either network is shown
LOCATOR_SPAN = 2.2  # tiles across the locator's crop
NAMER_SPAN = 1.44  # tiles across the namer's crop: a standing meeple leans over the tile's edge
SPOTS = 8  # the namer looks for a meeple at SPOTS x SPOTS places of its crop

SIDES = "NESW"
EDGES = ("field", "city", "road", "river")
PAIRS = tuple(combinations(range(4), 2))
MARKS = ("shield", "monastery", "garden", "hut")
GROUNDS = (*EDGES, "monastery", "garden", "hut")
COLOURS = ("red", "yellow", "green", "blue", "black", "pink", "purple", "grey", "white", "orange")

# The locator's answer.
ON_TILE, ALIGNED, CORNERS = 0, 1, slice(2, 10)

# The namer's answer for the tile: the edge on each side, the sides that join, the marks.
EDGE_TRAITS = slice(0, 16)
FLAG_TRAITS = slice(16, 16 + len(PAIRS) + len(MARKS))
TRAITS = FLAG_TRAITS.stop
SHIELD_TRAIT, HUT_TRAIT = (TRAITS - len(MARKS) + MARKS.index(mark) for mark in ("shield", "hut"))
IS_TILE = TRAITS
NUDGE = slice(TRAITS + 1, TRAITS + 9)
TIP = "tip"  # a lone city reaches the far corner, and so parts two fields
EXTRAS = (INN, CATHEDRAL, HERD, PIGSTY, TIP)
EXTRA_TRAITS = slice(NUDGE.stop, NUDGE.stop + len(EXTRAS))
IS_UNKNOWN = EXTRA_TRAITS.stop  # it bears something of an unknown expansion, such as trade goods or a dragon

# The namer's answer for each spot. The foot is where a meeple touches the tile.
IS_MEEPLE, FOOT, BODY, LYING = 0, slice(1, 3), slice(3, 5), 5
COLOUR = slice(6, 6 + len(COLOURS))
GROUND = slice(COLOUR.stop, COLOUR.stop + len(GROUNDS))
HEIGHT, SPREAD = GROUND.stop, GROUND.stop + 1  # the logarithms of its height in tiles, and of the spread of that


def traits_of(notation: str) -> Floats:
    """A written tile as the ones and noughts that the namer should answer."""
    edges = np.zeros((4, len(EDGES)), np.float32)
    joined: set[tuple[int, int]] = set()
    words = notation.split()
    for word in words:
        kind, _, letters = word.partition(":")
        sides = sorted(SIDES.index(letter) for letter in letters.strip("+*")) if kind != FIELD else []
        for side in sides:
            edges[side, EDGES.index(kind)] = 1
        joined.update(combinations(sides, 2))
    edges[edges.sum(axis=1) == 0, 0] = 1
    marks = ["+" in notation if mark == "shield" else mark in words for mark in MARKS]
    flags = [pair in joined for pair in PAIRS] + marks
    return np.concatenate([edges.ravel(), np.array(flags, np.float32)])


def extras_of(tile: Tile) -> Floats:
    """The ones and noughts of EXTRAS."""
    tip = [part.kind for part in tile.parts] == [CITY, FIELD, FIELD] and len(tile.parts[0].edges) == 1
    return np.array([tip if extra == TIP else tile.has(extra) for extra in EXTRAS], np.float32)


@cache
def traits_seen_from(sides: tuple[int, ...]) -> list[int]:
    """Where each trait is found among those of the same tile, turned or mirrored so that its NESW are these `sides`."""
    edges = [side * len(EDGES) + kind for side in sides for kind in range(len(EDGES))]
    pairs = [sorted((sides[one], sides[other])) for one, other in PAIRS]
    joins = [len(edges) + PAIRS.index((one, other)) for one, other in pairs]
    return [*edges, *joins, *range(len(edges) + len(joins), TRAITS)]


def levelled(crops: NDArray[np.uint8]) -> Floats:
    """Crops as the networks take them: channels first, with brightness and contrast taken out."""
    sample = crops[:, 2::4, 2::4].reshape(len(crops), -1).astype(np.float32)
    batch = np.ascontiguousarray(crops.transpose(0, 3, 1, 2)).astype(np.float32)
    batch -= sample.mean(axis=1).reshape(-1, 1, 1, 1)
    batch *= 1 / (sample.std(axis=1).reshape(-1, 1, 1, 1) + 8)
    return batch
