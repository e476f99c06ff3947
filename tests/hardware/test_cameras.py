import itertools
import os
import queue
import shutil
import ssl
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from hardware.camera import CameraError
from hardware.cameras import CameraOptions, LiveCamera, capture, is_live, open_camera
from hardware.cameras.mjpeg import JpegStream

CALM = CameraOptions(fps=100, retry_seconds=0.02)
HASTY = replace(CALM, stall_seconds=0.3, frozen_seconds=0.15)
JPEGS = [cv2.imencode(".jpg", np.full((48, 64, 3), level, np.uint8))[1].tobytes() for level in (80, 160)]


def read_until(camera, condition):
    deadline = time.monotonic() + 30
    while not condition(frame := camera.read(0.02)):
        assert time.monotonic() < deadline, camera.trouble
    return frame


class PiCamera:
    source = "picam"

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        program = folder / "rpicam-vid"
        script = Path(__file__).with_name("rpicam_vid.py").read_text()
        program.write_text(f"#!{sys.executable} -SE\n{script}\nmain({str(folder)!r})\n")
        program.chmod(0o755)
        for number, jpeg in enumerate(JPEGS):
            (folder / f"{number}.jpg").write_bytes(jpeg)
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
        self.act("well")

    def act(self, mood):
        (self.folder / "mood").write_text(mood)

    def arguments(self):
        return (self.folder / "arguments").read_text()


class PhoneApp(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        kinds = {"/video": "multipart/x-mixed-replace; boundary=b", "/shot": "image/jpeg", "/raw": "video/x-mjpeg"}
        server.login = self.headers["Authorization"]
        if server.mood == "dead":
            return
        self.send_response(200 if self.path in (*kinds, "/") else 404)
        self.send_header("Content-Type", kinds.get(self.path, "text/html"))
        self.end_headers()
        with suppress(OSError):
            while server.mood != "dead" and not server.over.wait(0.01):
                jpeg = JPEGS[0 if server.mood == "frozen" else next(server.count) % 2]
                if server.mood == "stalled":
                    continue
                if self.path == "/raw":
                    self.wfile.write(jpeg * 50)
                    continue
                if self.path != "/video":
                    self.wfile.write(jpeg)
                    return
                self.wfile.write(b"--b\r\nContent-Type: image/jpeg\r\n\r\n" + jpeg + b"\r\n")

    def log_message(self, *_):
        pass


@pytest.fixture
def pi_camera(tmp_path, monkeypatch):
    return PiCamera(tmp_path, monkeypatch)


@pytest.fixture
def stream():
    with ThreadingHTTPServer(("127.0.0.1", 0), PhoneApp) as server:
        server.mood, server.over, server.count = "well", threading.Event(), itertools.count()
        server.act = lambda mood: setattr(server, "mood", mood)
        server.host = f"127.0.0.1:{server.server_port}"
        server.source = f"http://{server.host}/video"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.over.set()
        server.shutdown()


@pytest.fixture
def stills(stream):
    stream.source = f"http://{stream.host}/shot"
    return stream


@pytest.fixture
def webcam(monkeypatch):
    """OpenCV's view of a webcam at /dev/null, which is a device that anyone may open."""

    class Capture:
        source, mood, count = "/dev/null", "well", itertools.count()
        has_motor = True

        def __init__(self, *_):
            Capture.settings = []

        @classmethod
        def act(cls, mood):
            cls.mood = mood

        def isOpened(self):
            return True

        def set(self, key, value):
            self.settings.append((key, value))
            return key != cv2.CAP_PROP_AUTOFOCUS or self.has_motor

        def grab(self):
            time.sleep(0.01)
            return self.mood in ("well", "frozen")

        def retrieve(self):
            return True, np.full((48, 64, 3), 0 if self.mood == "frozen" else next(self.count) % 255, np.uint8)

        def release(self):
            pass

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    return Capture


@pytest.fixture(params=["pi_camera", "stream", "stills", "webcam"])
def device(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("mood", ["stalled", "dead", "frozen"])
def test_a_failure_is_reported_and_recovered_from(device, mood):
    with closing(open_camera(device.source, HASTY, patient=True)) as camera:
        first = read_until(camera, lambda frame: frame and not camera.trouble)
        device.act(mood)
        read_until(camera, lambda _: camera.trouble and ("frozen" in camera.trouble) == (mood == "frozen"))
        device.act("well")
        later = read_until(camera, lambda frame: frame and not camera.trouble)
    assert later.t > first.t
    assert later.pixels.shape == (48, 64, 3)


def test_a_camera_that_opens_but_gives_no_frames_is_one_sentence(device):
    device.act("dead")
    with pytest.raises(CameraError, match=r"^[^\n]+[.?]$"):
        open_camera(device.source, CALM)


def test_a_patient_start_picks_the_camera_up_when_it_comes(device):
    device.act("dead")
    with closing(open_camera(device.source, CALM, patient=True)) as camera:
        read_until(camera, lambda _: camera.trouble)
        device.act("well")
        assert read_until(camera, lambda frame: frame).pixels.shape == (48, 64, 3)


def test_on_windows_a_grab_that_returns_at_once_is_not_called_without_pause(webcam, monkeypatch):
    grabs = itertools.count(1)
    monkeypatch.setattr(capture, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(webcam, "grab", lambda _: next(grabs))
    with closing(capture.open_webcam("0", CALM)) as feed:
        for _ in range(5):
            feed.take()
    assert next(grabs) < 20
    keys = [key for key, _ in webcam.settings]
    assert keys.index(cv2.CAP_PROP_FOURCC) > keys.index(cv2.CAP_PROP_FRAME_HEIGHT)


def test_a_webcam_that_grabs_but_never_gives_a_picture_is_given_up(webcam, monkeypatch):
    monkeypatch.setattr(webcam, "retrieve", lambda _: (False, None))
    with pytest.raises(CameraError, match="No pictures"):
        capture.open_webcam(webcam.source, replace(CALM, start_seconds=0.05)).take()


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_a_camera_that_the_system_withholds_says_where_to_allow_it(webcam, monkeypatch, platform):
    monkeypatch.setattr(capture, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(webcam, "isOpened", lambda _: False)
    with pytest.raises(CameraError, match="Privacy &"):
        open_camera("0", CALM)


def test_a_slow_reader_gets_the_newest_frame_and_gets_it_once():
    shots = queue.Queue()

    class Feed:
        name = "a feed"

        def close(self):
            pass

        def take(self):
            shots.task_done()
            return shots.get()

    shots.put(None)
    shots.get()
    for level in range(5):
        shots.put(np.full((8, 8, 3), level, np.uint8))
    camera = LiveCamera(Feed, replace(CALM, stall_seconds=-1))
    shots.join()
    assert camera.read(0).pixels[0, 0, 0] == 4
    assert camera.read(0) is None
    assert "stopped sending" in camera.trouble, "a driver that hangs is noticed too"
    camera.close()
    shots.put(np.zeros((8, 8, 3), np.uint8))


@pytest.mark.parametrize(
    ("source", "options", "wanted", "unwanted"),
    [
        (None, {}, ["--mode 2304:1296", "--height 720", "--autofocus-mode auto", "--timeout 0"], "--lens-position"),
        (
            "picam",
            {"focus_cm": 50, "mains_hz": 60},
            ["mode manual", "--lens-position 2.00", "period 8333us"],
            "mode auto",
        ),
        ("picam:1", {"width": 640}, ["--camera 1", "--mode 1640:1232", "--width 640 --height 480"], "--autofocus"),
    ],
)
def test_the_pi_camera_sees_its_whole_field_with_steady_focus(pi_camera, source, options, wanted, unwanted):
    open_camera(source, replace(CALM, **options)).close()
    assert [words for words in wanted if words not in pi_camera.arguments()] == []
    assert unwanted not in pi_camera.arguments()


def test_module_3_focuses_again_by_a_new_start_which_is_no_trouble(pi_camera):
    with closing(open_camera("picam", CALM)) as camera:
        (pi_camera.folder / "arguments").unlink()
        camera.focus()
        troubles = set()
        read_until(camera, lambda _: troubles.add(camera.trouble) or (pi_camera.folder / "arguments").exists())
        read_until(camera, lambda frame: frame and "--autofocus-mode auto" in pi_camera.arguments())
        assert (camera.can_focus, troubles) == (True, {None})


@pytest.mark.parametrize(
    ("source", "options"), [("picam:1", {}), ("picam", {"focus_cm": 50}), ("picam", {"hold_focus": False})]
)
def test_a_fixed_or_free_lens_is_not_ours_to_focus(pi_camera, source, options):
    with closing(open_camera(source, replace(CALM, **options))) as camera:
        assert not camera.can_focus


def test_a_pi_camera_in_use_says_so(pi_camera):
    pi_camera.act("busy")
    with pytest.raises(CameraError, match="in use by another program"):
        open_camera("picam", CALM)


@pytest.mark.skipif(sys.platform != "linux", reason="Video4Linux")
class TestWebcams:
    def test_mjpg_is_asked_for_before_the_size(self, webcam):
        open_camera(webcam.source, CALM).close()
        assert webcam.settings[:2] == [(cv2.CAP_PROP_FOURCC, 0x47504A4D), (cv2.CAP_PROP_FRAME_WIDTH, 1280)]

    def test_autofocus_runs_for_a_moment_at_a_time_and_is_left_on_for_the_next_program(self, webcam):
        def switched():
            return [value for key, value in webcam.settings if key == cv2.CAP_PROP_AUTOFOCUS]

        with closing(open_camera(webcam.source, replace(CALM, focus_seconds=0.01))) as camera:
            read_until(camera, lambda _: switched() == [1, 0])
            camera.focus()
            read_until(camera, lambda _: switched() == [1, 0, 1, 0])
        assert switched()[-1] == 1

    def test_a_webcam_with_a_fixed_lens_offers_no_focus(self, webcam):
        webcam.has_motor = False
        with closing(open_camera(webcam.source, CALM)) as camera:
            assert not camera.can_focus

    def test_the_pis_own_video_devices_are_passed_over(self, tmp_path, monkeypatch):
        for device, name in {"video0": "unicam-image", "video10": "bcm2835-codec", "video2": "HD Webcam"}.items():
            (tmp_path / device).mkdir()
            (tmp_path / device / "name").write_text(name)
        monkeypatch.setattr(capture, "VIDEO_CLASS", tmp_path)
        monkeypatch.setattr(capture, "BY_ID", tmp_path)
        assert capture.list_webcams() == ["/dev/video2"]
        (tmp_path / "usb-Webcam-video-index0").touch()
        (tmp_path / "usb-Webcam-video-index1").touch()
        assert capture.list_webcams() == [str(tmp_path / "usb-Webcam-video-index0")]

    def test_1_is_the_second_webcam_where_the_first_has_two_numbers(self, tmp_path, monkeypatch):
        def plug_in(name, first):
            for index in (0, 1):
                node = tmp_path / f"video{first + index}"
                (node / "device").mkdir(parents=True)
                (node / "device" / "driver").symlink_to(tmp_path / "uvcvideo")
                (node / "name").write_text(f"{name}\n")
                (node / "index").write_text(f"{index}\n")

        monkeypatch.setattr(capture, "VIDEO_CLASS", tmp_path)
        plug_in("Lid", 0)
        with pytest.raises(CameraError, match=r"plugged in, or choose 0 \(Lid\)\."):
            capture.open_webcam("1", CALM)
        plug_in("HD Webcam", 2)
        assert list(map(capture.device_numbered, range(3))) == ["/dev/video0", "/dev/video2", "/dev/video2"]

    @pytest.mark.parametrize(("source", "words"), [("/dev/null", "would not open"), ("987", "no camera at")])
    def test_the_real_opencv_is_refused_what_is_no_webcam(self, source, words):
        with pytest.raises(CameraError, match=words):
            open_camera(source, CALM)


@pytest.mark.parametrize(("path", "words"), [("/", "often ends in /video"), ("/wrong", "Error 404")])
def test_a_wrong_address_is_explained_without_its_password(stream, path, words):
    with pytest.raises(CameraError, match=words) as failure:
        open_camera(f"http://ann:s3cret@{stream.host}{path}", CALM)
    assert "s3cret" not in str(failure.value)
    assert stream.login == "Basic YW5uOnMzY3JldA=="


def test_a_self_signed_camera_app_is_named_as_such_and_can_be_accepted(stream, tmp_path):
    with pytest.raises(CameraError, match="with http://"):
        open_camera(f"https://{stream.host}/video", CALM)
    pem, openssl = tmp_path / "app.pem", shutil.which("openssl") or pytest.skip("needs openssl")
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=app", "-keyout", pem, "-out", pem]
    subprocess.run([openssl, *request], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    stream.get_request = lambda: (context.wrap_socket(stream.socket.accept()[0], server_side=True), ("127.0.0.1", 0))
    with pytest.raises(CameraError, match=r"certificate .* camera\.check_certificate"):
        open_camera(f"https://{stream.host}/video", CALM)
    with closing(open_camera(f"https://{stream.host}/video", replace(CALM, check_certificate=False))) as camera:
        assert read_until(camera, lambda frame: frame).pixels.shape == (48, 64, 3)


def test_other_kinds_of_video_go_through_opencv_which_gives_up_on_a_stall(stream):
    with closing(open_camera(f"http://{stream.host}/raw", replace(CALM, stall_seconds=0.3), patient=True)) as camera:
        assert read_until(camera, lambda frame: frame).pixels.shape == (48, 64, 3)
        stream.act("stalled")
        read_until(camera, lambda _: "No pictures are coming" in (camera.trouble or ""))
        stream.act("dead")


@pytest.mark.parametrize("source", ["film.mp4", "file:///film.mp4", "http://", "rtsp://host:port"])
def test_what_is_no_camera_is_refused(source):
    with pytest.raises(CameraError):
        open_camera(source)


def test_films_and_folders_are_not_live():
    assert all(map(is_live, [None, "auto", "PiCam", "0", "/dev/video2", "rtsp://localhost/x", "ftp://localhost"]))
    assert not any(map(is_live, ["game.mp4", "pictures/", "20240101"]))


@pytest.mark.parametrize("chunk", [1, 7, 10_000])
def test_jpegs_are_cut_whole_past_thumbnails_and_broken_ones(chunk):
    thumbnail = b"\xff\xe1" + (len(JPEGS[0]) + 2).to_bytes(2, "big") + JPEGS[0]
    with_thumbnail = JPEGS[1][:2] + thumbnail + JPEGS[1][2:]
    data = b"noise\xff" + with_thumbnail + b"\r\n--b\r\n" + JPEGS[1][:-9] + JPEGS[0]
    jpegs = JpegStream(iter(data[at : at + chunk] for at in range(0, len(data), chunk)).__next__)
    assert [jpegs.take(), jpegs.take()] == [with_thumbnail, JPEGS[0]]


def test_an_endless_stream_of_something_else_is_given_up():
    with pytest.raises(CameraError, match="other than JPEG"):
        JpegStream(lambda: bytes(1 << 20)).take()
