"""Posts each call to another program, on a thread of its own so that the game never waits for it."""

import json
import logging
import queue
import threading
import time
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Self
from urllib.parse import urlsplit

from companion.referee.verdict import Call
from companion.referee.words import tr
from companion.table.port import TablePort

_PATIENCE_SECONDS = 3.0
_STALE_SECONDS = 10.0
"""A lamp that turns red any later would be taken for another foul."""
_UNHEARD = tr("The webhook's receiver does not take the referee's calls. The game goes on without it.")
_log = logging.getLogger(__name__)


class Webhook:
    """Posts within `with`. An outage is reported once. The address may hold a secret, so it is never shown."""

    def __init__(self, table: TablePort, url: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._table, self._url, self._clock = table, urlsplit(url), clock
        self._waiting: queue.Queue[tuple[float, str] | None] = queue.Queue()
        self._failing = False

    def __enter__(self) -> Self:
        self._table.calls.append(self._hear)
        threading.Thread(target=self._serve, name="webhook", daemon=True).start()
        return self

    def __exit__(self, *raised: object) -> None:
        self._waiting.put(None)

    def _hear(self, call: Call, t: float) -> None:
        self._waiting.put((self._clock(), json.dumps(call.as_json(t))))

    def _serve(self) -> None:
        while item := self._waiting.get():
            if self._clock() - item[0] > _STALE_SECONDS:
                continue
            trouble = self._post(item[1])
            if bool(trouble) != self._failing:
                self._failing = bool(trouble)
                if trouble:
                    _log.warning("The webhook failed: %s", trouble)
                self._table.warn("webhook", trouble and _UNHEARD)

    def _post(self, body: str) -> str | None:
        """What went wrong, if anything. Proxies and redirects are not followed, so a call goes nowhere else."""
        url = self._url
        connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
        try:
            with closing(connect(url.netloc, timeout=_PATIENCE_SECONDS)) as connection:
                path = url._replace(scheme="", netloc="", fragment="").geturl()
                connection.request("POST", path, body, {"Content-Type": "application/json"})
                with connection.getresponse() as answer:
                    return None if 200 <= answer.status < 300 else f"it answered {answer.status}"
        except (OSError, HTTPException, UnicodeError) as fault:
            return repr(fault)
