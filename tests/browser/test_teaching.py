"""Teaching a set on a phone, from the first photo to the box."""

import cv2
import pytest

from companion.games.carcassonne.game import Carcassonne
from companion.table.table import Table
from companion.vision.observation import Observation
from hardware.camera import Frame
from tests.browser.checks import accessible
from tests.games.carcassonne.pictured import SIZE, picture, pixel
from tests.web.tables import deal

pytestmark = pytest.mark.long

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect


def tap(within, name):
    within.get_by_role("button", name=name).first.tap()


def choose(page, *texts):
    pixels = picture({(place, 0): text for place, text in enumerate(texts)}, pitch=1.5)
    file = {"name": "tiles.jpg", "mimeType": "image/jpeg", "buffer": cv2.imencode(".jpg", pixels)[1].tobytes()}
    page.get_by_label("Choose a photo").set_input_files(file)


@pytest.fixture
def page(serve, phone, tmp_path):
    page = phone(serve(Table({"carcassonne": Carcassonne(tmp_path)}, "carcassonne")))
    tap(page, "Teach a tile")
    return page


def test_a_set_from_two_photos_with_a_tile_added_by_a_tap(page):
    choose(page, "river:EW", "city:NW")
    tap(page, "river at the right and left")
    tap(page, "Leave this one out")
    tap(page, "Add a tile that I missed")
    accessible(page)
    photo = page.locator(".carc-missed image")
    scale, (x, y) = photo.bounding_box()["width"] / SIZE[0], pixel((0, 0))
    photo.tap(position={"x": x * scale, "y": y * scale})
    tap(page, "Use this tile")
    tap(page, "Teach 2 tiles")
    expect(page.get_by_role("button", name="river at the right and left, 1 left")).to_be_in_viewport()
    expect(page.get_by_text("This set is not in the box yet")).to_be_in_viewport()
    accessible(page)

    choose(page, "river:EW")
    tap(page, "Teach 1 tile")
    tap(page, "These are further tiles")
    expect(page.get_by_role("button", name="river at the right and left, 2 left")).to_be_in_viewport()


def test_a_camera_game_with_huts_offers_once_to_teach_them(serve, phone, tmp_path):
    table = Table({"carcassonne": Carcassonne(tmp_path)}, "carcassonne")
    deal(table, expansions=["fish-huts"])
    page = phone(serve(table))
    offer, board = page.get_by_role("button", name="Teach the huts"), page.locator(".carc-details")
    expect(board).to_be_visible()
    expect(offer).to_have_count(0)
    table.hear(Frame(picture({}), 0), Observation("searching")).result()
    page.reload()
    expect(offer).to_be_visible()
    accessible(page)
    offer.tap()
    expect(page.get_by_role("button", name="Choose a PDF")).to_be_visible()
    page.locator("#tabs a").first.tap()
    page.reload()
    expect(board).to_be_visible()
    expect(page.get_by_text("your sheet of huts")).to_have_count(0)


def test_the_editor_keeps_an_inn_when_a_road_is_added(page):
    choose(page, "road:EW")
    tap(page, "road at the right and left")
    tap(page, "inn")
    tap(page, "bottom side: field")
    while not page.get_by_role("button", name="bottom side: road").count():
        tap(page, "bottom side:")
    tap(page, "Use this tile")
    expect(page.locator(".carc-snapshot").get_by_role("button", name="inn")).to_have_count(1)
