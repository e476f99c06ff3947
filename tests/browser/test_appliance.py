"""The set-up panels for the strip, the focus and the Wi-Fi, and the phone's gift of the time."""

import time
from types import SimpleNamespace

import numpy as np
import pytest

from companion.appliance.focus import FocusPanel
from hardware.camera import Frame
from tests.appliance import test_led_settings, test_network
from tests.browser.checks import accessible
from tests.browser.fingers import expect, press, visit


@pytest.fixture
def set_up(serve, phone):
    def open_page(table, *folded):
        page = phone(serve(table))
        visit(page, "Set-up")
        for title in folded:
            page.get_by_role("heading", name=title).click()
        return page

    return open_page


def test_the_strip_is_set_up_and_its_colour_order_found(set_up, tmp_path):
    box = test_led_settings.Box(tmp_path, 'driver = "spi"')
    page = set_up(box.table, "LED strip")
    press(page, "Set the strip up")
    accessible(page)
    page.get_by_label("How many LEDs").fill("144")
    page.get_by_label("Brightness").fill("25")
    press(page, "Save")
    expect(page.get_by_text("144 LEDs in the order GRB, at 25% brightness.")).to_be_visible()

    press(page, "Check the colours", "Several colours")
    expect(page.get_by_text("144 LEDs in the order GRBW")).to_be_visible()
    press(page, "Check the colours", "All green", "All red")
    expect(page.get_by_text("144 LEDs in the order RGBW")).to_be_visible()

    press(page, "Set the strip up")
    page.get_by_label("The strip is").select_option("On a WLED controller")
    page.get_by_label("The controller's address").fill("http://wled.test/")
    press(page, "Save")
    expect(page.get_by_text("on the WLED controller wled.test,")).to_be_visible()
    assert box.lights.settings.driver == "wled://wled.test"


def test_a_phone_gives_the_time_unasked(serve, phone, tmp_path):
    table = test_led_settings.Box(tmp_path).table
    next_week = "const now = Date.now; Date.now = () => now() + 7 * 86400e3;"
    with phone(serve(table), script=next_week):
        while "clock" in (status := table.status).panels:
            assert table.wait(status.revision, 40) is not status
    assert int((tmp_path / "set-clock").read_text()) > time.time() + 6 * 86400


def test_a_network_is_added_the_card_opened_and_the_camera_focused(set_up):
    box, focused = test_network.Box(), []
    name = "<b>Ferienhaus</b>"
    box.manager.routers[name] = ("a password", "WPA2")
    box.wait(60)
    focus = FocusPanel(box.table, SimpleNamespace(can_focus=True, focus=lambda: focused.append(True)))
    focus.see(frame := Frame(np.zeros((48, 64, 3), np.uint8), 0))
    page = set_up(box.table, "Wi-Fi", "Focus")
    expect(page.get_by_text("has opened its own: Tabletop-ab23")).to_be_visible()

    with page.expect_popup() as opened:
        press(page, "Print the card")
    expect(opened.value.get_by_role("img")).to_have_count(3)
    accessible(opened.value)
    opened.value.close()

    press(page, "Add a network")
    expect(page.locator("datalist option")).to_have_attribute("value", name)
    accessible(page)
    page.get_by_label("Its name").fill(name)
    page.get_by_label("Its password").fill("a password")
    press(page, "Join")
    expect(page.get_by_role("dialog")).to_have_count(0)
    box.keeper.check()
    expect(page.get_by_text(f"The table is on {name}.")).to_be_visible()

    press(page, "Focus now")
    expect(page.get_by_text("Focusing.").first).to_be_visible()
    focus.see(frame)
    assert focused == [True]
