"""A game of rules and a view gets all that does not need a camera."""

import cv2
import pytest

from companion.archive.archive import Archive
from companion.coach_service.service import attach
from companion.feedback.display import Display
from companion.feedback.palette import PLAYERS
from companion.games.fish.game import Fish
from companion.referee.plain import BadInput, Illegal
from companion.table.table import Table
from tests.camera_switch.tables import filmed
from tests.games.toy.game import Threes
from tests.web.tables import deal

A_LINE = ["A1", "B1", "A2", "B2", "A3"]


def test_it_is_played_corrected_timed_lit_and_kept(tmp_path):
    games = {"threes": Threes()}
    with Archive(tmp_path, games) as archive, attach(table := Table(games, "threes", journal=archive.journal)):
        deal(table, entries=A_LINE, allowance=60)
        with pytest.raises(Illegal, match="taken"):
            table.send({"command": "play", "entry": "A1"})
        with pytest.raises(BadInput, match="no coach"):
            table.send({"command": "hint"})
        table.send({"command": "amend", "turn": 4, "entry": "C1"})
        status, display = table.status, Display(60)
        assert ([player.score for player in status.players], status.panels) == ([1, 0], {})
        assert (status.clock.allowance, status.clock.running) == (60, "blue")
        display.update(status, 0)
        assert (display.colours(0) == PLAYERS["blue"]).all(axis=1).any()
        table.send({"command": "points", "player": "blue", "points": 2})
        table.send({"command": "end"})
    with Archive(tmp_path, games) as archive:
        stored = archive.history.match(1)
    assert (stored.position.winners, stored.turns[3].entry) == (("blue",), "C1")


def test_it_stays_by_taps_under_a_camera_which_finds_the_next_game(shared):
    with filmed(Threes(), others=[Fish()]) as site:
        deal(site.table, entries=A_LINE)
        site.table.send({"command": "taps", "by_taps": False})
        assert site.table.status.by_taps
        site.table.send({"command": "new"})
        assert site.photo(cv2.imread(str(shared / "fish/photos/ffg-opening.jpg"))).status_code == 200
        assert site.until(lambda status: status.board).game == "fish"
