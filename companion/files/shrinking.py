"""Decodes a picture within a small Pi's memory: at most one whole copy is held, and it is shrunk band by band."""

import io
import math
import os
from collections.abc import Callable
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps

from companion.referee.plain import BadInput
from companion.referee.words import tr
from hardware.camera import Picture

_NEARLY = 0.8  # of the wanted size: a JPEG may be decoded this small
_BAND_PIXELS = 500_000
_HELD_WHOLE = ("HEIF", "AVIF", "WEBP", "TIFF")
"""Their decoders take in the whole file."""
_BYTES_A_PIXEL = {"HEIF": 15, "AVIF": 12, "WEBP": 17, "TIFF": 12}
"""Measured at the decoder's peak. Other formats need only Pillow's copy of the picture."""
_PHONES_HEIC = 4.5
"""The same for a HEIC as phones write it: in tiles, with 8 bits and its colour at half size."""

_Rows = Callable[[int, int], Image.Image]


def shrunk(image: Image.Image, file: BinaryIO, name: str, side: int, memory: int) -> tuple[Picture, tuple[int, int]]:
    """The upright picture with at most `side` pixels along it, and the upright original's width and height."""
    width, height = image.size
    # A JPEG is decoded at a half, a quarter or an eighth of its size, where that is nearly enough.
    image.draft(None, _fitted(image.size, _NEARLY * side))
    held = image.format in _HELD_WHOLE or isinstance(file, io.BytesIO)
    needed = _bytes_to_decode(image, width * height) + (file.seek(0, os.SEEK_END) if held else 0)
    if needed > memory:
        raise BadInput(
            tr(
                "{name} would take too much memory: a picture of its kind may have {most} megapixels. Make it smaller,"
                " or save it as a plain JPEG.",
                name=name,
                most=int(width * height * memory / needed / 1e6),
            )
        )
    small = _in_bands(
        _heic_rows(file) if image.format == "HEIF" else _rows(image), image.size, _fitted(image.size, side)
    )
    orientation = 1 if image.format == "HEIF" else image.getexif().get(ExifTags.Base.Orientation, 1)
    image.close()
    small.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(small, in_place=True)
    picture = np.asarray(cv2.cvtColor(np.asarray(small), cv2.COLOR_RGB2BGR), np.uint8)
    return picture, (height, width) if orientation in (5, 6, 7, 8) else (width, height)


def _fitted(size: tuple[int, int], side: float) -> tuple[int, int]:
    scale = min(1, side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _bytes_to_decode(image: Image.Image, pixels: int) -> float:
    layout = image.mode, image.info.get("bit_depth"), image.info.get("chroma")
    if "tiling" in image.info and layout == ("RGB", 8, 420):
        return pixels * _PHONES_HEIC
    own = 1 if image.mode in ("1", "L", "P") else 4
    needed = image.width * image.height * _BYTES_A_PIXEL.get(image.format or "", own)
    if image.info.get("progressive"):  # Its coefficients are held at full size, two bytes each.
        samples = [across * down for _, across, down, _ in getattr(image, "layer", ())]
        needed += 2 * pixels * sum(samples) / max(samples)
    return needed


def _in_bands(rows: _Rows, size: tuple[int, int], wanted: tuple[int, int]) -> Image.Image:
    small, step = Image.new("RGB", wanted), size[1] / wanted[1]
    count = math.ceil(_BAND_PIXELS / size[0] / step)
    for first in range(0, wanted[1], count):
        last = min(first + count, wanted[1])
        top, bottom = max(0, math.floor((first - 1) * step)), min(size[1], math.ceil((last + 1) * step))
        band = rows(top, bottom)
        if band.has_transparency_data:
            band = Image.alpha_composite(Image.new("RGBA", band.size, "white"), band.convert("RGBA"))
        box = 0, first * step - top, size[0], min(last * step, size[1]) - top
        small.paste(band.convert("RGB").resize((wanted[0], last - first), Image.Resampling.HAMMING, box), (0, first))
    return small


def _rows(image: Image.Image) -> _Rows:
    def rows(top: int, bottom: int) -> Image.Image:
        return image.crop((0, top, image.width, bottom))

    if not image.mode.startswith(("I", "F")):
        return rows
    # Pillow's own conversion would clip deep grey to white.
    brightest = max(np.asarray(rows(top, top + 1)).max() for top in range(image.height))
    gain = 255 / next((white for white in (1, 255) if brightest <= white), 65535)
    return lambda *band: Image.fromarray(cv2.convertScaleAbs(np.asarray(rows(*band), np.float32), alpha=gain))


def _heic_rows(file: BinaryIO) -> _Rows:
    """Straight from the decoder's own copy, which is upright already."""
    from pillow_heif import open_heif

    file.seek(0)
    heic = open_heif(file, remove_stride=False)
    data, (width, _) = heic.data, heic.size
    return lambda top, bottom: Image.frombytes(
        heic.mode, (width, bottom - top), data[top * heic.stride : bottom * heic.stride], "raw", heic.mode, heic.stride
    )
