"""A reading of a photo says what it does not know."""

import json
from collections import Counter

import cv2
import numpy as np
import pytest

from companion.games.fish.recognition.flock import name_together
from companion.games.fish.recognition.photo import read
from companion.games.fish.recognition.spotter import Spotter
from companion.games.fish.recognition.survey import survey
from companion.games.fish.recognition.warnings import warnings
from companion.vision.arrays import distances
from companion.vision.colour import named_colour
from tests.games.fish.views import seen_from

pytestmark = pytest.mark.vision


@pytest.fixture
def opening(shared):
    """The real photo, its tiles' centres and their width."""
    photo = shared / "fish/photos/ffg-opening.jpg"
    at = np.array([tile["at"] for tile in json.loads(photo.with_suffix(".json").read_text())["tiles"]], int)
    return cv2.imread(str(photo)), at, int(np.median(np.sort(distances(at, at))[:, 1]))


def assert_warns(picture, words):
    photo = read(np.ascontiguousarray(picture))
    said = [warning for warning in photo.found["warnings"] if words in warning]
    assert len(said) == 1, photo.found["warnings"]
    assert said[0] in photo.text


def test_a_plain_photo_has_no_warnings(opening):
    assert read(opening[0]).found["warnings"] == []


def test_a_board_that_runs_out_of_the_picture(opening):
    picture, at, pitch = opening
    assert_warns(picture[:, : at[:, 0].max() - 2 * pitch], "out of the picture")


def test_a_board_behind_a_bag(opening):
    picture, at, pitch = opening
    cv2.circle(picture, at.max(0).tolist(), int(2.4 * pitch), (110, 40, 30), cv2.FILLED)
    assert_warns(picture, "hide tiles at the bottom right")


@pytest.mark.parametrize("radius", [0.68, 0.8, 0.9])
def test_a_tile_under_glare_is_doubted_or_said_to_be_missing(opening, radius):
    picture, at, pitch = opening
    lost = at[distances(at, at.min(0)[None] + 1.3 * pitch).argmin()]
    cv2.circle(picture, lost.tolist(), int(radius * pitch), (255, 255, 255), cv2.FILLED)
    if there := [tile for tile in read(picture).found["tiles"] if np.hypot(*(tile["at"] - lost)) < pitch / 2]:
        assert there[0]["doubtful"]
    else:
        assert_warns(picture, "1 tile may be missing at the top left")


def test_a_second_game(shared):
    assert_warns(cv2.imread(str(shared / "reports/two-fish-games.jpg")), "another board")


def test_a_view_too_low(shared):
    assert_warns(seen_from(58, "miniature", 0)[0], "too low")


def test_tiles_in_a_square_pattern(opening):
    picture, at, pitch = opening
    side = pitch + 12
    hexagon = np.zeros((side, side, 1), np.uint8)
    corners = [(np.sin(turn), np.cos(turn)) for turn in np.arange(6) * np.pi / 3]
    cv2.fillPoly(hexagon, [(side / 2 + 0.56 * pitch * np.array(corners)).astype(np.int32)], (1,))
    tiles = [cv2.getRectSubPix(picture, (side, side), centre) for centre in at[:48].astype(float).tolist()]
    laid = np.vstack([np.hstack([np.where(hexagon, tile, 60) for tile in tiles[row::6]]) for row in range(6)])
    assert_warns(np.pad(laid, ((150, 150), (150, 150), (0, 0)), constant_values=60), "this game's pattern")


@pytest.mark.parametrize(
    ("colours", "words"),
    [
        ({"red": 5, "blue": 4}, "5 red penguins"),
        (dict.fromkeys(["red", "blue", "green", "pink", "grey"], 1), "5 colours"),
    ],
)
def test_more_penguins_than_a_box_holds(opening, colours, words):
    (warning,) = warnings(opening[0], survey(Spotter(), opening[0]), Counter(colours))
    assert words in warning


def named(*names):
    return name_together(np.array([named_colour(name) for name in names]))


def test_five_of_a_colour_are_doubtful():
    assert named(*["red"] * 5, "blue", "blue") == [("red", True)] * 5 + [("blue", False)] * 2


def test_a_lone_colour_is_doubtful_beside_a_team_of_three_but_not_while_placing():
    assert named("red", "red", "red", "grey")[-1] == ("grey", True)
    assert named("red", "red", "orange")[-1] == ("orange", False)


def test_a_fifth_colour_joins_the_nearest_team_in_doubt():
    assert named("red", "red", "blue", "blue", "black", "black", "green", "green", "purple")[-1][1]
