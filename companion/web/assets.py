"""The page's own files, compressed once and checked for changes at each visit."""

import gzip
import re
import zlib
from functools import lru_cache
from pathlib import Path

from flask import Response, request
from werkzeug.exceptions import NotFound

from companion.web.slim import slimmed

STATIC = Path(__file__).parent / "static"
_NAME = re.compile(r"([a-z0-9_-]{1,40}/){0,3}[a-z0-9_-]{1,40}\.[a-z]{1,8}")
# Not left to `mimetypes`: on some Windows machines it calls scripts plain text, and browsers then refuse them.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".json": "application/json"}
_packed = lru_cache(maxsize=256)(gzip.compress)
_slimmed = lru_cache(maxsize=256)(slimmed)


def serve_file(folder: Path, name: str) -> Response:
    file = folder / name
    if not (_NAME.fullmatch(name) and file.suffix in _TYPES and file.is_file()):
        raise NotFound
    source = file.read_bytes()
    return serve(_slimmed(source) if file.suffix in (".js", ".css") else source, file.suffix)


def serve(plain: bytes, suffix: str) -> Response:
    response = Response(plain, mimetype=_TYPES[suffix], headers={"Cache-Control": "no-cache"})
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = _packed(plain), "gzip"
    response.vary.add("Accept-Encoding")
    response.set_etag(f"{zlib.crc32(plain):08x}", weak=True)
    response.make_conditional(request)
    return response
