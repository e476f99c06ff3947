from dataclasses import replace

import pytest

from companion.referee.log import Edit, Open, Play
from companion.referee.plain import BadInput, Illegal
from companion.table.journal import Journal
from tests.coach_service.tables import ROW, ROW_PLACINGS, CoachedTable
from tests.web.tables import BOARD, PLACINGS, deal, show


@pytest.fixture
def table():
    table = CoachedTable()
    deal(table, entries=ROW_PLACINGS, board=ROW)
    return table


@pytest.fixture
def watched():
    """A table under a camera, with the board laid and no players yet."""
    table = CoachedTable()
    show(table, Open({"game": "fish", "board": ROW, "players": []}))
    return table


def entries(table):
    return [turn.entry for turn in table.status.turns]


def test_a_hint_has_a_reason_and_marks_and_goes_with_the_turn(table):
    table.order("hint")
    assert table.status.panels["coach"]["hint"] == {}
    panel = table.thought()
    reason = "It cuts Blue off from 11 fish, and makes sure of winning by 12 fish."
    assert panel["hint"] == {"entry": "A2-A7", "reason": reason, "exact": True}
    assert panel["marks"] == [{"cell": "A2", "role": "hint"}, {"cell": "A7", "role": "hint"}]
    table.order("play", entry="A2-A3")
    assert "hint" not in table.thought()
    assert not table.thought()["marks"]


def test_an_answer_that_the_game_has_outrun_is_dropped(table):
    table.thought()
    table.order("hint")
    table.order("play", entry="A2-A3")
    assert "hint" not in table.thought()


def test_hints_can_be_switched_off_and_safe_fish_with_them(table):
    assert table.thought()["outlook"] == {"safe": {"red": 5, "blue": 4}, "apart": False, "settled": False}
    table.order("hint")
    table.order("hints", allowed=False)
    assert not {"hint", "outlook"} & set(table.thought())
    with pytest.raises(Illegal, match="switched off"):
        table.order("hint")


def test_a_failed_hint_says_so_and_can_be_asked_again(table):
    table.thought()
    table.order("hint")
    table.thinker.step(trouble="It broke.")
    assert table.thought()["hint"] == {"trouble": "It broke."}
    table.order("hint")
    assert table.thought()["hint"]["entry"] == "A2-A7"


def test_a_settled_game_is_finished_with_exact_scores(table):
    table.thought()
    with pytest.raises(Illegal, match="not settled"):
        table.order("settle")
    table.order("play", entry="A2-A7")
    assert table.thought()["outlook"] == {"safe": {"red": 16, "blue": 4}, "apart": True, "settled": True}
    table.order("settle")
    assert (table.status.phase, table.match.position.scores) == ("over", {"red": 16, "blue": 4})


def test_old_figures_never_finish_a_game(table):
    table.order("play", entry="A2-A7")
    table.thought()
    table.order("play", entry="A7-A3")
    with pytest.raises(Illegal, match="still counting"):
        table.order("settle")


def test_by_taps_the_computer_plays_but_waits_after_an_undo(table):
    table.order("computer", colour="red", level="strong")
    assert table.status.panels["coach"]["choosing"] == "red"
    table.thinker.step()
    table.thinker.step()
    assert entries(table)[8:] == ["A2-A7"]
    table.order("undo")
    assert table.thought()["move"]["entry"] == "A2-A7"
    assert entries(table) == ROW_PLACINGS


def test_the_computer_waits_while_the_game_is_paused(table):
    table.order("pause")
    table.order("computer", colour="red", level="strong")
    table.thought()
    assert entries(table) == ROW_PLACINGS
    table.order("pause", paused=False)
    table.thought()
    assert table.status.winners == ("red",)


def test_under_a_camera_the_computer_announces_and_the_referee_checks(watched):
    show(watched, Edit({"players": ["red", "blue"]}), *map(Play, ROW_PLACINGS))
    watched.order("computer", colour="red", level="strong")
    assert watched.thought()["move"]["text"].startswith("The computer's move: Red moves from A2 to A7")
    show(watched, Play("A2-A1"))
    assert watched.status.verdict.reason == "not-the-computers-move"
    show(watched, Play("A2-A7"))
    assert entries(watched)[8:] == ["A2-A7"]


def test_giving_the_seat_back_frees_the_move(watched):
    show(watched, Edit({"players": ["red", "blue"]}), *map(Play, ROW_PLACINGS))
    watched.order("computer", colour="red", level="easy")
    watched.thought()
    watched.order("computer", colour="red", level=None)
    show(watched, Play("A2-A1"))
    assert entries(watched)[8:] == ["A2-A1"]


def test_a_computer_joins_a_game_whose_players_are_not_known_yet(watched):
    watched.order("computer", colour="green", level="medium")
    players = []
    for colour, cell in (("red", "C1"), ("blue", "C3")):
        assert watched.thought()["move"]["player"] == "green"
        players.append(colour)
        show(watched, Edit({"players": list(players)}), Play(cell))
    move = watched.thought()["move"]
    assert "when its turn comes" in move["text"]
    show(watched, Edit({"players": [*players, "green"]}), Play("E3"))
    assert watched.status.verdict.reason == "not-the-computers-move"
    show(watched, Edit({"players": [*players, "green"]}), Play(move["entry"]))
    assert entries(watched) == ["C1", "C3", move["entry"]]
    assert "move" not in watched.thought()


def test_the_second_player_gets_a_hint_before_having_a_colour(watched):
    show(watched, Edit({"players": ["red"]}), Play("C1"))
    watched.order("hint")
    assert watched.thought()["hint"]["entry"].startswith("A")


def test_seats_outlast_corrections_and_restarts_but_not_the_game(table):
    table.order("computer", colour="blue", level="easy")
    table.order("hints", allowed=False)
    table.order("amend", turn=1, entry="A3")

    class Restarted(Journal):
        def recall(self, fresh):
            return replace(fresh, by_taps=True, notes={"coach": table.recalled("coach")}), table.match

    panel = CoachedTable(journal=Restarted()).thought()
    assert (panel["computers"], panel["hints"]) == ({"blue": "easy"}, False)
    deal(table)
    assert (table.thought()["computers"], table.thought()["hints"]) == ({}, False)


def test_the_review_finds_each_costliest_move(table):
    for entry in ("A2-A1", "A8-A7", "A7-A6", "A6-A5", "A5-A4", "A4-A3"):
        table.order("play", entry=entry)
    past = CoachedTable(stored=lambda number: table.match)
    past.order("review", number=7)
    for review in (table.thought()["review"], past.thought()["past"]):
        red, blue = review["costliest"]
        assert (red["turn"], red["cost"], red["better"]["entry"]) == (9, 23, "A2-A7")
        assert blue["turn"] not in range(10, 15)
        assert [point["leads"]["red"] for point in review["balance"]] == [12, *[-11] * 6]


def test_carcassonne_has_hints_for_a_given_tile_and_no_computer(table):
    deal(table)
    table.order("computer", colour="blue")
    table.order("new", game="carcassonne", players=["red", "blue"])
    assert table.thought()["computers"] == {}
    table.order("hint")
    assert '"tile"' in table.thought()["hint"]["trouble"]
    table.order("hint", tile="city:N road:EW")
    assert "at" in table.thought()["hint"]["entry"]
    with pytest.raises(BadInput, match="cannot play"):
        table.order("computer", colour="blue")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ({"command": "computer", "colour": "green"}, "Green is not in this game"),
        ({"command": "computer", "colour": "red", "level": "hard"}, '"level"'),
        ({"command": "hints"}, '"allowed" is missing'),
        ({"command": "review"}, "no finished game"),
        ({"command": "review", "number": 3}, "stores no games"),
    ],
)
def test_what_cannot_be_done_is_refused_in_a_sentence(table, command, words):
    with pytest.raises((BadInput, Illegal), match=words):
        table.send(command)


def test_beginners_are_shown_where_their_penguins_can_go(table):
    def reach():
        return [mark["cell"] for mark in table.status.panels["coach"]["marks"] if mark["role"] == "reach"]

    assert not reach()
    table.order("reach", shown=True)
    assert reach() == ["A1", "A3", "A4", "A5", "A6", "A7"]
    table.order("play", entry="A2-A4")
    assert reach() == ["A5", "A6", "A7"]
    table.order("hint")
    assert table.thought()["marks"] and not reach()


def test_the_reach_of_one_penguin_is_shown_for_that_turn(table):
    deal(table, entries=PLACINGS, board=BOARD)
    table.order("reach", cell="A1")
    assert [mark["cell"] for mark in table.status.panels["coach"]["marks"]] == ["A2", "B2", "C2", "D3"]
    table.order("play", entry="A1-A2")
    assert table.status.panels["coach"]["reach"] == {"shown": True, "cell": None}
