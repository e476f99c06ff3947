"""The main flows in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.browser.filming import camera_address
from tests.cli.processes import flags_for, started
from tests.table.scripted import MOVES, NEW_BY_TAPS

webdriver = pytest.importorskip("selenium.webdriver", reason="needs Selenium")
ui = pytest.importorskip("selenium.webdriver.support.ui")
errors = pytest.importorskip("selenium.common.exceptions")

# Selenium warns of its own way of starting this driver.
pytestmark = [pytest.mark.long, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]
MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)


class Page:
    def __init__(self, driver):
        self.driver = driver
        passing = (errors.StaleElementReferenceException, errors.ElementClickInterceptedException)
        self.until = ui.WebDriverWait(driver, 40, 0.1, passing).until

    def find(self, selector, words=""):
        def says(element):
            return words in element.get_property("textContent") and (not words or element.is_displayed())

        def found(driver):
            return next((each for each in driver.find_elements("css selector", selector) if says(each)), None)

        return self.until(found, f"no {selector} says {words!r}")

    def tap(self, words, selector="button, a"):
        def tapped(driver):
            element = self.find(selector, words)
            driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)  # clear of the tabs
            element.click()
            return True

        self.until(tapped)


@pytest.fixture
def page():
    if not (MINI_BROWSER and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("needs WebKitWebDriver and Xvfb on the PATH")
    with ExitStack() as running:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x1000x24"]
        screen = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        running.callback(screen.terminate)
        desktop = {"DISPLAY": f":{int(screen.stdout.readline())}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        options = webdriver.WebKitGTKOptions()
        options.binary_location, options.accept_insecure_certs = str(MINI_BROWSER), True
        for flag in ("--automation", "--enable-media-stream=true", "--enable-mock-capture-devices=true"):
            options.add_argument(flag)
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | desktop)
        driver = running.enter_context(webdriver.WebKitGTK(options, service))
        driver.set_window_size(450, 900)
        yield Page(driver)


@pytest.fixture
def running(tmp_path):
    with started("run", "--camera", "none", *flags_for(tmp_path)) as table:
        yield table


def test_a_game_is_followed_corrected_ended_and_found_in_the_history(page, running):
    page.driver.get(running.invitation)
    page.find(".welcome", "Start a game")
    for command in (NEW_BY_TAPS, *({"command": "play", "entry": move} for move in MOVES[:10])):
        running.ask("/api/commands", command)
    page.find(".verdict", running.ask("/api/status")["verdict"]["text"])
    page.tap("Undo")
    running.until(lambda status: len(status["turns"]) == 9)
    page.tap("Redo")
    running.until(lambda status: len(status["turns"]) == 10)
    running.ask("/api/commands", {"command": "end", "how": "ended"})
    page.find(".verdict", running.ask("/api/status")["verdict"]["text"])
    page.tap("History")
    page.tap("", ".past-games a")
    page.find(".turns", running.ask("/api/status")["turns"][0]["text"])
    page.tap("Set-up")
    page.find("h2", "Other phones")


def test_a_photo_is_refereed_and_reported(shared, page, running):
    page.driver.get(f"{running.invitation}#/camera")
    photo = page.find("input[type=file]")
    page.driver.execute_script("arguments[0].hidden = false", photo)
    photo.send_keys(str(shared / "fish/photos/ffg-opening.jpg"))
    page.find(".verdict", "The board is ready")
    page.tap("Fix")
    page.tap("Save what the referee saw")
    page.find("dialog a", "Save the file")


def test_its_camera_is_sent_over_https(page, running):
    page.driver.get(camera_address(running))
    page.tap("Start the camera")
    assert max(running.until(lambda status: status["camera"]["size"])["camera"]["size"]) == 1280
    page.tap("Stop filming")
    running.until(lambda status: status["camera"]["state"] == "trouble")
