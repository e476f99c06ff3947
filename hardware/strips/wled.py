"""A strip behind a WLED controller, over its realtime UDP protocol."""

import json
import socket
from contextlib import closing, suppress
from gettext import gettext
from http.client import HTTPConnection, HTTPException

from hardware.strip import Colours, StripError, StripOptions

PORT = 21324
HTTP_PORT = 80
ANSWER_SECONDS = 3
MAX_ANSWER_BYTES = 64_000
MAX_PACKET = 1472
DRGB, DRGBW, DNRGB, DNRGBW = 2, 3, 4, 5
# How long WLED keeps our picture before it goes back to its own effect.
HOLD_SECONDS, LAST_HOLD_SECONDS = 5, 1
IGNORED = gettext("WLED is ignoring the table; in its Sync Interfaces, switch on Receive UDP realtime.")


def ask_count(host: str, port: int, *, sending: bool = False) -> int:
    """How many LEDs it drives. UDP gets no answer, so only this tells that it is there and shows what we send."""
    try:
        with closing(HTTPConnection(host, port, timeout=ANSWER_SECONDS)) as connection:
            connection.request("GET", "/json/info")
            with connection.getresponse() as response:
                answer = response.read(MAX_ANSWER_BYTES)
    except (OSError, HTTPException, UnicodeError) as error:
        raise _unreachable(host) from error
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        info = json.loads(answer)
        count = info["leds"]["count"]
        if sending and info.get("live") is False:
            raise StripError(IGNORED)
        if type(count) is int and count > 0:
            return count
    raise StripError(f"What answers at {host} is not a WLED controller with LEDs; has its address changed?")


def _unreachable(host: str) -> StripError:
    return StripError(f"The WLED controller {host} cannot be reached; is it switched on, and still at that address?")


class WledStrip:
    def __init__(self, options: StripOptions, host: str, port: int) -> None:
        self._options = options
        self._host = host
        try:
            family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM)[0]
            self._socket = socket.socket(family, kind)
        except (OSError, UnicodeError) as error:
            raise StripError(f"The WLED controller {host} was not found.") from error
        try:
            # WLED never answers, but a connected socket reports an unreachable port.
            self._socket.connect(address)
        except OSError as error:
            self._socket.close()
            raise _unreachable(host) from error

    def show(self, colours: Colours) -> None:
        self._send(colours, HOLD_SECONDS)

    def close(self) -> None:
        with self._socket, suppress(StripError):
            self._send(self._options.dark(), LAST_HOLD_SECONDS)

    def _send(self, colours: Colours, hold: int) -> None:
        try:
            for packet in self._packets(colours, hold):
                self._socket.send(packet)
        except OSError as error:
            raise _unreachable(self._host) from error

    def _packets(self, colours: Colours, hold: int) -> list[bytes]:
        # The order on the wire is set in WLED itself.
        white = self._options.has_white
        levels = self._options.levels(colours, "RGBW" if white else "RGB")
        if 2 + levels.size <= MAX_PACKET:
            return [bytes([DRGBW if white else DRGB, hold]) + levels.tobytes()]
        header = bytes([DNRGBW if white else DNRGB, hold])
        step = (MAX_PACKET - 4) // levels.shape[1]
        return [
            header + first.to_bytes(2, "big") + levels[first : first + step].tobytes()
            for first in range(0, len(levels), step)
        ]
