"""The past games. Any thread may ask; answers are plain JSON, and whatever goes wrong is a BadInput."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from companion.archive.database import Database
from companion.archive.importing import Importer
from companion.archive.results import duration, refuse_results, results_csv
from companion.archive.standings import opponents, points_by_kind, seat_of, standings
from companion.archive.stored import StoredGame, put_row
from companion.files.documents import compact
from companion.files.records import Written, decode_records
from companion.games.kit import Game
from companion.referee.log import Corrected
from companion.referee.match import Match
from companion.referee.plain import BadInput, Illegal, Json, who
from companion.referee.words import joined, tr
from companion.table.caveats import caveats, open_points
from companion.table.commands import Aside, Command
from companion.table.names import person, told_apart
from companion.table.port import TablePort
from companion.table.status import as_dicts, ledger, turn_line
from companion.table.switches import permitted
from companion.table.written import located, rule_remarks

PAGE = 20
_BATCH = 200
"""Rows read at a time, so that an export does not keep the table from storing a turn."""
_LAST_NUMBER = 2**63 - 1
_SUMMARY = """number, game, started, state, turns, corrected, players, CASE WHEN json_valid(record) THEN json_extract(
    record, '$.id', '$.names', '$.ended', '$.seconds', '$.expansions', '$.out_of_time',
    '$.joined', '$.carried', '$.doubts'
) END AS about"""
_WHEN = "coalesce(julianday(started, 'utc'), 0)"
_NEWEST_FIRST = f"ORDER BY {_WHEN} DESC, number DESC"
_RESULTS = "SELECT game, players FROM games INDEXED BY games_by_result WHERE state = 'ended'"
_MOST_PEOPLE = 30
_CORRECTIONS = (
    "amend",
    "remove",
    "play",
    "undo",
    "edit",
    "points",
    "turn",
    "revert",
    "answer",
    "scores",
    "end",
    "names",
)


class NoSuchGame(BadInput):
    def __init__(self, number: int) -> None:
        super().__init__(tr("There is no stored game number {number}.", number=number))


class History:
    """Games are numbered as they are stored, and listed by when they were started. Those with no time come last."""

    def __init__(self, database: Database, games: Mapping[str, Game[Any]]) -> None:
        self.under_way: int | None = None
        """The number of the game that is being played."""
        self.on_table: int | None = None
        """The number of the game on the table, even if it is over; None again once that is deleted."""
        self.changes = 0
        """Goes up whenever a game is added, ended, corrected or deleted."""
        self.table_changes = self.opened_at = 0
        """The status's `changes`: now, and at start-up."""
        self.changed_at: dict[int, int] = {}
        """By game number, `changes` at its latest change. A command with an earlier `seen` is stale."""
        self._database, self._games = database, games
        self._latest: tuple[tuple[str, ...], StoredGame] | None = None

    def page(self, before: int | None = None, game_id: str | None = None) -> Json:
        """The newest games, or those with one id. Give the answer's `next` as `before` for those that follow."""
        where, values = "1", list[object]()
        if game_id is not None:
            where, values = "id = ?", [game_id]
        elif before is not None:
            # If that game has been deleted meanwhile, the one that was stored before it marks the place.
            when = f"SELECT {_WHEN} FROM games WHERE number <= ?1 ORDER BY number DESC LIMIT 1"
            where, values = f"({_WHEN}, number) < (({when}), ?1)", [_storable(before)]
        newest = f"SELECT number FROM games WHERE {where} {_NEWEST_FIRST} LIMIT {PAGE + 1}"
        rows = self._rows(f"SELECT {_SUMMARY} FROM games WHERE number IN ({newest}) {_NEWEST_FIRST}", *values)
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
            "header": {**match.header, "id": stored.id},
            "called": told_apart(match.position.players, stored.names),
            "lines": [line.as_json() for line in lines],
            "ledger": as_dicts(ledger(match, lines)),
            "seconds": [round(turn.seconds or 0, 1) for turn in match.turns],
            "open_points": open_points(match),
            "board": permitted(stored.game, match, stored.game.view(match.position)),
        }

    def match(self, number: int) -> Match[Any]:
        return self.stored(number).match

    def stored(self, number: int) -> StoredGame:
        # Stepping through a game asks for it again at every turn.
        texts, latest = tuple(self._row(number, "record, corrections")), self._latest
        if latest is None or latest[0] != texts:
            stored = self._read(Written(_loaded(texts[0]), f"Stored game {number}"))
            with suppress(BadInput, TypeError):  # The game is whole without them.
                stored = replace(stored, match=stored.match.apply(*(Corrected(**each) for each in _loaded(texts[1]))))
            latest = self._latest = (texts, stored)
        return latest[1]

    def record(self, number: int) -> Json:
        record: Json = _loaded(self._row(number, "record")[0])
        return record

    def standings(self) -> list[Json]:
        """Each name's results over the games that were played to their end."""
        return standings((row["game"], _players(row)) for row in self._rows(_RESULTS))

    def person(self, name: str, game: str) -> Json:
        """A person's ended games of one kind, with their opponents and their points by kind."""
        rows = self._rows(f"SELECT number, players FROM games WHERE state = 'ended' AND game = ? {_NEWEST_FIRST}", game)
        results = {row["number"]: _players(row) for row in rows}
        seats = {number: seat for number, players in results.items() if (seat := seat_of(name, players))}
        latest = []
        for number in list(seats)[:PAGE]:
            with suppress(BadInput, Illegal):  # A game that cannot be read any more keeps its result.
                latest.append((seats[number]["colour"], self.match(number)))
        return {
            "played": len(seats),
            "games": [self._summary(self._row(number, _SUMMARY)) for number in list(seats)[:_BATCH]],
            "opponents": opponents((seat, results[number]) for number, seat in seats.items()),
            "kinds": points_by_kind(latest),
            "kinds_from": len(latest),
        }

    def people(self) -> tuple[str, ...]:
        """The names in the games that were stored last, the latest first."""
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
        sent = {key: value for key, value in command.items() if key not in ("game_id", "later")}
        own = {key: value for key, value in sent.items() if key not in Command.model_fields}
        own |= {"this_game": True, "corrected": True}
        carry_out = partial(table.send, own) if number == self.on_table else partial(self._correct, number, own, table)
        return table.send(Aside(number, sent, self.changed_at.get(number, self.opened_at), carry_out))

    def _correct(self, number: int, command: Json, table: TablePort) -> Json:
        stored = self.stored(number)
        match, names, reply = table.send_aside(stored.match, stored.names, command)
        if not match.turns:
            raise BadInput(tr("That would leave the game without a turn. Delete it instead."))
        if not reply.get("unchanged"):
            self._replace(number, replace(stored, match=match, names=names))
            self.changed_at[number] = self.table_changes + 1
        return reply

    def move_dates(self, moved: Mapping[str, str]) -> None:
        """Puts right the dates of stored games, once the clock has been set."""
        dates = "SELECT value FROM json_each(?1)"
        ended = "CASE WHEN json_valid(record) THEN json_extract(record, '$.ended') END"
        query = f"SELECT number FROM games WHERE started IN ({dates}) OR {ended} IN ({dates})"
        for (number,) in self._rows(query, compact(list(moved))):
            old = self.stored(number)
            started, ended_at = (date and moved.get(date, date) for date in (old.started, old.ended))
            self._replace(number, replace(old, started=started, ended=ended_at))

    def _replace(self, number: int, stored: StoredGame) -> None:
        with self._database.writing() as connection:
            put_row(connection, stored.row(), number)
        self.changes += 1

    def export(self) -> Iterator[str]:
        """Every game as a line of JSON, the oldest first."""
        return (f"{row['record']}\n" for row in self._every("number, record"))

    def results_csv(self, language: str | None = None) -> Iterator[str]:
        return results_csv(map(self._summary, self._every(_SUMMARY)), language)

    def take_in(self, data: bytes, replaces: bytes | None = None) -> Json:
        refuse_results(data, tr("The file"))
        earlier = decode_records(replaces, "The file to replace") if replaces else ()
        return self.add(decode_records(data, "The file"), earlier)

    def add(self, records: Iterable[Written], replaces: Iterable[Written] = ()) -> Json:
        """Stores all of them or none. A game that is stored already is only counted as `known`.

        The games in `replaces` go, unless they are on the table, or have been changed since and do not come again.
        """
        earlier = [self._read(written).row() for written in replaces]
        rows, remarks = [], []
        for written in records:
            stored = self._read(written)
            rows.append((written.where, stored.row()))
            told = (*rule_remarks(stored.game, written.record), *stored.remarks())
            remarks += [joined(written.where, remark, between=": ") for remark in told]
        with self._database.writing() as connection:
            changes, importer = connection.total_changes, Importer(connection, self.on_table)
            importer.drop(earlier, again={row["id"] for _, row in rows})
            for where, row in rows:
                if remark := importer.add(row):
                    remarks.append(joined(where, remark, between=": "))
            changed = connection.total_changes != changes
        self.changes += changed
        counts = {"added": importer.added, "known": len(rows) - importer.added}
        return counts | ({"warnings": remarks} if remarks else {})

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
        summary = dict(row)
        game_id, names, ended, seconds, expansions, late, *rest = _loaded(summary.pop("about") or compact([None] * 9))
        return summary | {
            "title": self._games[row["game"]].title if row["game"] in self._games else row["game"],
            "players": _players(row, names or ()),
            "id": game_id,
            "names": names or {},
            "ended": ended,
            "duration": duration(row["started"], ended, seconds),
            "expansions": expansions if isinstance(expansions, list) else [],
            "out_of_time": late if isinstance(late, list) else [],
            **caveats(dict(zip(("joined", "carried", "doubts"), rest, strict=True))),
        }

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


def _players(row: sqlite3.Row, named: Collection[str] = ()) -> list[Json]:
    """A row has "Red" for a player with no name, which is then told in the reader's language."""
    players: list[Json] = _loaded(row["players"])
    for player in players:
        if player["colour"] not in named and player["name"] == who(player["colour"]):
            player["name"] = who(player["colour"])
    return players


def _loaded(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, TypeError):
        raise BadInput(tr("A stored game is damaged.")) from None
