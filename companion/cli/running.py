"""Where a running table listens, noted in its folder for `companion key`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from companion.files.lock import is_claimed
from companion.referee.plain import BadInput
from companion.referee.shapes import checked
from companion.settings import WebSettings
from hardware.disk import write_whole

SIMULATION_FOLDER = "simulation"
"""Within the data folder, so that simulated games never mix with the family's."""
_NOTE = "serving.json"


class _Note(WebSettings):
    version: Literal[1] = 1


@contextmanager
def noted(folder: Path, host: str, port: int) -> Iterator[None]:
    with suppress(OSError):  # a full disk must not keep the table from starting
        write_whole(folder / _NOTE, json.dumps({"version": 1, "host": host, "port": port}).encode())
    try:
        yield
    finally:
        with suppress(OSError):
            (folder / _NOTE).unlink()


def running_table(data: Path) -> WebSettings | None:
    """The host and port of the real table on this data folder, or else of its simulation."""
    for folder in (data, data / SIMULATION_FOLDER):
        with suppress(OSError, ValueError, RecursionError, BadInput):
            web = checked(_Note, json.loads((folder / _NOTE).read_bytes()), _NOTE)
            if is_claimed(folder):  # a table that was killed has left its note behind
                return web
    return None
