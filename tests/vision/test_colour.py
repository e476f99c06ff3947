import numpy as np
import pytest

from companion.referee.plain import COLOURS
from companion.vision.advice import advise
from companion.vision.colour import colour_distance, colour_name, named_colour


@pytest.mark.parametrize("name", COLOURS)
def test_each_colour_keeps_its_name_in_some_shade(name):
    assert colour_name(named_colour(name)) == name
    assert colour_name([0.87 * channel for channel in named_colour(name)]) == name


def test_a_name_that_is_taken_gives_way_to_its_neighbour():
    assert colour_name((0.1, 0.25, 0.9), taken=["red"]) == "orange"


def test_shade_matters_less_than_hue():
    red, shaded, orange = (0.1, 0.1, 0.9), (0.07, 0.07, 0.6), (0.1, 0.45, 0.9)
    assert 2 * colour_distance(red, shaded) < colour_distance(red, orange)


@pytest.mark.parametrize(
    ("level", "pitch", "left", "words"),
    [(30, 50, 100, "too dark"), (120, 25, 100, "closer"), (120, 50, 5, "cut off"), (250, 50, 100, "too bright")],
)
def test_advice(level, pitch, left, words):
    cells = np.array([(left + pitch * x, 100.0 + pitch * y) for x in range(5) for y in range(5)])
    (advice,) = advise(np.full((480, 640, 3), level, np.uint8), cells, pitch)
    assert words in advice


def test_advice_says_where_the_glare_is():
    picture = np.full((480, 640, 3), 120, np.uint8)
    cells = np.array([(100.0 + 50 * x, 100.0 + 50 * y) for x in range(5) for y in range(5)])
    assert advise(picture, cells, 50) == ()
    picture[70:130, 270:330] = 255
    assert advise(picture, cells, 50) == ("There is glare at the top right of the board. Move the lamp to one side.",)


def test_olive_green_under_a_warm_lamp_is_not_yellow():
    olive, yellow = (0.2, 0.57, 0.44), (0.12, 0.78, 0.93)
    assert (colour_name(olive), colour_name(yellow)) == ("green", "yellow")
    assert colour_distance(olive, yellow) > 0.8
