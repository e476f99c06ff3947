"""What crosses from a game's reader to the judge: costs, not decisions.

A cost is a negative log-likelihood in nats: 0 for the likeliest label, 2.3 for one that is ten times less likely.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

C = TypeVar("C", bound=Hashable)

RULED_OUT = 25.0
"""Nats for any label that a reading does not list: beyond every other cost."""


@dataclass(frozen=True, kw_only=True)
class Reading(Generic[C]):
    """One look at the table. Each game adds the costs of its own labels, for its own kind of cell."""

    grows: ClassVar[bool] = False
    """Whether the game's board spreads as it is played, and so needs room in the picture."""

    hidden: frozenset[C] = frozenset()
    """Cells under or beside a hand, or out of the picture. Whatever is said of them is no evidence."""
    outside: frozenset[C] = frozenset()
    """Those of them that are out of the picture."""
    touched: Mapping[C, float] | None = field(default=None, compare=False)
    """The time of the last frame in which anything moved over each cell; None if that is not known."""
    stirred: Mapping[C, float] = field(default_factory=dict, compare=False)
    """When each cell's picture last changed in more than its light, whatever the classifier made of that."""
    arrivals: Mapping[C, float] = field(default_factory=dict, compare=False)
    """Where several cells have changed at once, the time at which each first showed so between the hands."""
    snapshot: bool = field(default=False, compare=False)
    """It is from a picture taken on its own, so waiting will bring no second look."""
