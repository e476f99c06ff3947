from dataclasses import replace

import pytest

from companion.games.carcassonne.rules.box import box
from companion.games.carcassonne.rules.play import placements
from companion.referee.log import Amend, TakeBack
from tests.games.carcassonne.games import RULES, match, random_record
from tests.games.carcassonne.watched import START, WatchedTable

ACCEPTED = ("accepted", None)


def road_table(length, **house_rules):
    table = WatchedTable(**house_rules)
    for x in range(1, length):
        table.lay("road:EW", x, 0).look()
    return table


def test_the_first_tile_opens_a_game():
    table = WatchedTable(start=None)
    assert table.look() == [] and table.referee.match is None
    assert table.lay(START, 0, 0).look() == ["move"]
    assert table.entries == [{"tile": START, "at": [0, 0]}]


def test_a_tile_with_its_meeple_is_one_turn():
    table = WatchedTable()
    assert table.lay("road:EW", 1, 0).stand("red", "road", 1, 0).look() == ["move", "meeple"]
    assert table.calls[0].details == {"player": "red", "tile": "road:EW", "cell": "1,0", "to_px": [100, 0]}
    assert table.calls[1].details == {"player": "red", "on": "road", "cell": "1,0", "to_px": [100, 0]}
    assert table.look() == [] and table.said == ACCEPTED


def test_a_meeple_may_follow_its_tile_and_score_at_once():
    table = WatchedTable()
    table.lay("city:S", 0, -1).look()
    assert table.stand("red", "city", 0, -1).look() == ["meeple"]
    assert table.position.scores == {"red": 4}
    assert table.lift(0, -1).look() == []
    assert table.position.scores == {"red": 4} and len(table.entries) == 2


def test_a_meeple_may_be_moved_or_lifted_until_the_next_tile():
    table = WatchedTable()
    table.lay("road:EW", 1, 0).stand("red", "road", 1, 0).look()
    table.stand("red", "field:SL", 1, 0).look()
    assert table.entries[-1]["meeple"] == "field:ER"
    table.lift(1, 0).look()
    assert "meeple" not in table.entries[-1]


def test_a_scored_meeple_left_standing_is_a_reminder_and_no_foul():
    table = WatchedTable()
    table.lay("city:S", 0, -1).stand("red", "city", 0, -1).look()
    assert table.wait(5) == [] and table.said == ("reminder", "take-meeple-back")
    assert table.lay("road:EW", 1, 0).look() == ["move"]
    assert table.position.scores == {"red": 4}


def test_one_meeple_going_home_as_another_arrives_is_not_a_move():
    table = WatchedTable()
    table.lay("city:NS", 0, -1).stand("red", "city", 0, -1).look()
    table.lift(0, -1).lay("city:N city:S", 0, -2).stand("red", "city:N", 0, -2)
    assert table.look() == ["move", "meeple"]
    assert table.position.scores == {"red": 6} and len(table.position.meeples) == 1


def test_a_knocked_farmer_is_still_the_same_farmer():
    table = WatchedTable()
    table.lay("road:EW", 1, 0).stand("red", "field:SL", 1, 0).look()
    table.lay("road:EW", 2, 0).stand("red", "field:SL", 1, 0, foot=(1.75, 0.3))
    assert table.look() == ["move"] and table.said == ACCEPTED


def test_a_meeple_taken_off_too_early_is_still_counted():
    table = WatchedTable()
    table.lay("road:EW", 1, 0).stand("red", "road", 1, 0).look()
    table.lay("road:EW", 2, 0).look()
    table.lift(1, 0).look()
    table.wait(5)
    assert table.said == ("reminder", "meeple-missing") and len(table.position.meeples) == 1


def test_a_tile_that_does_not_fit_is_read_as_it_is_and_called():
    table = WatchedTable()
    assert table.lay({"road:NS": 0, "road:EW": 12}, 1, 0).look() == ["foul"]
    assert table.said == ("foul", "mismatch") and table.wait(3) == []
    assert table.lay("road:EW", 1, 0).look() == ["move"]


def test_neighbours_break_a_tie():
    table = WatchedTable()
    assert table.lay({"road:NS": 0, "road:EW": 1}, 1, 0).look() == ["move"]
    assert table.entries[-1]["tile"] == "road:EW"


@pytest.mark.parametrize(("certainty", "calls"), [(0.9999, ["foul"]), (0.97, [])])
def test_nobody_is_accused_over_what_may_be_no_tile(certainty, calls):
    table = WatchedTable().lay("road:EW", 1, 1, certainty=certainty)
    assert table.look() + table.wait(3) == calls


def test_a_tile_that_touches_only_at_a_corner_is_a_foul():
    table = WatchedTable()
    table.lay("road:EW", 1, 1).look()
    assert table.said == ("foul", "detached")


@pytest.mark.parametrize("how", ["tapped", "played on"])
def test_a_foul_can_be_let_stand(how):
    table = WatchedTable()
    table.lay("road:NS", 1, 0).look()
    if how == "tapped":
        table.referee.answer("stand")
    else:
        table.lay("road:EW", -1, 0).look()
    assert {"tile": "road:NS", "at": [1, 0], "stands": True} in table.entries and table.said == ACCEPTED


def test_a_meeple_on_a_claimed_feature_is_a_foul_but_its_tile_stands():
    table = WatchedTable()
    table.lay("road:EW", 1, 0).stand("red", "road", 1, 0).look()
    assert table.lay("road:EW", 2, 0).stand("blue", "road", 2, 0).look() == ["move", "foul"]
    assert table.said == ("foul", "claimed") and table.referee.verdict.player == "blue"
    assert table.lift(2, 0).look() == [] and table.said == ACCEPTED


def test_a_doubtful_place_is_taken_to_be_the_legal_one():
    table = WatchedTable()
    table.lay("road:EW", 1, 0).stand("red", "road", 1, 0).look()
    table.lay("road:EW", 2, 0).stand("blue", "road", 2, 0, (2, 0.15), {"road": 0, "field": 1}).look()
    assert table.entries[-1]["meeple"] == "field:ER"


def test_a_meeple_on_an_old_tile_is_called_once_and_never_counted():
    table = road_table(6)
    assert table.stand("red", "road", 1, 0).look() + table.look() == ["foul"] and table.said == ("foul", "old-tile")
    assert table.lay("road:EW", 6, 0).look() == ["move"] and table.referee.doubts == ["stray-figure"]
    table.wait(6)
    assert table.said == ("reminder", "stray-meeple") and not table.position.meeples


def test_a_forgotten_meeple_is_taken_within_the_round():
    table = road_table(4)
    assert table.stand("red", "road", 2, 0).look() == ["meeple"]
    assert table.entries[2]["meeple"] == "road:E"


def test_quick_turns_are_put_in_the_order_that_is_legal():
    table = WatchedTable()
    table.lay("road:EW", 2, 0).stand("blue", "field:NL", 2, 0).lay("road:EW", 1, 0).stand("red", "road", 1, 0)
    assert table.look() == ["move", "meeple", "move", "meeple"]
    assert [(entry["at"], entry["player"]) for entry in table.entries[1:]] == [([1, 0], "red"), ([2, 0], "blue")]


def test_tiles_taken_back_or_laid_elsewhere():
    table = road_table(5)
    assert table.lift(4, 0, tile=True).lay("road:EW", -1, 0).look() == ["takeback", "move"]
    assert table.lift(-1, 0, tile=True).lift(3, 0, tile=True).look() == ["takeback", "takeback"]
    assert table.lay("road:SW", 2, 0).look() == ["takeback", "move"]
    assert len(table.entries) == 3


def test_an_earlier_tile_that_has_gone_does_not_stop_the_game():
    table = road_table(5)
    assert table.lift(2, 0, tile=True).lay("road:EW", 5, 0).look() == ["move"]
    assert table.said == ("reminder", "tile-moved")


def test_a_tile_out_of_the_picture_is_not_taken_back():
    table = road_table(4)
    assert table.lift(3, 0, tile=True).look(hidden=[(3, 0)]) == [] and table.said == ACCEPTED


def test_a_turn_undone_on_the_phone_is_not_played_again():
    table = road_table(3)
    table.referee.correct(TakeBack())
    assert table.said == ("reminder", "undone") and len(table.entries) == 2


def test_a_correction_is_not_overruled():
    table = WatchedTable()
    table.lay("road:EW", 1, 0).stand("red", "road", 1, 0).look()
    mended = {"tile": "road:SW", "at": [1, 0]}
    table.referee.correct(Amend(2, mended))
    assert table.look() == [] and table.entries[-1] == mended and table.said == ACCEPTED


def test_a_shield_that_a_meeple_hid_is_added_once_it_shows():
    table = WatchedTable()
    table.lay({"city:NS": 0, "city:NS+": 3}, 0, -1).stand("red", "city", 0, -1).look()
    table.lay("city:S", 0, -2).look()
    table.lift(0, -1).lay("city:NS+", 0, -1).look()
    assert table.position.scores == {"red": 8}


@pytest.mark.parametrize(("foot", "points"), [((0, -1.4), 10), ((0, -1.2), 8)])
def test_a_faint_shield_is_added_later_only_if_a_neighbours_meeple_leant_over_it(foot, points):
    table = WatchedTable()
    table.lay("city:NS", 0, -1).stand("red", "city", 0, -1, foot).look()
    table.lay({"city:SW": 0, "city:SW+": 3}, 0, -2).look()
    table.lay("city:E", -1, -2).look()
    table.lift(0, -1).lay({"city:SW+": 0, "city:SW": 5}, 0, -2).look()
    assert table.position.scores == {"red": points}


def test_a_toss_up_is_a_question_and_playing_on_takes_the_first_choice():
    table = WatchedTable()
    assert table.lay({"city:NS": 0, "city:ES": 0.3}, 0, -1).look() == ["ask"]
    assert [choice.label for choice in table.referee.verdict.choices] == [
        "City to the north and south",
        "City to the east and south",
    ]
    assert table.lay("road:EW", 1, 0).look() == ["move", "move"]


def test_an_unknown_tile_is_proposed_and_then_known():
    table, tile = WatchedTable(), "city:N monastery road:EW"
    assert table.lay(tile, 1, 0).look() == ["ask"] and table.said == ("question", "unknown-tile")
    assert table.referee.verdict.detail["teach"]["tile"] == tile
    table.referee.guess()
    assert table.lay(tile, 2, 0).look() == ["move"]


def test_a_taught_hut_switches_fish_huts_on():
    table = WatchedTable(expansions=["abbot"], start="river:E")
    table.lay("hut river:EW", 1, 0, taught=True).stand("red", "hut", 1, 0).look()
    assert table.referee.match.header["expansions"] == ["abbot", "river", "fish-huts"]
    assert table.entries[-1]["meeple"] == "hut"


def test_a_figure_lifted_from_an_open_monastery_was_the_abbot():
    table = WatchedTable(expansions=["abbot"])
    table.lay("monastery", 0, 1).stand("red", "monastery", 0, 1).look()
    table.lay("road:EW", 1, 0).look()
    table.lay("road:EW", -1, 0).lift(0, 1).look()
    assert table.entries[1]["figure"] == "abbot" and table.position.scores == {"red": 4}


def test_a_game_found_under_way_can_be_followed():
    table = WatchedTable(start=None)
    for x in range(7):
        table.lay("road:EW", x, 0)
    assert table.stand("red", "road", 3, 0).look() == ["join"]
    assert table.lay("road:EW", 7, 0).look() == ["move"] and len(table.position.meeples) == 1


def test_a_board_that_vanishes_is_asked_about_and_may_come_back():
    table = road_table(8)
    tiles, table.tiles = table.tiles, {}
    table.look()
    assert table.wait(4) == ["ask"] and not table.referee.match.over
    table.tiles = tiles
    assert table.look() == [] and table.said == ACCEPTED


def test_a_start_tile_on_a_cleared_table_begins_a_new_game():
    table = road_table(8)
    table.tiles = {}
    table.lay(START, 0, 0).look()
    assert table.wait(5) == ["move"] and len(table.entries) == 1


@pytest.mark.parametrize("seed", range(3))
def test_a_random_game_is_followed_to_its_end(seed):
    record = random_record(seed, ["river"])
    table, position = WatchedTable(start=None), RULES.start(record)
    for entry in record["moves"]:
        player, position = position.turn, RULES.play(position, entry)
        if "at" in entry:
            table.lay(entry["tile"], *entry["at"])
            if "meeple" in entry:
                table.stand(player, entry["meeple"], *entry["at"])
            assert "foul" not in table.look()
            for award in position.awards:
                for meeple in award.meeples:
                    table.lift(*meeple.at)
    assert "end" in table.wait(6)
    assert table.position.scores == match(**record, finished=True).position.scores


def nearly_finished(seed, short_of=0):
    """A random game followed up to its last tile, or so many before, with no meeples."""
    table, lays = WatchedTable(start=None), [entry for entry in random_record(seed, [])["moves"] if "at" in entry]
    for entry in lays[: len(lays) - short_of]:
        table.lay(entry["tile"], *entry["at"]).look()
    return table, [tuple(entry["at"]) for entry in lays]


def test_a_meeple_that_comes_after_the_end_brings_the_new_result():
    table, cells = nearly_finished(0)
    assert table.wait(6) == ["end"]
    part = next(part for part in table.position.board[cells[-1]].parts if part.kind != "field")
    assert table.stand("red", part.name, *cells[-1]).look() == ["meeple", "end"]
    assert table.calls[-1].details["scores"]["red"] > 0


def test_packing_up_ends_the_game_and_takes_no_turn_back():
    table, cells = nearly_finished(0, short_of=1)
    for cell in (cells[-2], cells[20], cells[30]):
        table.lift(*cell, tile=True)
    assert table.look() + table.wait(3) == ["end"] and len(table.position.board) == len(cells) - 1


def test_a_meeple_that_has_gone_home_does_not_account_for_a_new_one_beside_its_place():
    table = WatchedTable()
    table.lay("city:S", 0, -1).stand("red", "city", 0, -1).look()
    table.lift(0, -1).look()
    table.lay("city:N", 0, -2).stand("red", "field", 0, -2, foot=(0, -1.6), grounds={"field": 0, "city": 1})
    assert table.look() == ["move", "meeple"]


def test_quick_turns_that_fit_either_way_keep_the_order_in_which_they_showed():
    for first, second in ((1, -1), (-1, 1)):
        table = WatchedTable().lay("road:EW", 1, 0).lay("road:EW", -1, 0)
        table.look(arrivals={(first, 0): 3.0, (second, 0): 4.5})
        assert [entry["at"][0] for entry in table.entries[1:]] == [first, second]


@pytest.mark.parametrize("lifted", [1, -1])
def test_either_of_two_quick_turns_may_be_taken_back(lifted):
    table = road_table(1).lay("monastery", 0, 1)
    table.look()
    table.lay("road:EW", 1, 0).lay("road:EW", -1, 0).look()
    table.lift(lifted, 0, tile=True).look()
    assert set(table.position.board) == {(0, 0), (0, 1), (-lifted, 0)} and table.said == ACCEPTED


def test_a_tile_that_a_resting_hand_hid_is_put_before_the_one_that_was_seen():
    table = WatchedTable()
    table.lay("monastery", 0, 1).look()
    table.lay("road:NW", 1, 0).stand("red", "road", 1, 0).look()
    table.lay("city:S", 0, -1).look()
    assert table.lay("road:NE", -1, 0).look() == ["move"]
    table.lay("road:NS", 1, -1).look(hidden=[(-1, -1)])
    table.lay("road:NS", -1, -1).look()
    assert table.lift(1, -1, tile=True).look() == ["takeback", "takeback", "move"] and table.said == ACCEPTED


def test_a_tile_is_not_called_detached_while_a_hand_may_hide_the_one_before():
    table = WatchedTable()
    assert table.lay("road:EW", 1, 1).look(hidden=[(1, 0)]) == []
    assert table.lay("road:EW", 1, 0).look() == ["move", "move"]


def test_a_foul_after_quick_turns_is_still_a_foul():
    table = WatchedTable()
    table.lay("road:EW", 1, 0).lay("road:EW", -1, 0).look()
    assert table.lay("road:NS", 2, 0).look() == ["foul"]
    assert table.wait(3) == [] and table.said == ("foul", "mismatch")


def test_a_tile_too_many_shows_which_one_a_meeple_hid_the_shield_of():
    table = WatchedTable()
    table.lay({"city:NS": 0, "city:NS+": 3}, 0, -1).stand("red", "city", 0, -1).look()
    table.lay("city:NS", 0, -2).look()  # the box has one without a shield, and two with
    assert [entry["tile"] for entry in table.entries[1:]] == ["city:NS+", "city:NS"]


def test_a_doubt_about_a_hut_does_not_excuse_a_bad_join():
    table = WatchedTable(expansions=["river", "fish-huts"], start="river:E")
    table.lay({"river:NS": 0, "hut river:NS": 1}, 1, 0).look()
    assert table.wait(1) == ["foul"] and table.said == ("foul", "mismatch")


def test_a_doubtful_colour_is_the_one_that_keeps_to_the_order_of_play():
    table = WatchedTable()
    table.lay("road:EW", 1, 0).stand("red", "road", 1, 0).look()
    table.lay("monastery", 0, 1).stand({"red": 0, "pink": 0.5}, "monastery", 0, 1).look()
    assert table.position.players == ("red", "pink")


def test_a_foul_is_neither_let_stand_nor_repeated_while_a_hand_may_hide_that_it_was_mended():
    table = WatchedTable()
    table.lay("road:NS", 1, 0).look()
    assert table.lay("road:EW", -1, 0).look(hidden=[(1, 0)]) == ["move"]
    assert table.wait(2) == [] and table.said == ACCEPTED
    table.lift(1, 0, tile=True).look()
    assert set(table.position.board) == {(0, 0), (-1, 0)} and table.said == ACCEPTED


def test_a_faint_shield_is_dropped_once_the_meeple_has_gone():
    table = WatchedTable()
    table.lay({"city:NS+": 0, "city:NS": 0.7}, 0, -1).stand("red", "city", 0, -1).look()
    table.lay("city:S", 0, -2).look()
    table.lift(0, -1).lay({"city:NS": 0, "city:NS+": 5}, 0, -1).look()
    assert table.position.scores == {"red": 6}


@pytest.mark.parametrize(("foot", "place"), [((1.2, -0.3), "hut"), ((1, -0.3), "road:N")])
def test_a_meeple_between_a_hut_and_a_road_is_on_the_hut_unless_it_stands_in_the_road(foot, place):
    table = WatchedTable(expansions=["river", "fish-huts"], start="river:E")
    table.lay("hut river:EW road:NS", 1, 0, taught=True).look()
    table.stand("red", "road", 1, 0, foot, {"road": 0, "hut": 0.5}).look()
    assert table.entries[-1]["meeple"] == place


@pytest.mark.parametrize(("doubt", "calls"), [(3, ["takeback", "move", "meeple", "move"]), (7, ["foul"])])
def test_a_road_that_a_farmer_hid_shows_when_the_next_tile_goes_on_with_it(doubt, calls):
    table = WatchedTable()
    table.lay({"city:ESW+": 0, "city:ESW+ road:N": doubt}, 0, -1).stand("red", "field", 0, -1).look()
    assert table.lay("road:NS", 0, -2).look() == calls


def test_a_meeple_in_the_middle_of_a_monastery_is_not_on_its_road():
    table = WatchedTable()
    table.lay("monastery road:W", 1, 0).stand("red", "road", 1, 0, (1, 0.02), {"road": 0, "monastery": 3}).look()
    assert table.entries[-1]["meeple"] == "monastery"


@pytest.mark.parametrize("tiles", [1, 3])
def test_the_next_game_opens_at_once_on_a_table_that_was_cleared(tiles):
    table, _ = nearly_finished(0)
    assert table.wait(6) == ["end"]
    table.tiles = {}
    table.look()
    for x in range(tiles):
        table.lay("road:EW" if x else START, 40 + x, 0)
    assert table.look() == ["move"] * tiles and not table.referee.match.over


def test_a_fingertip_beside_a_resting_hand_is_no_foul():
    table = road_table(6).stand({"red": 0, "orange": 1}, "road", 1, 0)
    assert table.look(hidden=[(1, 1)]) == [] and table.wait(8) == []


def test_a_meeple_that_is_missed_does_not_account_for_a_new_one_on_another_feature():
    table = WatchedTable()
    table.lay("road:EW", 1, 0).stand("red", "field:SL", 1, 0).look()
    assert table.lift(1, 0).lay("road:EW", 2, 0).stand("red", "road", 2, 0).look() == ["move", "meeple"]
    assert [meeple.at for meeple in table.position.meeples] == [(1, 0), (2, 0)]


def test_a_tile_that_was_moved_while_a_hand_hid_its_first_place_scores_once():
    table = WatchedTable()
    table.lay("city:NS", 0, -1).stand("red", "city", 0, -1).look()
    table.lay("city:S", 0, 1).look()
    table.lay("city:S", 0, -2).look(hidden=[(0, 1)])
    table.lift(0, 1, tile=True).lift(0, -1).look()
    assert (0, 1) not in table.position.board and table.position.scores == {"red": 6} and table.said == ACCEPTED


def test_a_meeple_that_leaves_with_the_hand_beside_it_was_none():
    table = road_table(2)
    table.stand("red", "road", 1, 0).look(hidden=[(1, 0)])
    table.lift(1, 0).lay("road:EW", 2, 0).look()
    assert not table.position.meeples and not table.position.players


@pytest.mark.parametrize(("doubt", "scores"), [(1.5, {"red": 2}), (6, {})])
def test_a_meeple_between_two_features_was_on_the_finished_one_if_it_is_taken_home(doubt, scores):
    table = WatchedTable()
    table.lay("monastery road:S", 0, 1).look()
    table.lay("city:ESW road:N", 0, 2).stand("red", "city", 0, 2, (0, 1.8), {"city": 0, "road": doubt}).look()
    assert table.entries[-1]["meeple"].startswith("city")
    table.lift(0, 2).look()
    assert {player: score for player, score in table.position.scores.items() if score} == scores
    assert not table.position.meeples and table.said == ACCEPTED


def three_seated():
    table = WatchedTable()
    for x, colour in enumerate(("red", "blue", "green") * 2, 1):
        table.lay("city:N road:EW", x, 0).stand(colour, "city", x, 0).look()
    return table


@pytest.mark.parametrize("meeple_is_late", [False, True])
def test_a_tile_that_a_resting_hand_hid_goes_before_the_next_players(meeple_is_late):
    table = three_seated()
    table.lay("city:N road:EW", 7, 0).look(hidden=[(-1, 0)])
    if not meeple_is_late:
        table.stand("blue", "city", 7, 0).look(hidden=[(-1, 0)])
    table.lay("city:N road:EW", -1, 0).stand("red", "city", -1, 0).look()
    table.stand("blue", "city", 7, 0).look()
    assert [entry["at"] for entry in table.entries[-2:]] == [[-1, 0], [7, 0]]
    assert table.position.turn == "green" and table.said == ACCEPTED


def test_turns_seen_one_by_one_keep_their_order_though_it_is_not_the_seats():
    table = three_seated()
    table.lay("city:N road:EW", 7, 0).stand("blue", "city", 7, 0).look()
    assert table.lay("city:N road:EW", -1, 0).stand("red", "city", -1, 0).look() == ["move", "meeple"]


def test_a_meeple_stays_in_the_game_while_its_tile_has_dropped_out_of_sight():
    table = road_table(2).stand("red", "road", 1, 0)
    table.look()
    for x in range(2, 6):
        table.lay("road:EW", x, 0).look()
    table.wait(30)
    untouched = dict.fromkeys(table.tiles, 0.0)
    table.lift(1, 0, tile=True).look(touched=untouched)
    table.wait(60)
    assert len(table.position.meeples) == 1
    assert table.lay("road:EW", 1, 0).stand("red", "road", 1, 0).look() == [] and table.said == ACCEPTED


def test_a_turn_that_is_told_again_has_its_place_though_its_tile_is_out_of_sight():
    table = WatchedTable()
    table.lay({"city:S": 0, "city:S+": 5}, 0, -1).stand("red", "city", 0, -1).look()
    table.lay("road:EW", 1, 0).look()
    table.lift(1, 0, tile=True).lift(0, -1).lay("city:S+", 0, -1).look(hidden=[(1, 0)])
    assert [call.details["to_px"] for call in table.calls if call.event == "move"] == [[0, -100], [100, 0]]


def test_a_meeple_that_was_overlooked_for_a_while_is_no_foul_when_it_shows_again():
    table = road_table(2).stand("red", "road", 1, 0)
    table.look()
    table.lift(1, 0).look()
    for x in range(2, 6):
        table.lay("road:EW", x, 0).look()
    assert "foul" not in table.stand("red", "road", 1, 0).look()
    assert table.entries[1]["meeple"] == "road:E"


@pytest.mark.parametrize(("seen_bare_for", "counted"), [(0, True), (1, False)])
def test_a_meeple_counts_if_its_tile_was_hidden_from_its_own_turn_on(seen_bare_for, counted):
    table = road_table(2)
    for x in range(2, 7):
        table.lay("road:EW", x, 0).look(hidden=[(1, 0)] * (x >= 2 + seen_bare_for))
    calls = table.stand("red", "road", 1, 0).look() + table.look()
    assert ("foul" not in calls, "meeple" in table.entries[1]) == (counted, counted)


def test_a_meeple_on_an_old_tile_is_not_counted_for_being_put_there_twice():
    table = road_table(6)
    table.stand("red", "road", 1, 0).look()
    table.lift(1, 0).look()
    assert table.stand("red", "road", 1, 0).look() + table.look() == ["foul"] and not table.position.meeples


def test_a_better_look_at_a_tile_does_not_say_that_it_has_been_moved():
    table = WatchedTable().lay({"city:NS": 0, "city:NS+": 9}, 0, -1)
    table.look()
    table.lay("road:EW", 1, 0).look()
    table.lay({"city:NS+": 0, "city:NS": 5}, 0, -1).look()
    assert table.said == ACCEPTED


@pytest.mark.parametrize(("neighbour", "call"), [("road:EW", "foul"), ("road:NS", "ask")])
def test_fouls_are_called_again_once_a_tile_that_was_let_stand_is_seen_to_fit(neighbour, call):
    table = WatchedTable()
    table.lay("road:NS", 1, 0).look()
    table.lay("road:EW", -1, 0).look()
    table.lay(neighbour, 1, 0).look()
    table.wait(100)
    assert table.referee.match.header["doubts"]
    assert table.lay("road:NS", -2, 0).look() == [call]


@pytest.mark.parametrize(("hidden_looks", "doubted"), [(0, False), (1, False), (2, True)])
def test_the_score_is_in_doubt_if_a_meeple_may_have_scored_under_a_hand_that_stayed(hidden_looks, doubted):
    lays = [entry for entry in random_record(0, [])["moves"] if "at" in entry]
    table = WatchedTable(start=None)
    for entry in lays:
        table.lay(entry["tile"], *entry["at"]).look()
        for _ in range(hidden_looks):
            table.look(hidden=[tuple(entry["at"])])
    table.look()
    assert table.wait(6) == ["end"] and ("doubts" in table.referee.match.header) == doubted


def test_a_feature_is_not_called_claimed_if_its_meeple_was_a_close_call():
    table = WatchedTable()
    table.lay("road:EW", 1, 0).stand("red", "road", 1, 0, (1, 0.15), {"road": 0, "field": 1}).look()
    assert table.entries[-1]["meeple"] == "road:E"
    assert "foul" not in table.lay("road:EW", 2, 0).stand("blue", "road", 2, 0).look()
    assert [entry["meeple"] for entry in table.entries[1:]] == ["field:ER", "road:E"]


@pytest.mark.parametrize(("certainty", "calls"), [(0.997, ["foul"]), (0.95, [])])
def test_a_dark_meeple_is_plain_enough_for_a_foul_and_a_faint_one_is_not(certainty, calls):
    table = WatchedTable()
    table.lay("road:EW", 1, 0).stand("red", "road", 1, 0).look()
    table.lay("road:EW", 2, 0).look()
    table.stand("black", "road", 2, 0)
    table.meeples[2, 0] = replace(table.meeples[2, 0], certainty=certainty)
    assert table.look() + table.wait(2) == calls


@pytest.mark.parametrize(("field", "doubted"), [(1, True), (6, False)])
def test_the_score_is_in_doubt_if_it_rests_on_a_close_call_of_a_meeples_place(field, doubted):
    table = WatchedTable(start=None)
    for number, entry in enumerate(entry for entry in random_record(0, [])["moves"] if "at" in entry):
        table.lay(entry["tile"], *entry["at"])
        if number > 10 and not table.meeples and entry["tile"] == "road:EW":
            x, y = entry["at"]
            table.stand("red", "road", x, y, (x, y + 0.15), {"road": 0, "field": field})
        table.look()
    assert table.wait(6) == ["end"] and table.position.meeples
    assert ("doubts" in table.referee.match.header) == doubted


@pytest.mark.parametrize("early", [False, True])
def test_the_score_is_in_doubt_if_a_meeple_scored_long_after_it_left_the_table(early):
    table = WatchedTable()
    table.lay("city:NS", 0, -1).stand("red", "city", 0, -1).look()
    table.lay("road:EW", 1, 0).look()
    if early:
        table.lift(0, -1).look()
    table.lay("road:EW", 2, 0).look()
    table.lay("city:S", 0, -2).look()
    table.lift(0, -1).look()
    assert table.position.scores["red"] == 6
    while lay := next((lay for tile in +box(table.position).left for lay in placements(table.position, tile)), None):
        table.lay(lay.tile.text, *lay.at).look()
    assert table.wait(6) == ["end"] and ("doubts" in table.referee.match.header) == early


def test_a_meeple_that_hides_a_monastery_stands_on_it_whatever_the_ground_looks_like():
    table = WatchedTable().lay({"road:W": 0, "monastery road:W": 1}, 1, 0)
    table.stand("red", "road", 1, 0, (1.05, 0), {"road": 0, "field": 2, "monastery": 3}).look()
    assert (table.entries[-1]["tile"], table.entries[-1]["meeple"]) == ("monastery road:W", "monastery")


def test_a_meeple_keeps_its_points_if_its_going_shows_that_the_tile_was_misread():
    table = WatchedTable(start="road:E road:S road:W", expansions=["inns-cathedrals"])
    for tile, x, y in (("road:NE", 0, 1), ("road:EW", 1, 1), ("road:NW", 2, 1), ("road:SW", 2, 0)):
        table.lay(tile, x, y).look()
    table.lay("monastery road:E road:W", 1, 0)
    table.stand("red", "monastery", 1, 0, (1, 0), {"monastery": 0, "road": 0.5}).look()
    assert table.entries[-1]["meeple"] == "monastery"
    table.lift(1, 0).lay("road:EW", 1, 0).look()
    assert table.entries[-1]["tile"] == "road:EW" and table.position.scores == {"red": 6}


def test_a_foul_on_a_blurred_tile_waits_for_a_sharper_look():
    table = WatchedTable()
    assert table.lay("river:EW", 1, 0, blurred=True).look() + table.wait(2) == []
    assert table.lay("road:EW", 1, 0).look() == ["move"]
    assert table.lay("road:NS", 2, 0, blurred=True).look() + table.wait(5) == ["foul"]


@pytest.mark.parametrize(("seconds", "calls"), [(5, ["move", "meeple"]), (30, [])])
def test_a_tile_that_is_read_a_little_late_is_put_down_to_the_last_hand(seconds, calls):
    table = WatchedTable()
    table.wait(100)
    touched = {(1, 0): table.t}
    table.wait(seconds - 1)
    table.look(touched=touched)
    assert table.lay("road:EW", 1, 0).stand("red", "road", 1, 0).look(touched=touched) == calls


def test_a_foul_that_was_let_stand_leaves_the_game_when_it_is_seen_to_have_gone():
    table = WatchedTable()
    assert table.lay("road:NS", 1, 0).look() == ["foul"]
    assert table.lay("road:EW", -1, 0).look() == ["move", "move"]
    table.lay("road:EW", -2, 0).look()
    table.lift(1, 0, tile=True).look()
    assert [entry["at"] for entry in table.entries] == [[0, 0], [-1, 0], [-2, 0]]
    assert table.lay("road:EW", 1, 0).stand("red", "road", 1, 0).look() == ["move", "meeple"]


@pytest.mark.parametrize(("stays", "calls"), [(True, ["foul"]), (False, [])])
def test_a_meeple_on_an_old_tile_gets_a_second_look(stays, calls):
    table = road_table(5)
    assert table.stand("red", "road", 1, 0).look() == []
    assert (table if stays else table.lift(1, 0)).look() == calls
