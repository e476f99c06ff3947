"""Which figures are large meeples. Each is set against the others, most of which are ordinary ones."""

import math
from collections.abc import Hashable, Mapping, Sequence
from statistics import median
from typing import NamedTuple, TypeVar

K = TypeVar("K", bound=Hashable)

USUAL_HEIGHT = 0.36
"""Tiles. It counts as two figures more, so that the first ones of a game have something to be set against."""
LARGER = math.log(1.27)
_UNEVEN = 0.035
"""As a logarithm: what the namer does not know that it misses, as from one figure or tile to the next."""
_OWN_SHARE = 0.5
"""Of the namer's spread. The rest comes of the view and the lens, which are the same for all the figures."""
_RARER = 1.0
"""Nats: one figure in eight is large, but it is played more readily."""
_MOST = 10.0


class Size(NamedTuple):
    height: float
    """In tiles."""
    spread: float
    """Of its logarithm."""


class Stay(NamedTuple):
    """A meeple's time on the table, in turns."""

    since: int
    until: float
    odds: float
    """Nats for its being large."""


def odds_of_large(sizes: Mapping[K, Size]) -> dict[K, float]:
    """In nats."""
    usual = median([USUAL_HEIGHT, USUAL_HEIGHT, *(size.height for size in sizes.values())])
    odds = {}
    for key, (height, spread) in sizes.items():
        nats = LARGER * (math.log(height / usual) - LARGER / 2) / ((_OWN_SHARE * spread) ** 2 + _UNEVEN**2) - _RARER
        odds[key] = max(-_MOST, min(_MOST, nats))
    return odds


def one_at_a_time(stays: Sequence[Stay]) -> list[float]:
    """The odds for each of one player's meeples, given that no two on the table together can both be the large one."""
    large = sorted((stay for stay in stays if stay.odds > 0), key=lambda stay: stay.until)
    odds = []
    for stay in stays:
        others = [other for other in large if other is not stay]
        apart = [other for other in others if other.until < stay.since or stay.until < other.since]
        odds.append(stay.odds + _best_total(apart) - _best_total(others))
    return odds


def _best_total(stays: Sequence[Stay]) -> float:
    """The most that stays which do not overlap add up to. They come in the order of their ends."""
    totals: list[tuple[float, float]] = []
    for stay in stays:
        before = max((total for until, total in totals if until < stay.since), default=0.0)
        totals.append((stay.until, before + stay.odds))
    return max((total for _, total in totals), default=0.0)
