"""What is done about damage: a spare copy beforehand, and afterwards all that can still be read."""

import itertools
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

_GIVE_UP_AFTER = 5000
"""Unreadable rows in a run."""


def spare_of(path: Path) -> Path:
    return path.with_suffix(".spare.db")


def keep_spare(connection: sqlite3.Connection, path: Path) -> None:
    """Copies a sound database. The old copy stays if there is no room for a new one."""
    draft = path.with_suffix(".draft")
    with suppress(sqlite3.Error, OSError):
        try:
            if connection.execute("SELECT 1 FROM games LIMIT 1").fetchone():
                draft.unlink(missing_ok=True)
                connection.execute("VACUUM INTO ?", (str(draft),))
                draft.replace(spare_of(path))
        finally:
            draft.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Renames a database, with its write-ahead log, to a name that is free."""
    names = (f".damaged-{datetime.now():%Y%m%d}-{number}.db" for number in itertools.count(1))
    aside = next(aside for aside in map(path.with_suffix, names) if not aside.exists())
    for ending in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    return aside


def rescue(source: Path, target: sqlite3.Connection) -> None:
    """Adds the rows that can be read and that the target lacks."""
    try:
        damaged = sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)
    except sqlite3.Error:
        return
    with closing(damaged):
        damaged.row_factory = sqlite3.Row
        with suppress(sqlite3.Error):
            damaged.execute("PRAGMA writable_schema = ON")  # Lets a file that was cut short be read at all.
        for table, json_columns in (("games", ("players", "record")), ("memory", ("value",))):
            columns = [row[1] for row in target.execute(f"PRAGMA table_info({table})")]
            for row in _readable_rows(damaged, table):
                if _is_sound(row, json_columns):
                    kept = [column for column in columns if column in row]
                    into = f"{table} ({', '.join(kept)}) VALUES ({', '.join('?' * len(kept))})"
                    target.execute(f"INSERT OR IGNORE INTO {into}", [row[column] for column in kept])


def _readable_rows(connection: sqlite3.Connection, table: str) -> Iterator[dict[str, Any]]:
    """One at a time, so that a bad page costs only the rows on it."""
    place, failures = 1, 0
    while failures < _GIVE_UP_AFTER:
        try:
            query = f"SELECT rowid AS place, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
            row = connection.execute(query, (place,)).fetchone()
        except (sqlite3.Error, UnicodeError, OverflowError):
            place, failures = place + 1, failures + 1
            continue
        if row is None:
            return
        place, failures = max(place, row["place"]) + 1, 0
        yield dict(row)


def _is_sound(row: dict[str, Any], json_columns: tuple[str, ...]) -> bool:
    try:
        return all(isinstance(json.loads(row[column]), dict | list) for column in json_columns)
    except (ValueError, TypeError, KeyError):
        return False
