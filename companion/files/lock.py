"""Keeps a data folder to one running table."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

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
    """Makes the folder and locks it until the block or the process ends, however it ends."""
    try:
        held = FileLock(make_folder(folder) / "lock", blocking=False, thread_local=False).acquire()
    except Timeout:
        raise BadInput(f"A table is already running on {folder}; stop it, or give other --data.") from None
    except OSError as fault:
        raise BadInput(f"The folder {folder} cannot be used: it cannot be locked ({cause(fault)}).") from None
    with held:
        yield


def is_claimed(folder: Path) -> bool:
    try:
        with claim(folder):
            return False
    except BadInput:
        return True
