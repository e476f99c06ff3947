"""Server-sent events. Each stream has a thread and sends only the newest status, so a slow phone holds up nobody."""

import json
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from flask import Response, request
from numpy.typing import NDArray
from pydantic import BaseModel, Field
from werkzeug.exceptions import ServiceUnavailable

from companion.feedback.cues import cue_for
from companion.feedback.sounds import tune_for
from companion.languages.translating import calls_by_sight, translated
from companion.referee.plain import Json
from companion.referee.shapes import checked
from companion.referee.words import Language, tr
from companion.table.port import TablePort
from companion.table.status import Status
from companion.web.key import TableKey
from companion.web.languages import asked_language
from companion.web.limits import STREAMS
from companion.web.speakers import Speaker, Speakers
from companion.web.watchers import Watchers

Lights: TypeAlias = Callable[[], NDArray[np.uint8]]
"""Gives the strip's present colours, a row of red, green and blue for each LED."""

HEARTBEAT_SECONDS = 4.0
LIFETIME_SECONDS = 600.0
"""Streams are closed after this, since a sleeping phone may never hang up. Others reconnect."""
_LIGHTS_SECONDS = 0.125
_CALLS_KEPT = 256
_LATEST_SCORINGS = 10
"""As many as the television lists."""


class _Asked(BaseModel):
    sound: int | None = Field(None, ge=0, lt=2**53)
    """The phone's rank as a speaker; 0 if it only wants to know who speaks."""


class Events:
    def __init__(
        self, table: TablePort, key: TableKey, lights: Lights | None, clock: Callable[[], float], watchers: Watchers
    ) -> None:
        self._watchers = watchers
        self._table, self._key, self._lights, self._clock = table, key, lights, clock
        self._places = threading.BoundedSemaphore(STREAMS)
        self._encoding = threading.Lock()
        self._encoded: dict[tuple[Language | None, bool], tuple[Status, bytes]] = {}
        self._speakers = Speakers()
        self._closed = False
        self._calls: deque[tuple[int, Json]] = deque([(0, {})], _CALLS_KEPT)
        """The latest, numbered. A slow reader skips statuses, but must get every call."""
        table.calls.append(lambda call, t: self._calls.append((self._calls[-1][0] + 1, call.as_json(t))))

    def close(self) -> None:
        self._closed = True
        self._watchers.close()

    def encode(self, status: Status, language: Language | None, trusted: bool) -> bytes:
        """The status as JSON, worked out once for all phones alike. Names from past games need the key."""
        readers = language, trusted
        with self._encoding:
            if readers not in self._encoded or self._encoded[readers][0] is not status:
                shown = status if trusted else replace(status, people=())
                self._encoded[readers] = (status, _json(_told(shown.as_json(), language)))
            return self._encoded[readers][1]

    def respond(self, trusted: bool) -> Response:
        asked = checked(_Asked, request.args.to_dict(), "the address")
        if not self._places.acquire(blocking=False):
            full = tr("{most} phones are connected already, which is the limit.", most=STREAMS)
            raise ServiceUnavailable(full, retry_after=5)
        gone = request.environ.get("companion.hung_up", lambda: False)
        response = Response(self._stream(trusted, asked_language(), asked.sound, gone), mimetype="text/event-stream")
        response.call_on_close(self._places.release)
        return response

    def _stream(
        self, trusted: bool, language: Language | None, sound: int | None, gone: Callable[[], bool]
    ) -> Iterator[bytes]:
        speaker = Speaker(trusted, sound) if sound else None
        pace = nullcontext[Callable[[], None]](lambda: None) if trusted else self._watchers.streaming()
        with pace as rest, self._speakers.offered(speaker):
            began = beaten = self._clock()
            status, shown, key = self._table.status, "", self._key.value
            role: Json = {}
            called = self._calls[-1][0]
            yield b"retry: 500\n" + _event("status", self.encode(status, language, trusted))
            while not (self._closed or gone()) and (now := self._clock()) - began < LIFETIME_SECONDS:
                if self._lights and (colours := self._lights().tobytes().hex()) != shown:
                    shown = colours
                    yield _event("lights", _json(colours))
                if sound is not None and (news := self._speakers.news_for(speaker, trusted)) != role:
                    role = news
                    yield _event("speaker", _json(role))
                if now - beaten >= HEARTBEAT_SECONDS:
                    if self._key.value != key:
                        return  # The phone connects again, and so learns that its key no longer fits.
                    beaten = now
                    yield _event("heartbeat", b"{}")
                rest()
                calls = [each for each in self._calls.copy() if each[0] > called] if self._calls[-1][0] > called else []
                newest = self._table.wait(status.revision, 0 if calls else _LIGHTS_SECONDS)
                if newest.revision != status.revision:
                    if sound is not None and (cue := cue_for(status, newest)):
                        yield _event("tune", _json({"cue": cue.kind, "notes": tune_for(cue)}))
                    status = newest
                    yield _event("status", self.encode(status, language, trusted))
                for number, call in calls:
                    called = number
                    yield _event("call", _json(translated(call, language) if language else call))


def _told(status: Json, language: Language | None) -> Json:
    if language is None:
        return status
    said = [status["verdict"], status["open_points"], status["panels"], status["ledger"][-_LATEST_SCORINGS:]]
    return {**translated(status, language), "calls": calls_by_sight(said, language)}


def _json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def _event(name: str, data: bytes) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), data)
