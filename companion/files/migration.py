"""Converts a text in the data folder that release 0.1 would have read as Windows-1252."""

import re
import threading
from contextlib import suppress
from pathlib import Path

from companion.files.texts import NotUnicode, read_text
from companion.referee.plain import BadInput
from hardware.disk import write_whole

_converting = threading.Lock()


def to_utf_8_once(path: Path) -> None:
    """Keeps the original beside it. A mark says that this was done, since a later file may be in any code page."""
    mark = path.with_name(f".{path.name}.utf-8")
    with _converting, suppress(OSError, UnicodeError):
        if mark.exists():
            return
        try:
            read_text(path)
        except NotUnicode:
            old = path.read_bytes()
            # Lines that were pasted in may be in UTF-8 already.
            text = re.sub("[\udc80-\udcff]", _as_windows, old.decode(errors="surrogateescape"))
            write_whole(path.with_name(f"{path.name}.old"), old)
            write_whole(path, text.encode())
        except BadInput:
            pass
        mark.touch()


def _as_windows(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252")
