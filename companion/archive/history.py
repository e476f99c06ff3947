"""The past games. Any thread may ask; answers are plain JSON, and whatever goes wrong is a BadInput."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from companion.archive.database import Database
from companion.archive.results import results_csv
from companion.archive.standings import standings
from companion.archive.stored import StoredGame, put_row
from companion.files.records import Written, decode_records
from companion.games.kit import Game
from companion.referee.match import Match
from companion.referee.plain import BadInput, Illegal, Json
from companion.referee.words import joined, tr
from companion.table.caveats import caveats
from companion.table.names import name_of, person, told_apart
from companion.table.port import TablePort
from companion.table.status import ledger, turn_line
from companion.table.written import located, rule_remarks

PAGE = 20
_BATCH = 200
"""Rows read at a time, so that an export does not keep the table from storing a turn."""
_LAST_NUMBER = 2**63 - 1
_RESULT = "number, game, started, state, turns, corrected, players"
_SUMMARY = f"""{_RESULT},
    CASE WHEN json_valid(record) THEN json_extract(record, '$.joined', '$.carried', '$.doubts') END AS caveats
"""
_RESULTS = "SELECT game, players FROM games INDEXED BY games_by_result WHERE state = 'ended'"
_MOST_PEOPLE = 30
_CORRECTIONS = ("amend", "remove", "play", "undo", "edit", "points", "turn", "scores", "end", "names")


class NoSuchGame(BadInput):
    def __init__(self, number: int) -> None:
        super().__init__(tr("There is no stored game number {number}.", number=number))


class History:
    """Games are in the order in which they were stored, because a Pi's clock cannot be trusted."""

    def __init__(self, database: Database, games: Mapping[str, Game[Any]]) -> None:
        self.under_way: int | None = None
        """The number of the game that is being played."""
        self.on_table: int | None = None
        """The number of the game on the table, even if it is over; None again once that is deleted."""
        self.changes = 0
        """Goes up whenever a game is added, ended, corrected or deleted."""
        self._database, self._games = database, games
        self._latest: tuple[str, StoredGame] | None = None

    def page(self, before: int | None = None) -> Json:
        """The newest games. Give the answer's `next` as `before` for those that follow."""
        before = _LAST_NUMBER if before is None else _storable(before)
        rows = self._rows(
            f"SELECT {_SUMMARY} FROM games WHERE number < ? ORDER BY number DESC LIMIT ?", before, PAGE + 1
        )
        return {
            "games": [self._summary(row) for row in rows[:PAGE]],
            "next": rows[PAGE - 1]["number"] if len(rows) > PAGE else None,
            "total": self._rows("SELECT count(*) FROM games")[0][0],
        }

    def details(self, number: int) -> Json:
        stored, summary = self.stored(number), self._summary(self._row(number, _SUMMARY))
        match = stored.match
        lines = [turn_line(match, turn) for turn in range(1, len(match.turns) + 1)]
        return summary | {
            "header": dict(match.header),
            "names": dict(stored.names),
            "called": told_apart(match.position.players, stored.names),
            "lines": [line.as_json() for line in lines],
            "ledger": [dict(vars(line)) for line in ledger(match, lines)],
            "board": stored.game.view(match.position),
        }

    def match(self, number: int) -> Match[Any]:
        return self.stored(number).match

    def stored(self, number: int) -> StoredGame:
        # Stepping through a game asks for it again at every turn.
        text, latest = self._row(number, "record")[0], self._latest
        if latest is None or latest[0] != text:
            latest = self._latest = (text, self._read(Written(_loaded(text), f"Stored game {number}")))
        return latest[1]

    def record(self, number: int) -> Json:
        record: Json = _loaded(self._row(number, "record")[0])
        return record

    def standings(self) -> list[Json]:
        """Each name's results over the games that were played to their end."""
        return standings((row["game"], _loaded(row["players"])) for row in self._rows(_RESULTS))

    def people(self) -> tuple[str, ...]:
        """The names in the newest games, the latest first."""
        rows = self._rows("SELECT players FROM games ORDER BY number DESC LIMIT ?", _BATCH)
        known: dict[str, str] = {}
        for player in (player for row in rows for player in _loaded(row["players"])):
            if person(player["name"]) != player["colour"]:
                known.setdefault(person(player["name"]), player["name"])
        return tuple(known.values())[:_MOST_PEOPLE]

    def correct(self, number: int, command: object, table: TablePort) -> Json:
        """Carries out a command on a stored game, wherever it is. Call it on the table's thread. Raises Illegal too."""
        if not isinstance(command, dict) or command.get("command") not in _CORRECTIONS:
            raise BadInput(f'Send an object whose "command" is one of: {", ".join(_CORRECTIONS)}.')
        command = {key: value for key, value in command.items() if key not in ("seen", "game_id", "later")}
        command |= {"this_game": True, "corrected": True}
        if number == self.on_table:
            return table.send(command)
        stored = self.stored(number)
        match, names, reply = table.send_aside(stored.match, stored.names, command)
        if not match.turns:
            raise BadInput(tr("That would leave the game without a turn. Delete it instead."))
        stored = replace(stored, match=match, names=names)
        with self._database.writing() as connection:
            put_row(connection, stored.row(), number)
        self.changes += 1
        return reply

    def export(self) -> Iterator[str]:
        """Every game as a line of JSON, the oldest first."""
        return (f"{row['record']}\n" for row in self._every("number, record"))

    def results_csv(self) -> Iterator[str]:
        return results_csv(map(self._result, self._every(_RESULT)))

    def take_in(self, data: bytes, replaces: bytes | None = None) -> Json:
        earlier = decode_records(replaces, "The file to replace") if replaces else ()
        return self.add(decode_records(data, "The file"), earlier)

    def add(self, records: Iterable[Written], replaces: Iterable[Written] = ()) -> Json:
        """Stores all of them or none. A game that is stored already is only counted as `known`.

        The games in `replaces` go, unless they have been changed since or are on the table.
        """
        earlier = [(self._read(written).row()["fingerprint"], self.on_table) for written in replaces]
        rows, remarks, added = [], [], 0
        for written in records:
            rows.append((stored := self._read(written)).row())
            remarks += [
                joined(written.where, remark, between=": ") for remark in rule_remarks(stored.game, written.record)
            ]
        with self._database.writing() as connection:
            gone = connection.executemany("DELETE FROM games WHERE fingerprint = ? AND number IS NOT ?", earlier)
            last = connection.execute("SELECT coalesce(max(number), 0) FROM games").fetchone()[0]
            for row in rows:
                twin = "SELECT 1 FROM games WHERE fingerprint = ? AND number <= ?"
                if not connection.execute(twin, (row["fingerprint"], last)).fetchone():
                    put_row(connection, row)
                    added += 1
        self.changes += bool(added or gone.rowcount > 0)
        return {"added": added, "known": len(rows) - added} | ({"warnings": remarks} if remarks else {})

    def delete(self, number: int) -> None:
        if number == self.under_way:
            raise BadInput(tr("That game is being played. End it first."))
        with self._database.writing() as connection:
            if not connection.execute("DELETE FROM games WHERE number = ?", (_storable(number),)).rowcount:
                raise NoSuchGame(number)
        self.changes += 1
        if number == self.on_table:
            self.on_table = None

    def _read(self, written: Written) -> StoredGame:
        with located(written.where):
            try:
                return StoredGame.read(self._games, {"game": next(iter(self._games)), **written.record})
            except Illegal as foul:
                raise BadInput(str(foul)) from None

    def _summary(self, row: sqlite3.Row) -> Json:
        summary = self._result(row)
        was_joined, carried, doubts = _loaded(summary.pop("caveats") or "[null, null, null]")
        return summary | caveats({"joined": was_joined, "carried": carried, "doubts": doubts})

    def _result(self, row: sqlite3.Row) -> Json:
        title = self._games[row["game"]].title if row["game"] in self._games else row["game"]
        players = [
            each | {"name": name_of(each["colour"], {each["colour"]: each["name"]})} for each in _loaded(row["players"])
        ]
        return {**dict(row), "title": title, "players": players}

    def _every(self, columns: str) -> Iterator[sqlite3.Row]:
        after = 0
        while rows := self._rows(
            f"SELECT {columns} FROM games WHERE number > ? ORDER BY number LIMIT ?", after, _BATCH
        ):
            yield from rows
            after = rows[-1]["number"]

    def _row(self, number: int, columns: str) -> sqlite3.Row:
        rows = self._rows(f"SELECT {columns} FROM games WHERE number = ?", _storable(number))
        if not rows:
            raise NoSuchGame(number)
        return rows[0]

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._database.reading() as connection:
            return connection.execute(query, values).fetchall()


def _storable(number: int) -> int:
    return min(max(number, 0), _LAST_NUMBER)


def _loaded(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, TypeError):
        raise BadInput(tr("A stored game is damaged.")) from None
