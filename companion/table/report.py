"""The last minutes as the referee saw them, kept in memory until somebody asks to save them."""

import io
import json
import platform
import threading
import zipfile
from collections import deque
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

import cv2

from companion.files.documents import compact
from companion.referee.plain import BadInput, Json
from companion.referee.verdict import Call
from companion.referee.words import tr
from companion.table.port import Snapshot, TablePort
from companion.table.recording import ABOUT, EVENTS, RECORD, VERSION, event_line
from companion.table.written import record_of
from companion.vision.observation import Observation
from hardware.camera import Frame

SECONDS = 180
MOST_BYTES = 6_000_000


@dataclass(frozen=True)
class _View:
    t: float
    jpeg: bytes
    before: Snapshot
    calls: list[tuple[Call, float]] = field(default_factory=list)


@dataclass(frozen=True)
class Report:
    """A recording in one file. Its `pictures` are those in it, for people to look at first."""

    pictures: tuple[bytes, ...]
    zipped: bytes


class RecentViews:
    def __init__(self, table: TablePort) -> None:
        self._table, self._lock = table, threading.Lock()
        self._views: deque[_View] = deque()

    def see(self, frame: Frame, observation: Observation[Any]) -> None:
        """A listener to the vision thread."""
        if observation.reading is None or self._table.status.paused:
            return
        view = _View(frame.t, frame.jpeg, self._table.current)
        with self._lock:
            views = self._views
            views.append(view)
            while len(views) > 1 and (
                views[0].t < view.t - SECONDS
                or views[0].before.epoch != view.before.epoch
                or sum(len(each.jpeg) for each in views) > MOST_BYTES
            ):
                views.popleft()

    def hear(self, call: Call, t: float) -> None:
        with self._lock:
            if view := next((view for view in reversed(self._views) if view.t <= t), None):
                view.calls.append((call, t))

    def report(self) -> Report:
        """The newest frame comes last, since a board that was not found has left no view."""
        current, seen = self._table.current, self._table.seen
        if seen is None:
            raise BadInput(tr("The camera has not given a picture yet."))
        with self._lock:
            views = [view for view in self._views if view.before.epoch == current.epoch]
        views.append(_View(seen[0].t, seen[0].jpeg, current))
        lines = (event_line(call, index, t) for index, view in enumerate(views) for call, t in list(view.calls))
        zipped = io.BytesIO()
        with zipfile.ZipFile(zipped, "w") as folder:
            folder.writestr(ABOUT, json.dumps(self._about(views[0].before)))
            folder.writestr(EVENTS, "".join(lines))
            if current.match:
                folder.writestr(RECORD, compact(record_of(current.game, current.match)))
            for index, view in enumerate(views):
                folder.writestr(f"{index:05d}.jpg", view.jpeg)
        return Report(tuple(view.jpeg for view in views), zipped.getvalue())

    def _about(self, first: Snapshot) -> Json:
        status, under_way = self._table.status, first.match and first.match.turns
        versions = {"tabletop-companion": version("tabletop-companion"), "opencv": cv2.__version__}
        return {
            "version": VERSION,
            "game": first.game.name,
            "house_rules": status.house_rules,
            "start": record_of(first.game, first.match) if first.match and under_way else None,
            "verdict": {"kind": status.verdict.kind, "text": status.verdict.text},
            "versions": versions | {"python": platform.python_version(), "system": platform.platform()},
        }
