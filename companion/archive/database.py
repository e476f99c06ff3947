"""The one connection to the archive's file: opened with care, and replaced when the file proves damaged."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.archive import rescue
from companion.archive.schema import MIGRATIONS, migrate, version_of
from companion.files.kinds import cause
from companion.referee.plain import BadInput
from companion.referee.words import tr
from hardware.disk import write_whole

_BUSY_SECONDS = 0.25
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class ArchiveTrouble(BadInput):
    """The archive cannot be used just now, as on a full disk."""

    def __init__(self, why: str) -> None:
        super().__init__(tr("The stored games cannot be reached: {why}.", why=why))
        self.why = why


class _Damaged(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


class Database:
    """A single connection under a lock, since older SQLites can corrupt a write-ahead log that two of them write.

    A `guest` only reads, beside a table that may be running. Raises BadInput for the file of a newer release.
    """

    def __init__(self, path: Path, guest: bool = False) -> None:
        self.path = path
        self.set_aside: list[Path] = []
        """The damaged files that this run has put out of the way."""
        self.restorations = 0
        """How often the file has vanished and been written again."""
        self._guest = guest
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self._to_rescue: list[Path] = []
        self._copy: bytes | None = None
        with suppress(ArchiveTrouble), self.reading():
            pass

    @property
    def is_gone(self) -> bool:
        """Whether the file was removed while open. SQLite would go on writing to it, and all would go at the close."""
        return bool(self._connection) and not self._guest and not self.path.exists()

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Raises ArchiveTrouble. Keep it short: the table waits for the same lock to store a turn."""
        with self._lock:
            try:
                if self.is_gone or self._copy:
                    self._restore()
                self._connection = self._connection or self._open()
                yield self._connection
            except (sqlite3.Error, OSError) as fault:
                if _code(fault) in _DAMAGE and not self._guest:
                    with suppress(OSError):
                        self._put_aside()
                raise ArchiveTrouble(_why(fault)) from fault

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk when the block ends."""
        with self.reading() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def _restore(self) -> None:
        if self._connection:
            self._copy = self._connection.serialize()
            self._disconnect()
        assert self._copy
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(self.path, self._copy)
        self._copy, self.restorations = None, self.restorations + 1

    def _open(self) -> sqlite3.Connection:
        try:
            return self._connect()
        except sqlite3.Error as fault:
            if self._guest:
                raise
            if _code(fault) in _DAMAGE:
                self._put_aside()
                return self._connect()
            if _code(fault) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                # A full disk has no room for the index that processes share, yet the game must resume.
                return self._connect(alone=True)
            raise

    def _connect(self, alone: bool = False) -> sqlite3.Connection:
        emptied = self.path.exists() and not self.path.stat().st_size and rescue.spare_of(self.path).exists()
        address = f"{self.path.absolute().as_uri()}?mode={'ro' if self._guest else 'rwc'}"
        connection = sqlite3.connect(address, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
        try:
            connection.row_factory = sqlite3.Row
            if emptied:
                raise _Damaged
            if alone:
                connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            if version_of(connection) > len(MIGRATIONS):
                raise BadInput(f"{self.path} was written by a newer Tabletop Companion; upgrade this one to use it.")
            if not self._guest:
                self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        _check(connection)
        rescue.keep_spare(connection, self.path)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        migrate(connection, MIGRATIONS)
        if self._to_rescue:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for source in self._to_rescue:
                    rescue.rescue(source, connection)
            self._to_rescue = []

    def _put_aside(self) -> None:
        self._disconnect()
        self.set_aside.append(rescue.set_aside(self.path))
        self._to_rescue = [self.set_aside[-1], rescue.spare_of(self.path)]

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None


def _check(connection: sqlite3.Connection) -> None:
    try:
        sound = connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"
        tables = {row[0] for row in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    except UnicodeError:
        raise _Damaged from None
    except sqlite3.Error as fault:
        raise _Damaged if _code(fault) in (None, sqlite3.SQLITE_ERROR) else fault from None
    # Tables without a version are another program's.
    if not sound or not ({"games", "log", "memory"} <= tables if version_of(connection) else not tables):
        raise _Damaged


def _code(fault: Exception) -> int | None:
    code = getattr(fault, "sqlite_errorcode", None)
    return code and code & 0xFF


def _why(fault: Exception) -> str:
    if isinstance(fault, OSError):
        return cause(fault)
    reasons: dict[int | None, str] = {
        sqlite3.SQLITE_FULL: tr("the disk is full"),
        sqlite3.SQLITE_IOERR: tr("the disk is full or failing"),
        sqlite3.SQLITE_READONLY: tr("the data folder may not be written to"),
        sqlite3.SQLITE_CANTOPEN: tr("their file cannot be opened"),
        sqlite3.SQLITE_BUSY: tr("another program is using their file"),
    }
    return reasons.get(_code(fault), tr("their file is damaged"))
