import sqlite3
from contextlib import closing

import pytest

from companion.archive.history import NoSuchGame
from companion.referee.plain import Illegal
from tests.table.scripted import FRESH_BOARD, MOVES, entries


def test_a_game_by_taps_resumes_with_names_rules_and_redo(home):
    home.send("rules", rules={"tiles_break_ties": True})
    home.send("names", names={"red": "Zoë"})
    home.table.remember("coach", {"hints": False})
    home.tap(10)
    before = home.send("undo")
    after = home.restart()
    for field in ("turns", "players", "header", "by_taps", "names", "board", "can_redo", "verdict"):
        assert getattr(after, field) == getattr(before, field)
    assert home.table.recalled("coach") == {"hints": False}
    assert entries(home.send("redo")) == MOVES[:10]
    assert home.stored() == [("unfinished", 10)]
    assert home.send("new").header == {"tiles_break_ties": True}


def test_a_camera_game_catches_up_with_what_was_played_meanwhile(home):
    home.show(0, 5)
    assert entries(home.restart()) == MOVES[:5]
    assert entries(home.show(8)) == MOVES[:8]
    assert home.stored() == [("unfinished", 8)]


def test_the_morning_after_a_game_by_taps_the_camera_finds_the_next(home):
    home.tap(len(MOVES))
    assert "start a new game" in home.show(0).verdict.mend
    assert home.restart().phase == "over"
    assert entries(home.show(0, 2)) == MOVES[:2]


def test_the_choice_of_game_and_a_pause_are_remembered(home):
    home.send("new", game="carcassonne", players=["red", "blue"])
    home.send("pause")
    status = home.restart()
    assert (status.game, status.paused, len(status.players)) == ("carcassonne", True, 2)


def test_a_turn_is_on_the_disk_before_anybody_hears_of_it(home):
    def on_disk():
        with closing(sqlite3.connect(home.folder / "games.db")) as other:
            return other.execute("SELECT count(*) FROM log WHERE event LIKE '%\"play\"%'").fetchone()[0]

    heard = []
    home.show(0)
    home.table.listen(lambda status: heard.append((len(status.turns), on_disk())))
    home.table.calls.append(lambda call, t: heard.append((call.event, on_disk())))
    home.show(1, 2)
    assert heard == [(1, 1), ("move", 1), (2, 2), ("move", 2)]


def test_a_command_from_before_a_restart_is_stale_even_if_the_clock_went_back(home):
    seen = home.tap(3).changes
    home.now -= 3600
    assert home.restart().changes > seen
    with pytest.raises(Illegal, match="changed meanwhile"):
        home.send("undo", seen=seen)


def test_a_new_game_puts_an_unfinished_one_away(home):
    home.tap(4)
    home.send("new")
    home.show(0, 6, FRESH_BOARD)
    home.tap(len(MOVES))
    home.send("new", game="carcassonne")
    assert home.stored() == [("abandoned", 4), ("abandoned", 6), ("ended", len(MOVES))]


def test_a_game_without_a_turn_leaves_no_trace(home):
    home.tap(0)
    home.tap(1)
    home.send("undo")
    home.send("new")
    assert home.stored() == []


def test_a_game_that_was_put_away_can_be_resumed(home):
    home.send("names", names={"red": "Ann"})
    home.tap(4)
    home.tap(2)
    home.send("names", names={"red": "Cem"})
    with pytest.raises(NoSuchGame):
        home.send("resume", number=9)
    status = home.send("resume", number=1, by_taps=True)
    assert (entries(status), status.phase, status.players[0].name) == (MOVES[:4], "playing", "Ann")
    home.send("play", entry=MOVES[4])
    assert entries(home.restart()) == MOVES[:5]
    assert home.stored() == [("unfinished", 5), ("abandoned", 2)]


def test_names_for_the_next_game_do_not_rewrite_the_last(home):
    home.send("names", names={"red": "Ann"})
    home.tap(len(MOVES))
    home.restart()
    home.send("names", names={"red": "Cem", "blue": "Ben"})
    assert home.history.record(1)["names"] == {"red": "Ann", "blue": "Ben"}
