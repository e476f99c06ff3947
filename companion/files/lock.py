"""Keeps a data folder to one running table."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from companion.files.kinds import cause
from companion.referee.plain import BadInput


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        why = "it is a file" if isinstance(fault, FileExistsError) else cause(fault)
        raise BadInput(f"The folder {folder} cannot be used: {why}.") from None
    return folder


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Makes the folder and holds it until the block or the process ends, however it ends.

    SQLite's lock on an empty file is used because it works on every system, and on a full disk.
    """
    path = make_folder(folder) / "lock"
    with ExitStack() as held:
        try:
            lock = held.enter_context(closing(sqlite3.connect(path, timeout=0, isolation_level=None)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as fault:
            if fault.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise BadInput(f"A table is already running on {folder}; stop it, or give other --data.") from None
            raise BadInput(f"The folder {folder} cannot be used: its file {path.name} cannot be written.") from None
        yield
