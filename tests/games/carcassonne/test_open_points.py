"""What the referee has not seen of a Carcassonne game stays open, and can be settled at any time."""

from dataclasses import replace

import pytest

from companion.referee.log import Close
from companion.referee.open_points import questions
from companion.referee.record import read_record, write_record
from tests.games.carcassonne.games import RULES
from tests.games.carcassonne.watched import WatchedTable
from tests.simulation.damage import fold


def asked(table):
    return {each.point.id: each.points for each in questions(table.referee.match) if each.counts}


def if_ended(table):
    return RULES.finish(table.position).scores


def two_players(**rules):
    """Red has a farmer and Blue a monk, and it has gone round twice. Red is next."""
    table = WatchedTable(**rules)
    for x, colour in enumerate(["red", "blue", "red", "blue", "red", "blue"]):
        table.lay("monastery" if x < 4 else "city:S", x, 1).stand(colour, "monastery" if x < 4 else "city", x, 1).look()
    return table


def test_a_shield_under_a_meeple_is_open_outlives_a_restart_and_is_settled_later():
    table = WatchedTable().lay({"city:NS": 0, "city:NS+": 3}, 0, -1).stand("red", "city", 0, -1)
    assert table.look() == ["move", "meeple"] and asked(table) == {"unclear-tile@0,-1": 1}
    assert table.lay("road:EW", 1, 0).look() == ["move"] and table.said[0] == "accepted"
    table.referee.match = read_record(RULES, write_record(table.referee.match))
    table.referee.answer("unclear-tile@0,-1/city:NS+")
    assert (if_ended(table), table.look(), asked(table)) == ({"red": 3}, [], {})


def test_the_box_does_not_settle_which_of_two_meeples_hides_its_last_shield():
    table = WatchedTable()
    for x in (1, 2, 3):
        table.lay("road:EW", x, 0).look()
    table.lay("city:NS+", 0, -1).look()
    table.lay("city:N road:EW", 4, 0).look()
    table.lay("city:N road:EW", -1, 0).look()
    table.lay({"city:NS": 0, "city:NS+": 1}, -1, -1).stand("red", "city", -1, -1).look()
    table.lay({"city:NS": 0, "city:NS+": 1}, 4, -1).stand("blue", "city", 4, -1).look()
    assert {"unclear-tile@-1,-1", "unclear-tile@4,-1"} <= asked(table).keys()


def test_the_tiles_of_an_unknown_expansion_are_one_doubt_that_holds_up_no_turn():
    table = two_players()
    assert table.lay("road:EW", 1, 0, unknown=True).look() == ["move"]
    assert table.lay("road:EW", 2, 0, unknown=True).look() == ["move"]
    assert (asked(table), table.referee.doubts) == ({"unknown-tile@1,0": None}, ["unknown-tile"])
    table.referee.answer("unknown-tile@1,0/checked")
    assert table.lay("road:EW", 3, 0, unknown=True).look() == ["move"] and not table.referee.doubts


def test_a_better_look_clears_a_tile_of_being_unknown():
    table = two_players()
    table.lay("road:EW", 1, 0, unknown=True).look()
    table.lay("road:EW", 1, 0).lay("road:EW", 2, 0).look()
    assert not asked(table)


def test_the_points_of_a_free_city_are_offered_and_leave_no_doubt():
    table = two_players()
    table.lay("city:S", 0, -1).look()
    assert (asked(table), table.referee.doubts) == ({"free-points@0,-1": 4}, [])
    before = table.position.scores["red"]
    table.referee.answer("free-points@0,-1/red")
    assert (table.position.scores["red"] - before, asked(table)) == (4, {})
    assert table.lay("road:EW", 1, 0).look() == ["move"] and table.position.scores["red"] - before == 4


def test_a_meeple_that_is_not_counted_silences_no_turn_and_holds_up_the_winner():
    table = WatchedTable()
    for x in range(1, 7):
        table.lay("road:EW", x, 0).look()
    table.stand("red", "road", 1, 0).look()
    for x in range(7, 9):
        assert table.lay("road:EW", x, 0).look() == ["move"] and table.said[0] == "accepted"
        table.wait(6)
    table.referee.correct(Close("ended"))
    assert (table.said, table.referee.doubts) == (("over", "open-point"), ["stray-figure"])
    table.referee.answer("stray-figure@1,0/stand")
    assert (table.referee.verdict.text, table.referee.doubts) == ("Red wins with 9 points!", [])


def test_a_board_at_the_pictures_edge_is_in_doubt_until_the_camera_has_caught_up():
    table = WatchedTable()
    table.lay("road:EW", 1, 0).look(hidden=[(2, 0)], outside=frozenset({(2, 0)}))
    assert table.referee.doubts == ["out-of-view"]
    assert table.lay("road:EW", 2, 0).lay("road:EW", 3, 0).look() == ["move", "move"] and not table.referee.doubts


def test_a_foul_on_a_tile_that_the_edge_may_cut_is_only_asked_about():
    assert WatchedTable().lay("road:NS", 1, 0).look(hidden=[(2, 0)], outside=frozenset({(2, 0)})) == ["ask"]


@pytest.mark.parametrize(("certainty", "answer", "points"), [(0.15, "yes", 2), (0.6, "no", 0)])
def test_a_faint_meeple_is_open_whether_it_was_counted_or_not(certainty, answer, points):
    table = WatchedTable().lay("road:EW", 1, 0).stand("red", "road", 1, 0)
    table.meeples[1, 0] = replace(table.meeples[1, 0], certainty=certainty)
    table.look()
    table.wait(6)
    assert asked(table) == {"faint-figure@1,0": 2}
    table.referee.answer(f"faint-figure@1,0/{answer}")
    table.wait(6)
    assert (if_ended(table).get("red", 0), asked(table)) == (points, {})


@pytest.mark.parametrize(("tiles_since", "is_open"), [(0, True), (5, False)])
def test_a_faint_figure_that_turns_up_in_a_city_long_finished_is_print(tiles_since, is_open):
    table = WatchedTable()
    table.lay("city:S", 0, -1).look()
    for x in range(tiles_since):
        table.lay("road:EW", x + 1, 0).look()
    table.stand("red", "city", 0, -1)
    table.meeples[0, -1] = replace(table.meeples[0, -1], certainty=0.15)
    table.look()
    table.wait(6)
    assert ("faint-figure@0,-1" in asked(table)) == is_open


@pytest.mark.parametrize(
    ("taught", "meeple", "open_points"), [(False, False, 0), (False, True, 1), (True, False, 0), (True, True, 0)]
)
def test_a_hut_is_asked_about_only_untaught_and_where_a_score_depends_on_it(taught, meeple, open_points):
    table = WatchedTable(expansions=["fishermen", "fish-huts"])
    table.lay("hut river:EW", 0, 1, taught=True).look(knows_the_huts=taught)
    table.lay({"hut river:EW": 0, "river:EW": 3} if meeple else {"river:EW": 0, "hut river:EW": 3}, 1, 1)
    if meeple:
        table.stand("red", "hut", 1, 1, grounds={"hut": 0, "river": 3})
    assert "ask" not in table.look(knows_the_huts=taught)
    assert len(asked(table)) == open_points
    if open_points:
        table.referee.answer("unclear-tile@1,1/hut river:EW")
        assert table.entries[-1]["confirmed"]


@pytest.mark.parametrize(("later", "event"), [(2, "takeback"), (10, "amend")])
def test_the_events_carry_a_corrected_shield_and_the_meeples_after_it(later, event):
    table, calls = WatchedTable(start=None), []
    for tile, x, y in [("city:N road:EW", 0, 0), ({"city:NS": 0, "city:NS+": 3}, 0, -1)]:
        table.lay(tile, x, y).look()
        calls += table.calls
    for x in range(1, later + 1):
        table.lay("road:EW", x, 0)
        (table.stand("red", "road", x, 0) if x == 1 else table).look()
        calls += table.calls
    assert event in table.lay({"city:NS+": 0, "city:NS": 9}, 0, -1).look()
    assert fold(calls + table.calls)[1:3] == [["0,-1", "city:NS+", None], ["1,0", "road:EW", ("red", "road")]]
