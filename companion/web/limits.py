"""How much and how often anyone may ask."""

import threading
from collections import OrderedDict
from collections.abc import Callable

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge, TooManyRequests, UnsupportedMediaType

from companion.files.documents import parse_json
from companion.files.texts import decode_text
from companion.referee.plain import BadInput, Json

COMMAND_BYTES = 256_000
UPLOAD_BYTES = 30_000_000
STREAMS = 48
REQUESTS_A_SECOND = 50
BURST = 300
_REMEMBERED_PHONES = 1024


class Pace:
    """An allowance of requests for each address, which fills up again at a steady rate."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._allowances: OrderedDict[str | None, tuple[float, float]] = OrderedDict()

    def spend(self, address: str | None) -> None:
        with self._lock:
            now = self._clock()
            left, then = self._allowances.pop(address, (BURST, now))
            left = min(BURST, left + (now - then) * REQUESTS_A_SECOND)
            self._allowances[address] = (left - 1 if left >= 1 else left, now)
            if len(self._allowances) > _REMEMBERED_PHONES:
                self._allowances.popitem(last=False)
        if left < 1:
            raise TooManyRequests("That is too many requests at once. Wait a moment.", retry_after=1)


def limit_body(most: int) -> None:
    """Refuses a larger body by its stated length, before any of it is read."""
    if (request.content_length or 0) > most:
        size = f"{most // 10**6} MB" if most >= 10**6 else f"{most // 1000} kB"
        raise RequestEntityTooLarge(f"That is too large; the limit is {size}.")
    request.max_content_length = most


def json_body() -> Json:
    """Other sites' forms cannot send this content type, which is one more guard against them."""
    if not request.is_json:
        raise UnsupportedMediaType('Send JSON, with the header "Content-Type: application/json".')
    limit_body(COMMAND_BYTES)
    return json_object(request.get_data(), "The request")


def json_object(data: bytes, what: str) -> Json:
    found = parse_json(decode_text(data, what), what)
    if not isinstance(found, dict):
        raise BadInput(f"{what} must be a JSON object.")
    return found
