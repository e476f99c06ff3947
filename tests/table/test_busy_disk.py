"""Vision goes on while the table's thread waits for the disk or for a reader of the history."""

import json
import threading
import weakref
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from companion.archive.archive import Archive
from companion.simulation_controls.auto_answer import AutoAnswer
from companion.table import recorder
from companion.table.journal import Journal, Memory
from tests.table.scripted import DOUBT, HANDS, MOVES, Room, entries, scripted_games

PATIENCE_SECONDS = 30


class SlowJournal(Journal):
    def __init__(self) -> None:
        self.free, self.reached = threading.Event(), threading.Event()
        self.free.set()

    def save(self, memory: Memory) -> None:
        if not self.free.is_set():
            self.reached.set()
            self.free.wait()


@contextmanager
def started(room: Room) -> Iterator[None]:
    room.table.start()
    try:
        yield
    finally:
        room.table.stop()


@contextmanager
def held(free: threading.Event) -> Iterator[None]:
    free.clear()
    try:
        yield
    finally:
        free.set()


def watch(room: Room, *greys: int) -> None:
    """Shows the frames on a thread of their own, so that a vision loop that waits fails the test and cannot hang it."""
    vision = ThreadPoolExecutor(1)
    try:
        vision.submit(room.show, *greys).result(PATIENCE_SECONDS)
    finally:
        vision.shutdown(wait=False)


def test_a_blocked_journal_loses_no_reading_and_holds_no_frames() -> None:
    journal = SlowJournal()
    room, pictures, states = Room(journal), [], []
    room.show(0)
    room.vision.listeners.append(lambda frame, observation: pictures.append(weakref.ref(frame.pixels)))
    room.table.listen(lambda status: states.append(status.camera.state))
    with started(room), held(journal.free):
        watch(room, 1)
        assert journal.reached.wait(PATIENCE_SECONDS)
        watch(room, *[HANDS, 1] * 200, 3, HANDS, 2, 4, 4)
        assert sum(picture() is not None for picture in pictures) == 1
        assert (room.table.status.turns, room.calls) == ((), [])
    assert room.calls == ["move", "move", "move", "takeback", "move", "move"]
    assert entries(room.table.status) == MOVES[:4]
    assert states.count("busy") == 1


def test_a_reader_of_the_history_does_not_hold_up_vision(tmp_path: Path) -> None:
    with Archive(tmp_path, scripted_games()) as archive:
        room = Room(archive.journal)
        with started(room), archive.database.reading():
            watch(room, 0, 1, 2, 3)
            assert room.table.status.turns == ()
        assert archive.history.record(1)["moves"] == MOVES[:3]


def test_a_recording_is_not_written_by_vision(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    room, free, write_whole = Room(), threading.Event(), recorder.write_whole
    recorder.Recorder(tmp_path, room.table, room.vision)
    monkeypatch.setattr(recorder, "write_whole", lambda path, content: free.wait() and write_whole(path, content))
    with started(room), held(free):
        watch(room, 0, 1, 2)
    assert len(list(tmp_path.glob("*.jpg"))) == 3
    assert [json.loads(line)["t"] for line in (tmp_path / "events.jsonl").read_text().splitlines()] == [1, 2]


def test_an_automatic_answer_does_not_hold_up_vision() -> None:
    journal = SlowJournal()
    room = Room(journal)
    room.vision.listeners.append(AutoAnswer(room.table, lambda: True))
    room.show(0, DOUBT)
    with started(room), held(journal.free):
        watch(room, *[DOUBT] * 30)
    assert entries(room.table.status) == MOVES[:1]


def test_a_reading_that_the_table_failed_on_is_read_again(monkeypatch: pytest.MonkeyPatch) -> None:
    journal = Journal()
    room = Room(journal)
    room.show(1)
    with monkeypatch.context() as patch:
        patch.setattr(journal, "log", lambda events, match: 1 / 0)
        assert room.show(2).verdict.reason == "referee-fault"
    assert entries(room.show(2)) == MOVES[:2]
