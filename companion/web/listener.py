"""Serves a WSGI application on one port with cheroot, with or without TLS. No client can hold up another."""

import logging
import select
import socket
import ssl
import threading
import time
import weakref
from contextlib import suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Any
from wsgiref.types import WSGIApplication

from cheroot import wsgi
from cheroot.server import HTTPConnection
from cheroot.ssl.builtin import BuiltinSSLAdapter

from companion.web.limits import STREAMS, UPLOAD_BYTES

_CONNECTIONS = 6 * STREAMS + 32  # a browser opens up to six
_SPARE_THREADS = 4
_SILENT_SECONDS = 30
_LINGER_SECONDS = 10
_CHUNK_BYTES, _BYTES_IN_MEMORY = 2**16, 2**19
_log = logging.getLogger(__name__)


class Listener(wsgi.Server):
    """`page` is the host and port of the plain page. The key's cookie and the QR codes belong to it on any port."""

    def __init__(
        self, app: WSGIApplication, bound: socket.socket, page: tuple[str, int], certificate: Path | None = None
    ) -> None:
        super().__init__(
            bound.getsockname()[:2], app, 2 * _SPARE_THREADS, page[0], _CONNECTIONS, 128, _SILENT_SECONDS, 1
        )
        self.page, self._bound = page, bound
        self.gateway, self.ConnectionClass = _Gateway, _Connection
        self.ssl_adapter = certificate and _Adapter(str(certificate), str(certificate))
        self.max_request_body_size = 2 * UPLOAD_BYTES  # up to here, the refusal is a sentence of ours
        self.max_request_header_size, self.keep_alive_conn_limit = 32_000, _CONNECTIONS
        self.expiration_interval = 0.2  # also how long stopping takes
        self._open: weakref.WeakSet[socket.socket] = weakref.WeakSet()
        self._thread = threading.Thread(target=self.serve, name="web", daemon=True)

    def __enter__(self) -> None:
        self.prepare()
        self._thread.start()

    def __exit__(self, *raised: object) -> None:
        """Answers under way have a moment to finish. Hanging up then frees a thread that a stalled phone holds."""
        hanging_up = threading.Timer(0.5, self._hang_up)
        hanging_up.start()
        self.stop()
        hanging_up.cancel()
        self._thread.join()

    def bind(self, family: Any, type: Any, proto: int = 0) -> socket.socket:
        self.socket = self._bound
        return self._bound

    def process_conn(self, conn: HTTPConnection) -> None:
        """Streams, uploads and watchers who are kept waiting hold a thread each, so the pool grows ahead of them."""
        pool: Any = self.requests
        if pool.idle - pool.qsize < _SPARE_THREADS:
            pool.grow(_SPARE_THREADS)
        self._open.add(conn.socket)
        pool.put(conn)

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """Phones that refuse the certificate or leave the Wi-Fi are normal. Flask logs the application's faults."""
        _log.debug(msg, exc_info=traceback)

    def _hang_up(self) -> None:
        for connection in self._open.copy():
            with suppress(OSError):
                socket.socket.shutdown(connection, socket.SHUT_RDWR)  # beneath TLS, which another thread is using


class _Gateway(wsgi.Gateway_10):
    def get_environ(self) -> Any:
        (host, port), connection = self.req.server.page, self.req.conn.socket
        # A client that is being answered sends nothing more, so anything to read is its hanging up.
        own = {"companion.hung_up": lambda: bool(select.select([connection], [], [], 0)[0])}
        return {**super().get_environ(), "SERVER_NAME": host, "SERVER_PORT": str(port), **own}  # type: ignore[no-untyped-call]

    def respond(self) -> None:
        """Takes in the whole body first, so that the application never waits for a slow sender with a lock in hand."""
        environ = self.env
        stated = UPLOAD_BYTES + 1 if self.req.chunked_read else int(environ.get("CONTENT_LENGTH") or 0)
        with SpooledTemporaryFile(_BYTES_IN_MEMORY) as body:
            if self.req.chunked_read or stated <= UPLOAD_BYTES:  # The application refuses a larger one unread.
                while body.tell() < stated and (chunk := environ["wsgi.input"].read(_CHUNK_BYTES)):
                    body.write(chunk)
            if environ.pop("HTTP_TRANSFER_ENCODING", None) and self.req.chunked_read:
                environ["CONTENT_LENGTH"] = str(body.tell())
            body.seek(0)
            environ["wsgi.input"] = body
            super().respond()


class _Adapter(BuiltinSSLAdapter):
    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        """cheroot would shake hands on its accepting thread, where one silent client holds up all others."""
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class _Connection(HTTPConnection):
    def communicate(self) -> bool:
        with suppress(OSError):
            if isinstance(self.socket, ssl.SSLSocket):
                self.socket.do_handshake()
            if super().communicate():  # type: ignore[no-untyped-call]
                return True
            self._linger()
        return False

    def _linger(self) -> None:
        """Closing with a body unread would reset the connection, and the sender would never see its 413."""
        self.socket.shutdown(socket.SHUT_WR)
        self.socket.settimeout(1)
        deadline = time.monotonic() + _LINGER_SECONDS
        while self.server.ready and time.monotonic() < deadline and self.socket.recv(_CHUNK_BYTES):
            pass
