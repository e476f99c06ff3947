import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.games.carcassonne.game import Carcassonne
from companion.games.carcassonne.recognition import photo
from companion.games.carcassonne.recognition.detections import detect_tiles
from companion.games.carcassonne.recognition.naming import name
from companion.games.carcassonne.recognition.taught import FILE_NAME, Taught
from companion.games.carcassonne.recognition.teaching import teach
from companion.games.carcassonne.recognition.traits import traits_of
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.plain import BadInput
from companion.referee.referee import Referee
from companion.vision.quads import Pyramid
from hardware.camera import Frame
from tests.games.carcassonne.pictured import face, picture

pytestmark = pytest.mark.vision

STRANGE = "city:N road:W"
CORNERS = [[414, 314], [486, 314], [486, 386], [414, 386]]


def fan_hut():
    """A river tile with a hut unlike any that the network has seen."""
    tile = face("river:EW")
    cv2.rectangle(tile, (58, 8), (84, 30), (40, 60, 80), -1)
    cv2.line(tile, (58, 19), (84, 19), (150, 180, 200), 2)
    return tile


@pytest.fixture
def data(tmp_path):
    lesson = {"lesson": "learn", "tiles": [{"tile": "hut river:EW", "corners": CORNERS, "hut": [0.24, -0.3]}]}
    assert teach(lesson, picture({(0, 0): fan_hut()}), tmp_path)["taught"] == ["hut river:EW"]
    return tmp_path


def test_a_taught_tile_is_known_in_any_turn_and_light_and_its_plain_twin_is_not_taken_for_it(data):
    table = picture({(0, 0): np.rot90(fan_hut(), -1), (0, 1): "river:NS", (0, 2): "river:N"}, angle=12, light=0.7)
    assert [tile["tile"] for tile in photo.read(table, data).found["tiles"]] == ["hut river:NS", "river:NS", "river:N"]


def test_a_meeple_on_the_marked_hut_is_on_the_hut(data):
    found = photo.read(picture({(0, 0): fan_hut(), (1, 0): "river:W"}, [("red", (0.24, -0.3))]), data).found
    assert [meeple["on"] for meeple in found["meeples"]] == ["hut"]


def test_a_tile_that_looks_plain_is_in_doubt_where_a_meeple_covers_the_hut_of_its_taught_twin(data):
    view = Pyramid(picture({(0, 0): "river:EW"}, [("red", (0.24, -0.3))]))
    detection = detect_tiles(view, {(0, 0): np.float32(CORNERS)})[0, 0]
    seen = name((0, 0), replace(detection, traits=12 * traits_of("river:EW") - 6), Taught(data)).seen
    assert not seen.taught and seen.likeliest.text == "river:EW" and seen.cost(Tile.parse("hut river:EW")) < 4


def test_a_set_is_taught_from_one_photo_of_it_laid_out(tmp_path):
    texts = ["hut river:NE", "hut river:EW road:S", "river:EW", STRANGE, "city:NW+", "road:NS"]
    laid_out = picture({(n % 3 - 1, n // 3): text for n, text in enumerate(texts)}, pitch=1.6)
    proposed = teach({"lesson": "propose"}, laid_out, tmp_path)["tiles"]
    assert sorted(tile["tile"] for tile in proposed) == sorted(texts)
    assert len(teach({"lesson": "learn", "tiles": proposed}, laid_out, tmp_path)["taught"]) == len(texts)
    assert all(tile["taught"] for tile in teach({"lesson": "propose"}, laid_out, tmp_path)["tiles"])


@pytest.mark.parametrize("how", ["confirmed", "taught"])
def test_a_tile_that_was_asked_about_is_known_in_the_next_game(tmp_path, how):
    start, table = picture({(0, 0): "city:N road:EW"}), picture({(0, 0): "city:N road:EW", (1, 0): STRANGE})

    def new_game():
        game = Carcassonne(tmp_path)
        reader, referee = game.reader(), Referee(game.rules, game.judge(), {})
        return referee, lambda pixels: [
            call.event for call in referee.hear(reader.see(Frame(pixels, 0, True), referee.match).reading, 0)
        ]

    referee, show = new_game()
    assert show(start) + show(table) == ["move", "ask"]
    if how == "confirmed":
        referee.answer(STRANGE)
    else:
        teach({"lesson": "learn", "tiles": [referee.verdict.detail["teach"]]}, table, tmp_path)
    show(table)
    assert referee.match.position.board[1, 0].text == STRANGE
    referee, show = new_game()
    assert show(start) + show(table) == ["move", "move"]


def test_teaching_a_tile_anew_replaces_the_mistake_and_forgetting_removes_it(data):
    lesson = {"lesson": "learn", "tiles": [{"tile": "pigsty river:EW", "corners": CORNERS}]}
    assert teach(lesson, picture({(0, 0): fan_hut()}), data)["taught"] == ["pigsty river:EW"]
    assert teach({"lesson": "forget", "tile": "river:NS pigsty"}, None, data)["taught"] == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (json.dumps({"version": 2, "anything": 1}), "version 2"),
        ('{"version": 1, "lessons": [', "cut short"),
        (json.dumps({"version": 1, "lessons": [{"tile": "hut", "picture": "AAAA"}]}), "damaged picture"),
    ],
)
def test_a_newer_or_damaged_file_is_named_and_left_alone(tmp_path, text, words):
    (tmp_path / FILE_NAME).write_text(text)
    with pytest.raises(BadInput, match=words):
        teach({"lesson": "forget", "tile": "hut"}, None, tmp_path)
    assert words in teach({"lesson": "list"}, None, tmp_path)["trouble"]
    assert (tmp_path / FILE_NAME).read_text() == text


@pytest.mark.parametrize(
    "lesson",
    [
        {},
        {"lesson": "propose"},
        {"lesson": "learn"},
        {"lesson": "show"},
        {"lesson": "forget"},
        {"lesson": "learn", "tiles": [{"tile": "hut", "corners": CORNERS}]},
        {"lesson": "learn", "tiles": [{"tile": "hut", "corners": [[0, 0]] * 4}]},
        {"lesson": "show", "tiles": [{"tile": "hut", "corners": [[0, 0]] * 4}]},
        {"lesson": "learn", "tiles": [{"tile": "hut", "corners": [[1e9, 0]] * 4}]},
    ],
)
def test_a_lesson_that_cannot_be_used_gets_one_sentence(tmp_path, lesson):
    with pytest.raises(BadInput, match=r"\.$"):
        teach(lesson, picture({}), tmp_path)
    assert not list(tmp_path.iterdir())
