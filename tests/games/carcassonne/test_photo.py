"""One photo: what it says that it does not know, and what the things on a table say about each other."""

import cv2
import numpy as np
import pytest

from companion.games.carcassonne.judging.likely import settle
from companion.games.carcassonne.judging.reading import Reading, SeenMeeple, SeenTile
from companion.games.carcassonne.recognition import photo
from companion.games.carcassonne.recognition.grid import foreshortening
from companion.games.carcassonne.recognition.teams import each_once, with_agreed_colours
from companion.games.carcassonne.recognition.traits import COLOURS
from companion.games.carcassonne.rules.tile import Tile
from companion.vision.quads import SQUARE
from tests.games.carcassonne.pictured import SIZE, TILE, VILLAGE, picture, pixel

pytestmark = pytest.mark.vision

ROADS = {(x, y): f"city:{side} road:EW" for x in range(-3, 4) for y, side in ((-1, "S"), (0, "N"))}
RED, BLUE, BLACK = (35, 30, 190), (150, 70, 20), (25, 25, 25)


def read(pixels):
    return photo.read(pixels, None).found


def warned(found, words):
    return [warning for warning in found["warnings"] if words in warning]


@pytest.mark.parametrize("light", [1, 0.5])
def test_a_second_game_in_the_photo_is_named_even_where_it_is_less_vivid(light):
    other = picture({cell: tile for cell, tile in ROADS.items() if cell[0] < 2})
    dull = cv2.addWeighted(other, light, np.full_like(other, (175, 185, 195)), 1 - light, 0)
    many = {(x, y): ROADS[0, y % 2 - 1] for x in range(-5, 6) for y in range(-3, 5)}
    found = read(np.hstack([picture(many, shift=(0, -30)), dull]))
    assert len(found["tiles"]) == len(many)
    assert warned(found, "10 more tiles")


def camera_at(degrees):
    """From the flat picture to one taken so far from straight above, on the south side."""
    tilt, (width, height), distance = np.radians(degrees), SIZE, 1100
    lens = np.array([[distance, 0, width / 2], [0, distance, height / 2], [0, 0, 1]])
    centred = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
    return lens @ np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt), distance]]) @ centred


def seen_from(degrees, pixels):
    zoomed = np.diag([2, 2, 1]) @ camera_at(degrees)
    return cv2.warpPerspective(pixels, zoomed, (2 * SIZE[0], 2 * SIZE[1]), borderMode=cv2.BORDER_REPLICATE)


def meeple(foot=(0, 0), **costs):
    return SeenMeeple((0, 0), foot, dict.fromkeys(COLOURS, 12.0) | costs, {"field": 0.0})


def colours(meeples, paints):
    return [each.colour for each in with_agreed_colours(meeples, np.float32(paints))]


@pytest.mark.parametrize("tiles", [VILLAGE, VILLAGE | {(4, 3): "road:NS"}], ids=["alone", "with a drawn tile"])
def test_a_clean_photo_has_no_warning(tiles):
    found = read(picture(tiles, [("red", (0, 1))], angle=10))
    assert (len(found["tiles"]), found["warnings"], found["holes"]) == (len(VILLAGE), [], [])


def test_a_board_that_leaves_the_picture_is_said_to_in_the_text_too():
    reading = photo.read(picture(VILLAGE, shift=(400, 0)), None)
    (warning,) = reading.found["warnings"]
    assert "runs out of the photo at the right" in warning
    assert warning in reading.text


def test_a_board_is_followed_behind_something_that_lies_across_it():
    pixels = picture(ROADS)
    cv2.rectangle(pixels, pixel((-0.55, -3)), pixel((0.55, 3)), (70, 40, 110), -1)
    found = read(pixels)
    assert {tile["cell"][0] for tile in found["tiles"]} >= {0, 1, 5, 6}
    assert warned(found, "hidden or unreadable") or warned(found, "in 2 parts")


def test_a_tile_that_is_half_covered_is_a_hole():
    pixels = picture(VILLAGE)
    cv2.rectangle(pixels, pixel((0.9, 0.5)), pixel((3, 3)), (70, 40, 110), -1)
    found = read(pixels)
    assert [hole["cell"] for hole in found["holes"]] == [[2, 2]]
    assert warned(found, "hidden or unreadable at the middle")


def test_tiles_that_are_not_joined_to_the_board_are_counted_in_a_warning():
    found = read(picture(VILLAGE | {(x, 3.4): "road:EW" for x in (2.5, 3.5, 4.5)}))
    assert len(found["tiles"]) == len(VILLAGE)
    assert warned(found, "3 more tiles at the bottom")


@pytest.mark.parametrize(("degrees", "is_warned"), [(50, False), (66, True)])
def test_a_view_that_is_too_low_is_named(degrees, is_warned):
    assert bool(warned(read(seen_from(degrees, picture(VILLAGE))), "too low")) == is_warned


def test_tiles_that_do_not_fit_together_are_not_taken_for_a_game():
    found = read(picture({(x, y): "city:N road:ES" for x in range(3) for y in range(3)}))
    assert warned(found, "another game")


def test_designs_that_no_box_has_are_read_and_named():
    found = read(picture(VILLAGE | {(-1, -1): "city:N road:W", (2, -1): "city:N city:S road:E"}))
    assert {tile["tile"] for tile in found["tiles"] if tile["unknown"]} == {"city:N road:W", "city:N city:S road:E"}
    assert warned(found, "expansion")


def test_blue_is_blue_under_a_tungsten_lamp():
    lamplit = cv2.transform(picture(VILLAGE, [("blue", (0.25, -0.75)), ("red", (0, 1))]), np.diag([0.3, 0.7, 0.9]))
    assert sorted(each["colour"] for each in read(lamplit)["meeples"]) == ["blue", "red"]


@pytest.mark.parametrize("flip", [1, -1], ids=["upright", "upside down"])
def test_things_lean_away_from_the_camera(flip):
    quads = {cell: np.float32(pixel(cell)) + TILE * SQUARE for cell in VILLAGE}
    leans, _ = foreshortening({c: flip * cv2.perspectiveTransform(q[None], camera_at(45))[0] for c, q in quads.items()})
    assert np.allclose(leans, (0, -1), atol=0.25)


def test_a_head_over_the_next_tile_is_no_second_meeple():
    standing, head, beside = meeple((0, -0.2), red=0), meeple((0, -0.7), red=0), meeple((0.4, -0.2), red=0)
    assert each_once([head, standing, beside], {(0, 0): np.float32([0, -1.5])}) == [standing, beside]
    assert each_once([head, standing], {(0, 0): np.float32([0, -0.2])}) == [head, standing]


def test_a_figure_takes_the_colour_of_those_that_it_looks_like():
    plain = [meeple(blue=0), meeple(blue=0), meeple(black=0), meeple(black=0)]
    assert colours([*plain, meeple(black=0, blue=1)], [BLUE, BLUE, BLACK, BLACK, BLUE])[-1] == "blue"


def test_a_table_has_few_colours_but_a_plain_newcomer_stands():
    reds = [meeple(red=0)] * 3
    assert colours([*reds, meeple(orange=0, red=1.5)], [RED] * 3 + [(30, 55, 170)])[-1] == "red"
    assert colours([*reds, meeple(orange=0)], [RED] * 4)[-1] == "orange"


def test_a_figure_that_looks_unlike_all_of_a_colour_is_of_another():
    pair = [meeple(blue=0, grey=0.5), meeple(grey=0, blue=0.5)]
    assert colours([meeple(blue=0), *pair], [BLUE, *[(150, 140, 135)] * 2]) == ["blue", "grey", "grey"]


def test_a_box_holds_eight_of_a_colour():
    meeples = [*[meeple(black=0)] * 8, *[meeple(blue=0)] * 2, meeple(black=0, blue=1)]
    assert colours(meeples, [BLACK] * 11)[-1] == "blue"


def test_among_expansions_a_strange_design_is_believed():
    strange, usual = Tile.parse("city:NESW"), Tile.parse("city:NESW+")
    reading = Reading(tiles={(0, 0): SeenTile((0, 0), {strange: 0.0, usual: 3.0})})
    assert (settle(reading)[0, 0].best, settle(reading, mixed=True)[0, 0].best) == (usual, strange)
