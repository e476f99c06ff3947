"""The judge on expansions that turn up, on pigsties and on the large meeple."""

from dataclasses import replace

import pytest

from companion.games.carcassonne.game import Carcassonne
from companion.games.carcassonne.judging.turns import played
from companion.games.carcassonne.record import read_move
from companion.referee.match import Match
from companion.referee.open_points import questions
from tests.games.carcassonne.watched import WatchedTable

INNS = {"expansions": ["inns-cathedrals"]}


def laid(table, *tiles):
    return [event for tile in tiles for event in table.lay(*tile).look()]


def test_a_plain_inn_switches_its_expansion_on_and_taking_it_back_switches_it_off():
    table = WatchedTable()
    assert table.lay({"road:EW*": 0, "road:EW": 14}, 1, 0).look() == ["move"]
    assert table.position.setup.inns_cathedrals
    assert "Inns & Cathedrals, so I have switched it on" in table.referee.verdict.text
    table.lift(1, 0, tile=True).look()
    table.wait(4)
    assert len(table.entries) == 1 and not table.position.setup.inns_cathedrals


def test_switching_an_expansion_on_scores_the_game_again_but_only_once():
    table = WatchedTable()
    table.lay("road:EW", 1, 0).stand("red", "road:E", 1, 0).look()
    inn = read_move({"tile": "road:EW*", "at": [2, 0]})
    first, again = (played(table.referee.match, inn) for _ in range(2))
    assert first.turns == Match.open(first.rules, first.header, first.plays).turns
    assert first.position.setup.inns_cathedrals and again.position is first.position


def test_a_doubtful_inn_is_asked_about_first():
    table = WatchedTable()
    assert table.lay({"road:EW*": 0, "road:EW": 7}, 1, 0).look() == ["ask"]
    assert [choice.label for choice in table.referee.verdict.choices] == [
        "Road with an inn to the east and west",
        "Road to the east and west",
    ]
    table.referee.answer("road:EW")
    assert not table.position.setup.inns_cathedrals


@pytest.mark.parametrize(("expansions", "switched"), [([], True), (["river", "fishermen"], False)])
def test_a_fork_switches_the_second_river_on_unless_it_may_be_a_fishermen_tile(expansions, switched):
    table = WatchedTable("river:E", expansions=expansions)
    table.lay("river:NSW", 1, 0).look()
    assert table.position.setup.river_2 == switched


def test_land_at_a_river_that_was_let_stand_is_called_once():
    table = WatchedTable("river:E")
    assert table.lay("monastery", 0, 1).look() == ["foul"]
    table.referee.answer("stand")
    assert table.lay("monastery", -1, 0).look() == ["move"]


def test_a_monk_who_hides_his_monastery_is_not_on_the_roads_that_meet_there():
    table = WatchedTable(**INNS)
    table.lay("monastery road:E road:W", 1, 0).stand("red", "monastery", 1, 0, grounds={"road": 0}).look()
    assert table.entries[-1]["meeple"] == "monastery"


def test_a_new_meeple_is_not_taken_for_a_faint_old_one_beside_it():
    table = WatchedTable()
    table.lay("city:S road:EW", 1, 0).stand("red", "field:EL", 1, 0, foot=(1.3, -0.3)).look()
    table.lay("road:EW", 2, 0).look()
    table.meeples[1, 0] = replace(table.meeples[1, 0], certainty=0.5)
    assert table.stand("red", "road:E", 2, 0, foot=(1.65, 0)).look() == ["meeple"]


def round_a_hut(corner, meeple=True):
    """All of a hut's corners but the last are laid; the first is `corner`."""
    table = WatchedTable(expansions=["fishermen", "fish-huts"])
    table.lay("hut river:EW", 0, 1)
    (table.stand("red", "hut", 0, 1) if meeple else table).look()
    events = laid(table, (corner, 1, 0), ("road:EW", -1, 0), ("monastery", 0, 2), ("monastery", 1, 2))
    assert "ask" not in events
    return table


@pytest.mark.parametrize(("answer", "points"), [("yes", 9), ("no", 7)])
def test_a_doubtful_pigsty_is_asked_about_once_when_the_hut_scores(answer, points):
    table = round_a_hut({"road:EW": 0, "pigsty road:EW": 1})
    assert laid(table, ("monastery", -1, 2)) == ["move"] and table.referee.doubts == ["tile-mark"]
    table.referee.answer(f"tile-mark@1,0/{answer}")
    assert table.position.scores["red"] == points
    assert "ask" not in table.lift(0, 1).look() + laid(table, ("road:EW", 2, 0)) + table.wait(6)
    assert not table.referee.doubts


@pytest.mark.parametrize(("costs", "points"), [((0, 6), 7), ((6, 0), 9)])
def test_what_is_plainly_a_pigsty_or_none_is_not_asked_about(costs, points):
    table = round_a_hut(dict(zip(("road:EW", "pigsty road:EW"), costs, strict=True)))
    assert laid(table, ("monastery", -1, 2)) == ["move"] and not table.referee.doubts
    assert table.position.scores["red"] == points


def test_a_pigsty_beside_a_hut_without_a_meeple_is_not_asked_about():
    table = round_a_hut({"road:EW": 0, "pigsty road:EW": 1}, meeple=False)
    assert laid(table, ("monastery", -1, 2)) == ["move"] and not table.referee.doubts


def test_a_question_that_is_played_past_stays_open():
    table = round_a_hut({"road:EW": 0, "pigsty road:EW": 1})
    laid(table, ("monastery", -1, 2))
    assert "ask" not in laid(table.lift(0, 1), ("road:EW", 2, 0), ("road:EW", 3, 0))
    assert table.said[0] == "accepted" and table.position.scores["red"] == 7 and table.referee.doubts == ["tile-mark"]


def two_roads(height):
    """Red and Blue each hold a road, and one tile would join them."""
    table = WatchedTable("city:N road:EW", **INNS)
    events = table.lay("road:EW", 0, 1).stand("red", "road:E", 0, 1, height=height).look()
    events += laid(table, ("road:EW", 1, 0), ("road:EW", 2, 0))
    events += table.lay("road:EW", 2, 1).stand("blue", "road:E", 2, 1).look()
    assert "ask" not in events and not table.referee.doubts
    return table


def if_ended(table):
    return Carcassonne.rules.finish(table.position).scores


@pytest.mark.parametrize(("height", "blue"), [(0.46, 0), (0.36, 3)])
def test_a_size_that_is_plain_decides_the_majority_unasked(height, blue):
    table = two_roads(height)
    assert ("figure" in table.entries[1]) == (blue == 0)
    assert laid(table, ("road:EW", 1, 1)) == ["move"] and not table.referee.doubts
    assert if_ended(table) == {"red": 3, "blue": blue}


@pytest.mark.parametrize(("answer", "blue"), [("yes", 0), ("no", 3)])
def test_a_doubtful_size_is_asked_about_only_when_a_majority_depends_on_it(answer, blue):
    table = two_roads(0.41)
    assert laid(table, ("road:EW", 1, 1)) == ["move"]
    assert questions(table.referee.match)[0].text.startswith("Is this Red's large meeple?")
    table.referee.answer(f"size@0,1/{answer}")
    assert if_ended(table) == {"red": 3, "blue": blue}
    assert "ask" not in table.wait(6) and not table.referee.doubts


def test_an_eighth_meeple_is_the_large_one_and_two_that_seem_large_are_no_foul():
    table = WatchedTable(**INNS)
    for x in range(8):
        table.lay("monastery", x, 1).stand("red", "monastery", x, 1, height=0.46 if x in (2, 4) else 0.36)
        assert table.look() == ["move", "meeple"]
    assert [meeple.large for meeple in table.position.meeples].count(True) == 1


@pytest.mark.parametrize(("colour", "objection"), [("blue", "foul"), ("red", "reminder")])
def test_a_figure_of_another_expansion_is_left_out_with_a_warning(colour, objection):
    table = WatchedTable()
    table.lay("road:EW", 1, 0).stand("red", "road:E", 1, 0).look()
    table.lay("road:EW", 2, 0).stand(colour, "road:E", 2, 0).look()
    table.wait(6)
    assert table.said[0] == objection
    table.referee.answer(table.referee.verdict.choices[-1].id)
    table.wait(6)
    assert table.said[0] == "accepted" and len(table.position.meeples) == 1
    assert "Figures of an unknown expansion" in Carcassonne().view(table.position)["warnings"][0]


def test_a_meeple_that_looked_large_is_overruled_by_those_that_came_and_went_beside_it():
    table = WatchedTable(**INNS)
    table.lay("road:EW", 1, 0).stand("red", "field:SL", 1, 0, height=0.5).look()
    assert table.position.meeples[0].large
    table.lay("city:S", 0, -1).stand("red", "city", 0, -1, height=0.48).look()
    table.lift(0, -1).lay("city:N", -1, -1).look()
    table.lay("city:S", -1, -2).stand("red", "city", -1, -2, height=0.48).look()
    table.lift(-1, -2).wait(3)
    assert table.position.scores == {"red": 8} and not table.position.meeples[0].large
