"""The set-up panels for calibration and for shutting down."""

import pytest

from calibration.saved import as_places
from companion.appliance.systemd import Systemd
from tests.appliance.lit_table import LitTable
from tests.browser.checks import accessible
from tests.browser.fingers import expect, press


def test_calibrating_and_shutting_down_from_a_phone(serve, phone, tmp_path):
    lit = LitTable(systemd=Systemd({"COMPANION_SHUTDOWN_FILE": str(tmp_path / "shut-down")}))
    lit.step()
    lit.view.keep({"leds": as_places(lit.pixels(lit.at))})
    lit.until_read()
    page = phone(serve(lit.table, lights=lit.appliance.colours))
    page.get_by_role("link", name="Set-up").click()
    for title in ("Lights and lens", "Switching off"):
        page.get_by_role("heading", name=title).click()

    press(page, "Show the LEDs")
    expect(page.locator(".calibrate-led")).to_have_count(144)
    page.keyboard.press("Escape")

    press(page, "Drag the corners")
    page.wait_for_function("() => document.querySelector('.calibrate-picture img')?.naturalWidth")
    accessible(page)
    picture = page.locator(".calibrate-picture")
    box = picture.bounding_box()
    page.get_by_label("Top left corner").drag_to(
        picture, target_position={"x": 0.1 * box["width"], "y": 0.1 * box["height"]}
    )
    page.get_by_label("Top left corner").press("ArrowRight")
    press(page, "Use these corners")
    expect(page.get_by_role("button", name="Forget the corners")).to_be_visible()
    assert lit.view.view.calibration.corners[0] == pytest.approx((0.11 * 960, 0.1 * 720), abs=6)

    press(page, "Find the LEDs")
    expect(page.get_by_text("Keep hands out of the picture")).to_be_visible()
    lit.camera.trouble, lit.camera.read = "The camera is unplugged.", lambda timeout: None
    lit.view.read(0)
    expect(page.get_by_role("status").get_by_text("The camera is unplugged.")).to_be_visible()

    press(page, "Shut down the table")
    press(page, "Shut down")
    expect(page.get_by_text("Shutting down.").first).to_be_visible()
    assert (tmp_path / "shut-down").exists()
