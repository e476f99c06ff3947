"""All the meeples in one photo, taken together."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from companion.games.carcassonne.judging.likely import CLEAR_LEAD
from companion.games.carcassonne.judging.reading import SeenMeeple
from companion.games.carcassonne.recognition.traits import COLOURS
from companion.games.carcassonne.rules.sides import Cell
from companion.vision.arrays import Floats, unshaded

MEEPLES_OF_A_COLOUR = 8  # in the box; the one on the scoring track leaves room for an abbot or a large one
_NEWCOMER = 0.1  # meeples: the weight of a colour that no other figure has, since a table has few colours
_ALIKE = 0.15  # between two unshaded paints: as far as one colour differs over a table
_ANY_VOTE, _TWIN_VOTE = 0.3, 3.0  # meeples: what each figure adds to its colour's weight, and one that looks the same
_UNLIKE = 0.5  # between two unshaded paints: further than a glint or a shadow takes one
_PLAIN_COLOUR = 4.0  # nats of lead, from which a figure shows what its colour looks like here
_ODD_ONE_OUT = 2.0  # nats for a colour whose plain figures are all unlike this one
_ONE_TOO_MANY = 4.0  # nats for a ninth meeple of a colour
_HEIGHT, _WIDTH = 0.4, 0.25  # tiles: a standing meeple, and how near two feet can be


def each_once(meeples: Sequence[SeenMeeple], leans: Mapping[Cell, Floats]) -> list[SeenMeeple]:
    """From low down a meeple reaches over the tile behind it, whose crop takes its head for another."""

    def is_head_of(head: SeenMeeple, meeple: SeenMeeple) -> bool:
        lean = leans[min(leans, key=meeple.beyond)]
        offset = np.subtract(head.foot, meeple.foot)
        along = float(offset @ lean) / max(1e-6, float(lean @ lean))
        return head.colour == meeple.colour and along > 0 and np.hypot(*(offset - min(along, _HEIGHT) * lean)) < _WIDTH

    return [head for head in meeples if not any(is_head_of(head, meeple) for meeple in meeples)]


def with_agreed_colours(meeples: Sequence[SeenMeeple], paints: Floats) -> list[SeenMeeple]:
    """Each colour in the light of the others: few are in play, and figures that look alike are alike.

    `paints` are the figures' colours in the picture, as BGR.
    """
    own = np.array([[meeple.colours[colour] for colour in COLOURS] for meeple in meeples], float).reshape(
        -1, len(COLOURS)
    )
    looks = unshaded(paints)
    gaps = np.linalg.norm(looks[:, None] - looks, axis=2)
    votes = (_ANY_VOTE + _TWIN_VOTE * np.exp(-((gaps / _ALIKE) ** 2) / 2)) * (1 - np.eye(len(gaps)))
    for colour in range(len(COLOURS)):
        plain = np.flatnonzero(np.delete(own, colour, axis=1).min(axis=1, initial=np.inf) > _PLAIN_COLOUR)
        if len(plain):
            own[:, colour] += _ODD_ONE_OUT * (gaps[:, plain].min(axis=1) > _UNLIKE)
    costs = own
    for _ in range(3):
        chances = np.exp(-costs) / np.exp(-costs).sum(axis=1, keepdims=True)
        costs = own - np.log(_NEWCOMER + votes @ chances)
    taken: Counter[int] = Counter()
    for index in np.argsort(-np.diff(np.sort(costs)[:, :2])[:, 0]):  # the plainest first
        costs[index] += [_ONE_TOO_MANY * (taken[colour] >= MEEPLES_OF_A_COLOUR) for colour in range(len(COLOURS))]
        taken[int(costs[index].argmin())] += 1
    agreed = []
    for meeple, row in zip(meeples, costs - costs.min(axis=1, keepdims=True), strict=True):
        colours = dict(zip(COLOURS, row.tolist(), strict=True))
        colours[meeple.colour] = min(colours[meeple.colour], CLEAR_LEAD / 2)  # Overruled, it stays a close call.
        agreed.append(replace(meeple, colours=colours))
    return agreed
