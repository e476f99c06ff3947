import io
import re
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from companion.files.pictures import PHOTO_SIDE, decode_reduced, read_picture, write_picture
from companion.referee.plain import BadInput

PICTURE = np.kron([[(0, 0, 200), (0, 200, 0), (200, 0, 0)], [(90,) * 3, (0,) * 3, (250,) * 3]], np.ones((16, 16, 1)))
PICTURE = PICTURE.astype(np.uint8)
IMAGE = Image.fromarray(PICTURE[..., ::-1].copy())
GREY = cv2.cvtColor(PICTURE, cv2.COLOR_BGR2GRAY)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def decode_picture(data, name):
    return decode_reduced(data, name).picture


def assert_shows(data, picture):
    read = decode_picture(data, "photo")
    assert (read.shape, read.dtype, read.flags.writeable) == (picture.shape, np.uint8, True)
    assert np.abs(read.astype(int) - picture)[8::16, 8::16].max() < 12


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", kind) for kind in ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF")] + [("CMYK", "JPEG"), ("RGBA", "PNG")],
)
def test_the_usual_formats(mode, kind):
    assert_shows(saved(IMAGE.convert(mode), kind), PICTURE)


@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(2, "FLIP_LEFT_RIGHT"), (3, "ROTATE_180"), (5, "TRANSPOSE"), (6, "ROTATE_90"), (8, "ROTATE_270")],
)
def test_a_photo_is_turned_as_its_exif_says(orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert_shows(saved(IMAGE.transpose(Image.Transpose[stored]), "JPEG", exif=exif), PICTURE)


@pytest.mark.parametrize("suffix", [".png", ".tiff"])
def test_grey_and_sixteen_bits(suffix):
    assert_shows(cv2.imencode(suffix, PICTURE.astype(np.uint16) * 257)[1].tobytes(), PICTURE)
    for grey in (GREY, GREY.astype(np.uint16) * 257):
        assert_shows(cv2.imencode(suffix, grey)[1].tobytes(), np.dstack([GREY] * 3))


def test_what_is_transparent_is_white():
    alpha, shown = np.full(GREY.shape, 255, np.uint8), PICTURE.copy()
    alpha[:16], shown[:16] = 0, 255
    assert_shows(cv2.imencode(".png", np.dstack([PICTURE, alpha]))[1].tobytes(), shown)


def test_a_heic_photo_is_read_upright():
    """The file has PICTURE on its side, with the turn that a phone notes."""
    assert_shows(Path(__file__).with_name("on-its-side.heic").read_bytes(), PICTURE)


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "JPEG"), ("RGB", "PNG"), ("RGBA", "PNG"), ("L", "JPEG")])
def test_a_large_photo_is_decoded_smaller_and_keeps_its_own_size(mode, kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    photo = decode_reduced(saved(Image.new(mode, (3 * PHOTO_SIDE, 300)), kind, exif=exif), "photo")
    assert (photo.picture.shape, photo.size, photo.factor) == ((PHOTO_SIDE, 100, 3), (300, 3 * PHOTO_SIDE), 3)


def test_shrinking_band_by_band_leaves_no_seams():
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (701, 3000, 3), np.uint8))
    whole = np.asarray(noise.resize((PHOTO_SIDE, 608), Image.Resampling.HAMMING))[..., ::-1]
    assert np.abs(decode_picture(saved(noise, "BMP"), "photo") - whole.astype(int)).max() <= 1


def test_a_tiff_on_its_side_has_its_upright_size():
    photo = decode_reduced(saved(IMAGE.transpose(Image.Transpose.ROTATE_90), "TIFF", tiffinfo={0x0112: 6}), "photo")
    assert photo.size == IMAGE.size
    assert np.array_equal(photo.picture, PICTURE)


@pytest.mark.parametrize("kept", [0.5, 0.95])
def test_part_of_a_heic_is_not_read_as_a_smaller_board(monkeypatch, kept):
    monkeypatch.setattr(pillow_heif.options, "GRID_TILE_SIZE", 64)  # Phones store a photo as tiles.
    file, noise = io.BytesIO(), np.random.default_rng(1).integers(0, 256, (128, 256, 3), np.uint8)
    pillow_heif.from_pillow(Image.fromarray(noise)).save(file)
    assert decode_picture(file.getvalue(), "photo").shape == noise.shape
    with pytest.raises(BadInput, match="cut short"):
        decode_picture(file.getvalue()[: int(kept * len(file.getvalue()))], "photo")


@pytest.mark.long
@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs Linux's count of memory")
def test_a_transparent_a4_scan_fits_a_small_pi(tmp_path):
    Image.new("RGBA", (4960, 7016)).save(tmp_path / "scan.png", compress_level=1)
    reading = "from companion.files.pictures import *; read_reduced(Path('scan.png')); print(open(STATUS).read())"
    program = [sys.executable, "-c", f"import os; os.chdir({str(tmp_path)!r}); STATUS = '/proc/self/status'; {reading}"]
    status = subprocess.run(program, capture_output=True, text=True, check=True).stdout
    assert int(re.search(r"VmHWM:\s*(\d+)", status)[1]) < 280_000


def claiming(width, height):
    png = saved(IMAGE, "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "is empty"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "damaged or cut short"),
        (b"\0\0\0\x18ftypisom", "a film, not a picture"),
        (b"%PDF-1.7", "PDF document, not a picture"),
        (b"Dear diary", "not a picture"),
        (saved(IMAGE, "JPEG")[:-60], "cut short"),
        (saved(IMAGE, "JPEG")[:30], "cut short"),
        (saved(IMAGE, "PNG")[:70], "cut short"),
        (claiming(20_000, 20_000), "limit is 110 megapixels"),
        (claiming(10_000, 10_000), "too much memory: a picture of its kind may have 28 megapixels"),
        (claiming(100_000, 1), "30000 pixels a side"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_names_its_cause(data, says):
    with pytest.raises(BadInput, match=says):
        decode_picture(data, "photo")


@given(st.sampled_from(["JPEG", "PNG", "WEBP", "GIF"]), st.integers(0, 400), st.binary(min_size=1, max_size=1))
def test_a_spoilt_picture_is_read_or_refused(kind, at, found):
    data = saved(IMAGE, kind)
    try:
        assert decode_picture(data[:at] + found + data[at + 1 :], "photo").shape[2] == 3
    except BadInput as fault:
        assert str(fault).startswith("photo ")


def test_writing(tmp_path):
    write_picture(tmp_path / "für dich.PNG", PICTURE)
    assert np.array_equal(read_picture(tmp_path / "für dich.PNG"), PICTURE)
    for name, says in (("out.txt", "ends in .png"), ("nowhere/out.png", "cannot be written")):
        with pytest.raises(BadInput, match=says):
            write_picture(tmp_path / name, PICTURE)
