"""Serves the page, and the same over HTTPS, since browsers give their camera to no other."""

import errno
import os
import socket
from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from companion.archive.history import History
from companion.camera_switch.switch import CameraSwitch
from companion.referee.plain import BadInput
from companion.table.port import TablePort
from companion.table.report import RecentViews
from companion.web.address import address, invitation
from companion.web.app import create_app
from companion.web.certificate import certificate_file
from companion.web.events import Lights
from companion.web.key import TableKey
from companion.web.listener import Listener

_HTTPS_OFFSET = 8443 - 8080
_UNHEARD_MILLISECONDS = 30_000


class Server:
    """Takes its port when made, or raises BadInput; serves within `with`. Port 0 is any free one."""

    def __init__(
        self,
        table: TablePort,
        history: History | None,
        key: TableKey,
        host: str,
        port: int,
        lights: Lights | None = None,
        names: Collection[str] = (),
        cameras: CameraSwitch | None = None,
        recent: RecentViews | None = None,
    ) -> None:
        self.host, self._key = host, key
        self._app = create_app(table, history, key, lights, (*names, host), cameras=cameras, recent=recent)
        self._bound = _listen(host, port)
        self.port: int = self._bound.getsockname()[1]
        self._usual_https_port = port and port + _HTTPS_OFFSET
        self._listeners = ExitStack()

    @property
    def address(self) -> str:
        return address(self.host, self.port)

    @property
    def invitation(self) -> str:
        return invitation(self.host, self.port, self._key.value)

    @property
    def invitation_here(self) -> str:
        """For this machine's own browser, which gives its camera to a page on loopback without HTTPS."""
        return invitation("127.0.0.1" if self.host in ("", "0.0.0.0") else self.host, self.port, self._key.value)

    def serve_https(self, folder: Path, port: int | None) -> int:
        """Within `with`. Gives the port: with None, the usual one or else any. Raises BadInput or OSError."""
        certificate = certificate_file(folder)
        try:
            bound = _listen(self.host, self._usual_https_port if port is None else port, "--https-port")
        except BadInput:
            if port is not None:
                raise
            bound = _listen(self.host, 0)
        self._listeners.enter_context(Listener(self._app, bound, (self.host, self.port), certificate))
        taken: int = bound.getsockname()[1]
        self._app.config["OFFERS"]["https_port"] = taken
        return taken

    def __enter__(self) -> Self:
        self._listeners.enter_context(Listener(self._app, self._bound, (self.host, self.port)))
        return self

    def __exit__(self, *raised: object) -> None:
        self._app.extensions["events"].close()
        self._listeners.close()


def _listen(host: str, port: int, flag: str = "--port") -> socket.socket:
    try:
        listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as fault:
        raise BadInput(f"The page cannot be served at {host}: {fault.strerror}.") from None
    try:
        if os.name == "posix":  # on Windows this would let two programs share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # drops phones that have left the network
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNHEARD_MILLISECONDS)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.bind((host, port))
        listener.listen()
    except (OSError, OverflowError, TypeError) as fault:
        listener.close()
        raise BadInput(_why_not(fault, host, port, flag)) from None
    return listener


def _why_not(fault: Exception, host: str, port: int, flag: str) -> str:
    code = fault.errno if isinstance(fault, OSError) else None
    if code == errno.EADDRINUSE:
        return f"Port {port} is in use, perhaps by another table. Stop that, or choose another with {flag}."
    if code == errno.EACCES or isinstance(fault, OverflowError):
        return f"Port {port} may not be used. Choose one from 1024 to 65535 with {flag}."
    return f"{host} is not an address of this machine. Give --host 0.0.0.0 to serve on all of them."
