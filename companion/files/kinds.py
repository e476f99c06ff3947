"""Opens a file that a user has named, and tells its kind by its first bytes rather than by its name."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias

from companion.files.limits import MEGABYTE
from companion.referee.plain import BadInput

Kind: TypeAlias = Literal["a picture", "a film", "a PDF document", "a compressed file", "a database"]
HEAD_BYTES = 400

# In this order, since a HEIC picture also has the signature of a film.
_KINDS: dict[Kind, tuple[str, ...]] = {
    "a picture": ("image/",),
    "a film": ("video/",),
    "a PDF document": ("application/pdf",),
    "a compressed file": ("application/zip", "application/gzip", "application/x-gzip"),
    "a database": ("application/x-sqlite3",),
}


def kind_of(head: bytes) -> Kind | None:
    """Some signatures are two plain letters, so ask only about a file that is not text."""
    import puremagic  # It loads a thousand signatures.

    try:
        matches = puremagic.magic_string(head)
    except (puremagic.PureError, ValueError):
        return None
    types = [match.mime_type for match in matches if match.confidence == matches[0].confidence]
    return next((kind for kind, starts in _KINDS.items() if any(each.startswith(starts) for each in types)), None)


def open_file(path: Path, limit: int | None = None) -> BinaryIO:
    try:
        facts = path.stat()
        if stat.S_ISDIR(facts.st_mode):
            raise BadInput(f"{path} is a folder, not a file.")
        if limit and facts.st_size > limit:
            raise too_large(str(path), limit)
        return path.open("rb")
    except OSError as fault:
        raise unreadable(path, fault) from None


def unreadable(path: Path, fault: OSError) -> BadInput:
    if isinstance(fault, FileNotFoundError):
        return BadInput(f"{path} does not exist.")
    return BadInput(f"{path} cannot be read: {cause(fault)}.")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a failure to write into a BadInput that names the path."""
    try:
        yield
    except OSError as fault:
        raise BadInput(f"{path} cannot be written: {cause(fault)}.") from None


def too_large(name: str, limit: int) -> BadInput:
    return BadInput(f"{name} is too large; the limit is {limit // MEGABYTE} MB.")


def cause(fault: OSError) -> str:
    return (fault.strerror or str(fault)).lower()
