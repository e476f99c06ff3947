"""Text in whatever encoding and line endings an editor gave it."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from companion.files.kinds import HEAD_BYTES, kind_of, open_file, too_large, unreadable, unwritable
from companion.files.limits import MAX_TEXT_BYTES
from companion.referee.plain import BadInput
from hardware.disk import write_whole

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_WINDOWS = "companion.windows-1252"


def _as_windows(fault: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 come from an older Windows editor."""
    assert isinstance(fault, UnicodeDecodeError)
    return fault.object[fault.start : fault.end].decode("cp1252"), fault.end


codecs.register_error(_WINDOWS, _as_windows)


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    with open_file(path, limit) as file:
        return "".join(text_lines(file, str(path), limit, limit))


def write_text(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text.encode())
    except OSError as fault:
        raise unwritable(path, fault) from None


def decode_text(data: bytes, name: str, limit: int = MAX_TEXT_BYTES) -> str:
    return "".join(text_lines(io.BytesIO(data), name, limit, limit))


def text_lines(file: BinaryIO, name: str, limit: int, line_limit: int) -> Iterator[str]:
    """Reads as it goes, so that neither a huge file nor an endless pipe fills the memory. Closes the file."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    try:
        head = buffered.peek(HEAD_BYTES)[:HEAD_BYTES]
        if kind := kind_of(head):
            raise BadInput(f"{name} is {kind}, not text.")
        encoding = _encoding(head)
        with io.TextIOWrapper(buffered, encoding, _WINDOWS if encoding == "utf-8" else "strict") as text:
            while line := text.readline(line_limit + 1):
                limit -= len(line)
                if _CONTROL.search(line):
                    raise BadInput(f"{name} is not text.")
                if len(line) > line_limit:
                    raise too_large(f"A line of {name}", line_limit)
                if limit < 0:
                    raise BadInput(f"{name} is too large to be read.")
                yield _tidy(line)
    except UnicodeError:
        raise BadInput(f"{name} is not text, or is cut short; save it as UTF-8.") from None
    except OSError as fault:
        raise unreadable(Path(name), fault) from None


def _tidy(line: str) -> str:
    """Joined files have a byte-order mark inside, DOS ended a file with Ctrl-Z, and a copied example has its fence."""
    line = line.lstrip("\ufeff").rstrip("\x1a")
    return "\n" if line.startswith("```") else line


def _encoding(head: bytes) -> str:
    if marked := next((encoding for mark, encoding in _MARKS.items() if head.startswith(mark)), None):
        return marked
    zeros = [byte == 0 for byte in head[:2]]
    return "utf-16-le" if zeros == [False, True] else "utf-16-be" if zeros == [True, False] else "utf-8"
