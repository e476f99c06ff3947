"""Cuts a stream of bytes into JPEG pictures, whatever lies between them."""

from collections.abc import Callable

from hardware.camera import CameraError

START = b"\xff\xd8\xff"
END = b"\xff\xd9"
START_OF_SCAN = 0xDA
MAX_BYTES = 16_000_000


class JpegStream:
    """`receive` waits for more bytes, and raises CameraError when none will come."""

    def __init__(self, receive: Callable[[], bytes]) -> None:
        self._receive = receive
        self._buffer = bytearray()

    def take(self) -> bytes:
        received = 0
        while (jpeg := self._cut()) is None:
            chunk = self._receive()
            self._buffer += chunk
            received += len(chunk)
            if received > MAX_BYTES:
                raise CameraError("The camera is sending something other than JPEG pictures.")
        return jpeg

    def _cut(self) -> bytes | None:
        buffer = self._buffer
        while (start := buffer.find(START)) >= 0:
            del buffer[:start]
            scan = self._end_of_headers()
            end = buffer.find(END, scan)
            if end < 0:
                return None
            # A picture that was broken off is dropped in favour of the one after it.
            restart = buffer.find(START, scan, end)
            if restart >= 0:
                del buffer[:restart]
                continue
            jpeg = bytes(buffer[: end + len(END)])
            del buffer[: len(jpeg)]
            return jpeg
        del buffer[: -len(START)]
        return None

    def _end_of_headers(self) -> int:
        """Headers are skipped by their lengths, as a phone's hold a thumbnail with its own END."""
        buffer, at = self._buffer, 2
        while at + 4 <= len(buffer):
            if buffer[at] != 0xFF or buffer[at + 1] == START_OF_SCAN:
                return at
            padding = buffer[at + 1] == 0xFF
            at += 1 if padding else 2 + int.from_bytes(buffer[at + 2 : at + 4], "big")
        return len(buffer)
