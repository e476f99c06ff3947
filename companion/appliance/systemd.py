"""Talks to systemd: readiness, the watchdog, and what only root may do. Outside systemd it does nothing."""

import os
import socket
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from companion.referee.plain import BadInput
from companion.referee.words import tr
from hardware.disk import write_whole


class Systemd:
    def __init__(
        self, environment: Mapping[str, str] = os.environ, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._address = environment.get("NOTIFY_SOCKET", "")
        self._shutdown_file = environment.get("COMPANION_SHUTDOWN_FILE", "")
        self._requests = environment.get("COMPANION_REQUESTS", "")
        self.supervises_us = bool(self._address)
        self.can_shut_down = bool(self._shutdown_file)
        self.takes_requests = bool(self._requests)
        self._clock = clock
        microseconds = environment.get("WATCHDOG_USEC", "")
        ours = environment.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        # Four times a period, so that one slow look at the table does not use up the rest of it.
        self._feed_every = int(microseconds) / 4e6 if microseconds.isdecimal() and ours else None
        self._next_feed = clock()

    def request(self, what: Literal["configure", "restart", "set-clock"], content: str = "") -> None:
        """A path unit watches for these files, and has `systemd/request.sh` carry them out as root."""
        if not self.takes_requests:
            raise BadInput(tr("Only a table that was set up by the installer can do that."))
        try:
            write_whole(Path(self._requests, what), content.encode())
        except OSError as error:
            raise BadInput(tr("The table could not do that: {cause}.", cause=error.strerror)) from error

    def notify(self, message: str) -> None:
        if not self._address:
            return
        abstract = self._address.startswith("@")
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), "\0" + self._address[1:] if abstract else self._address)

    def watchdog_is_due(self) -> bool:
        """True once for each time that the watchdog should be fed."""
        if self._feed_every is None or self._clock() < self._next_feed:
            return False
        self._next_feed = self._clock() + self._feed_every
        return True

    def shut_down(self) -> None:
        """A path unit watches for this file and powers off, so that we need neither root nor sudo."""
        if not self.can_shut_down:
            raise BadInput(tr("Only a table that was set up by the installer can shut itself down."))
        try:
            Path(self._shutdown_file).touch()
        except OSError as error:
            raise BadInput(tr("The table could not shut itself down: {cause}.", cause=error.strerror)) from error
