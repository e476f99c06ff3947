import json
import random
import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from companion.archive.database import ArchiveTrouble, Database
from companion.archive.schema import MIGRATIONS, version_of
from companion.referee.plain import BadInput
from tests.table.scripted import MOVES, RECORD, entries

PAGE = 4096


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def add_games(home, count):
    home.history.take_in("\n".join(json.dumps({**RECORD, "id": number}) for number in range(count)).encode())


@contextmanager
def files_cannot_grow():
    """The system refuses every write, as it does on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_the_first_release_s_database_is_still_read(home):
    home.switch_off()
    (home.folder / "games.db").unlink()
    run_sql(home.folder / "games.db", (Path(__file__).parent / "version-1.sql").read_text())
    status = home.switch_on()
    assert (entries(status), status.players[0].name, status.can_redo) == (["A1"], "Ann", True)
    assert (home.stored(), status.warnings) == ([("abandoned", 2), ("unfinished", 1)], ())


def test_a_migration_keeps_the_games_and_a_failed_one_changes_nothing(home, monkeypatch):
    home.tap(3)
    home.switch_off()
    path, step = home.folder / "games.db", "ALTER TABLE games ADD COLUMN place TEXT DEFAULT 'kitchen'"
    monkeypatch.setattr("companion.archive.database.MIGRATIONS", (*MIGRATIONS, f"{step}; SELECT nonsense"))
    with closing(Database(path)) as failed:
        with pytest.raises(ArchiveTrouble), failed.reading():
            pass
        assert not failed.set_aside
    monkeypatch.setattr("companion.archive.database.MIGRATIONS", (*MIGRATIONS, step))
    with closing(Database(path)) as newer, newer.reading() as connection:
        assert tuple(connection.execute("SELECT turns, place FROM games").fetchone()) == (3, "kitchen")
        assert version_of(connection) == len(MIGRATIONS) + 1


def test_a_newer_database_is_refused_and_left_alone(home):
    home.switch_off()
    path = home.folder / "games.db"
    run_sql(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(BadInput, match="newer Tabletop Companion"):
        home.switch_on()
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"not a database" * 100,
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:100] + random.Random(1).randbytes(len(data) - 100),
    ],
    ids=["overwritten", "emptied", "cut short", "scrambled"],
)
def test_a_damaged_database_is_set_aside_and_the_spare_copy_fills_in(home, spoil):
    add_games(home, 8)
    home.tap(5)
    home.restart()
    home.switch_off()
    path = home.folder / "games.db"
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    status = home.switch_on()
    (aside,) = home.folder.glob("games.damaged-*.db")
    assert aside.read_bytes() == spoilt
    assert aside.name in status.warnings[0]
    assert (len(home.stored()), entries(status)) == (9, MOVES[:5])
    assert home.restart().warnings == ()


def test_a_bad_page_costs_only_the_games_on_it(home):
    add_games(home, 30)
    home.tap(5)
    home.switch_off()
    path = home.folder / "games.db"
    data = bytearray(path.read_bytes())
    start = data.index(b'"id":15,') // PAGE * PAGE
    on_the_page = data[start : start + PAGE].count(b'"id":')
    data[start : start + PAGE] = b"\xff" * PAGE
    path.write_bytes(data)
    assert entries(home.switch_on()) == MOVES[:5]
    assert 31 - on_the_page <= len(home.stored()) < 31


def test_another_program_s_database_is_not_written_to(home):
    home.switch_off()
    path = home.folder / "games.db"
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    home.switch_on()
    assert next(home.folder.glob("games.damaged-*.db")).read_bytes() == before


def test_damage_in_the_middle_of_a_game_loses_none_of_it(home):
    home.tap(5)
    with home.archive.database.reading() as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.execute("PRAGMA shrink_memory")
    with (home.folder / "games.db").open("r+b") as file:
        file.write(b"\xff" * 8 * PAGE)
    assert "damaged" in home.send("play", entry=MOVES[5]).warnings[0]
    assert entries(home.restart()) == MOVES[:6]


def test_a_game_whose_log_is_spoilt_resumes_from_its_record(home):
    home.tap(5)
    home.switch_off()
    run_sql(home.folder / "games.db", "UPDATE log SET event = '{' WHERE number = 3")
    assert entries(home.switch_on()) == MOVES[:5]


def test_on_a_full_disk_play_goes_on_and_is_saved_once_there_is_room(home):
    home.tap(3)
    with files_cannot_grow():
        home.send("play", entry=MOVES[3])
        home.tap(len(MOVES))
        status = home.tap(7)
        home.table.tick()
        assert (entries(status), home.stored()) == (MOVES[:7], [("unfinished", 3)])
        assert "disk is full" in home.table.status.warnings[0]
    home.table.tick()
    assert home.table.status.warnings == ()
    assert entries(home.restart()) == MOVES[:7]
    assert home.stored() == [("abandoned", 4), ("ended", len(MOVES)), ("unfinished", 7)]


@pytest.mark.parametrize("tidy", [True, False], ids=["after a tidy stop", "after a power cut"])
def test_a_table_that_starts_on_a_full_disk_still_resumes(home, other_home, tidy):
    home.tap(3)
    if tidy:
        home.switch_off()
    other_home.switch_off()
    shutil.copytree(home.folder, other_home.folder, dirs_exist_ok=True)
    with files_cannot_grow():
        status = other_home.switch_on()
        other_home.send("play", entry=MOVES[3])
    assert (entries(status), len(status.warnings)) == (MOVES[:3], 1)
    other_home.table.tick()
    assert entries(other_home.restart()) == MOVES[:4]
