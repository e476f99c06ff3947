"""One game is one game, and one person one person."""

import json
import sqlite3
from contextlib import closing

import pytest

from companion.archive.schema import MIGRATIONS, migrate
from companion.archive.stored import StoredGame
from companion.referee.plain import Illegal
from companion.referee.record import write_record
from tests.archive.conftest import Home
from tests.archive.test_history import lines
from tests.table.scripted import MOVES, RECORD, random_game, scripted_games

EVENING = {**RECORD, "started": "2026-12-20T19:00:00+01:00"}
PENALTY = {"player": "red", "points": -3}


def backup(home):
    return "".join(home.history.export()).encode()


def counts(reply):
    return reply["added"], reply["known"]


@pytest.mark.parametrize("with_id", [True, False])
def test_a_backup_from_before_a_correction_adds_no_game(home, with_id):
    home.tap(len(MOVES))
    home.send("new")
    record = json.loads(backup(home))
    game_id = record["id"] if with_id else record.pop("id")
    home.correct(1, "points", **PENALTY)
    home.correct(1, "names", names={"red": "Ann"})
    reply = home.history.take_in(lines(record))
    assert counts(reply) == (0, 1) and "another state" in reply["warnings"][0]
    assert (home.history.record(1)["id"], home.stored()) == (game_id, [("ended", len(MOVES) + 1)])


@pytest.mark.parametrize("record", [RECORD, EVENING, {**RECORD, "id": 7}])
def test_a_record_that_is_imported_corrected_and_imported_again_is_one_game(home, record):
    home.history.take_in(lines(record))
    home.correct(1, "remove", turn=len(MOVES))
    assert counts(home.history.take_in(lines(record))) == (0, 1)


def test_other_games_of_the_same_time_or_short_id_are_other_games(home):
    for seed in range(3):
        other = write_record(random_game(seed)) | {"id": 1, "started": EVENING["started"]}
        assert counts(home.history.take_in(lines(other))) == (1, 0)


def test_a_later_backup_completes_a_game_that_was_unfinished(home, other_home):
    home.tap(9)
    other_home.history.take_in(backup(home))
    for move in MOVES[9:]:
        home.send("play", entry=move)
    other_home.history.take_in(backup(home))
    assert backup(other_home) == backup(home)


def test_a_game_keeps_its_id_over_a_restart_and_back_on_the_table(home):
    home.tap(3)
    game_id = home.history.record(1)["id"]
    home.restart()
    home.send("play", entry=MOVES[3])
    home.tap(3)
    home.send("resume", number=1, by_taps=True)
    home.send("play", entry=MOVES[4])
    assert home.history.record(1)["id"] == game_id != home.history.record(2)["id"]


def test_a_game_from_before_ids_gets_the_one_that_its_export_gets(tmp_path):
    stored = StoredGame.read(scripted_games(), EVENING)
    old = {key: value for key, value in stored.record().items() if key != "id"}
    row = {key: value for key, value in stored.row().items() if key not in ("id", "corrections")}
    with closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as connection:
        migrate(connection, MIGRATIONS[:1])
        statement = f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join(f':{key}' for key in row)})"
        connection.execute(statement, row | {"record": json.dumps(old)})
    home = Home(tmp_path)
    assert home.history.record(1) == old | {"id": stored.id}
    home.correct(1, "points", **PENALTY)
    assert counts(home.history.take_in(lines(old))) == (0, 1)
    home.switch_off()


def test_history_is_in_the_order_of_time(home, monkeypatch):
    monkeypatch.setattr("companion.archive.history.PAGE", 2)
    starts = ["2026-05-02T00:30:00+02:00", None, "2026-06-01T12:00:00Z", "2026-05-01T23:00:00-03:00", "2025-01-01"]
    home.history.take_in(lines(*(write_record(random_game(n, turns=n + 1)) | {"started": starts[n]} for n in range(5))))
    assert [turns for _, turns in home.stored()] == [2, 5, 1, 4, 3]


@pytest.mark.parametrize(
    ("shown", "other"),
    [
        ("O\u2019Neil", "O'Neil"),
        ("Nora", "Nora\u200e"),
        ("Sam", "S\u200bam"),
        ("\u0130pek", "ipek"),
        ("\U0001f469\u200d\U0001f680 Kim", "\U0001f469\u200d\U0001f680 kim"),
    ],
)
def test_names_that_look_alike_are_one_person(home, shown, other):
    home.history.take_in(lines(*({**RECORD, "names": {"red": name}} for name in (shown, other))))
    assert {row["name"]: row["played"] for row in home.history.standings()} == {shown: 2, "Blue": 2}


@pytest.mark.parametrize("on_the_table", [True, False])
def test_a_double_tap_removes_one_turn_of_a_stored_game(home, on_the_table):
    home.tap(12)
    seen = home.send("end" if on_the_table else "new").changes
    for _ in range(2):
        home.correct(1, "undo" if on_the_table else "remove", turn=12, id="a", seen=seen)
    with pytest.raises(Illegal, match="changed meanwhile"):
        home.correct(1, "remove", turn=11, id="b", seen=seen)
    home.restart()
    home.correct(1, "undo" if on_the_table else "remove", turn=11, id="a")
    assert home.stored()[0][1] == (12 if on_the_table else 11)


def test_the_table_and_a_stored_game_do_not_make_each_others_commands_stale(home):
    home.tap(len(MOVES))
    seen = home.tap(3).changes
    later = home.send("play", entry=MOVES[3], seen=seen).changes
    home.correct(1, "points", **PENALTY, seen=seen)
    assert len(home.send("undo", seen=later).turns) == 3


def test_a_correction_is_reverted_after_a_restart_wherever_the_game_then_is(home):
    home.tap(len(MOVES))
    before = backup(home)
    home.send("remove", turn=len(MOVES))
    home.restart()
    home.send("new")
    home.correct(1, "points", **PENALTY)
    home.restart()
    home.correct(1, "revert")
    home.correct(1, "revert")
    assert backup(home) == before


def test_the_reported_backup_and_names(home, other_home, shared):
    older = (shared / "reports/backup-before-a-correction.jsonl").read_bytes()
    home.history.take_in(older)
    home.correct(1, "remove", turn=3)
    assert counts(home.history.take_in(older)) == (0, 1)
    other_home.history.take_in((shared / "reports/look-alike-names.jsonl").read_bytes())
    played = {row["name"]: row["played"] for row in other_home.history.standings()}
    assert [played[name] for name in ("O\u2019Neil", "Nora", "\u00d6mer", "\u0130pek")] == [2] * 4
    assert sum("\u200c" in name or "\u200d" in name for name in played) == 2
