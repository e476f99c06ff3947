"""What the looks at a table add up to: for each site, the cost of each label, and when and why it last changed.

A site is a place that has one label at a time, such as a cell.
"""

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

Site: TypeAlias = Any
Costs: TypeAlias = Mapping[Any, float]

MISREAD = 9.0
"""Nats. No label costs more, however sure the classifier is, so "I misread" is always one of the stories."""
MEMORY_SECONDS = 2.0
"""How fast a new look outweighs the old ones where no hand has been, so that a flicker never gets the lead."""
AFTER_A_HAND_SECONDS = 2.0
"""The first looks after a hand are the worst, so what changes this soon after it is still put down to that hand."""


@dataclass
class Belief:
    look: Costs
    """The latest."""
    mean: Costs
    label: Any
    looked_at: float
    since: float
    """When the label was first seen."""
    not_before: float = -math.inf
    """When the label before it was last seen. A hand may hide a site for a long time in between."""
    by_hand: bool = True
    """Whether a hand was there when the label changed. If not, the old look or the new one is a misread."""
    vouched: tuple[Any, ...] = ()
    """The last two labels that came by hand. To go back to either is only the end of a misread."""
    stood: float = 0.0
    """For how many seconds the label before it stood."""
    last_seen: dict[Any, float] = field(default_factory=dict)
    """When each earlier label was last seen."""
    costs: Costs = field(default_factory=dict)
    cap: float = MISREAD

    def weigh(self, t: float, elapsed: float) -> bool:
        """Lets time pass, and says whether the costs have changed."""
        if self.mean is not self.look:
            kept, labels = math.exp(-elapsed / MEMORY_SECONDS), {*self.mean, *self.look}
            mean = {x: kept * self.mean.get(x, MISREAD) + (1 - kept) * self.look.get(x, MISREAD) for x in labels}
            caught_up = all(round(cost) == round(self.look.get(label, MISREAD)) for label, cost in mean.items())
            self.mean = self.look if caught_up else mean
            if self.mean.get(self.label, MISREAD) > min(self.mean.values()):
                self.relabel(likeliest(self.mean), t, by_hand=False)
        elif self.costs is self.look and self.label in self.vouched:
            return False
        before, age = (self.costs, self.cap), t - self.since
        # Of two labels with no hand between them, the one that has stood longer is the likelier.
        self.cap = MISREAD if self.label in self.vouched else round(MISREAD * age / (age + self.stood))
        least = min(self.mean.values())
        self.costs = {label: cost - least for label, cost in self.mean.items()} if least else self.mean
        return before != (self.costs, self.cap)

    def relabel(self, label: Hashable, t: float, by_hand: bool) -> None:
        self.stood, self.not_before = max(t - self.since, MEMORY_SECONDS), self.looked_at
        self.last_seen = {**self.last_seen, self.label: self.looked_at}
        self.label, self.since, self.by_hand = label, t, by_hand
        if by_hand:
            self.vouched = (*self.vouched[-1:], label)


class Evidence:
    def __init__(self) -> None:
        self.sites: dict[Site, Belief] = {}
        self.hidden: frozenset[Site] = frozenset()
        self._hidden_since: dict[Site, float] = {}
        self.t = 0.0
        self.revision = 0
        """Goes up whenever a cost may have changed."""

    def add(
        self,
        looks: Mapping[Site, Costs],
        hidden: Iterable[Site],
        touched: Mapping[Site, float],
        arrivals: Mapping[Site, float],
        t: float,
    ) -> None:
        """Takes a look at each site in view. One that is not in `touched` counts as touched just now."""
        self.wait(t)
        self.hidden = frozenset(hidden)
        self._hidden_since = {site: self._hidden_since.get(site, t) for site in self.hidden}
        for site in looks.keys() - self.hidden:
            look = {label: cost for label, cost in looks[site].items() if cost < MISREAD}
            label = likeliest(look)
            belief = self.sites.setdefault(site, Belief(look, look, label, t, arrivals.get(site, t), vouched=(label,)))
            if touched.get(site, t) >= min(belief.looked_at, t - AFTER_A_HAND_SECONDS):
                belief.look = belief.mean = look
                if label != belief.label:
                    belief.relabel(label, arrivals.get(site, t), by_hand=True)
            elif look != belief.look:
                belief.look = look
            belief.looked_at = t
            belief.weigh(t, 0)
        self.revision += 1

    def wait(self, t: float) -> None:
        """A reader reports only what is new, so the latest looks go on counting."""
        elapsed, self.t = max(0.0, t - self.t), t
        changes = [belief.weigh(t, elapsed) for site, belief in self.sites.items() if site not in self.hidden]
        self.revision += any(changes)

    def assume(self, site: Site, label: Hashable, within: Site) -> None:
        """Begins a new site, which has had this label for as long as another site has had its own."""
        if site not in self.sites and (other := self.sites.get(within)):
            look = {label: 0.0}
            self.sites[site] = replace(other, look=look, mean=look, costs=look, label=label, vouched=(label,))

    def clear(self) -> None:
        self.sites.clear()
        self.revision += 1

    def cost(self, site: Site, label: Hashable) -> float:
        """Nothing for a site that is out of sight."""
        belief = self.sites.get(site)
        if belief is None or site in self.hidden:
            return 0.0
        return min(belief.costs.get(label, MISREAD), belief.cap)

    def labels(self) -> dict[Site, Any]:
        """The likeliest label of each site in view."""
        return {site: belief.label for site, belief in self.sites.items() if site not in self.hidden}

    def since(self, *sites: Site) -> float:
        """When the last of these sites changed."""
        return max((self.sites[site].since for site in sites if site in self.sites), default=-math.inf)

    def age(self, *sites: Site) -> float:
        return max(0.0, self.t - self.since(*sites))

    def hidden_for(self, seconds: float) -> set[Site]:
        return {site for site, since in self._hidden_since.items() if self.t - since >= seconds}

    def by_hand(self, *sites: Site) -> bool:
        """Whether a hand may have changed any of these sites."""
        return any(site in self.hidden or site not in self.sites or self.sites[site].by_hand for site in sites)

    def came_before(self, site: Site, other: Site) -> bool:
        """Whether one site was seen to have changed while the other had not yet."""
        return site in self.sites and other in self.sites and self.sites[site].since <= self.sites[other].not_before

    def seems_before(self, site: Site, other: Site) -> bool:
        """A guess at the order. Of two changes that showed at about one time, the one hidden first came first."""
        lead = self.since(other) - self.since(site)
        if abs(lead) < AFTER_A_HAND_SECONDS / 2:
            hidden_longer = self.sites[other].not_before - self.sites[site].not_before
            lead += hidden_longer if math.isfinite(hidden_longer) else 0
        return lead > 0


def likeliest(costs: Costs) -> Any:
    return min(costs, key=costs.__getitem__)
