import cv2
import numpy as np
import pytest

from companion.games.fish.recognition.light import ICE, Light, without_glare
from companion.vision.colour import colour_name, named_colour

LAMP = np.array([0.5, 0.75, 1.0])
BARE, FIGURE = np.array([[20, 32]]), np.array([[64, 32]])


def under_a_warm_lamp(paint):
    picture = cv2.circle(np.ones((64, 96, 3)), FIGURE[0].tolist(), 8, named_colour(paint), cv2.FILLED)
    return Light((picture * LAMP * 200).astype(np.uint8), BARE)


def test_the_gains_make_the_ice_white():
    assert under_a_warm_lamp("red").gains() * LAMP * 200 == pytest.approx(ICE, abs=3)


@pytest.mark.parametrize(("paint", "guess"), [("yellow", "green"), ("blue", "purple"), ("red", "orange")])
def test_a_neighbouring_hue_is_put_right(paint, guess):
    (colour,) = under_a_warm_lamp(paint).with_hues(FIGURE, np.array([named_colour(guess)]))
    assert colour_name(colour) == paint


def test_a_black_figure_gets_no_hue():
    (colour,) = under_a_warm_lamp("orange").with_hues(FIGURE, np.array([named_colour("black")]))
    assert colour_name(colour) == "black"


def test_glare_is_dimmed_to_the_ice_and_the_rest_is_left():
    picture = np.full((100, 300, 3), 150, np.uint8)
    picture[:, 200:] = 240
    even = without_glare(picture, np.full(3, ICE / 150))
    assert even[50, [50, 260]] == pytest.approx(150, abs=1)
