"""When a game was played, how long it took, and what the results say of it."""

import csv
import io
from datetime import datetime

import pytest

from companion.referee.plain import BadInput
from tests.archive.test_history import lines
from tests.table.scripted import GAME, MOVES, RECORD

TIMED = {**RECORD, "ended": "2026-12-20T20:00:00+01:00", "seconds": [30] * len(MOVES), "out_of_time": ["red"]}


def moments(home, number):
    record = home.history.record(number)
    return [key in record and datetime.fromisoformat(record[key]).timestamp() for key in ("started", "ended")]


def rows(home, language=None, between=","):
    text = "".join(home.history.results_csv(language)).removeprefix("\ufeff")
    return list(csv.DictReader(io.StringIO(text), delimiter=between))


def test_a_game_ends_when_it_is_over_and_not_when_it_is_corrected(home):
    start = home.now
    home.tap(9)
    home.wait(600)
    home.send("end")
    home.wait(600)
    home.restart()
    home.send("points", player="red", points=1)
    assert moments(home, 1) == [start, start + 600]
    home.send("undo")
    assert moments(home, 1) == [start, False]
    home.send("play", entry=MOVES[9])
    home.send("end")
    assert moments(home, 1) == [start, start + 1200]


def test_dates_move_when_the_clock_is_set_late(home):
    home.tap(len(MOVES))
    home.wait(100)
    home.tap(3)
    home.wait(50)
    home.now += 86400
    home.table.tick()
    assert [moments(home, 1), moments(home, 2)] == [[home.now - 150] * 2, [home.now - 50, False]]


def test_times_are_imported_corrected_and_exported(home):
    home.history.take_in(lines(TIMED))
    home.correct(1, "points", player="red", points=1)
    record = home.history.record(1)
    assert [record[key] for key in ("ended", "seconds")] == [TIMED["ended"], [*TIMED["seconds"], 0]]
    (summary,) = home.history.page()["games"]
    assert (summary["duration"], summary["out_of_time"]) == (30 * len(MOVES), ["red"])


def test_another_programs_times_are_kept_with_a_remark(home):
    theirs = {"ended": True, "seconds": 3600}
    assert len(home.history.take_in(lines(RECORD | theirs))["warnings"]) == 2
    assert theirs.items() <= home.history.record(1).items() and rows(home)[0]["duration"] == ""


@pytest.mark.parametrize(("language", "between"), [(None, ","), ("en", ","), ("de", ";"), ("fr", ";")])
def test_the_results_open_in_columns(home, language, between):
    carcassonne = {"game": "carcassonne", "players": ["red", "blue"], "expansions": ["river", "abbot"], "moves": []}
    hour = {"started": "2026-12-20T19:00:00+01:00", "ended": TIMED["ended"], "doubts": ["packed-up"]}
    home.history.take_in(lines(TIMED | {"joined": True, "carried": {}}, carcassonne | hour))
    found = rows(home, language, between)[::2]
    assert [[row[key] for key in ("expansions", "duration", "joined", "doubted")] for row in found] == [
        ["", str(round(len(MOVES) / 2)), "1", "0"],
        ["river abbot", "60", "0", "1"],
    ]


@pytest.mark.parametrize(("language", "encoding"), [(None, "utf-8"), ("de", "utf-16")])
def test_importing_the_results_says_that_they_are_not_the_records(home, language, encoding):
    home.tap(3)
    with pytest.raises(BadInput, match="not the game records"):
        home.history.take_in("".join(home.history.results_csv(language)).encode(encoding))


def test_a_person_has_their_games_opponents_and_points_by_kind(home):
    (winner,), scores = GAME.position.winners, GAME.position.scores
    (loser,) = set(scores) - {winner}
    seatings = [("Ann", "Ben"), ("ann", "Ben"), ("Ben", "Ann"), ("Cem", "Ann"), ("Cem", "Ben")]
    home.history.take_in(lines(*({**RECORD, "names": {winner: first, loser: second}} for first, second in seatings)))
    ann = home.history.person("Ann", "fish")
    assert [game["number"] for game in ann["games"]] == [4, 3, 2, 1]
    assert [list(each.values()) for each in ann["opponents"]] == [["Ben", 3, 2, 0, 1], ["Cem", 1, 0, 0, 1]]
    assert sum(kind["points"] for kind in ann["kinds"]) == 2 * sum(scores.values())


def test_a_game_that_cannot_be_read_leaves_a_person_their_page(home):
    first, second = GAME.position.players
    home.history.take_in(lines(*({**RECORD, "names": {first: "Ann", second: other}} for other in ("Ben", "Cem"))))
    with home.archive.database.writing() as connection:
        connection.execute("UPDATE games SET record = json_set(record, '$.game', 'chess') WHERE number = 1")
    ann = home.history.person("Ann", "fish")
    assert (ann["played"], ann["kinds_from"]) == (2, 1)
