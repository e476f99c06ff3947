"""Cameras that OpenCV reads: USB webcams, and network video such as RTSP."""

import os
import sys
import time
from gettext import gettext
from pathlib import Path

import cv2
import numpy as np

from hardware.camera import CameraError, Picture
from hardware.cameras.feed import CameraOptions, NotAllowed

BY_ID = Path("/dev/v4l/by-id")
VIDEO_CLASS = Path("/sys/class/video4linux")
# The Pi's own video devices open like webcams and never give a frame.
PI_DEVICES = ("unicam", "rp1-cfe", "bcm2835", "pispbe", "rpivid", "rpi-hevc")
# These systems do not say whether a camera is missing, busy or forbidden.
NOT_OPENED = {
    "darwin": gettext(
        "The camera would not open. Allow it for the terminal in System Settings, under Privacy & Security, Camera;"
        " or close the program that is using it."
    ),
    "win32": gettext(
        "The camera would not open. Allow it for desktop apps in Settings, under Privacy & security, Camera;"
        " or close the program that is using it."
    ),
}


def list_webcams() -> list[str]:
    """Webcams, by the names that stay the same from one boot to the next where there are any."""
    if sys.platform != "linux":
        return ["0"]
    if stable := sorted(BY_ID.glob("*-video-index0")):
        return [str(path) for path in stable]
    return _webcam_devices()


def is_pi_device(device: str) -> bool:
    return _sysfs_attribute(device, "name").startswith(PI_DEVICES)


def device_numbered(number: int) -> str:
    """Linux gives most webcams two numbers, the second for metadata, so "1" can only mean the second webcam."""
    device, webcams = f"/dev/video{number}", _webcam_devices()
    return webcams[number] if _is_metadata(device) and number < len(webcams) else device


class CaptureFeed:
    """Grabs every frame, so that none goes stale in the driver, and decodes only those wanted."""

    def __init__(self, capture: cv2.VideoCapture, name: str, options: CameraOptions) -> None:
        self.name = name
        self._capture = capture
        self._interval = 1 / options.fps
        self._patience = self._interval + options.start_seconds
        self._due = 0.0

    def take(self) -> Picture:
        deadline = time.monotonic() + self._patience
        while time.monotonic() < deadline and self._capture.grab():
            now = time.monotonic()
            if now < self._due:
                continue
            self._due = max(self._due + self._interval, now + self._interval / 2)
            decoded, pixels = self._capture.retrieve()
            if decoded:
                return np.asarray(pixels, np.uint8)
            time.sleep(self._interval)
        raise CameraError(f"No pictures are coming from {self.name}; check its connection.")

    def close(self) -> None:
        self._capture.release()


class WebcamFeed(CaptureFeed):
    """Autofocus hunts after every hand, so it is switched on only for a moment at a time."""

    def __init__(self, capture: cv2.VideoCapture, name: str, options: CameraOptions) -> None:
        super().__init__(capture, name, options)
        self._focus_seconds = options.focus_seconds
        self._hold_at: float | None = None
        # A webcam with a fixed lens refuses the setting.
        self.can_focus = options.hold_focus and bool(capture.set(cv2.CAP_PROP_AUTOFOCUS, 1))
        self._focusing = self.can_focus

    def focus(self) -> None:
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        self._focusing, self._hold_at = True, None

    def take(self) -> Picture:
        if sys.platform == "win32":  # DirectShow's `grab` returns at once, and would be called without pause.
            time.sleep(max(0, self._due - time.monotonic()))
        picture = super().take()
        if self._focusing:
            # Counted from the first picture, since the lens does not move before that.
            self._hold_at = self._hold_at or time.monotonic() + self._focus_seconds
            if time.monotonic() >= self._hold_at:
                self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
                self._focusing = False
        return picture

    def close(self) -> None:
        if self.can_focus:  # The camera keeps the setting, and the next program will expect it to focus.
            self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        super().close()


def open_webcam(device: str, options: CameraOptions) -> WebcamFeed:
    """`device` is a number, or on Linux a path."""
    if sys.platform == "linux":
        path = device_numbered(int(device)) if device.isdecimal() else device
        _check_device(path)
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "5")
        capture = cv2.VideoCapture(os.path.realpath(path), cv2.CAP_V4L2)
    else:
        capture = cv2.VideoCapture(int(device) if device.isdecimal() else device)
    if not capture.isOpened():
        if sys.platform in NOT_OPENED:
            raise NotAllowed(NOT_OPENED[sys.platform])
        raise CameraError(f"The camera {device} would not open; another program may be using it.")
    # Without MJPG many webcams manage only a few frames a second. V4L2 wants it before the size, and DirectShow after.
    size = [(cv2.CAP_PROP_FRAME_WIDTH, options.width), (cv2.CAP_PROP_FRAME_HEIGHT, options.height)]
    mjpg = cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")
    for key, value in [*size, mjpg] if sys.platform == "win32" else [mjpg, *size]:
        capture.set(key, value)
    return WebcamFeed(capture, f"the USB camera {device}", options)


def open_video_stream(url: str, name: str, options: CameraOptions) -> CaptureFeed:
    # These timeouts work only when given to the constructor; the default is half a minute.
    timeouts = [
        *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(1000 * options.start_seconds)),
        *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(1000 * options.stall_seconds)),
    ]
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, timeouts)
    if not capture.isOpened():
        raise CameraError(f"No video came from {name}; check the address and the camera app.")
    return CaptureFeed(capture, name, options)


def _check_device(path: str) -> None:
    if _is_metadata(path) or not Path(path).exists():
        others = [
            f"{device.removeprefix('/dev/video')} ({_sysfs_attribute(device, 'name')})" for device in _webcam_devices()
        ]
        choice = f", or choose {' or '.join(others)}" if others else ""
        raise CameraError(f"There is no camera at {path}; check that it is plugged in{choice}.")
    if is_pi_device(path):
        raise CameraError(f'{path} is not a webcam; for the Pi camera module, say "picam".')
    if not os.access(path, os.R_OK | os.W_OK):
        raise CameraError(f"This user may not use {path}; add the user to the group video.")


def _webcam_devices() -> list[str]:
    devices = (f"/dev/{entry.name}" for entry in VIDEO_CLASS.glob("video*"))
    webcams = (device for device in devices if not (is_pi_device(device) or _is_metadata(device)))
    return sorted(webcams, key=lambda device: (len(device), device))


def _is_metadata(device: str) -> bool:
    """Only uvcvideo is known to do this; a capture card's further nodes are further inputs."""
    driver = (VIDEO_CLASS / Path(device).name / "device" / "driver").resolve().name
    return driver == "uvcvideo" and _sysfs_attribute(device, "index") == "1"


def _sysfs_attribute(device: str, name: str) -> str:
    try:
        return (VIDEO_CLASS / Path(device).name / name).read_text(errors="replace").strip()
    except OSError:
        return ""
