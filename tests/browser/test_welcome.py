"""The first five minutes: from an empty data folder to a game."""

import signal
from contextlib import ExitStack

import cv2
import pytest

from companion.games.registry import make_games
from companion.table.table import Table
from tests.browser.checks import accessible
from tests.browser.filming import as_fake_camera, camera_phone
from tests.browser.fingers import expect, press, visit
from tests.cli.processes import flags_for, started

ONLY_SECURE_PAGES_FILM = "if (location.protocol === 'http:') delete Navigator.prototype.mediaDevices"
"""As anywhere but on loopback."""
WEBCAM_SECONDS = 600


@pytest.fixture
def run(tmp_path):
    with ExitStack() as running:
        flags = [*flags_for(tmp_path), "--leds", "auto"]
        yield lambda camera: running.enter_context(started("run", "--camera", camera, *flags))


@pytest.fixture
def webcam(shared, tmp_path):
    """A film of a table with no game on it."""
    path, picture = tmp_path / "webcam.avi", cv2.resize(cv2.imread(str(shared / "clutter/03.jpg")), (320, 240))
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 2, (320, 240))
    for _ in range(2 * WEBCAM_SECONDS):
        writer.write(picture)
    writer.release()
    return path


@pytest.mark.long
def test_three_taps_lead_from_a_webcam_with_no_board_to_refereed_carcassonne(
    shared, tmp_path, playwright, browser, run, webcam
):
    table = run(webcam)
    with browser.new_context() as context:
        laptop = context.new_page()
        laptop.goto(table.invitation)
        expect(laptop.get_by_alt_text("The QR code for a camera phone")).to_be_in_viewport()
        expect(laptop.get_by_alt_text("The camera's view of the table")).to_be_in_viewport()
        expect(laptop.locator(".notice, [data-panel=coach], #strip:visible")).to_have_count(0)
        accessible(laptop)
    with camera_phone(playwright, as_fake_camera(shared / "carcassonne/film/balcony.mp4", 60, tmp_path)) as phone:
        phone.add_init_script(ONLY_SECURE_PAGES_FILM)
        phone.goto(table.invitation)
        phone.get_by_role("link", name="Use this phone as the camera").tap()
        onward = phone.get_by_role("link", name="Go on to the warning")
        expect(onward).to_be_visible()
        phone.route("https://**", lambda route: (phone.context.clear_cookies(), route.continue_()), times=1)
        onward.tap()
        phone.get_by_role("button", name="Start the camera").tap()
        status = table.until(lambda status: len(status["turns"]) >= 3)
    assert (status["game"], status["by_taps"], status["verdict"]["kind"] == "foul") == ("carcassonne", False, False)


@pytest.mark.long
def test_a_camera_phone_outlasts_a_reload_on_any_screen_and_changes_its_lens(playwright, run):
    table = run("none")
    with camera_phone(playwright, lenses=2) as phone:
        phone.goto(table.ask("/api/table")["camera_link"])
        press(phone, "Start the camera")
        lens = "document.querySelector('video:not(#awake)').srcObject.getVideoTracks()[0].label"
        with phone.expect_request("**/api/camera?*") as first:
            pass
        before = phone.evaluate(lens)
        with phone.expect_request(lambda sent: "/api/camera?" in sent.url and sent.url != first.value.url) as second:
            press(phone, "Another lens")
        assert (chosen := phone.evaluate(lens)) != before
        visit(phone, "History")
        phone.reload()
        with phone.expect_response(second.value.url) as again:
            pass
        assert (again.value.ok, phone.evaluate(lens)) == (True, chosen)


def test_with_no_camera_one_tap_leads_to_a_lesson_a_page_of_the_other_game_or_a_photo(shared, run, phone):
    table = run("none")
    page = phone(table)
    expect(page.get_by_role("button", name="Teach a tile")).to_be_visible()
    expect(page.locator(".notice:visible, .verdict:visible, [data-panel=coach]")).to_have_count(0)
    accessible(page)
    press(page, "Score this table")
    expect(page.get_by_role("button", name="Choose a photo")).to_be_visible()
    visit(page, "Game")
    page.get_by_role("link", name="How to play").tap()
    expect(page.get_by_role("heading", name="How to play")).to_be_visible()
    visit(page, "Game")
    page.get_by_label("Score from a photo").set_input_files(shared / "fish/photos/ffg-opening.jpg")
    expect(page.locator(".verdict .ruling")).to_contain_text("The board is ready")


@pytest.mark.long
def test_a_photo_after_each_turn_outlasts_a_restart(shared, run, phone, tolerated):
    tolerated.append("ERR_")
    table = run("none")
    page = phone(table)
    page.get_by_label("Score from a photo").set_input_files(shared / "fish/photos/ffg-opening.jpg")
    expect(page.get_by_role("button", name="Take a photo of this turn")).to_be_visible()
    assert table.stop(signal.SIGTERM) == (0, b"")
    expect(phone(run("auto")).get_by_role("button", name="Take a photo of this turn")).to_be_visible()


def test_the_offer_of_another_game_is_taken_with_a_tap(serve, phone):
    table = Table(make_games(), "fish")
    page = phone(serve(table))
    table.send({"command": "new", "players": ["red", "blue"]})
    table.post("other-game", {"game": "carcassonne", "title": "Carcassonne"})
    with page.expect_response("**/api/commands*"):
        press(page, "Switch to Carcassonne")
    assert table.status.game == "carcassonne"
