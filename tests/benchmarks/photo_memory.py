"""The memory of a table that is filming, while large photos are sent to it. Linux only."""

import re
import sys
import tempfile
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path

import pillow_heif
from PIL import Image
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.cli.processes import flags_for, started
from tests.grading import SHARED

PHOTOS = {"fish": "fish/photos/ffg-opening.jpg", "carcassonne": "carcassonne/game/74.jpg"}
FILMS = {"fish": "fish/films/calm-2p.mp4", "carcassonne": "carcassonne/film/balcony.mp4"}
LARGEST = [
    (108, "RGB", "JPEG", {}),
    (26, "RGB", "JPEG", {"progressive": True, "subsampling": "4:2:0"}),
    (21, "RGBA", "PNG", {"compress_level": 1}),
    (24.5, "RGB", "HEIF", {"enc_params": {"preset": "ultrafast"}, "chroma": 420}),
    (6.5, "RGB", "WEBP", {"method": 0}),
    (9, "RGB", "AVIF", {"speed": 10}),
]
"""Of each kind, about the most megapixels that an upload may have."""


def megabytes(table, kind):
    return int(re.search(rf"{kind}:\s*(\d+)", Path(f"/proc/{table.popen.pid}/status").read_text())[1]) // 1000


def saved(photo, megapixels, mode="RGB", kind="JPEG", options=None):
    scale, file = (megapixels * 1e6 / photo.width / photo.height) ** 0.5, BytesIO()
    photo.resize((int(photo.width * scale), int(photo.height * scale))).convert(mode).save(file, kind, **options or {})
    return file.getvalue()


def upload(table, data):
    boundary, form = encode_multipart({"photo": FileStorage(BytesIO(data), "table")})
    headers = {"Authorization": f"Bearer {table.key}", "Content-Type": f'multipart/form-data; boundary="{boundary}"'}
    connection = HTTPConnection(table.url.hostname, table.url.port)
    connection.request("POST", "/api/read", form, headers)
    reply = connection.getresponse()
    assert reply.status == 200, reply.read()
    connection.close()


def main():
    pillow_heif.register_heif_opener(grid_tile_size=512)
    peaks = []
    for game, name in PHOTOS.items():
        photo = Image.open(SHARED / name)
        files = [saved(photo, 7)] * 5 + [saved(photo, *each) for each in LARGEST]
        with (
            tempfile.TemporaryDirectory() as folder,
            started("run", "--camera", SHARED / FILMS[game], "--game", game, *flags_for(Path(folder))) as table,
        ):
            held = [megabytes(table, "VmRSS")]
            for data in files:
                upload(table, data)
                held.append(megabytes(table, "VmRSS"))
            peaks.append(megabytes(table, "VmHWM"))
        print(f"{game}: {held[0]} MB at first, {held[1]} after one photo, {held[-1]} after all, peak {peaks[-1]}")
    sys.exit(max(peaks) >= 350)


if __name__ == "__main__":
    main()
