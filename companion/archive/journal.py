"""Keeps the game on the table on the disk, and holds on to what cannot be written until it can."""

import json
import logging
import sqlite3
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import TypeAdapter

from companion.archive.database import ArchiveTrouble, Database
from companion.archive.dates import Dates
from companion.archive.events import read_event, shortest_log, write_event
from companion.archive.history import History
from companion.archive.stored import StoredGame, put_row
from companion.files.documents import compact
from companion.games.kit import Game
from companion.referee.log import Close, Event, Open
from companion.referee.match import Match
from companion.referee.plain import BadInput, Json
from companion.referee.words import tr
from companion.table.journal import Journal, Memory

_NOT_RESUMED = tr(
    "The game that was on the table could not be taken up again. What was stored of it is among the past games."
)
_RESTORED = tr(
    "The file of stored games was removed, and has been written again with every game. "
    "If the whole data folder went, taught tiles, the calibration and the key will be gone after a restart."
)
_log = logging.getLogger(__name__)


@dataclass
class _LoggedGame:
    """A game, and how much of it is on the disk."""

    match: Match[Any]
    log: list[Event]
    game: str | None = None
    names: dict[str, str] = field(default_factory=dict)
    started: str | None = None
    number: int | None = None
    ended: str | None = None
    id: object = field(default_factory=lambda: uuid.uuid4().hex)
    written: int = 0
    stale: bool = True
    listed: str | None = None
    """Its result and names when last written, to tell when the list of past games has changed."""


class DiskJournal(Journal):
    def __init__(
        self, database: Database, history: History, games: Mapping[str, Game[Any]], clock: Callable[[], float]
    ) -> None:
        self._database, self._history, self._games, self._clock = database, history, games, clock
        self._dates = Dates(clock)
        self._current: _LoggedGame | None = None
        self._put_away: list[_LoggedGame] = []
        self._memory: Memory | None = None
        self._behind: str | None = None
        """Why the disk lags behind the table."""
        self._notice: str | None = None
        """Something that went wrong earlier. It stands until the next game is put away."""
        self._files_lost = self._restorations = 0
        self._past: tuple[int, tuple[str, ...]] = (-1, ())

    @property
    def warnings(self) -> tuple[str, ...]:
        behind = self._behind and (
            tr(
                "Games cannot be saved: {why}. Play on, and leave the power on: they are saved once they can be.",
                why=self._behind,
            )
        )
        return tuple(filter(None, (behind, self._notice)))

    @property
    def started(self) -> str | None:
        return self._current.started if self._current else None

    @property
    def past(self) -> tuple[int, tuple[str, ...]]:
        if self._past[0] != (changes := self._history.changes):
            self._past = changes, self._past[1]
            with suppress(BadInput):
                self._past = changes, self._history.people()
        return self._past

    def forget_deleted(self) -> bool:
        logged = self._current
        if deleted := bool(logged and logged.listed and self._history.on_table is None):
            self._current = None
        return deleted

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
                    self._current = self._recall_game(memory.game, about, log)
        except (BadInput, ValueError, KeyError, TypeError) as fault:
            _log.warning("The last game cannot be resumed: %s", fault)
            self._notice = None if isinstance(fault, ArchiveTrouble) else _NOT_RESUMED
        if not self._current:
            memory = replace(memory, by_taps=False, paused=False)
        memory = replace(memory, game_names=self._current.names if self._current else {})
        # `changes` must never repeat, though a full disk may have lost some and the clock may have been set back.
        changes = max(memory.changes + 1, int(self._clock() * 1000))
        self._history.opened_at = self._history.table_changes = changes
        return replace(memory, changes=changes), self._current.match if self._current else None

    def log(self, events: Sequence[Event], match: Match[Any]) -> None:
        self._follow_the_clock()
        opened = max((index for index, event in enumerate(events) if isinstance(event, Open)), default=None)
        if opened is None:
            assert self._current, "a log begins with Open"
            self._current.log += events
            if not match.over and len(match.turns) > len(self._current.match.turns):
                self._current.ended = None  # It is played on, and not only put right.
            elif match.over and not self._current.match.over:
                self._current.ended = self._current.ended or self._dates.now()
            self._current.match, self._current.stale = match, True
            return
        if self._current and opened:
            self._current.match = self._current.match.apply(*events[:opened])
        self.put_away()
        self._current = _LoggedGame(match, list(events[opened:]))

    def put_away(self) -> None:
        logged, self._current = self._current, None
        self._history.on_table = None  # At once, for a full disk may hold up the next write.
        if logged and logged.match.turns:
            self._notice = None
            if not logged.match.over:
                logged.match, logged.stale = logged.match.apply(Close("abandoned")), True
            if logged.stale:
                self._put_away.append(logged)
        elif logged and logged.number:
            self._put_away.append(logged)

    def take_up(self, number: int) -> tuple[Match[Any], Mapping[str, str]]:
        if self._behind:  # What the disk has of that game may be out of date.
            raise ArchiveTrouble(self._behind)
        logged = self._from_history(number)
        if logged.match.closed == "abandoned":
            logged.match = replace(logged.match, closed=None)
            logged.log = shortest_log(logged.match)
        self.put_away()
        self._current = logged
        return logged.match, logged.names

    def save(self, memory: Memory) -> None:
        if memory is self._memory:
            return
        self._memory, self._history.table_changes = memory, memory.changes
        if logged := self._current:
            logged.stale |= memory.game_names != logged.names
            logged.game, logged.names = memory.game, memory.game_names
            if logged.match.turns and not (logged.started or logged.number):
                logged.started = self._dates.now()
        self._write()

    def catch_up(self) -> None:
        if (
            self._follow_the_clock()
            or self._behind
            or self._files_lost != len(self._database.set_aside)
            or self._database.is_gone
        ):
            self._write()

    def _follow_the_clock(self) -> bool:
        """Moves the dates given since the start if the clock has been set. Says whether it has."""
        if not (moved := self._dates.moved()):
            return False
        for logged in filter(None, (*self._put_away, self._current)):
            logged.started, logged.ended = (date and moved.get(date, date) for date in (logged.started, logged.ended))
            logged.stale = True
        with suppress(BadInput):
            self._history.move_dates(moved)
        return True

    def _write(self) -> None:
        # Damage that the first try finds is set aside, and the second goes to the new file.
        for _ in range(2):
            try:
                with self._database.writing() as connection:
                    self._note_damage()
                    for earlier in self._put_away:
                        self._write_game(connection, earlier)
                    number = self._write_table(connection)
            except ArchiveTrouble as trouble:
                self._behind = trouble.why
                if self._files_lost == len(self._database.set_aside):
                    return
            else:
                self._note_written(number)
                return

    def _note_written(self, number: int | None) -> None:
        logged, history = self._current, self._history
        listed = None
        if logged and number:
            listed = compact([logged.match.over and logged.match.position.scores, logged.names])
            if logged.stale:
                history.changed_at[number] = history.table_changes
        history.changes += bool(self._put_away) or (logged is not None and listed != logged.listed)
        self._put_away, self._behind = [], None
        history.on_table, history.under_way = number, number if logged and not logged.match.over else None
        if logged:
            logged.number, logged.written, logged.stale, logged.listed = number, len(logged.log), False, listed

    def _note_damage(self) -> None:
        if self._restorations != self._database.restorations:
            self._restorations, self._notice = self._database.restorations, _RESTORED
        if self._files_lost == len(self._database.set_aside):
            return
        self._files_lost = len(self._database.set_aside)
        self._notice = tr(
            "The file of stored games was damaged, and is set aside as {file}. "
            "Every game that could still be read has been kept.",
            file=self._database.set_aside[-1].name,
        )
        if self._current:
            self._current.written, self._current.stale = 0, True

    def _write_table(self, connection: sqlite3.Connection) -> int | None:
        logged, number, about = self._current, None, dict[str, object]()
        if not (logged and logged.written):
            connection.execute("DELETE FROM log")
        if logged:
            events = ((compact(write_event(event)),) for event in logged.log[logged.written :])
            connection.executemany("INSERT INTO log (event) VALUES (?)", events)
            number = self._write_game(connection, logged) if logged.stale else logged.number
            about = {"number": number, "started": logged.started, "names": logged.names, "events": len(logged.log)}
            about |= {"id": logged.id, "ended": logged.ended}
        rows = [("table", compact(vars(self._memory))), ("sheet", compact(about))]
        connection.executemany("INSERT OR REPLACE INTO memory VALUES (?, ?)", rows)
        return number

    def _write_game(self, connection: sqlite3.Connection, logged: _LoggedGame) -> int | None:
        """Until its first turn a game is only being set up, and is not among the past games."""
        if not (logged.match.turns and logged.game):
            connection.execute("DELETE FROM games WHERE number = ?", (logged.number,))
            return None
        there = connection.execute("SELECT 1 FROM games WHERE number = ?", (logged.number,)).fetchone()
        no_new_events = logged is self._current and logged.written == len(logged.log)
        if not there and no_new_events:
            return logged.number  # It was deleted, and a change of names must not bring it back.
        stored = StoredGame(
            self._games[logged.game], logged.match, logged.names, logged.started, logged.ended, logged.id
        )
        return put_row(connection, stored.row(), logged.number)

    def _recall_game(self, game: str, about: Json, log: list[str]) -> _LoggedGame:
        """From the log, or where that did not come through whole, from the game's record."""
        try:
            events = [read_event(json.loads(line)) for line in log]
            if len(events) == about["events"] and isinstance(events[0], Open):
                match = Match.open(self._games[game].rules, events[0].header).apply(*events[1:])
                started, number = about["started"], about["number"]
                logged = _LoggedGame(match, events, game, dict(about["names"]), started, number, about.get("ended"))
                if "id" in about or number:
                    logged.id = about["id"] if "id" in about else self._history.stored(number).id
                return replace(logged, written=len(events), stale=False)
        except Exception as fault:
            _log.warning("The last game's log cannot be read: %s", fault)
        return self._from_history(about["number"] or 0)

    def _from_history(self, number: int) -> _LoggedGame:
        stored = self._history.stored(number)
        log, names = shortest_log(stored.match), dict(stored.names)
        return _LoggedGame(stored.match, log, stored.game.name, names, stored.started, number, stored.ended, stored.id)
