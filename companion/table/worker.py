"""A thread that takes jobs one at a time."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from companion.referee.plain import BadInput, Illegal

T = TypeVar("T")
TICK_SECONDS = 1.0
_log = logging.getLogger(__name__)


class Worker:
    """Runs `after` at the end of each job, and `tick` once a second. While not started, it works in line."""

    def __init__(self, after: Callable[[], None], tick: Callable[[], None]) -> None:
        self._after, self._tick = after, tick
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._taking = False
        self._door = threading.Lock()
        """Held to queue a job or to stop, so that no job is queued after the last."""
        self._busy = threading.RLock()

    def start(self) -> None:
        self._thread = threading.Thread(target=self._work, name="table", daemon=True)
        self._taking = True
        self._thread.start()

    def stop(self) -> None:
        """Finishes the jobs that are waiting."""
        with self._door:
            taking, self._taking = self._taking, False
        if taking and self._thread:
            self._jobs.put(None)
            self._thread.join()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        done: Future[T] = Future()
        with self._door:
            if self._taking and threading.current_thread() is not self._thread:
                self._jobs.put((job, done))
                return done
        self._run(job, done)
        return done

    def _work(self) -> None:
        ticked = time.monotonic()
        while True:
            if time.monotonic() - ticked >= TICK_SECONDS:
                self._run(self._tick, Future())
                ticked = time.monotonic()
            try:
                item = self._jobs.get(timeout=TICK_SECONDS)
            except queue.Empty:
                continue
            if item is None:
                return
            self._run(*item)

    def _run(self, job: Callable[[], T], done: Future[T]) -> None:
        try:
            with self._busy:
                try:
                    result = job()
                finally:
                    self._after()
        except Exception as fault:
            if not isinstance(fault, BadInput | Illegal):
                _log.exception("The table could not finish a job")
            done.set_exception(fault)
        else:
            done.set_result(result)
