"""Photos as a viewer shows them: upright, in 8-bit colour, on white where they are transparent."""

import io
import re
import warnings
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self

import cv2
from PIL import ExifTags, Image, UnidentifiedImageError

from companion.files.boxes import is_cut_short
from companion.files.kinds import HEAD_BYTES, kind_of, open_file, too_large, unreadable, writing
from companion.files.limits import (
    MAX_DECODING_BYTES,
    MAX_FRAME_PIXELS,
    MAX_PICTURE_BYTES,
    MAX_PICTURE_PIXELS,
    MAX_SIDE_PIXELS,
    MAX_UPLOAD_DECODING_BYTES,
    MIN_FRAME_SIDE,
)
from companion.files.shrinking import shrunk
from companion.referee.plain import BadInput
from companion.referee.words import tr
from hardware.camera import Picture

_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF", "PPM")
_WRITTEN_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff")

PHOTO_SIDE = 2600
"""Pixels along a photo: a table full of tiles has over a hundred for each, which is more than the networks take."""
_FRAME_SIDE, _WHOLE_SIDE = 1920, 4700

Image.MAX_IMAGE_PIXELS = None  # Our own limit is checked from the header, and gets a plain sentence.


class Reduced(NamedTuple):
    picture: Picture
    size: tuple[int, int]
    """The width and height of the original."""

    @classmethod
    def whole(cls, picture: Picture) -> Self:
        return cls(picture, (picture.shape[1], picture.shape[0]))

    @property
    def factor(self) -> float:
        """The original's pixels for each of these."""
        return max(self.size) / int(max(self.picture.shape[:2]))


def read_picture(path: Path) -> Picture:
    """At its own size up to about 16 megapixels. A larger one is reduced, to save memory."""
    reduced = read_reduced(path)
    return read_reduced(path, _WHOLE_SIDE).picture if PHOTO_SIDE < max(reduced.size) <= _WHOLE_SIDE else reduced.picture


def read_reduced(path: Path, side: int = PHOTO_SIDE) -> Reduced:
    with open_file(path, MAX_PICTURE_BYTES) as file:
        try:
            seekable = file if file.seekable() else io.BytesIO(file.read(MAX_PICTURE_BYTES))
            return _picture(seekable, str(path), side, memory=MAX_DECODING_BYTES)
        except OSError as fault:
            raise unreadable(path, fault) from None


def decode_reduced(data: bytes, name: str) -> Reduced:
    if len(data) > MAX_PICTURE_BYTES:
        raise too_large(name, MAX_PICTURE_BYTES)
    return _picture(io.BytesIO(data), name, PHOTO_SIDE)


def decode_frame(jpeg: bytes) -> Picture:
    if jpeg and not jpeg.startswith(b"\xff\xd8\xff"):
        raise BadInput("The frame is not a JPEG.")
    picture = _picture(io.BytesIO(jpeg), "The frame", _FRAME_SIDE, MAX_FRAME_PIXELS).picture
    if min(picture.shape[:2]) < MIN_FRAME_SIDE:
        raise BadInput(f"The frame is too small; it needs {MIN_FRAME_SIDE} pixels each way.")
    return picture


def write_picture(path: Path, picture: Picture) -> None:
    if path.suffix.lower() not in _WRITTEN_SUFFIXES:
        raise BadInput(f"{path} cannot be written: give it a name that ends in .png or .jpg.")
    with writing(path):
        Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)).save(path, compress_level=1)


def time_taken(path: Path) -> str:
    """The camera's own time, in a form that sorts, or nothing. A fault in the file is left to its reader."""
    with suppress(Exception), open_file(path) as file, warnings.catch_warnings(action="ignore"), _open(file) as image:
        # A PNG's own `getexif` would decode the whole picture.
        tags = Image.Image.getexif(image).get_ifd(ExifTags.IFD.Exif)
        time = datetime(*map(int, re.findall(r"\d+", tags[ExifTags.Base.DateTimeOriginal])[:6]))  # type: ignore[arg-type]
        return f"{time}.{str(tags.get(ExifTags.Base.SubsecTimeOriginal, '')).strip()}"
    return ""


def _picture(
    file: BinaryIO, name: str, side: int, most_pixels: int = MAX_PICTURE_PIXELS, memory: int = MAX_UPLOAD_DECODING_BYTES
) -> Reduced:
    if not (head := file.read(HEAD_BYTES)):
        raise BadInput(f"{name} is empty.")
    try:
        if is_cut_short(file):  # The HEIC decoder would leave the missing part blank.
            raise EOFError
        # Pillow warns of flaws in the metadata, which do not matter here.
        with warnings.catch_warnings(action="ignore"), _open(file) as image:
            if image.width * image.height > most_pixels or max(image.size) > MAX_SIDE_PIXELS:
                limit = f"{most_pixels // 1_000_000} megapixels, and {MAX_SIDE_PIXELS} pixels a side"
                raise BadInput(f"{name} has {image.width} by {image.height} pixels; the limit is {limit}.")
            return Reduced(*shrunk(image, file, name, side, memory))
    except BadInput:
        raise
    except MemoryError:
        raise BadInput(f"{name} is too large for this machine's memory; make it smaller.") from None
    except Exception as fault:  # Pillow's decoders raise many kinds.
        if (kind := kind_of(head)) not in ("a picture", None):
            raise BadInput(f"{name} is {kind}, not a picture.") from None
        if isinstance(fault, UnidentifiedImageError) and kind is None:
            raise BadInput(tr("{name} is not a picture that can be read; use JPEG or PNG.", name=name)) from None
        raise BadInput(tr("{name} is damaged or cut short.", name=name)) from None


def _open(file: BinaryIO) -> Image.Image:
    Image.init()
    with suppress(UnidentifiedImageError):
        return Image.open(file, formats=[known for known in _FORMATS if known in Image.OPEN])
    from pillow_heif import register_heif_opener  # Imported late, since it takes memory that most tables never need.

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return Image.open(file, formats=["HEIF"])
