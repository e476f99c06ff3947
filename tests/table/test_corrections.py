import json

import pytest

from companion.referee.plain import BadInput, Illegal
from tests.table.scripted import DOUBT, GAME, MOVES, RECORD, entries


def test_a_whole_game_is_scored_by_taps(room):
    status = room.tap(len(MOVES))
    assert (status.phase, status.by_taps, status.winners) == ("over", True, GAME.position.winners)
    assert {player.colour: player.score for player in status.players} == GAME.position.scores
    assert not any(line.corrected for line in status.turns)
    assert room.calls == ["end"]


def test_undo_and_redo(room):
    before = room.tap(10)
    assert entries(room.send("undo")) == MOVES[:9]
    assert room.table.status.can_redo
    assert room.send("redo").turns == before.turns
    with pytest.raises(Illegal, match="no turn to redo"):
        room.send("redo")


def test_a_mended_tile_rescores_the_game(room):
    before = room.tap(9)
    row, place = "ABCDEFGH".index(MOVES[8][0]), int(MOVES[8][1]) - 1
    board = list(RECORD["board"])
    fish = board[row].split()
    fish[place] = "4"
    board[row] = " " * board[row].startswith(" ") + " ".join(fish)
    after = room.send("edit", header={"board": board})
    assert before.players[0].score < after.players[0].score == 4
    assert "4 fish" in after.turns[-1].text


def test_an_amended_turn_is_marked_and_told_anew(room):
    other = room.tap(3).board["moves"][0]
    status = room.send("amend", turn=2, entry=other)
    assert [line.corrected for line in status.turns] == [False, True, False]
    assert other in status.turns[1].text


def test_a_turn_tapped_into_a_camera_game_is_marked(room):
    room.show(2)
    room.send("pause")
    assert room.send("play", entry=MOVES[2]).turns[-1].corrected


def test_ending_scores_and_abandoning_does_not(room):
    room.tap(12)
    assert room.send("end").winners
    assert room.send("undo").phase == "playing"
    status = room.send("end", how="abandoned")
    assert (status.phase, status.winners) == ("over", ())


def test_the_calls_of_an_answer_are_announced(room):
    assert room.show(0, DOUBT).verdict.kind == "question"
    assert entries(room.send("answer", choice="yes")) == MOVES[:1]
    assert room.calls == ["ask", "place"]


def test_house_rules_hold_for_later_games_and_only_for_their_own_game(room):
    room.send("rules", rules={"rules": "printed"})
    assert room.tap(0).board["switches"]["place_on_one_fish"]
    assert "rules" not in room.send("new", game="carcassonne").header
    assert room.send("new", game="fish").header == {"rules": "printed"}
    assert room.send("rules", rules={"rules": None}).header == {}


def test_rules_for_later_leave_the_game_alone(room):
    room.tap(8)
    with pytest.raises(Illegal, match="one fish"):
        room.send("rules", rules={"rules": "printed"})
    assert "rules" not in room.send("rules", rules={"rules": "printed"}, later=True).header
    assert room.send("new").header == {"rules": "printed"}


def test_names_are_set_and_cleared(room):
    room.tap(1)
    assert [player.name for player in room.send("names", names={"Red": " Zoë "}).players] == ["Zoë", "Blue"]
    assert room.send("names", names={"red": ""}).names == {}


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ({"command": "fly"}, "one of: amend"),
        ({"command": "new", "game": "chess"}, "fish or carcassonne"),
        ({"command": "new", "game": "carcassonne", "players": ["red"]}, "players, not 1"),
        ({"command": "new", "players": ["red", "red"]}, "same colour"),
        ({"command": "new", "players": ["red", "blue"], "header": {"board": ["x"]}}, "Row 1"),
        ({"command": "resume", "number": 1}, "stores no games"),
        ({"command": "play", "entry": "A1-H8"}, "."),
        ({"command": "play", "entry": "\ud800"}, "broken character"),
        ({"command": "amend", "turn": 1, "entry": MOVES[1]}, "Turn 2"),
        ({"command": "amend", "turn": 99, "entry": "A1"}, "no turn 99"),
        ({"command": "edit", "header": {"game": "carcassonne"}}, "cannot be set"),
        ({"command": "edit", "header": {"note": float("nan")}}, "not a number"),
        ({"command": "edit", "header": {"note": "x" * 1_100_000}}, "too large"),
        ({"command": "rules", "rules": {"tiles_break_ties": True, "board": []}}, 'no rule switch "board"'),
        ({"command": "rules", "rules": {"tiles_break_ties": 1}}, "true, false"),
        ({"command": "names", "names": {"red": "Ann", "blue": "a\nb"}}, "one line"),
        ({"command": "names", "names": {"red": "x" * 41}}, "40 characters"),
        ({"command": "answer", "choice": "yes"}, "no longer open"),
        ({"command": "undo", "seen": 0}, "changed meanwhile"),
    ],
)
def test_a_refused_command_changes_nothing(room, command, says):
    before = room.tap(4)
    with pytest.raises((BadInput, Illegal), match=says):
        room.table.send(command)
    room.table.tick()
    assert room.table.status is before
    assert room.send("new").header == {}


def test_a_list_switch_takes_only_its_own_values(room):
    room.send("new", game="carcassonne")
    assert room.send("rules", rules={"expansions": ["river"]}).header == {"expansions": ["river"]}
    for value in ("river", ["dragon"]):
        with pytest.raises(BadInput, match="list of any of"):
            room.send("rules", rules={"expansions": value})


def test_the_same_correction_twice_is_applied_once(room):
    seen = room.tap(5).changes
    room.send("undo", id="ann-1", seen=seen)
    room.send("undo", id="ann-1", seen=seen)
    with pytest.raises(Illegal, match="changed meanwhile"):
        room.send("undo", id="ben-1", seen=seen)
    assert entries(room.table.status) == MOVES[:4]


def test_the_status_is_json_without_the_events_of_its_choices(room):
    status = json.loads(json.dumps(room.show(0, DOUBT).as_json()))
    assert status["verdict"]["choices"] == [{"id": "yes", "label": "Yes"}]
    status = json.loads(json.dumps(room.show(1).as_json()))
    assert status["turns"][0]["marks"] == [{"cell": MOVES[0], "role": "to"}]
    assert status["players"][0] == {"colour": "red", "name": "Red", "score": 0}
