"""Evaluation by territory: each tile goes to the penguins that can be there first."""

from __future__ import annotations

from companion.games.fish.coach.ice import Ice, ice_of
from companion.games.fish.rules.position import Position

# Rounded from a least-squares fit to the results of games that the search played against itself.
_TEMPO = 1.2
"""What having the move is worth, in fish."""
_RACE_WEIGHT = 0.35
"""What each of the two races is worth for a fish won in it: much territory changes hands later."""
_CRAMP_PENALTY = (4.5, 1.6, 0.6, 0.2, 0.0, 0.0, 0.0)
"""What it costs a penguin to have only so many free neighbours."""


def evaluate(ice: Ice, free: int, mine: int, theirs: int) -> float:
    """An estimate of the fish still to come, for the side to move less the other side."""
    neighbours, value = ice.neighbours, _TEMPO
    my_slides = their_slides = 0
    for penguin in ice.each[mine]:
        my_slides |= ice.reach(penguin, free)
        value -= _CRAMP_PENALTY[(neighbours[penguin] & free).bit_count()]
    for penguin in ice.each[theirs]:
        their_slides |= ice.reach(penguin, free)
        value += _CRAMP_PENALTY[(neighbours[penguin] & free).bit_count()]
    # Long slides are easily blocked, so a race on foot counts as much as one that starts with a slide.
    sliding = race(ice, free, my_slides, their_slides)
    walking = race(ice, free, ice.spread(mine) & free, ice.spread(theirs) & free)
    return value + _RACE_WEIGHT * (sliding + walking)


def race(ice: Ice, free: int, mine: int, theirs: int) -> int:
    """Both sides spread from their tiles a step at a time: the fish that one gets to first, less the other's."""
    left, right = ice.down_left, ice.down_right
    my_ice, their_ice, rest = mine, theirs, free & ~(mine | theirs)
    while rest and (mine or theirs):  # `Ice.spread` is written out, as this loop is most of the thinking time
        mine |= mine << 1
        mine |= mine << left
        mine = (mine | mine >> right) & rest
        theirs |= theirs << 1
        theirs |= theirs << left
        theirs = (theirs | theirs >> right) & rest
        my_ice |= mine
        their_ice |= theirs
        rest ^= mine | theirs
    return ice.worth(my_ice) - ice.worth(their_ice)


def shares(position: Position) -> list[float]:
    """The fish that each seat gets to first on foot. Those that arrive together share."""
    ice = ice_of(position.board)
    free, fronts = ice.pack(position.free), [ice.pack(own) for own in position.penguins]
    fish = [0.0] * len(fronts)
    while any(fronts):
        fronts = [ice.spread(front) & free for front in fronts]
        for seat, front in enumerate(fronts):
            fish[seat] += sum(ice.fish[tile] / sum(bool(tile & other) for other in fronts) for tile in ice.each[front])
            free &= ~front
    return fish
