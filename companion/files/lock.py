"""Keeps a data folder to one running table."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.files.kinds import cause
from companion.referee.plain import BadInput


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise _unusable(folder, fault) from None
    return folder


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Makes the folder and holds it. The system lets go when the process ends, however it ends."""
    try:
        lock = (make_folder(folder) / "lock").open("ab")
    except OSError as fault:
        raise _unusable(folder, fault) from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(f"A table is already running on {folder}; stop it, or give this one other --data.") from None
        yield


def _unusable(folder: Path, fault: OSError) -> BadInput:
    why = "it is a file" if isinstance(fault, FileExistsError) else cause(fault)
    return BadInput(f"The folder {folder} cannot be used: {why}.")
