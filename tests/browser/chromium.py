"""The system's Chromium, for tests and benchmarks."""

import os
import shutil

PHONE = (360, 740)
TABLET = (820, 1180)
LAPTOP = (1366, 740)
TELEVISION = (1920, 1080)


def find_chromium():
    """The headless shell comes first: it is the same engine for half the processor time."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright, *flags):
    """Chromium's sandbox refuses to run as root, and only there is it left off."""
    no_gpu = ["--disable-gpu", "--disable-software-rasterizer"]  # The page has no use for an emulated one.
    return playwright.chromium.launch(
        executable_path=find_chromium(), chromium_sandbox=os.geteuid() != 0, args=[*no_gpu, *flags]
    )
