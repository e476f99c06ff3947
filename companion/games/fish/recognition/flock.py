"""Tells the players' penguins apart, by colours learnt at this table."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations

import numpy as np

from companion.games.fish.rules.board import cells
from companion.games.fish.rules.position import PENGUINS, Position
from companion.referee.plain import COLOURS
from companion.vision.arrays import Array
from companion.vision.colour import colour_distance, colour_name, named_colour

MOST_TEAMS, MOST_OF_A_COLOUR = max(PENGUINS), max(PENGUINS.values())

# In colour distances, of which there is 1 between neighbouring names.
_SAME = 0.52  # shade and glare change one figure by less
_SAME_BY_NAME = 0.85  # the same, where both have one name
_FOREIGN = 1.25  # once all are placed, a new colour has to be further than this from every player's
_NATS = 6.0  # for each unit of distance: a neighbouring colour is mistaken about once in 400 looks
_UNSEATED = 6.0  # nats: for a foreign colour in play, and a share of it for one that is half like a team's
_REMEMBERED = 12  # measurements of each player's colour, so that it follows the light


class Flock:
    def __init__(self) -> None:
        self._measured: dict[str, list[tuple[float, ...]]] = {}
        self._colours: dict[str, Array] = {}
        self._likeliest: dict[int, str] = {}

    def costs(self, figures: Mapping[int, Array], position: Position | None) -> dict[int, dict[str, float]]:
        """For each figure, the cost of each player's colour and of a new one, the likeliest first.

        New colours are named in the order of the figures.
        """
        players = position.players if position else ()
        self._measured = {player: self._measured.get(player, []) for player in players}
        self._colours = {player: self._colours.get(player, np.array(named_colour(player))) for player in players}
        for player, own in zip(players, position.penguins if position else (), strict=True):
            self._learn(player, [figures[cell] for cell in cells(own) if cell in figures])
        # Two players may have been taken for one, which only the later rounds of the placing can show.
        costs = {cell: self._costs(colour, not position or position.placing) for cell, colour in figures.items()}
        self._likeliest = {cell: next(iter(each)) for cell, each in costs.items()}
        for cell, colour in figures.items() if position and not position.seats_open else ():
            gap = min(gap for gap, name in self._nearest(colour) if name in players)
            unseated = round(float(np.interp(gap, (_SAME, _FOREIGN), (0, _UNSEATED))), 1)
            costs[cell] = {name: cost + unseated for name, cost in costs[cell].items()}
        return costs

    def miscoloured(self, position: Position) -> set[int]:
        """The game's penguins that were last taken for another player's."""
        teams = zip(position.players, position.penguins, strict=True)
        return {cell for player, own in teams for cell in cells(own) if self._likeliest.get(cell, player) != player}

    def _learn(self, player: str, colours: list[Array]) -> None:
        measured = self._measured[player]
        for colour in colours:
            if tuple(colour) not in measured and self._nearest(colour)[0][1] == player:
                measured[:] = [*measured, tuple(colour)][-_REMEMBERED:]
                self._colours[player] = np.median(measured, axis=0)

    def _nearest(self, colour: Array) -> list[tuple[float, str]]:
        return sorted((colour_distance(colour.tolist(), known.tolist()), name) for name, known in self._colours.items())

    def _costs(self, colour: Array, placing: bool) -> dict[str, float]:
        gaps = self._nearest(colour)
        if len(gaps) < len(COLOURS):
            has_its_name = bool(gaps) and gaps[0][1] == colour_name(colour.tolist())
            too_far = _FOREIGN if not placing else _SAME_BY_NAME if has_its_name else _SAME
            gaps = sorted([*gaps, (too_far, colour_name(colour.tolist(), self._colours))])
        self._colours.setdefault(gaps[0][1], colour)
        return {name: round(_NATS * (gap - gaps[0][0]), 1) for gap, name in gaps}


def name_together(colours: Array) -> list[tuple[str, bool]]:
    """The names of penguins in one picture, and whether each is doubtful.

    Alike ones are named by their mean, so that shade cannot split a team, as far as a box has so many of a colour.
    """
    teams = [[index] for index in range(len(colours))]
    forced: set[int] = set()
    while pairs := [(a, b) for a, b in combinations(teams, 2) if len(a + b) <= MOST_OF_A_COLOUR]:
        gaps = [(colour_distance(colours[a].mean(0), colours[b].mean(0)), a, b) for a, b in pairs]
        if min(gaps)[0] > _SAME:  # only a lone penguin of a colour too many is made to join a team
            gaps = [(gap, a, b) for gap, a, b in gaps if gap < _FOREIGN and 1 in (len(a), len(b))]
            if not gaps or len(teams) <= MOST_TEAMS:
                break
            forced.update(team[0] for team in min(gaps)[1:] if len(team) == 1)
        _, one, other = min(gaps)
        teams.remove(other)
        one += other
    names = {index: colour_name(colours[team].mean(0)) for team in teams for index in team}
    sizes = Counter(names.values())
    # Teams are equal but for the penguin being placed, so one alone beside a team of three is suspect.
    odd = {name for name, size in sizes.items() if size > MOST_OF_A_COLOUR or size == 1 < max(sizes.values()) - 1}
    return [(names[index], index in forced or names[index] in odd) for index in range(len(colours))]
