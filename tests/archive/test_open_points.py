"""Open points go with their game into the archive, and can be settled there."""

import pytest

from companion.games.fish.judging.open_points import COUNT
from companion.referee.plain import BadInput
from tests.archive.test_history import lines
from tests.table.joined import BOARD, FISH_TABLE

JOINED = {
    "game": "fish",
    "joined": True,
    "players": ["red", "blue"],
    "board": BOARD,
    "moves": [{"table": FISH_TABLE}, "C1-C2"],
    "open_points": [{"kind": COUNT, "cells": ["C1"], "options": ["3"]}],
    "doubts": [COUNT],
}


def test_an_answer_leaves_the_totals_that_the_players_gave(home):
    home.history.take_in(lines(JOINED))
    (point,) = home.history.details(1)["open_points"]
    home.correct(1, "scores", scores={"red": 10, "blue": 8})
    home.correct(1, "answer", choice=next(each["id"] for each in point["choices"] if each["label"] == "1 fish"))
    details = home.history.details(1)
    assert ([player["score"] for player in details["players"]], details["doubts"]) == ([10, 8], ())


def test_checking_the_score_settles_the_points_until_that_is_reverted(home):
    home.history.take_in(lines(JOINED))
    home.correct(1, "edit", header={"doubts": None})
    assert not home.history.details(1)["open_points"]
    home.correct(1, "revert")
    assert home.history.details(1)["doubts"] == (COUNT,)


@pytest.mark.parametrize("keys", [{"open_points": [3]}, {"open_points": "all"}, {"carried_at": {"red": "late"}}])
def test_malformed_points_are_refused(home, keys):
    with pytest.raises(BadInput, match=next(iter(keys))):
        home.history.take_in(lines(JOINED | keys))
