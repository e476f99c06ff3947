"""Keeps the pictures that the referee went by, and what it made of them, as a folder that can be replayed."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from companion.files.documents import compact
from companion.files.folder import list_pictures
from companion.files.kinds import cause, writing
from companion.files.limits import MEGABYTE
from companion.files.lock import make_folder
from companion.referee.plain import BadInput
from companion.referee.verdict import Call
from companion.referee.words import tr
from companion.table.recording import ABOUT, EVENTS, RECORD, VERSION, event_line, read_about
from companion.table.status import Status
from companion.table.table import Table
from companion.table.vision_loop import VisionLoop
from companion.table.written import record_of
from companion.vision.observation import Observation
from hardware.camera import Frame
from hardware.disk import write_whole

MAX_BYTES = 500 * MEGABYTE
"""Some thirty games. A recording that was forgotten must not fill the card."""


class Recorder:
    """Goes on where an earlier recording in the folder stopped. Raises BadInput for any other folder in use."""

    def __init__(self, folder: Path, table: Table, vision: VisionLoop) -> None:
        self._folder, self._table = make_folder(folder), table
        pictures = list_pictures(folder)
        self._index = len(pictures) - 1
        self._number = max((int(path.stem) for path in pictures if path.stem.isdecimal()), default=-1)
        self._room = MAX_BYTES - sum(path.stat().st_size for path in pictures)
        self._changes: int | None = None
        self._begun = bool(pictures)
        if not read_about(folder) and any(not path.name.startswith(".") for path in folder.iterdir()):
            raise BadInput(f"{folder} has other files in it; record into a new or empty folder.")
        if not self._begun:
            with writing(folder):
                write_whole(folder / ABOUT, self._about())
        vision.listeners.append(self._keep_picture)
        table.calls.append(self._keep_call)
        table.listen(self._keep_game)

    def _keep_picture(self, frame: Frame, observation: Observation[Any]) -> None:
        if observation.reading is None or self._table.status.paused:
            return
        # The table's thread writes it, just before it judges the reading, so that vision does not wait for the disk.
        self._table.submit(partial(self._write_picture, frame.jpeg))

    def _write_picture(self, jpeg: bytes) -> None:
        if len(jpeg) > self._room:
            self._table.warn("recording", tr("The recording has reached its size limit, and has stopped."))
        elif self._write(f"{self._number + 1:05d}.jpg", jpeg):
            self._index, self._number, self._room = self._index + 1, self._number + 1, self._room - len(jpeg)

    def _keep_call(self, call: Call, t: float) -> None:
        try:
            with (self._folder / EVENTS).open("a", encoding="utf-8") as events:
                events.write(event_line(call, max(self._index, 0), t))
        except OSError as fault:
            self._complain(fault)

    def _keep_game(self, status: Status) -> None:
        match = self._table.match
        if status.changes == self._changes or not match:
            return
        self._changes = status.changes
        if not self._begun:  # The game and its rules may still be chosen on a phone until the first turn.
            self._write(ABOUT, self._about())
            self._begun = bool(match.turns)
        if match.turns:
            self._write(RECORD, compact(record_of(self._table.game, match)).encode())

    def _about(self) -> bytes:
        about = {"version": VERSION, "game": self._table.game.name, "house_rules": self._table.status.house_rules}
        return json.dumps(about).encode()

    def _write(self, name: str, content: bytes) -> bool:
        """Writes atomically, since half a picture would stop a replay."""
        try:
            write_whole(self._folder / name, content)
        except OSError as fault:
            self._complain(fault)
            return False
        return True

    def _complain(self, fault: OSError) -> None:
        self._table.warn("recording", tr("Some of the recording could not be written: {cause}.", cause=cause(fault)))
