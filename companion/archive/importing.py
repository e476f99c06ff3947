"""Keeps one game one game, however often and in whichever state it is imported."""

import json
import sqlite3
import uuid
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress

from companion.archive.stored import put_row
from companion.files.documents import compact
from companion.referee.plain import Json
from companion.referee.words import tr

_UNIQUE_LENGTH = 32
"""A shorter id is another program's, which may count every file's games from 1."""


class Importer:
    """Within one transaction. Rows are those of `StoredGame.row`."""

    def __init__(self, connection: sqlite3.Connection, on_table: int | None) -> None:
        self.added = 0
        self._connection, self._on_table = connection, on_table
        self._last = connection.execute("SELECT coalesce(max(number), 0) FROM games").fetchone()[0]

    def drop(self, rows: Iterable[Json], again: Collection[str]) -> None:
        """Deletes the games that an import replaces: unchanged ones, and those whose id is in `again`."""
        for row in rows:
            self._connection.execute(
                "DELETE FROM games WHERE (fingerprint = ? OR id = ?) AND number IS NOT ?",
                (row["fingerprint"], row["id"] if row["id"] in again else None, self._on_table),
            )

    def add(self, row: Json) -> str | None:
        """Gives a remark if the game is stored in another state."""
        nameless = row["id"] == row["fingerprint"]
        row = row | {"origin": row["fingerprint"]}
        # Records without an id are not compared with others of the same file: each is a game of its own.
        kin = self._connection.execute(
            """SELECT * FROM games WHERE (fingerprint = :fingerprint OR id = :id OR started = :started)
            AND (number <= :last OR NOT :nameless) ORDER BY fingerprint = :fingerprint DESC, id = :id DESC""",
            row | {"last": self._last, "nameless": nameless},
        )
        same = next((old for old in kin if self._is_same(old, row, nameless)), None)
        kin.close()
        if same is None:
            if nameless and self._connection.execute("SELECT 1 FROM games WHERE id = :id", row).fetchone():
                own = uuid.uuid4().hex
                row |= {"id": own, "record": compact(json.loads(row["record"]) | {"id": own})}
            put_row(self._connection, row)
            self.added += 1
        elif same["fingerprint"] == row["fingerprint"] or _content(same["record"]) == _content(row["record"]):
            return None
        elif same["number"] != self._on_table and _goes_on(same, row):
            put_row(self._connection, row, same["number"])
        else:
            return tr("That game is stored already in another state, which is kept. To have this one, delete it first.")
        return None

    def _is_same(self, old: sqlite3.Row, new: Json, nameless: bool) -> bool:
        if old["fingerprint"] == new["fingerprint"]:
            return True
        if old["id"] == new["id"]:
            return len(new["id"]) >= _UNIQUE_LENGTH or old["origin"] == new["origin"] or _is_alike(old, new)
        was_nameless = old["id"] in (None, old["origin"]) and old["number"] <= self._last
        only_a_day = "T00:00:00" in (new["started"] or "")
        return (nameless or was_nameless) and not only_a_day and _is_alike(old, new)


def _is_alike(old: sqlite3.Row, new: Json) -> bool:
    """Whether they began at the same time, and share most of the shorter one's turns."""
    if (old["game"], old["started"]) != (new["game"], new["started"]):
        return False
    one, other = Counter(_moves(old["record"])), Counter(_moves(new["record"]))
    return 2 * (one & other).total() > min(one.total(), other.total())


def _goes_on(old: sqlite3.Row, new: Json) -> bool:
    """Whether a later backup has more of a game that nobody has touched since it was imported."""
    was, now = _moves(old["record"]), _moves(new["record"])
    further = (len(now), new["state"] == "ended") > (len(was), False)
    return old["fingerprint"] == old["origin"] and old["state"] != "ended" and further and now[: len(was)] == was


def _content(record: str) -> Json:
    with suppress(ValueError, TypeError):  # A damaged game is like no other.
        return {**json.loads(record), "id": None}
    return {}


def _moves(record: str) -> list[str]:
    return [json.dumps(entry, sort_keys=True) for entry in _content(record).get("moves", ())]
