"""Keeps the game on the table on the disk, and holds on to what cannot be written until it can."""

import json
import logging
import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from companion.archive.database import ArchiveTrouble, Database
from companion.archive.events import read_event, shortest_log, write_event
from companion.archive.history import History
from companion.archive.stored import StoredGame, put_row
from companion.files.documents import compact
from companion.games.kit import Game
from companion.referee.log import Close, Event, Open
from companion.referee.match import Match
from companion.referee.plain import BadInput, Json
from companion.table.journal import Journal, Memory

_NOT_RESUMED = (
    "The game that was on the table could not be taken up again. What was stored of it is among the past games."
)
_log = logging.getLogger(__name__)


@dataclass
class _Sheet:
    """A game, and how much of it is on the disk."""

    match: Match[Any]
    log: list[Event]
    game: str | None = None
    names: dict[str, str] = field(default_factory=dict)
    started: str | None = None
    number: int | None = None
    written: int = 0
    stale: bool = True


class DiskJournal(Journal):
    def __init__(
        self,
        database: Database,
        history: History,
        games: Mapping[str, Game[Any]],
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._database, self._history, self._games, self._clock = database, history, games, clock
        self._sheet: _Sheet | None = None
        self._put_away: list[_Sheet] = []
        self._memory: Memory | None = None
        self._behind: str | None = None
        """Why the disk lags behind the table."""
        self._notice: str | None = None
        """Something that went wrong earlier. It stands until the next game is put away."""
        self._files_lost = 0

    @property
    def warnings(self) -> tuple[str, ...]:
        behind = self._behind and (
            f"Games cannot be saved: {self._behind}. Play on, and leave the power on: they are saved once they can be."
        )
        return tuple(filter(None, (behind, self._notice)))

    def recall(self, fresh: Memory) -> tuple[Memory, Match[Any] | None]:
        memory = fresh
        try:
            with self._database.reading() as connection:
                kept = dict(connection.execute("SELECT key, value FROM memory").fetchall())
                log = [row[0] for row in connection.execute("SELECT event FROM log ORDER BY number")]
            if "table" in kept:
                recalled = TypeAdapter(Memory).validate_json(kept["table"])
                memory = replace(recalled, game=self._games[recalled.game].name)
                if about := json.loads(kept["sheet"]):
                    self._sheet = self._recall_sheet(memory.game, about, log)
        except (BadInput, ValueError, KeyError, TypeError) as fault:
            _log.warning("The last game cannot be resumed: %s", fault)
            self._notice = None if isinstance(fault, ArchiveTrouble) else _NOT_RESUMED
        if not self._sheet:
            memory = replace(memory, by_taps=False, paused=False)
        # The clock covers changes that a full disk lost, and the count covers a clock that was set back.
        changes = max(memory.changes + 1, int(self._clock() * 1000))
        return replace(memory, changes=changes), self._sheet.match if self._sheet else None

    def log(self, events: Sequence[Event], match: Match[Any]) -> None:
        opened = max((index for index, event in enumerate(events) if isinstance(event, Open)), default=None)
        if opened is None:
            assert self._sheet, "a log begins with Open"
            self._sheet.log += events
            self._sheet.match, self._sheet.stale = match, True
            return
        if self._sheet and opened:
            self._sheet.match = self._sheet.match.apply(*events[:opened])
        self.put_away()
        self._sheet = _Sheet(match, list(events[opened:]))

    def put_away(self) -> None:
        sheet, self._sheet = self._sheet, None
        if sheet and sheet.match.turns:
            self._notice = None
            if not sheet.match.over:
                sheet.match, sheet.stale = sheet.match.apply(Close("abandoned")), True
            if sheet.stale:
                self._put_away.append(sheet)
        elif sheet and sheet.number:
            self._put_away.append(sheet)

    def take_up(self, number: int) -> tuple[Match[Any], Mapping[str, str]]:
        if self._behind:  # What the disk has of that game may be out of date.
            raise ArchiveTrouble(self._behind)
        sheet = self._stored_sheet(number)
        if sheet.match.closed == "abandoned":
            sheet.match = replace(sheet.match, closed=None)
            sheet.log = shortest_log(sheet.match)
        self.put_away()
        self._sheet = sheet
        return sheet.match, sheet.names

    def save(self, memory: Memory) -> None:
        if memory is self._memory:
            return
        self._memory = memory
        if sheet := self._sheet:
            _fill_in(sheet, memory, self._clock())
        self._write()

    def catch_up(self) -> None:
        if self._behind or self._files_lost != len(self._database.set_aside):
            self._write()

    def _write(self) -> None:
        # Damage that the first try finds is set aside, and the second goes to the new file.
        for _ in range(2):
            try:
                with self._database.writing() as connection:
                    self._note_damage()
                    for sheet in self._put_away:
                        self._write_game(connection, sheet)
                    number = self._write_table(connection)
            except ArchiveTrouble as trouble:
                self._behind = trouble.why
                if self._files_lost == len(self._database.set_aside):
                    return
            else:
                self._put_away, self._behind = [], None
                self._history.under_way = None
                if self._sheet:
                    self._sheet.number, self._sheet.written, self._sheet.stale = number, len(self._sheet.log), False
                    self._history.under_way = None if self._sheet.match.over else number
                return

    def _note_damage(self) -> None:
        if self._files_lost == len(self._database.set_aside):
            return
        self._files_lost = len(self._database.set_aside)
        self._notice = (
            f"The file of stored games was damaged, and is set aside as {self._database.set_aside[-1].name}. "
            "Every game that could still be read has been kept."
        )
        if self._sheet:
            self._sheet.written, self._sheet.stale = 0, True

    def _write_table(self, connection: sqlite3.Connection) -> int | None:
        sheet, number, about = self._sheet, None, {}
        if not (sheet and sheet.written):
            connection.execute("DELETE FROM log")
        if sheet:
            events = ((compact(write_event(event)),) for event in sheet.log[sheet.written :])
            connection.executemany("INSERT INTO log (event) VALUES (?)", events)
            number = self._write_game(connection, sheet) if sheet.stale else sheet.number
            about = {"number": number, "started": sheet.started, "names": sheet.names, "events": len(sheet.log)}
        rows = [("table", compact(vars(self._memory))), ("sheet", compact(about))]
        connection.executemany("INSERT OR REPLACE INTO memory VALUES (?, ?)", rows)
        return number

    def _write_game(self, connection: sqlite3.Connection, sheet: _Sheet) -> int | None:
        """Until its first turn a game is only being set up, and is not among the past games."""
        if not (sheet.match.turns and sheet.game):
            connection.execute("DELETE FROM games WHERE number = ?", (sheet.number,))
            return None
        there = connection.execute("SELECT 1 FROM games WHERE number = ?", (sheet.number,)).fetchone()
        if not there and sheet is self._sheet and sheet.written == len(sheet.log):
            return sheet.number  # It was deleted, and a change of names must not bring it back.
        stored = StoredGame(self._games[sheet.game], sheet.match, sheet.names, sheet.started)
        return put_row(connection, stored.row(), sheet.number)

    def _recall_sheet(self, game: str, about: Json, log: list[str]) -> _Sheet:
        """From the log, or where that did not come through whole, from the game's record."""
        try:
            events = [read_event(json.loads(line)) for line in log]
            if len(events) == about["events"] and isinstance(events[0], Open):
                match = Match.open(self._games[game].rules, events[0].header).apply(*events[1:])
                started, number = about["started"], about["number"]
                return _Sheet(match, events, game, dict(about["names"]), started, number, len(events), stale=False)
        except Exception as fault:
            _log.warning("The last game's log cannot be read: %s", fault)
        return self._stored_sheet(about["number"] or 0)

    def _stored_sheet(self, number: int) -> _Sheet:
        stored = self._history.stored(number)
        return _Sheet(
            stored.match, shortest_log(stored.match), stored.game.name, dict(stored.names), stored.started, number
        )


def _fill_in(sheet: _Sheet, memory: Memory, now: float) -> None:
    players = sheet.match.position.players
    names = {colour: name for colour, name in memory.names.items() if colour in players}
    if sheet.match.over:  # A name that is changed now is meant for the next game.
        names |= sheet.names
    sheet.stale |= names != sheet.names
    sheet.game, sheet.names = memory.game, names
    if sheet.match.turns and not (sheet.started or sheet.number):
        sheet.started = datetime.fromtimestamp(now).astimezone().isoformat(timespec="seconds")
