"""Fish Huts from the printed sheet to the final score."""

import json
from contextlib import closing
from math import dist

import pytest

from companion.files.pictures import read_picture
from companion.files.recordings import open_recording
from companion.games.carcassonne.game import Carcassonne
from companion.table.replay import replay
from tests.grading import grade

pytestmark = pytest.mark.long


@pytest.fixture
def traced(shared):
    return shared / "carcassonne/traced"


@pytest.fixture
def game(traced, tmp_path):
    """Taught as on the page: what is proposed, with each hut tapped."""
    game, sheet = Carcassonne(tmp_path), read_picture(traced / "hut-sheet.jpg")
    truth = json.loads((traced / "hut-sheet.json").read_text())["tiles"]
    tiles = game.teach({"lesson": "propose"}, sheet)["tiles"]
    assert len(tiles) == len(truth)
    for tile in tiles:
        tile["hut"] = min(truth, key=lambda each: dist(each["at"], tile["at"]))["hut"]
    assert game.teach({"lesson": "learn", "tiles": tiles, "set": "fish-huts"}, sheet)["knows_the_huts"]
    return game


def test_a_game_with_taught_huts_needs_no_question(game, traced):
    with closing(open_recording(traced / "huts-2p.mp4")) as film:
        said = [{"event": call.event, "t": t, **call.details} for call, t in replay(film, game, {})]
    passed, figures = grade("game", traced / "huts-2p.json", said)
    assert passed and "questions 0" in figures, figures


def test_its_last_frame_is_read_without_an_error(game, traced):
    found = game.read(read_picture(traced / "huts-2p-last.jpg")).found
    assert "tiles 91/91, meeples 14/14, invented 0" in grade("photo", traced / "huts-2p-last.json", [found])[1]
