"""Chromium as a camera phone, with a film in place of its camera."""

from base64 import b64encode
from contextlib import closing, contextmanager
from itertools import islice

import cv2

from companion.files.recordings import open_recording
from tests.browser.chromium import PHONE, launch

FILM = "fish/traced/propped-phone-3p.mp4"
_REPEATS = 3  # Chromium plays such a file at 30 frames a second, and the films have 10
_SCREEN_AS_CAMERA = """{
    const screen = document.createElement("canvas");
    let picture;
    const draw = () => picture && screen.getContext("2d").drawImage(picture, 0, 0);
    setInterval(draw, 100);
    navigator.mediaDevices.getUserMedia = async () => screen.captureStream();
    window.project = async (jpeg) => {
        const shown = new Promise((resume) => setTimeout(resume, 100));
        picture = await createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0))]));
        Object.assign(screen, { width: picture.width, height: picture.height });
        draw();
        await shown;
    };
}"""


def as_fake_camera(film, seconds, folder):
    path = folder / "camera.mjpeg"
    with closing(open_recording(film)) as recording, path.open("wb") as file:
        for frame in islice(iter(lambda: recording.read(0), None), round(10 * seconds)):
            file.write(_jpeg(frame) * _REPEATS)
    return path


@contextmanager
def projected(page, film):
    """Gives `play(until)`. Unlike Chromium's fake camera, the film then stands still, however slow the machine is."""
    page.add_init_script(_SCREEN_AS_CAMERA)
    with closing(open_recording(film)) as recording:

        def play(until):
            while frame := recording.read(0):
                page.evaluate("jpeg => project(jpeg)", b64encode(_jpeg(frame)).decode())
                if frame.t >= until:
                    return

        yield play


def _jpeg(frame):
    return cv2.imencode(".jpg", frame.pixels, (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes()


@contextmanager
def camera_phone(playwright, fake_camera=None, lenses=1):
    """A page that has passed the certificate's warning, and is allowed the camera."""
    flags = [f"--use-fake-device-for-media-stream=device-count={lenses}", "--use-fake-ui-for-media-stream"]
    flags += [f"--use-file-for-fake-video-capture={fake_camera}"] if fake_camera else []
    with launch(playwright, *flags) as chromium:
        viewport = dict(zip(("width", "height"), PHONE, strict=True))
        page = chromium.new_context(viewport=viewport, ignore_https_errors=True, has_touch=True).new_page()
        page.set_default_timeout(60_000)
        yield page


def camera_address(table):
    return f"https://127.0.0.1:{table.ask('/api/table')['https_port']}/?key={table.key}#/camera"
