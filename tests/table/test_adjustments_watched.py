"""The camera follows on after points and turns that were given by hand."""

from companion.referee.amending import amending
from companion.referee.log import Play
from tests.games.carcassonne.watched import WatchedTable
from tests.games.fish.tables import KitchenTable
from tests.table.test_adjustments import WINE


def two_meeples_down():
    table = WatchedTable()
    table.lay("road:EW", 1, 0).stand("red", "road:E", 1, 0).look()
    table.lay("monastery", 0, 1).stand("blue", "monastery", 0, 1).look()
    return table


def test_a_builders_second_tile_is_no_foul():
    table = two_meeples_down()
    table.referee.correct(Play(WINE), Play({"turn": "blue"}))
    assert table.look() == []
    assert table.lay("monastery", 1, 1).stand("blue", "monastery", 1, 1).look() == ["move", "meeple"]
    assert (table.referee.match.account(6).player, table.referee.match.position.scores["red"]) == ("blue", 7)


def test_a_meeple_may_follow_its_tile_after_points_were_given():
    table = two_meeples_down()
    table.lay("monastery", 1, 1).look()
    table.referee.correct(Play(WINE))
    assert table.stand("red", "monastery", 1, 1).look() == ["meeple"]
    assert table.referee.match.position.scores["red"] == 7


def test_a_tile_is_taken_back_after_points_were_given():
    table = two_meeples_down()
    table.lay("monastery", 1, 1).look()
    table.referee.correct(Play(WINE))
    assert table.lift(1, 1, tile=True).look() == ["takeback"]
    assert table.referee.match.position.scores["red"] == 7


def test_a_tile_that_never_lay_there_is_removed_and_play_goes_on():
    table = two_meeples_down()
    table.lay("road:EW", -1, 0).look()
    table.lay("monastery", 1, 1).stand("blue", "monastery", 1, 1).look()
    table.referee.look_away()
    table.referee.correct(*amending(table.referee.match, 4, None, drop_later=False))
    assert table.lift(-1, 0, tile=True).look() == []
    assert table.lay("monastery", 0, 2).stand("red", "monastery", 0, 2).look() == ["move", "meeple"]


def test_a_penguin_moves_twice_and_takes_a_move_back():
    table = KitchenTable.after_placing()
    table.move("D1-D2").look()
    table.referee.correct(Play({"turn": "red"}))
    assert table.move("D2-D3").look() == ["move red D2 D3"]
    table.referee.correct(Play(WINE))
    assert [call.split()[0] for call in table.take_back("D2-D3").look()] == ["takeback"]
    assert table.scores == {"red": 8, "blue": 0}
