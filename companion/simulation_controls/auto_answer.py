"""Answers the referee's questions at a table where nobody holds a phone, such as a simulation that is only watched."""

from collections.abc import Callable
from typing import Any

from companion.table.port import TablePort
from companion.vision.observation import Observation
from hardware.camera import Frame

ANSWER_SECONDS = 8.0
"""Long enough to read the question, and sooner than the virtual players give up and take their tile away."""


class AutoAnswer:
    """Listens to the vision loop. While `unattended`, it takes the best guess at a question that is left open."""

    def __init__(self, table: TablePort, unattended: Callable[[], bool]) -> None:
        self._table, self._unattended = table, unattended
        self._since = 0.0

    def __call__(self, frame: Frame, observation: Observation[Any]) -> None:
        status = self._table.status
        guess = next((choice for choice in status.verdict.choices if choice.guess), None)
        if guess is None or not self._unattended():
            self._since = frame.t
        elif frame.t - self._since >= ANSWER_SECONDS:
            self._since = frame.t
            # Vision does not wait for the outcome. If a phone answers first, this is refused as stale.
            answer = {"command": "answer", "choice": guess.id, "seen": status.changes}
            self._table.submit(lambda: self._table.send(answer))
