"""A whole game from pixels to the page."""

import pytest

from companion.games.registry import GAMES
from companion.simulation_controls.controls import attach
from companion.table.table import Table
from companion.table.vision_loop import VisionLoop
from tests.browser.checks import accessible
from tests.browser.fingers import expect, expect_scores, expect_turns, press, ruling

SMALL_BOARD = [" 1 2 1 3", "2 1 3 1 1", " 1 2 1 2", "1 3 1 2 1"]
MOST_FRAMES = 3000


@pytest.mark.long
def test_a_simulated_game_is_followed_to_its_winner(serve, phone):
    table = Table({"fish": GAMES["fish"](None)}, "fish", {"board": SMALL_BOARD})
    camera = attach(table, players=2, seed=1)
    camera.speed = None
    vision, page, told = VisionLoop(table, camera), phone(serve(table)), []

    for _ in range(MOST_FRAMES):
        vision.step()
        status = table.status
        if status.verdict.kind in ("accepted", "foul", "over") and status.verdict.text not in told[-1:]:
            told.append(status.verdict.text)
            expect(ruling(page)).to_have_text(status.verdict.text)
        if status.phase == "over":
            break

    assert status.phase == "over" and len(told) > 12
    expect_turns(page, len(status.turns))
    expect_scores(page, *(player.score for player in status.players))
    expect(page.locator(".won")).to_have_count(len(status.winners))
    press(page, "Camera's view")
    expect(page.locator(".sea .camera")).to_have_js_property("naturalWidth", status.camera.size[0])
    accessible(page)


def test_set_up_shows_the_board_close_up_or_all_that_the_camera_sees(serve, phone):
    table = Table({"fish": GAMES["fish"](None)}, "fish")
    camera = attach(table, players=2, seed=1)
    camera.speed = None
    vision, page = VisionLoop(table, camera), phone(serve(table))
    for _ in range(5):
        vision.step()
    page.get_by_role("link", name="Set-up").click()
    picture, width = page.locator(".cards .camera"), table.status.camera.size[0]
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    assert picture.evaluate("picture => picture.naturalWidth") < 0.8 * width
    page.get_by_label("Show all that the camera sees").check()
    vision.step()
    expect(picture).to_have_js_property("naturalWidth", width)
