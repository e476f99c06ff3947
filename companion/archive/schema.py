"""The database's tables, as the steps that build them. Change them by adding a step, never by editing one."""

import sqlite3
from collections.abc import Sequence

MIGRATIONS = (
    """
    CREATE TABLE games (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        started TEXT,
        state TEXT NOT NULL,
        turns INTEGER NOT NULL,
        corrected INTEGER NOT NULL,
        players TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        record TEXT NOT NULL
    );
    CREATE INDEX games_by_result ON games (game, state, players);
    CREATE INDEX games_by_fingerprint ON games (fingerprint);
    CREATE TABLE log (number INTEGER PRIMARY KEY, event TEXT NOT NULL);
    CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
    """
    ALTER TABLE games ADD COLUMN id TEXT;
    ALTER TABLE games ADD COLUMN origin TEXT;  -- the fingerprint with which it was imported
    ALTER TABLE games ADD COLUMN corrections TEXT;
    UPDATE games SET record = json_insert(record, '$.id', fingerprint) WHERE json_valid(record);
    UPDATE games SET id = json_extract(record, '$.id'), origin = fingerprint WHERE json_valid(record);
    CREATE INDEX games_by_id ON games (id);
    CREATE INDEX games_by_start ON games (started);
    """,
)


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, steps: Sequence[str]) -> None:
    """Each step is one transaction, so a power cut leaves either the old version or the new."""
    for version in range(version_of(connection), len(steps)):
        with connection:
            connection.executescript(f"BEGIN IMMEDIATE; {steps[version]}; PRAGMA user_version = {version + 1}; COMMIT")
