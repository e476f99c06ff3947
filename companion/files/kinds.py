"""Opens a file that a user has named, and tells its kind by its first bytes rather than by its name."""

import re
import stat
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias

from companion.files.limits import MEGABYTE
from companion.referee.plain import BadInput

Kind: TypeAlias = Literal["a HEIC picture", "a picture", "a film", "a PDF document", "a compressed file", "a database"]
HEAD_BYTES = 400

_SIGNATURES: dict[Kind, bytes] = {
    "a HEIC picture": rb"....ftyp(hei[cxms]|hev[cxms]|m[is]f1)",
    "a picture": rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0|....ftypavif",
    "a film": (
        rb"\0...(ftyp|moov|mdat|wide|free|skip)|RIFF....AVI |\x1aE\xdf\xa3|OggS|FLV\x01|0&\xb2u|YUV4MPEG2"
        rb"|\0\0\x01[\xba\xb3]|\0\0\0\x01[\x09\x27\x40\x67]|G[\0\x1f\x40].{186}G|....G[\0\x1f\x40].{190}G"
    ),
    "a PDF document": rb"%PDF-",
    "a compressed file": rb"PK\x03\x04|\x1f\x8b",
    "a database": rb"SQLite format 3",
}


def kind_of(head: bytes) -> Kind | None:
    return next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, head, re.DOTALL)), None)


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


def unwritable(path: Path, fault: OSError) -> BadInput:
    return BadInput(f"{path} cannot be written: {cause(fault)}.")


def too_large(name: str, limit: int) -> BadInput:
    return BadInput(f"{name} is too large; the limit is {limit // MEGABYTE} MB.")


def cause(fault: OSError) -> str:
    return (fault.strerror or str(fault)).lower()
