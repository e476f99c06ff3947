"""Has tasks worked out in a process of low priority, so that the camera and the page never wait for the coach."""

import ctypes
import logging
import multiprocessing
import os
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from companion.referee.plain import BadInput, Illegal
from companion.referee.words import tr

PATIENCE_SECONDS = 30.0
_NICENESS, _BELOW_NORMAL = 10, 0x4000
_FAILED = tr("The coach could not work that out. Ask again.")
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Task:
    work: Callable[[], Any]
    """Must survive pickling."""
    done: Callable[[Any], None]
    failed: Callable[[str], None]
    """Gets one sentence for the players."""
    instead: Callable[[], Any] | None = None
    """Something quick that is done in this process if the other one fails."""
    pause: float = 0
    """The answer is held back until so many seconds have passed."""


Report = Callable[[Callable[[], None]], object]
"""Takes a task's `done` or `failed`, ready to be called."""


class Thinker:
    """The process starts with the first task, and anew after it has died or has been killed for taking too long."""

    def __init__(self) -> None:
        self._tasks: queue.SimpleQueue[tuple[Task, Report] | None] = queue.SimpleQueue()
        self._child: tuple[BaseProcess, Connection] | None = None
        self._closed = threading.Event()
        self._starting = threading.Lock()
        self._thread = threading.Thread(target=self._serve, name="coach", daemon=True)
        self._thread.start()

    def take(self, task: Task, report: Report) -> None:
        self._tasks.put((task, report))

    def close(self) -> None:
        with self._starting:
            self._closed.set()
            if child := self._child:
                child[0].kill()
        self._tasks.put(None)
        self._thread.join()

    def _serve(self) -> None:
        while item := self._tasks.get():
            task, report = item
            due = time.monotonic() + task.pause
            outcome = self._outcome(task)
            if not self._closed.wait(max(0, due - time.monotonic())):
                report(outcome)
        self._kill_process()

    def _outcome(self, task: Task) -> Callable[[], None]:
        for attempt in filter(None, (lambda: self._ask(task.work), task.instead)):
            try:
                answer = attempt()
            except BadInput as refusal:
                sentence = str(refusal)
                return lambda: task.failed(sentence)
            except Exception as fault:
                if self._closed.is_set():
                    break
                _log.warning("The coach could not finish a task: %r", fault)
                self._kill_process()
            else:
                return lambda: task.done(answer)
        return lambda: task.failed(_FAILED)

    def _ask(self, work: Callable[[], Any]) -> Any:
        with self._starting:
            if self._closed.is_set():
                raise RuntimeError("closed")
            if not (self._child and self._child[0].is_alive()):
                self._kill_process()
                self._child = _start_child()
            pipe = self._child[1]
        pipe.send(work)
        if not pipe.poll(PATIENCE_SECONDS):
            raise TimeoutError
        answer, fault = pipe.recv()
        if fault:
            raise fault
        return answer

    def _kill_process(self) -> None:
        if child := self._child:
            self._child = None
            child[0].kill()
            child[0].join()
            child[1].close()


def _start_child() -> tuple[BaseProcess, Connection]:
    os.environ["PYTHONSAFEPATH"] = "1"  # Or the child would import from the current folder as it starts.
    context = multiprocessing.get_context("spawn")  # A fork would copy locks that other threads hold.
    ours, theirs = context.Pipe()
    with theirs:
        process = context.Process(target=_think, args=(theirs,), daemon=True)
        process.start()
    return process, ours


def _think(pipe: Connection) -> None:
    """Runs in the child process: answers each task, until the parent ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _BELOW_NORMAL)
    else:
        os.nice(_NICENESS)
    with suppress(EOFError, OSError):
        while work := pipe.recv():
            try:
                pipe.send((work(), None))
            except (BadInput, Illegal) as refusal:
                pipe.send((None, BadInput(str(refusal))))
            except Exception:
                pipe.send((None, RuntimeError(traceback.format_exc())))
