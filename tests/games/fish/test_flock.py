"""Whose penguin a figure is, by its colour."""

import numpy as np
import pytest

from companion.games.fish.recognition.flock import Flock
from companion.referee.evidence import likeliest
from companion.vision.colour import named_colour
from tests.games.fish.positions import opening
from tests.games.fish.tables import PLACINGS, KitchenTable


def test_in_play_a_figure_costs_more_the_less_it_is_like_any_team():
    position = opening(1)
    while position.seats_open:
        position = position.play(position.moves()[0])
    red, grey = np.array(named_colour("red")), np.array(named_colour("grey"))
    faded = [red, 0.4 * red + 0.6 * grey, 0.25 * red + 0.75 * grey, grey]
    plain, shaded, half_like, foreign = (min(Flock().costs({99: each}, position)[99].values()) for each in faded)
    assert 0 == plain == shaded < half_like < foreign


@pytest.mark.parametrize(("placed", "taken_for"), [(3, "orange"), (7, "orange"), (8, "yellow")])
def test_a_player_who_was_taken_for_another_can_be_told_apart_until_all_are_placed(placed, taken_for):
    position = KitchenTable.after_placing(placings=PLACINGS[:placed], players=("yellow", "blue")).referee.match.position
    assert likeliest(Flock().costs({99: np.array(named_colour("orange"))}, position)[99]) == taken_for
