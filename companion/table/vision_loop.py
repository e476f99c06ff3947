"""The vision thread: it takes the camera's newest frame to the game's reader, and what that saw to the table.

It leaves the processor to the judge after each reading, but only for a moment, since the table's thread may be writing
to the disk or waiting for a reader of the history. So the match that a reader is given may lag behind its readings.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from typing import Any

from companion.referee.words import tr
from companion.table import allocator
from companion.table.guards import Faults, GuardedReader
from companion.table.lookout import Lookout
from companion.table.status import NO_CAMERA
from companion.table.table import Table
from companion.vision.observation import Observation
from hardware.camera import Camera, Frame

WAIT_SECONDS = 0.25
JUDGING_SECONDS = 1.0
"""How long to wait for the judge. Shorter than a turn, so that no turn is missed meanwhile."""
STUCK_SECONDS = 30.0
"""Well above the slowest search for a board on the smallest Pi."""
FRAMES_PER_TRIM = 300

ENDED = tr("The recording has come to its end.")
STUCK = tr("The referee is taking far too long over one picture. If this stays, restart it: the game so far is safe.")
FAILED = tr("The camera has failed, and is being tried again.")


class NoCamera:
    trouble = NO_CAMERA
    ended = False

    def __init__(self) -> None:
        self._closed = threading.Event()

    def read(self, timeout: float) -> Frame | None:
        self._closed.wait(timeout)
        return None

    def close(self) -> None:
        self._closed.set()


class VisionLoop:
    def __init__(
        self, table: Table, camera: Camera, clock: Callable[[], float] = time.monotonic, lookout: Lookout | None = None
    ) -> None:
        self.listeners: list[Callable[[Frame, Observation[Any]], None]] = []
        """Each hears what was made of every frame, on the vision thread, before the table does. None may block."""
        self._table, self._camera, self._clock, self._lookout = table, camera, clock, lookout
        self._observation: Observation[Any] = Observation("searching")
        self._epoch: int | None = None
        self._table_failed = threading.Event()
        self._reader = GuardedReader(table.game)
        self._faults = Faults()
        self._stepped, self._frames = clock(), 0
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._work, name="vision", daemon=True)
        table.ticks.append(self._report_if_stuck)
        if trouble := camera.trouble:
            table.lose_camera(trouble)
        else:
            table.expect_pictures()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(STUCK_SECONDS)

    def start_afresh(self) -> None:
        """On the vision thread: the next frame is of another view, so a new reader finds the game in it."""
        self._epoch = None
        if self._lookout:
            self._lookout.start_afresh()

    def step(self, timeout: float = 0) -> bool:
        """Reads one frame and hands it to the table. Says whether there was one."""
        self._stepped = self._clock()
        frame = self._camera.read(timeout)
        ended = frame is None and self._camera.ended
        # A frozen camera still gives frames, but they are stale.
        if trouble := self._camera.trouble or (ENDED if ended else None):
            self._table.lose_camera(trouble)
        elif frame:
            self._look(frame)
            self._frames += 1
            if self._frames % FRAMES_PER_TRIM == 0:
                allocator.trim()
        return frame is not None

    def _see(self, frame: Frame, may_go_over: bool = True) -> Observation[Any]:
        current, status, lookout = self._table.current, self._table.status, self._lookout
        if afresh := current.epoch != self._epoch:
            self._epoch, self._reader = current.epoch, GuardedReader(current.game)
        if lookout:
            lookout.attend(current)
        if status.by_taps:
            return Observation("clear")
        if status.paused or not lookout:
            return self._reader.see(frame, current.match)
        if not afresh and lookout.passes_over(frame):
            return replace(self._observation, reading=None)
        self._observation = self._reader.see(frame, current.match)
        if may_go_over and lookout.goes_over(frame, self._observation):
            return self._see(frame, may_go_over=False)
        return self._observation

    def _look(self, frame: Frame) -> None:
        table, observation = self._table, self._see(frame)
        epoch = self._epoch
        for listener in self.listeners:
            self._faults.attempt("A listener to the camera", listener, frame, observation)
        heard = table.hear(frame, observation, epoch, self._reader.failing)
        heard.add_done_callback(self._note_failure)
        if observation.reading is not None:
            wait([heard], JUDGING_SECONDS)
        if self._table_failed.is_set():
            # The reading was lost, and only a new reader reports the whole table again.
            self._table_failed.clear()
            self._epoch = None
            table.hear(frame, Observation("searching"), epoch, failing=True)
            if self._thread.is_alive():
                self._stopping.wait(WAIT_SECONDS)

    def _note_failure(self, heard: Future[None]) -> None:
        if heard.exception():
            self._table_failed.set()

    def _work(self) -> None:
        while not self._stopping.is_set():
            try:
                idle = not self.step(WAIT_SECONDS) and self._camera.ended
            except Exception as fault:
                self._faults.note("The camera", fault)
                self._table.lose_camera(FAILED)
                idle = True
            if idle:
                self._stopping.wait(WAIT_SECONDS)

    def _report_if_stuck(self) -> None:
        if self._clock() - self._stepped > STUCK_SECONDS:
            self._table.lose_camera(STUCK)
