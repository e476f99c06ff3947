"""Open points outlive a restart and an export, and every way of settling one can be taken back."""

import pytest

from companion.referee.log import Edit
from companion.referee.plain import BadInput
from companion.table import close_ups
from companion.vision.observation import Observation
from hardware.camera import Frame
from tests.games.carcassonne.pictured import picture
from tests.table.joined import FISH

POINT = {"kind": "tile-value", "cells": ["A1"], "options": ["1"]}


@pytest.fixture
def opened(home):
    home.table.seen = Frame(picture({}), 0.0), Observation("clear", cells={"A1": (300, 200), "A2": (360, 200)})
    home.table.correct(*FISH, Edit({"open_points": [POINT]}))
    return home


def test_a_point_and_its_picture_outlive_a_restart(opened):
    status = opened.restart()
    assert [(each["id"], each["player"], each["points"]) for each in status.open_points] == [
        ("tile-value@A1", "red", 2)
    ]
    assert close_ups.jpeg(opened.table.recalled(close_ups.NOTE), status.game_id, "tile-value@A1").startswith(
        b"\xff\xd8"
    )


@pytest.mark.parametrize(
    "settling", [("answer", {"choice": "tile-value@A1/fish-3"}), ("edit", {"header": {"doubts": None}})]
)
def test_settling_a_point_can_be_taken_back(opened, settling):
    before = opened.table.status
    settled = opened.send(settling[0], **settling[1])
    assert not (settled.doubts or settled.open_points)
    after = opened.send("revert")
    assert (after.doubts, after.open_points, after.board) == (before.doubts, before.open_points, before.board)


def test_answers_are_taken_back_one_by_one_while_other_points_stay_open(opened):
    before = opened.send("edit", header={"open_points": [POINT, POINT | {"cells": ["C1"], "options": ["3"]}]})
    between = opened.send("answer", choice="tile-value@A1/fish-3")
    opened.send("answer", choice="tile-value@C1/fish-1")
    for earlier in (between, before):
        now = opened.send("revert")
        assert (now.doubts, now.open_points, now.board) == (earlier.doubts, earlier.open_points, earlier.board)


def test_a_stored_game_keeps_its_doubt_until_the_point_is_answered(opened):
    assert not opened.send("end").winners
    assert opened.send("answer", choice="leave").winners
    opened.send("new")
    assert opened.history.page()["games"][0]["doubts"] == ("tile-value",)
    opened.correct(1, "answer", choice="tile-value@A1/fish-3")
    game = opened.history.page()["games"][0]
    assert (game["doubts"], game["players"][0]["score"]) == ((), 6)


@pytest.mark.parametrize("points", ["x", [1], [{"cells": []}], [{"kind": "place", "turn": -1}]])
def test_malformed_points_are_refused(opened, points):
    with pytest.raises(BadInput):
        opened.send("edit", header={"open_points": points})


@pytest.mark.parametrize("kind", ["tile-value", "unseen-figure", "swept", "box", "of-a-later-release"])
@pytest.mark.parametrize("cells", [[], ["A1"], ["Z9"]])
def test_points_that_make_no_sense_do_no_harm(opened, kind, cells):
    opened.send("edit", header={"open_points": [{"kind": kind, "cells": cells, "turn": 99}]})
    assert opened.send("end").phase == "over"
