"""Text in UTF-8, -16 or -32, with whatever line endings an editor gave it."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from companion.files.kinds import HEAD_BYTES, kind_of, open_file, too_large, unreadable, writing
from companion.files.limits import MAX_TEXT_BYTES
from companion.referee.plain import BadInput
from hardware.disk import write_whole

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


class NotUnicode(BadInput):
    """Text in an older code page, most likely. Which one cannot be told: Ł in one is £ in another."""


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    with open_file(path, limit) as file:
        return "".join(text_lines(file, str(path), limit, limit))


def write_text(path: Path, text: str) -> None:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text.encode())


def decode_text(data: bytes, name: str) -> str:
    return "".join(text_lines(io.BytesIO(data), name, MAX_TEXT_BYTES, MAX_TEXT_BYTES))


def text_lines(file: BinaryIO, name: str, limit: int, line_limit: int) -> Iterator[str]:
    """Reads as it goes, so that neither a huge file nor an endless pipe fills the memory. Closes the file."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    try:
        head = buffered.peek(HEAD_BYTES)[:HEAD_BYTES]
        with io.TextIOWrapper(buffered, json.detect_encoding(head)) as text:
            while line := text.readline(line_limit + 1):
                limit -= len(line)
                if _CONTROL.search(line):
                    raise _not_text(name, head)
                if len(line) > line_limit:
                    raise too_large(f"A line of {name}", line_limit)
                if limit < 0:
                    raise BadInput(f"{name} is too large to be read.")
                yield _tidy(line)
    except UnicodeError:
        if b"\0" in head or kind_of(head):
            raise _not_text(name, head) from None
        raise NotUnicode(f"{name} is not in UTF-8, so its accents could be misread; save it as UTF-8.") from None
    except OSError as fault:
        raise unreadable(Path(name), fault) from None


def _not_text(name: str, head: bytes) -> BadInput:
    kind = kind_of(head)
    return BadInput(f"{name} is {kind}, not text." if kind else f"{name} is not text, or is cut short.")


def _tidy(line: str) -> str:
    """Drops the byte-order mark of a joined file, a final Ctrl-Z, and the code fence of a copied example."""
    line = line.lstrip("\ufeff").rstrip("\x1a")
    return "\n" if line.startswith("```") else line
