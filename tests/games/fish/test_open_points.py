"""What the referee has not seen of a fish game stays open, and one lasting misread does not cost the game."""

from contextlib import closing

import pytest

from companion.files.recordings import open_recording
from companion.games.fish.game import Fish
from companion.games.fish.recognition.spotter import Spotter
from companion.referee.log import Close
from companion.referee.open_points import questions
from companion.referee.referee import Referee
from companion.table.carrying import carry_scores
from companion.table.replay import replay
from tests.games.fish.tables import PLACINGS, KitchenTable


def asked(table):
    return [each.point.id for each in questions(table.referee.match) if each.counts]


@pytest.fixture
def joined():
    """Under Red's penguin on D2 is one fish, and under Blue's on F2 too; the referee has seen neither."""
    table = KitchenTable.after_placing().move("D1-D2", "F1-F2")
    table.referee = Referee(Fish().rules, Fish().judge(), {"rules": "printed"})
    table.look(newly_laid=True)
    return table


def test_the_tiles_under_a_joined_games_penguins_are_open_and_interrupt_nothing(joined):
    assert joined.move("D2-D3").look() + joined.move("F2-F3").look() == ["move red D2 D3", "move blue F2 F3"]
    assert (joined.verdict.kind, len(asked(joined))) == ("accepted", 8)
    joined.referee.correct(Close("ended"))
    assert (joined.verdict.reason, joined.referee.doubts) == ("open-point", ["tile-value"])
    joined.wait(100)
    assert "win" in joined.verdict.text and joined.verdict.mend == "Please check the score."


def test_an_answer_after_the_totals_were_given_does_not_count_twice(joined):
    joined.move("D2-D3").look()
    joined.referee.correct(carry_scores(joined.referee.match, {"red": 10, "blue": 5}))
    joined.answer("tile-value@D2/fish-3")
    assert joined.scores == {"red": 10, "blue": 5}


def test_a_foul_that_is_up_when_the_game_is_ended_leaves_a_doubt():
    table = KitchenTable.after_placing()
    table.move("D1-E3").look()
    table.referee.correct(Close("ended"))
    assert table.referee.doubts == ["unconfirmed"]


@pytest.mark.parametrize(("played_on", "doubts"), [([], ["unconfirmed"]), (["F1-F2"], [])])
def test_a_move_that_waits_for_its_tile_when_the_game_is_ended_leaves_a_doubt(played_on, doubts):
    table = KitchenTable.after_placing()
    table.slide("D1", "D2").look()
    table.move(*played_on).look()
    table.referee.correct(Close("ended"))
    assert table.referee.doubts == doubts


def test_a_legal_move_in_progress_is_no_extra_penguin():
    table = KitchenTable.after_placing()
    assert table.move("D1-D3").look(hidden=["D1"]) == [] and table.verdict.text == "A turn is under way."


def test_play_goes_on_past_a_row_outside_the_picture():
    table, row = KitchenTable.after_placing(), [f"A{n}" for n in range(1, 8)]
    said = table.move("D1-D2").look(outside=row) + table.move("A6-B7").look(outside=row)
    assert (said, table.referee.doubts) == (["move red D1 D2", "move blue A6 B7"], ["out-of-view"])
    assert table.look() == [] and not table.referee.doubts


def placed_but_for(missed, stirred):
    table, said = KitchenTable(), []
    for turn, cell in enumerate(PLACINGS):
        if cell != missed:
            table.put(("red", "blue")[turn % 2], cell)
        said += table.look(stirred=[cell] * stirred) + table.wait(4)
    return table, said


@pytest.mark.parametrize("stirred", [True, False])
@pytest.mark.parametrize("missed", ["D1", "F1", "G4", "A6"])
def test_a_penguin_that_is_never_seen_costs_no_foul_and_no_turn(missed, stirred):
    table, said = placed_but_for(missed, stirred)
    moves = ["B8-C7", "F4-F5", "D1-D2", "F1-F2", "B6-B5", "G4-G5", "G3-H3", "A6-A5"]
    for start, end in (move.split("-") for move in moves):
        (table.take(start) if start == missed else table.move(f"{start}-{end}"))
        said += table.look(stirred=[start, end] * stirred) + table.wait(4)
    assert not any(call.startswith("foul") for call in said) and said.count("ask") <= 2
    assert [entry[:2] for entry in table.entries[8:]] == [move[:2] for move in moves]
    assert "unseen-figure" in table.referee.doubts


def test_a_cell_that_a_hand_changed_is_where_the_missed_penguin_stands():
    table, said = placed_but_for("G4", stirred=True)
    assert (table.entries, "ask" in said, asked(table)) == (PLACINGS, False, ["unseen-figure@G4"])


def test_one_tap_says_where_a_missed_penguin_stands_and_that_holds():
    table, _ = placed_but_for("G4", stirred=True)
    table.answer("unseen-figure@G4/G7")
    assert table.move("D1-D2").look() + table.wait(30) == ["move red D1 D2"]
    assert (table.entries[3], asked(table)) == ("G7", [])


@pytest.mark.parametrize(("odd", "colour"), [("G4", "red"), ("G4", "teal"), ("B6", "blue")])
def test_a_penguin_in_the_wrong_colour_for_good_costs_one_question_at_most(odd, colour):
    table, said = KitchenTable(), []
    for turn, cell in enumerate(PLACINGS):
        said += table.put(colour if cell == odd else ("red", "blue")[turn % 2], cell).look() + table.wait(4)
    moves = ["B6-B5", "G4-G5", "B5-B4", "G5-G6"]
    for move in moves:
        said += table.move(move).look() + table.wait(13)
    assert table.entries == [*PLACINGS, *moves] and said.count("ask") <= 1
    assert not any(call.startswith("foul") for call in said)


def test_a_lone_difference_that_nobody_answers_stops_drowning_the_turns():
    table = KitchenTable.after_placing()
    said = table.take("E5").look() + table.wait(13)
    for move in ("D1-D2", "F1-F2", "D2-D3", "F2-F3"):
        said += table.move(move).look() + table.wait(13)
    assert (said.count("ask"), table.verdict.kind, table.referee.doubts) == (1, "accepted", ["unconfirmed"])


@pytest.mark.long
@pytest.mark.parametrize("table_like_skin", [False, True])
def test_a_zoom_that_cuts_off_a_row_is_followed_with_a_remark_and_a_doubt(shared, table_like_skin, monkeypatch):
    remarks, from_above = [], Spotter.from_above

    def with_a_hand_in_a_corner(*given):
        found = from_above(*given)
        found.hands[-12:, -4:] = 1
        return found

    if table_like_skin:
        monkeypatch.setattr(Spotter, "from_above", with_a_hand_in_a_corner)
    with closing(open_recording(shared / "reports/fish-zoom-cuts-off-last-row.mp4")) as film:
        calls = [call for call, _ in replay(film, Fish(), {}, complain=lambda text, t: remarks.append(text))]
    assert "outside the picture" in remarks[0] and "out-of-view" in calls[-1].details["doubts"]
    assert [call.event for call in calls].count("move") >= 5
