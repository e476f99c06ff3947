"""The page's own files, compressed once and checked for changes at each visit."""

import gzip
import zlib
from functools import lru_cache
from pathlib import Path

from flask import Response, request
from werkzeug.exceptions import NotFound

STATIC = Path(__file__).parent / "static"
# Not left to `mimetypes`: on some Windows machines it calls scripts plain text, and browsers then refuse them.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".json": "application/json"}


def serve_file(folder: Path, name: str) -> Response:
    file = next((file for file in folder.rglob("*") if file.relative_to(folder).as_posix() == name), None)
    if file is None or file.suffix not in _TYPES:
        raise NotFound
    plain, packed = _load(file, file.stat().st_mtime_ns)
    response = Response(plain, mimetype=_TYPES[file.suffix], headers={"Cache-Control": "no-cache"})
    if "gzip" in request.accept_encodings:
        response.data, response.content_encoding = packed, "gzip"
    response.vary.add("Accept-Encoding")
    response.set_etag(f"{zlib.crc32(plain):08x}", weak=True)
    response.make_conditional(request)
    return response


@lru_cache(maxsize=128)
def _load(file: Path, changed: int) -> tuple[bytes, bytes]:
    plain = file.read_bytes()
    return plain, gzip.compress(plain)
