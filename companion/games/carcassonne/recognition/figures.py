"""The meeples in one cell's crop, from what the namer says of each spot."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import dist

import numpy as np

from companion.games.carcassonne.judging.reading import SURE_MEEPLE, SeenMeeple
from companion.games.carcassonne.judging.sizes import Size
from companion.games.carcassonne.recognition import traits as t
from companion.games.carcassonne.recognition.traits import SPOTS
from companion.games.carcassonne.rules.sides import Cell
from companion.referee.plain import Point
from companion.vision.arrays import Array, Floats, chance, distances
from companion.vision.quads import within

PLAIN_MEEPLE = 0.9  # the namer's chance of a meeple: print and fingertips stay below it
NO_SHADOW = 0.99  # hardly a shadow reaches it
BORNE_OUT = 0.95  # given to a faint one where the tile has changed since it was bare
FAINT_MEEPLE = 0.2  # the least that is reported, since busy print gives many fainter ones
TRACE_OF_MEEPLE = 0.01  # the least that other evidence can bear out
SAME_MEEPLE = 0.27  # tiles between two sightings of one figure
_TWO_MEEPLES = 0.22  # the spots that are sure of one figure agree on its place to 0.15 of a tile
_SURE_SPOT = 0.8  # the chance from which a spot is right about where its figure is
_OTHER_COLOUR = 5.0  # what a colour must cost at a spot to be plainly not the one there
_FIELD = np.array([ground == "field" for ground in t.GROUNDS], np.float32)
_LYING, _FARMER = (-5.0, 3.0), (-2.0, 3.0)
"""Nats for lying down, and what they say for a field. Players lay a farmer down wherever it comes to rest, but some
stand it up, so neither posture overrules plain ground."""
_SPOT_CENTRES = np.mgrid[:SPOTS, :SPOTS][::-1] + 0.5


@dataclass(frozen=True)
class Figure:
    """A meeple as one cell's crop shows it."""

    meeple: SeenMeeple
    body: Point
    """In cells, like the meeple's foot."""
    merit: float
    """Of two crops that show one figure, the one that has it nearer the middle sees it better."""
    paired: bool = False
    """The crop plainly shows another of its colour close by."""
    came_after: tuple[Point, ...] = ()
    """The feet of the meeples that stood already when its spot was still empty. A shadow comes with its figure."""

    @property
    def is_plain(self) -> bool:
        return self.meeple.certainty > PLAIN_MEEPLE

    def is_later_than(self, other: "Figure") -> bool:
        return any(dist(other.meeple.foot, at) <= SAME_MEEPLE / 2 for at in self.came_after)

    def is_one_with(self, other: "Figure") -> bool:
        """Two figures that touch seem nearer than they are, but are told apart by colour or by a crop with both."""
        if (gap := dist(self.body, other.body)) > SAME_MEEPLE:
            return False
        pairs = (self.meeple, other.meeple), (other.meeple, self.meeple)
        alike = any(not one.sure or one.colours[two.colour] < 2 for one, two in pairs)
        return gap < SAME_MEEPLE / 2 or (alike and not (self.paired and other.paired))


def figures_in(cell: Cell, quad: Floats, maps: Floats) -> tuple[Figure, ...]:
    certainty = chance(maps[t.IS_MEEPLE])
    if certainty.max() < TRACE_OF_MEEPLE:
        return ()
    feet, bodies = (((maps[key] + _SPOT_CENTRES) / SPOTS - 0.5) * t.NAMER_SPAN for key in (t.FOOT, t.BODY))
    colours = maps[t.COLOUR].max(axis=0) - maps[t.COLOUR]
    figures, least = [], min(FAINT_MEEPLE, certainty.max())  # Of traces, only the best.
    while certainty.max() >= least:
        y, x = np.unravel_index(certainty.argmax(), certainty.shape)
        gaps = np.hypot(*(bodies - bodies[:, y, x, None, None]))
        another = (
            (certainty > SURE_MEEPLE) & (gaps > SAME_MEEPLE / 2) & (colours[colours[:, y, x].argmin()] > _OTHER_COLOUR)
        )
        near = (gaps < SAME_MEEPLE) & ~another  # two figures that touch seem nearer than they are
        near &= _side_of(bodies[:, y, x], bodies, bodies[:, near & (certainty > _SURE_SPOT)].T)
        weights = certainty**2 * near / (certainty**2 * near).sum()
        foot, body, answer = ((values * weights).sum(axis=(1, 2)) for values in (feet, bodies, maps))
        at = within(quad[None], body[None, None])[0, 0].tolist()
        off_centre = float(np.abs(body).max())
        meeple = SeenMeeple(
            at=(round(at[0], 1), round(at[1], 1)),
            foot=(cell[0] + float(foot[0]), cell[1] + float(foot[1])),
            colours=_costs(t.COLOURS, answer[t.COLOUR]),
            grounds=_costs(t.GROUNDS, answer[t.GROUND] + _FIELD * np.interp(answer[t.LYING], _LYING, _FARMER)),
            certainty=float(certainty[y, x]),
            size=Size(*np.exp(answer[[t.HEIGHT, t.SPREAD]]).astype(float).round(3).tolist()),
        )
        if off_centre < 0.68:
            merit = meeple.certainty - max(0.0, off_centre - 0.3)
            figures.append(Figure(meeple, (cell[0] + float(body[0]), cell[1] + float(body[1])), merit))
        certainty = certainty * ~near
    return tuple(replace(figure, paired=any(_is_pair(figure, other) for other in figures)) for figure in figures)


def _side_of(body: Array, bodies: Array, sure: Array) -> Array:
    """Where the `sure` places lie too far apart for one figure, the spots that are at the same end as `body`."""
    apart = distances(sure, sure)
    if apart.max(initial=0) < _TWO_MEEPLES:
        return np.ones(bodies.shape[1:], bool)
    own, other = sorted(sure[list(np.unravel_index(apart.argmax(), apart.shape))], key=lambda end: dist(end, body))
    return np.asarray(np.hypot(*(bodies - own[:, None, None])) <= np.hypot(*(bodies - other[:, None, None])))


def _is_pair(one: Figure, other: Figure) -> bool:
    sure, gap = min(one.meeple.certainty, other.meeple.certainty) > _SURE_SPOT, dist(one.body, other.body)
    return sure and one.meeple.colour == other.meeple.colour and SAME_MEEPLE / 2 < gap < 1.5 * SAME_MEEPLE


def _costs(names: Iterable[str], logits: Floats) -> dict[str, float]:
    return dict(zip(names, (logits.max() - logits).tolist(), strict=True))
