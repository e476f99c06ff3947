"""The archive in a data folder."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self

from companion.archive.database import Database
from companion.archive.history import History
from companion.archive.journal import DiskJournal
from companion.files.lock import make_folder
from companion.games.kit import Game

FILE_NAME = "games.db"


class Archive:
    """The `journal` is for the table, and the `history` for everybody else. A `guest` only reads."""

    def __init__(
        self, folder: Path, games: Mapping[str, Game[Any]], guest: bool = False, clock: Callable[[], float] = time.time
    ) -> None:
        self.database = Database(make_folder(folder) / FILE_NAME, guest)
        self.history = History(self.database, games)
        self.journal = DiskJournal(self.database, self.history, games, clock)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.journal.catch_up()
        self.database.close()
