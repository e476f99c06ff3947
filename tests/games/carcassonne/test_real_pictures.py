import json
from collections import Counter
from contextlib import closing

import pytest

from companion.files.pictures import read_picture
from companion.files.recordings import open_recording
from companion.games.carcassonne.game import Carcassonne
from companion.games.carcassonne.recognition import photo
from companion.referee.verdict import Call
from companion.table.replay import replay
from companion.vision.observation import NoBoard
from tests.games.carcassonne.real_pictures import BOARDS, SNAPSHOTS, Copy, grade_game, read_board, replay_game
from tests.simulation.damage import fold

pytestmark = pytest.mark.vision


@pytest.mark.parametrize("boards", [BOARDS[:3], BOARDS[3:]])
def test_real_boards_are_read(shared, boards):
    total = Counter()
    for name in boards:
        total.update(read_board(shared, name))
    assert total["tiles right"] >= 0.98 * total["tiles"]
    assert total["meeples right"] >= 0.9 * total["meeples"]
    assert total["invented"] == total["warnings"] == 0


def test_snapshots_are_read_and_say_what_they_do_not_know(shared):
    total = Counter()
    for name in SNAPSHOTS:
        total.update(read_board(shared, name))
    assert total["tiles right"] >= 0.95 * total["tiles"]
    assert total["meeples right"] >= 0.93 * total["meeples"]
    assert total["silent errors"] <= 6
    assert total["doubtful"] <= 0.15 * (total["tiles"] + total["meeples"])


def test_the_real_game_is_followed_to_its_score(shared):
    passed, figures, scores, _ = replay_game(shared)
    assert passed, figures
    assert scores == {"red": 117, "yellow": 76}


@pytest.mark.long
@pytest.mark.parametrize(
    "copy", [Copy(60), Copy(75), Copy(scale=0.7), Copy(flip_x=True), Copy(flip_x=True, flip_y=True)], ids=str
)
def test_the_real_game_holds_however_it_was_saved(shared, copy):
    passed, figures, scores, _ = replay_game(shared, copy)
    assert passed, figures
    assert scores == {"red": 117, "yellow": 76}


def said_of(path):
    with closing(open_recording(path)) as recording:
        return [{"event": call.event, "t": t, **call.details} for call, t in replay(recording, Carcassonne(), {})]


@pytest.mark.long
def test_the_real_game_holds_as_a_film_with_hands(shared):
    film = shared / "carcassonne/film/balcony.mp4"
    said, truth = said_of(film), json.loads(film.with_suffix(".json").read_text())
    passed, figures = grade_game(shared, truth, said, "unclear-tile" in said[-1]["doubts"])
    assert passed, figures


@pytest.mark.parametrize(
    ("name", "tiles", "meeples"),
    [("saved-again", 6, 5), ("three-tiles-down", 5, 4), ("swaying.mp4", 9, 8), ("focus-hunting.mp4", 9, 8)],
)
@pytest.mark.long
def test_a_poor_recording_is_followed_and_nobody_is_blamed(shared, name, tiles, meeples):
    said = said_of(shared / "reports" / name)
    assert Counter(each["event"] for each in said) == {"move": tiles, "meeple": meeples, "unfinished": 1}
    assert (said[1]["tile"], said[2]["on"]) == ("city:S road:EW", "field")


@pytest.mark.long
def test_the_events_add_up_after_a_change_of_lens(shared):
    said = said_of(shared / "reports/carcassonne-lens-switch.mp4")
    turns = fold(Call(each["event"], each) for each in said)
    assert (len(turns), sum(bool(meeple) for _, _, meeple in turns)) == (9, 8)
    assert said[-1]["if_ended"] == {"red": 14, "yellow": 14}


@pytest.mark.long
def test_a_board_that_grows_out_of_view_brings_a_warning_and_a_doubt(shared):
    remarks = []
    with closing(open_recording(shared / "reports/board-grows-out-of-view.mp4")) as film:
        calls = [call for call, _ in replay(film, Carcassonne(), {}, complain=lambda text, t: remarks.append(text))]
    assert "near the picture's edge" in remarks[0] and "out-of-view" in calls[-1].details["doubts"]
    assert not any(call.event == "foul" for call in calls)


@pytest.mark.parametrize(
    "name",
    [
        "not-these-games/catan.jpg",
        "not-these-games/tantrix.jpg",
        "fish/photos/ffg-opening.jpg",
        "fish/traced/low-lamp-still.jpg",
    ],
)
def test_other_games_are_not_read_as_carcassonne(shared, name):
    with pytest.raises(NoBoard):
        photo.read(read_picture(shared / name), None)
