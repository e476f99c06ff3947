"""A phone as the camera of a real `companion run`."""

import signal
import zipfile
from contextlib import ExitStack, closing
from itertools import takewhile

import pytest

from companion.camera_switch.phone import PAUSES, SILENT
from companion.files.recordings import open_recording
from companion.games.fish.game import Fish
from companion.table.replay import replay
from tests.browser.checks import accessible
from tests.browser.filming import FILM, camera_address, camera_phone, projected
from tests.cli.processes import flags_for, started

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect

NO_MEDIA_DEVICES = "delete Navigator.prototype.mediaDevices"
"""As on plain HTTP anywhere but loopback."""
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def run(tmp_path):
    with ExitStack() as running:
        words = ("run", "--camera", "none", "--rules", "printed", *flags_for(tmp_path))
        yield lambda *more: running.enter_context(started(*words, *more))


@pytest.mark.long
def test_a_filmed_game_goes_on_through_a_dropped_connection_and_a_restart(shared, playwright, run, phone, tolerated):
    tolerated.append("ERR_")
    with closing(open_recording(shared / FILM)) as film:
        calls = list(takewhile(lambda each: each[1] < 60, replay(film, Fish(), {"rules": "printed"})))
    told = [(call.event, call.details["text"], t) for call, t in calls if call.event in ("place", "move", "foul")]
    assert [event for event, _, _ in told].count("foul") == 1
    table = run()
    watcher, https_port = phone(table, key=False), table.ask("/api/table")["https_port"]
    listed, verdict = watcher.locator(".turns ol .words"), watcher.locator(".verdict .ruling")
    with camera_phone(playwright) as camera, projected(camera, shared / FILM) as play:

        def follow(calls):
            for event, text, t in calls:
                play(until=t)
                expect(verdict if event == "foul" else listed.first).to_have_text(text)

        camera.goto(camera_address(table))
        play(until=0)
        camera.get_by_role("button", name="Start the camera").click()
        table.until(lambda status: status["board"])
        follow(told[:1])

        camera.context.set_offline(True)
        expect(verdict).to_have_text(SILENT)
        play(until=told[1][2])
        camera.context.set_offline(False)
        expect(listed.first).to_have_text(told[1][1])
        follow(told[2:10])

        assert table.stop(signal.SIGTERM) == (0, b"")
        table = run("--port", table.url.port, "--https-port", https_port)
        table.until(lambda status: status["camera"]["cells"])
        follow(told[10:])
        assert listed.all_inner_texts()[::-1] == [text for event, text, _ in told if event != "foul"]


@pytest.mark.long
def test_one_phone_takes_over_from_another_and_a_locked_screen_is_told(playwright, run, phone):
    table = run()
    watcher = phone(table)
    verdict = watcher.locator(".verdict .ruling")
    expect(watcher.get_by_role("link", name="Use this phone as the camera")).to_be_visible()
    with camera_phone(playwright) as first:
        second = first.context.new_page()
        for page in (first, second):
            page.goto(camera_address(table))
            page.get_by_role("button", name="Start the camera").click()
            table.until(lambda status: status["camera"]["size"])
        expect(first.get_by_role("alert")).to_have_text("The table has another camera now.")
        second.reload()
        expect(second.locator(".instruction")).to_be_visible()
        accessible(second)
        second.evaluate(HIDE, True)
        expect(verdict).to_have_text(PAUSES["hidden"])
        second.evaluate(HIDE, False)
        table.until(lambda status: not status["camera"]["trouble"])
        second.get_by_role("button", name="Dim the screen").click()
        second.get_by_role("button", name="Tap to wake").click()
        second.get_by_role("button", name="Stop filming").click()
        expect(verdict).to_have_text(PAUSES["stopped"])


def test_on_plain_http_a_phone_is_led_to_the_warning_or_takes_photos_and_saves_a_report(shared, run, phone):
    table = run()
    page = phone(table, script=NO_MEDIA_DEVICES)
    page.get_by_role("link", name="Use this phone as the camera").click()
    expect(page.get_by_role("link", name="Go on to the warning")).to_have_attribute("href", camera_address(table))
    page.get_by_role("button", name="Android").click()
    expect(page.locator("mark").first).to_have_text("Advanced")
    accessible(page)

    page.locator("input[type=file]").set_input_files(shared / "fish/photos/ffg-opening.jpg")
    expect(page.locator(".verdict .ruling")).to_contain_text("The board is ready")
    expect(page.get_by_role("button", name="Take a photo of this turn")).to_be_visible()

    for label in ("Fix", "Save what the referee saw"):
        page.get_by_role("button", name=label, exact=True).click()
    expect(page.locator(".report-pictures img")).to_have_count(2)
    accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the file").click()
    with zipfile.ZipFile(download.value.path()) as saved:
        assert {"recording.json", "00000.jpg", "00001.jpg"} <= set(saved.namelist())
