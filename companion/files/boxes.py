"""What the boxes of an MP4, MOV, HEIC or AVIF file say about it, which their decoders do not pass on."""

import os
import struct
from collections.abc import Iterator
from typing import BinaryIO

_MOST_BOXES = 100_000


def is_cut_short(file: BinaryIO) -> bool:
    """Whether the file ends within its pictures' data."""
    size = file.seek(0, os.SEEK_END)
    return any(name == b"mdat" and end > size for name, _, end in _boxes(file, 0, size))


def playing_seconds(file: BinaryIO) -> float | None:
    """A film that was trimmed without re-encoding still holds, and counts, the frames that it no longer plays."""
    start, end = 0, file.seek(0, os.SEEK_END)
    for wanted in (b"moov", b"mvhd"):
        start, end = next(((start, end) for name, start, end in _boxes(file, start, end) if name == wanted), (0, 0))
    file.seek(start)
    if not end or len(header := file.read(32)) < 32:
        return None
    ticks_a_second, ticks = struct.unpack_from(">20xIQ" if header[0] else ">12xII", header)
    return ticks / ticks_a_second if ticks and ticks_a_second else None


def _boxes(file: BinaryIO, start: int, end: int) -> Iterator[tuple[bytes, int, int]]:
    """Each box's name, and where its content starts and ends."""
    for _ in range(_MOST_BOXES):
        if start + 8 > end:
            return
        file.seek(start)
        size, name, long_size = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
        header, size = (16, long_size) if size == 1 else (8, size or end - start)
        if size < header:
            return
        yield name, start + header, start + size
        start += size
