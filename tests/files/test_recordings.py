import struct
from contextlib import closing

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from companion.files.recordings import Paced, open_recording
from companion.referee.plain import BadInput
from tests.grading import SHARED


def make_film(path, codec, frames=30, fps=10):
    """Each frame has its top left quarter white."""
    writer, noise = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), fps, (64, 48)), np.random.default_rng(1)
    for _ in range(frames):
        pixels = noise.integers(0, 60, (48, 64, 3), np.uint8)
        pixels[:24, :32] = 255
        writer.write(pixels)
    writer.release()
    return path


def frames_of(path):
    with closing(open_recording(path)) as recording:
        frames = list(iter(lambda: recording.read(0), None))
        assert recording.ended
        return frames


@pytest.mark.parametrize(
    ("name", "codec"), [("a.mp4", "mp4v"), ("Spiel 100%d ü.AVI", "MJPG"), ("a.mkv", "mp4v"), ("a.mov", "mp4v")]
)
def test_a_film_gives_every_frame_with_its_time(tmp_path, name, codec):
    frames = frames_of(make_film(tmp_path / f"made{name[-4:].lower()}", codec).rename(tmp_path / name))
    assert [frame.t for frame in frames] == pytest.approx([index / 10 for index in range(30)])
    assert not any(frame.snapshot for frame in frames)


def test_a_film_of_varying_frame_rate_keeps_its_own_times(tmp_path):
    data = make_film(tmp_path / "a.mp4", "mp4v", frames=4).read_bytes()
    at = data.rindex(b"stts") - 4
    tenth = struct.unpack_from(">I", data, at + 20)[0]
    durations = struct.pack(">I4sIIIIII", 32, b"stts", 0, 2, 2, tenth * 3 // 4, 2, tenth * 5 // 4)
    film = bytearray(data[:at] + durations + data[at + 24 :])
    for box in (b"moov", b"trak", b"mdia", b"minf", b"stbl"):
        size_at = film.rindex(box) - 4
        struct.pack_into(">I", film, size_at, struct.unpack_from(">I", film, size_at)[0] + 8)
    (tmp_path / "a.mp4").write_bytes(film)
    assert [frame.t for frame in frames_of(tmp_path / "a.mp4")] == pytest.approx([0, 0.075, 0.15, 0.275])


@pytest.mark.parametrize("fps", [5, 12, 24, 25, 29.97, 30, 60])
def test_only_ten_frames_a_second_are_converted(tmp_path, monkeypatch, fps):
    converted, open_capture = [], cv2.VideoCapture

    class Capture:
        def __init__(self, *arguments):
            self._real = open_capture(*arguments)

        def __getattr__(self, name):
            converted.extend([name] * (name in ("read", "retrieve")))
            return getattr(self._real, name)

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    times = [frame.t for frame in frames_of(make_film(tmp_path / "a.mp4", "mp4v", round(3 * fps), fps))]
    step = max(0.1, 1 / fps)
    assert times[:15] == pytest.approx([step * index for index in range(15)], abs=0.51 / fps)
    assert len(converted) == len(times) == pytest.approx(3 / step, abs=1)


def test_a_film_from_an_upright_phone_is_turned(tmp_path):
    film = bytearray(make_film(tmp_path / "a.mp4", "mp4v").read_bytes())
    quarter_turn = (0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)
    struct.pack_into(">9i", film, film.rindex(b"tkhd") + 44, *quarter_turn)
    (tmp_path / "a.mp4").write_bytes(film)
    pixels = frames_of(tmp_path / "a.mp4")[0].pixels
    assert pixels.shape == (64, 48, 3)
    assert pixels[10, -10].min() > 200


@pytest.mark.parametrize(("name", "codec"), [("a.mp4", "mp4v"), ("a.avi", "MJPG")])
def test_a_film_that_is_cut_short_says_so(tmp_path, name, codec):
    data = make_film(tmp_path / name, codec).read_bytes()
    (tmp_path / name).write_bytes(data[: len(data) * 2 // 3])
    with pytest.raises(BadInput, match="cut short"):
        frames_of(tmp_path / name)


@pytest.mark.parametrize("name", ["a.ts", "a.m2ts"])
def test_a_camcorders_stream_is_played(tmp_path, name):
    assert len(frames_of(make_film(tmp_path / name, "mp4v"))) == 30


def test_a_film_that_was_trimmed_without_re_encoding_is_whole(tmp_path):
    film = bytearray(make_film(tmp_path / "a.mp4", "mp4v").read_bytes())
    for box, offset in ((b"mvhd", 20), (b"tkhd", 24), (b"elst", 12)):
        at = film.rindex(box) + offset
        struct.pack_into(">I", film, at, struct.unpack_from(">I", film, at)[0] // 2)
    (tmp_path / "a.mp4").write_bytes(film)
    assert len(frames_of(tmp_path / "a.mp4")) == 15


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared")
def test_a_trimmed_film_plays_and_one_that_lacks_its_last_bytes_says_so(tmp_path):
    trimmed = SHARED / "reports/fish-trimmed-without-reencoding.mp4"
    assert len(frames_of(trimmed)) == 162
    data = trimmed.read_bytes()
    (tmp_path / "a.mp4").write_bytes(data[: len(data) * 98 // 100])
    with pytest.raises(BadInput, match="cut short"):
        frames_of(tmp_path / "a.mp4")


@pytest.mark.parametrize(
    ("data", "says"),
    [(b"", "is empty"), (b"Some notes\n" * 500, "not a film"), (b"\xff\xd8\xff\xe0", "one picture, not a film")],
    ids=["empty", "text", "picture"],
)
def test_other_things_are_not_films(tmp_path, data, says):
    (tmp_path / "game.txt").write_bytes(data)
    with pytest.raises(BadInput, match=says):
        open_recording(tmp_path / "game.txt")


def test_a_folder_is_read_in_counting_order(tmp_path):
    names = ["IMG 1.png", "img 1 (2).png", "img 2.JPG", "IMG 10.jpeg", "img 011.png"]
    for grey, name in enumerate(names):
        (tmp_path / name).write_bytes(cv2.imencode(".png", np.full((8, 8), grey, np.uint8))[1])
    for litter in ("._IMG 1.png", "Thumbs.db", "notes.txt"):
        (tmp_path / litter).write_bytes(b"litter")
    seen = [(frame.pixels[0, 0, 0], frame.t, frame.snapshot) for frame in frames_of(tmp_path)]
    assert seen == [(index, index, True) for index in range(5)]


def test_photos_go_by_their_own_times(tmp_path):
    taken = {
        "IMG_9998.jpg": ("2026:03:04 23:59:58", "9"),
        "IMG_9999.jpg": ("2026:03:04 23:59:59", "05"),
        "IMG_9999_edited.png": None,
        "IMG_0001.jpg": ("2026:03:04 23:59:59", "5"),
        "IMG_0002.jpg": ("    :  :     :  :  ", ""),
        "IMG_0003.png": ("2026:03:05 00:00:01", ""),
        "IMG_0004.png": ("2026:03:05 00:00:01", ""),
    }
    for place, (name, time) in enumerate(taken.items()):
        exif = Image.Exif()
        if time:
            exif[ExifTags.IFD.Exif] = {
                ExifTags.Base.DateTimeOriginal: time[0],
                ExifTags.Base.SubsecTimeOriginal: time[1],
            }
        Image.new("L", (8, 8), 10 * place).save(tmp_path / name, exif=exif)
    assert [round(frame.pixels[0, 0, 0] / 10) for frame in frames_of(tmp_path)] == list(range(len(taken)))


def test_a_folder_names_what_it_lacks_or_cannot_read(tmp_path):
    with pytest.raises(BadInput, match="no pictures"):
        open_recording(tmp_path)
    (tmp_path / "1.HEIC").write_bytes(b"\0\0\0\x18ftypheic")
    with pytest.raises(BadInput, match=r"1\.HEIC is damaged"):
        frames_of(tmp_path)


def test_a_paced_film_takes_its_time_and_misses_no_frame(tmp_path):
    slept = []
    film = open_recording(make_film(tmp_path / "a.mp4", "mp4v"))
    with closing(Paced(film, clock=lambda: sum(slept), sleep=slept.append)) as camera:
        frames = []
        while not camera.ended:
            frames += filter(None, [camera.read(0.03)])
    assert (len(frames), sum(slept), max(slept)) == (30, pytest.approx(2.9), 0.03)
