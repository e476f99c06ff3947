import csv
import io
import json

import pytest

from companion.archive.history import NoSuchGame
from companion.referee.plain import BadInput
from companion.referee.record import write_record
from tests.table.scripted import FRESH_BOARD, GAME, MOVES, RECORD, random_game


def lines(*records):
    return "\n".join(map(json.dumps, records)).encode()


def test_pages_give_every_game_once_the_newest_first(home, monkeypatch):
    monkeypatch.setattr("companion.archive.history.PAGE", 3)
    home.history.take_in(lines(*(write_record(random_game(seed, turns=2)) for seed in range(7))))
    numbers, before = [], None
    for length in (3, 3, 1):
        page = home.history.page(before)
        assert (len(page["games"]), page["total"]) == (length, 7)
        numbers, before = numbers + [game["number"] for game in page["games"]], page["next"]
    assert (numbers, before) == ([7, 6, 5, 4, 3, 2, 1], None)


def test_a_stored_game_is_stepped_through_as_it_was_played(home):
    fifth = home.tap(5).board
    for move in MOVES[5:]:
        last = home.send("play", entry=move).as_json()
    details = home.history.details(1)
    assert (details["lines"], details["board"], details["state"]) == (last["turns"], last["board"], "ended")
    stored = home.history.stored(1)
    assert stored.game.view(stored.match.after(5)) == fifth
    with pytest.raises(NoSuchGame):
        home.history.details(10**30)


def test_standings_count_ended_games_by_name(home):
    (winner,), scores = GAME.position.winners, GAME.position.scores
    loser = next(colour for colour in scores if colour != winner)
    first, second = {winner: "Ann", loser: "Ben"}, {winner: "Cem", loser: "ann"}
    unfinished = {**RECORD, "moves": MOVES[:9], "finished": False, "names": first}
    home.history.take_in(lines({**RECORD, "names": first}, {**RECORD, "names": second}, unfinished))
    standings = {row.pop("name").title(): row for row in home.history.standings()}
    average = sum(scores.values()) / 2
    assert standings["Ann"] == {"game": "fish", "played": 2, "won": 1, "best": scores[winner], "average": average}
    assert [(name, row["won"]) for name, row in standings.items()] == [("Cem", 1), ("Ann", 1), ("Ben", 0)]


def test_every_kind_of_stored_game_exports_and_imports_whole(home, other_home):
    home.send("names", names={"red": "Zoë 🐧", "blue": "=1+1"})
    home.send("rules", rules={"tiles_break_ties": True})
    home.tap(len(MOVES))
    home.tap(9)
    home.send("amend", turn=9, entry={"stand": MOVES[8], "player": "red"})
    home.send("end")
    home.send("new")
    home.show(FRESH_BOARD)
    home.send("edit", header={"players": ["red"]})
    home.send("play", entry="A1")
    home.send("new", game="carcassonne", players=["red", "blue"])
    home.send("play", entry={"tile": "city:N road:EW", "at": [0, 0]})
    assert home.stored() == [("ended", len(MOVES)), ("ended", 9), ("abandoned", 1), ("unfinished", 1)]

    backup = "".join(home.history.export()).encode()
    assert other_home.history.take_in(backup) == {"added": 4, "known": 0}
    assert other_home.history.page() == home.history.page()
    assert [other_home.history.details(n) for n in range(1, 5)] == [home.history.details(n) for n in range(1, 5)]
    assert other_home.history.take_in(backup) == home.history.take_in(backup) == {"added": 0, "known": 4}


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"moves": ["A1", "A1"]}, "Turn 2"),
        ({"players": ["red"], "moves": []}, "2 to 4 players"),
        ({"version": 2}, "newer"),
        ({"names": {"red": 7}}, '"red" in "names"'),
        ({"started": "Tuesday"}, "write it as"),
    ],
)
def test_one_bad_record_stops_the_whole_import(home, change, says):
    with pytest.raises(BadInput, match=f"Line 2 of .*{says}"):
        home.history.take_in(lines(RECORD, {**RECORD, **change}))
    assert home.stored() == []


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@Ann", "'@Ann"),
        ("-2", "'-2"),
        ("+49", "'+49"),
        ("\uff1d1", "'\uff1d1"),
        ("007", "'007"),
        ('Zoë "Z", jr;=1', 'Zoë "Z", jr;=1'),
    ],
)
def test_names_stay_text_in_a_spreadsheet(home, name, cell):
    home.history.take_in(lines({**RECORD, "names": {"red": name}}))
    text = "".join(home.history.results_csv()).encode().decode("utf-8-sig")
    rows = [(row["name"], int(row["score"])) for row in csv.DictReader(io.StringIO(text))]
    assert rows == [(cell, GAME.position.scores["red"]), ("Blue", GAME.position.scores["blue"])]


def test_any_game_can_be_deleted_but_the_one_under_way(home):
    home.tap(2)
    home.tap(3)
    home.history.delete(1)
    with pytest.raises(BadInput, match="being played"):
        home.history.delete(2)
    with pytest.raises(NoSuchGame):
        home.history.delete(1)
    home.send("end")
    home.history.delete(2)
    home.send("names", names={"red": "Ann"})
    home.restart()
    home.send("new")
    assert home.stored() == []


def test_an_accent_written_apart_from_its_letter_names_the_same_player(home):
    home.history.take_in(lines(*({**RECORD, "names": {"red": name}} for name in ("Zoe\u0308", "Zo\u00eb"))))
    assert {row["name"]: row["played"] for row in home.history.standings()} == {"Zo\u00eb": 2, "Blue": 2}


def test_an_average_below_zero_is_rounded_like_any_other(home):
    player, score = next(iter(GAME.position.scores.items()))
    penalty = {"points": -score - 2, "player": player}
    home.history.take_in(lines({**RECORD, "moves": [*MOVES[:9], penalty, *MOVES[9:]], "names": {player: "Ann"}}))
    assert next(row["average"] for row in home.history.standings() if row["name"] == "Ann") == -2
