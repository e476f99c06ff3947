"""Who may do what: anyone on the network watches; changes, the camera and past games need the table's key."""

import secrets
import threading
from collections.abc import Callable, Collection

from flask import Response, request
from werkzeug.exceptions import Forbidden

from companion.referee.words import tr
from companion.web.address import is_ours
from companion.web.key import TableKey

DOOR_SECONDS = 60
_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; each visit starts it again


class Access:
    def __init__(self, key: TableKey, names: Collection[str], clock: Callable[[], float]) -> None:
        self.key = key
        self._names, self._clock = names, clock
        self._door = threading.Lock()
        self._open_until: float | None = None

    def refuse_strangers(self) -> None:
        """Stops other sites from using a phone's browser against the table."""
        host = request.headers.get("Host", "")
        if not is_ours(host, self._names):
            raise Forbidden(tr("The table does not answer to that name. Use the address in its QR code."))
        origin = request.headers.get("Origin")
        if origin is not None and origin.lower() not in (f"http://{host.lower()}", f"https://{host.lower()}"):
            raise Forbidden(tr("The table takes no requests from other sites."))

    @property
    def trusted(self) -> bool:
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        return self.fits(bearer) or self.fits(request.cookies.get(_cookie(), ""))

    def require_key(self) -> None:
        if not self.trusted:
            raise Forbidden(tr("This needs the table's key. Scan the table's QR code."))

    def fits(self, key: str) -> bool:
        return bool(key) and secrets.compare_digest(key.encode(errors="replace"), self.key.value.encode())

    def hand_key(self, response: Response) -> None:
        response.set_cookie(_cookie(), self.key.value, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")

    def open_door(self) -> None:
        """Lets the next phone that opens the page have the key, for a table with no QR code at hand."""
        self._open_until = self._clock() + DOOR_SECONDS

    def enter(self) -> bool:
        """Whether the door was open. It shuts behind one phone."""
        with self._door:
            until, self._open_until = self._open_until, None
        return until is not None and self._clock() < until


def _cookie() -> str:
    """Browsers share cookies between ports, and two tables may run on one machine."""
    return f"table-key-{request.environ['SERVER_PORT']}"
