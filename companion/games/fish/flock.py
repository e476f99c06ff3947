"""Tells the players' penguins apart, by colours learnt at this table."""

from collections.abc import Mapping, Sequence

import numpy as np

from companion.vision.arrays import Array
from companion.vision.colour import colour_distance, colour_name, named_colour

_SAME = 0.58
_SAME_BY_NAME = 1.0
_FOREIGN = 1.25
_AS_LIKELY = 0.25


class Flock:
    def __init__(self) -> None:
        self._colours: dict[str, Array] = {}

    def name(self, seen: Mapping[int, Array], players: Sequence[str], joining: bool) -> dict[int, tuple[str, ...]]:
        """For each penguin the colours that it may have, the likeliest first.

        While players are still `joining`, a penguin that is unlike the others brings a new one.
        """
        self._colours = {name: self._colours.get(name, np.array(named_colour(name))) for name in players}
        named = {}
        for cell, colour in seen.items():
            gaps = sorted((colour_distance(list(colour), list(known)), name) for name, known in self._colours.items())
            same = _SAME_BY_NAME if gaps and gaps[0][1] == colour_name(list(colour)) else _SAME
            if gaps and gaps[0][0] < (same if joining else _FOREIGN):
                named[cell] = tuple(name for gap, name in gaps if gap < gaps[0][0] + _AS_LIKELY)
            elif len(self._colours) < 8:
                named[cell] = (colour_name(list(colour), self._colours),)
                self._colours[named[cell][0]] = colour
            else:
                named[cell] = (gaps[0][1],)
        return named

    def learn(self, player: str, colour: Array) -> None:
        """Follows a player's colour as the light changes, from a penguin that the game knows to be theirs."""
        known = self._colours.get(player)
        if known is not None and colour_distance(list(colour), list(known)) < _FOREIGN:
            self._colours[player] = known + 0.15 * (colour - known)


def name_together(colours: Array) -> list[str]:
    """The names of penguins in one picture. Alike ones are named by their mean, so that shade cannot split a team."""
    teams: list[list[int]] = []
    for index, colour in enumerate(colours):
        gaps = [colour_distance(list(colour), list(colours[team].mean(0))) for team in teams]
        if gaps and min(gaps) < _SAME:
            teams[gaps.index(min(gaps))].append(index)
        else:
            teams.append([index])
    names = {index: colour_name(list(colours[team].mean(0))) for team in teams for index in team}
    return [names[index] for index in range(len(colours))]
