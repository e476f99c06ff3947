"""Photos that are sent as forms."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import request
from werkzeug.exceptions import TooManyRequests

from companion.files.pictures import Reduced, decode_reduced
from companion.referee.plain import BadInput
from companion.referee.words import tr
from companion.table import allocator

_reading = threading.Lock()


@contextmanager
def uploaded_photo(decode: Callable[[bytes, str], Reduced] = decode_reduced) -> Iterator[Reduced | None]:
    """One at a time, since a decoded photo takes much of a small Pi's memory."""
    if not _reading.acquire(blocking=False):
        raise TooManyRequests(tr("Another photo is being read. Try again in a moment."), retry_after=2)
    try:
        photo = request.files.get("photo")
        if photo is None and request.content_length and not _is_form_without_photo():
            raise BadInput('Send a form with the file in its field "photo".')
        yield None if photo is None else decode(photo.read(), tr("The photo"))
    finally:
        allocator.trim()
        _reading.release()


def _is_form_without_photo() -> bool:
    """A photo sent in another way must not be mistaken for a wish to use the camera's picture."""
    return not request.files and ("lesson" in request.form or request.mimetype == "multipart/form-data")
