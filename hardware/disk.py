"""Writing to an SD card that may fill up, or lose its power, at any moment."""

import os
import secrets
from pathlib import Path


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    """Replaces a file in one step, so that a failure leaves the old one or the new. Raises OSError."""
    draft = path.parent / f".{path.name}.{secrets.token_hex(4)}"
    draft.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if private and os.name == "posix" and os.geteuid() == 0:  # after `sudo`, the folder's owner must still read it
            owner = path.parent.stat()
            os.chown(draft, owner.st_uid, owner.st_gid)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
