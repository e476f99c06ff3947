"""The referee can be wrong: misreads, games under way, and boards that are put away too soon."""

import pytest

from companion.games.fish.game import Fish
from companion.referee.referee import Referee
from tests.games.fish.tables import BOARD, KitchenTable

MOVES = ["D1-D2", "F1-F2", "D2-D3", "F2-F3", "D3-D4", "F3-E3", "D4-D5", "E3-E4", "D5-D6", "E4-E5"]


@pytest.fixture
def table():
    return KitchenTable.after_placing()


def events(calls):
    return [call.split()[0] for call in calls]


def test_a_shadow_that_passes_for_a_penguin_blames_nobody(table):
    said = table.put("blue", "H7").look(untouched=["H7"])
    for move in MOVES:
        said += table.move(move).look(untouched=["H7"])
    assert "foul" not in events(said) and table.entries[8:] == MOVES


def test_a_penguin_that_is_overlooked_still_moves(table):
    said = table.lift("B6").look(untouched=["B6"]) + table.wait(5)
    assert said + table.put("red", "B5").take("B6").look() == ["move red B6 B5"]


def test_a_penguin_read_in_the_wrong_colour_is_its_owners(table):
    assert table.move("D1-D2").put("blue", "D2").look() == ["move red D1 D2"]


def test_people_who_play_on_through_a_foul_are_accused_once(table):
    said = []
    for move in ["D1-E3", "F1-F2", "B6-B5", "F2-F3", "B5-B4", "G4-G5", "B4-B3"]:
        said += table.move(move).look() + table.wait(3)
    assert events(said).count("foul") == 1
    assert table.entries[-1] == "B4-B3" and table.referee.match.header["doubts"] == ["unconfirmed"]


@pytest.mark.parametrize("played", [1, 4])
def test_a_game_under_way_is_joined_and_the_next_move_shows_the_turn(table, played):
    table.move(*MOVES[:played])
    table.referee = Referee(table.referee.match.rules, Fish().judge(), {"rules": "printed"})
    assert table.look(newly_laid=True) == ["join"]
    said = [call for move in MOVES[played : played + 3] for call in table.move(move).look()]
    assert events(said) == ["move"] * 3 and table.referee.match.header["joined"]
    assert events(table.move(MOVES[played + 4].replace(MOVES[played + 4][3:], "H1")).look()) == ["foul"]


def test_a_board_that_goes_before_its_last_move_was_seen_leaves_the_score_in_doubt():
    rows = ["1 . 1 . 1 . 1 . 1 . 1", " .", "1 3 3 . 1 1 . 1 1"]
    table = KitchenTable.after_placing(rows, ["C1", "C5", "A1", "A3", "A5", "A7", "A9", "A11"])
    table.lift(*table.penguins).take(*table.tiles).look()
    table.wait(10)
    assert table.referee.match.header["doubts"] == ["packed-up"]
    table.answer("leave")
    assert table.verdict.mend == "Please check the score."


def test_a_ruling_that_is_not_applied_is_not_remembered():
    table, judge = KitchenTable(BOARD), Fish().judge()
    reading = table.referee._reading
    first, again = judge.rule(None, reading, 0), judge.rule(table.referee.match, reading, 1)
    assert first.events and again.events == first.events
    again.remember()
    assert not judge.rule(table.referee.match, reading, 2).events


def test_a_foul_may_come_back_while_a_hand_still_hides_its_mending(table):
    table.move("D1-E3").look()
    table.take_back("D1-E3").look(hidden=["E3"])
    table.move("D1-E3").look()
    assert (table.verdict.kind, table.verdict.reason) == ("foul", "not-straight")
