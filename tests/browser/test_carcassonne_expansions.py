"""The expansions, a late game's map and sets of tiles, on a phone."""

import json

import cv2
import pytest

from companion.games.carcassonne.game import Carcassonne
from companion.games.carcassonne.judging.reading import Reading
from companion.table.table import Table
from companion.vision.observation import Observation
from hardware.camera import Frame
from tests.browser.checks import accessible
from tests.browser.fingers import expect
from tests.browser.test_carcassonne import button, entries, place, tap_turn
from tests.games.carcassonne.games import START, random_record
from tests.games.carcassonne.pictured import SHEET, as_pdf, picture, sheet
from tests.games.carcassonne.watched import WatchedTable
from tests.web.tables import deal


@pytest.fixture
def table(tmp_path):
    return Table({"carcassonne": Carcassonne(tmp_path)}, "carcassonne")


def show(table, watched):
    """Gives the table the reading that was written down, with a picture to match."""
    pixels = picture({cell: seen.likeliest.text for cell, seen in watched.tiles.items()})
    reading = Reading(tiles=dict(watched.tiles), meeples=tuple(watched.meeples.values()))
    watched.t += 1
    table.hear(Frame(pixels, watched.t), Observation("clear", reading)).result()


def test_a_hut_with_a_pigsty_an_inn_and_a_cathedral_are_scored_by_taps(serve, phone, table):
    rules = {"expansions": ["fishermen", "fish-huts", "inns-cathedrals"], "edition": "2014"}
    table.send({"command": "rules", "rules": rules})
    page = phone(serve(table))
    button(page, "Start a game").tap()
    for name in ("Red", "Blue", "Start"):
        button(page.locator("dialog"), name).tap()
    awards, scores = page.locator(".carc-awards"), page.locator(".player .score")

    tap_turn(page, START, 0, 0)
    tap_turn(page, "hut river:EW", 0, 1, "hut")
    tap_turn(page, "pigsty road:EW", 1, 0, "road:E")
    tap_turn(page, "garden road:EW*", -1, 0)
    tap_turn(page, "monastery", 0, 2)
    tap_turn(page, "monastery", 1, 2)
    tap_turn(page, "monastery", -1, 2)
    expect(awards).to_contain_text("Fish hut: 7, and 2 for one pigsty corner: 9")

    tap_turn(page, "monastery road:W", 2, 0)
    tap_turn(page, "monastery road:E", -2, 0)
    expect(awards).to_contain_text("Road with an inn: 2 for each of 5 tiles: 10")
    expect(scores).to_have_text(["9", "10"])

    place(page, 0, -1).tap()
    button(page, "city with a cathedral at the top, right, bottom and left, 2 left").tap()
    button(page, "Large meeple").tap()
    accessible(page)
    page.locator('[data-meeple="city:N"]').tap()
    expect(page.locator(".turns")).to_contain_text("a large knight")
    assert entries(table)[-1]["figure"] == "large"
    for tile, x, y in (("city:W", 1, -1), ("city:E", -1, -1), ("city:S", 0, -2)):
        tap_turn(page, tile, x, y)
    expect(awards).to_contain_text("City with a cathedral: 3 for each of 5 tiles: 15")
    expect(scores).to_have_text(["24", "10"])


def test_gaps_stay_a_fingertip_wide_late_in_a_game(serve, phone, table):
    record = random_record(1, tiles=65)
    deal(table, record["players"], record["moves"])
    page = phone(serve(table))
    reach = page.locator(".carc-target .reach").first
    expect(page.locator(".carc-map.zoomed")).to_be_visible()
    assert reach.bounding_box()["width"] >= 43.9
    expect(page.locator(".carc-mark.last")).to_be_in_viewport(ratio=0.9)
    for _ in range(3):
        button(page, "Zoom out").tap()
    assert reach.bounding_box()["width"] < 40


def test_a_fouls_side_is_named_as_the_map_is_turned(serve, phone, table):
    watched = WatchedTable()
    page = phone(serve(table))
    show(table, watched)
    show(table, watched.lay("road:NS", 0, -1))
    expect(page.locator(".ruling")).to_contain_text("meets a city on the bottom side")
    button(page, "Turn the board").tap()
    expect(page.locator(".ruling")).to_contain_text("meets a city on the left side")


def test_a_pigsty_that_scores_is_an_open_point(serve, phone, table):
    table.send({"command": "rules", "rules": {"expansions": ["fishermen", "fish-huts"]}})
    watched, page = WatchedTable(), phone(serve(table))
    show(table, watched)
    show(table, watched.lay("hut river:EW", 0, 1).stand("red", "hut", 0, 1))
    show(table, watched.lay({"pigsty road:EW": 0, "road:EW": 1}, 1, 0))
    for tile in (("road:EW", -1, 0), ("monastery", 0, 2), ("monastery", 1, 2), ("monastery", -1, 2)):
        show(table, watched.lay(*tile))
    expect(page.get_by_role("button", name="No pigs")).to_be_in_viewport(ratio=1)
    expect(page.locator(".player .score")).to_have_text(["9"])
    accessible(page)
    button(page, "No pigs").tap()
    expect(page.locator(".player .score")).to_have_text(["7"])


def test_a_table_with_an_inn_is_scored_from_a_photo(serve, phone, table):
    page = phone(serve(table))
    page.get_by_role("button", name="Score this table").first.tap()
    tiles = {(-1, 0): "road:EW*", (0, 0): START, (1, 0): "road:SW*", (0, -1): "city:NESW*", (0, 1): "monastery"}
    photo = cv2.imencode(".jpg", picture(tiles, [("red", (0, 0))]))[1].tobytes()
    page.get_by_label("Choose a photo").set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo})
    expect(page.locator(".carc-awards")).to_contain_text("Unfinished road with an inn: 0")
    page.get_by_label("Inns and cathedrals count").tap()
    expect(page.locator(".carc-awards")).to_contain_text("Unfinished road: 1 for each of 3 tiles: 3")


@pytest.mark.long
def test_a_sheet_is_taught_from_its_pdf_exported_removed_and_imported(serve, phone, table):
    page = phone(serve(table))
    page.get_by_role("button", name="Teach a tile").first.tap()
    pdf = {"name": "huts.pdf", "mimeType": "application/pdf", "buffer": as_pdf(sheet(SHEET))}
    page.get_by_label("Choose a PDF").set_input_files(pdf)
    expect(page.get_by_label("Put them in the set")).to_have_value("fish-huts")
    accessible(page)
    button(page, "Teach 12 tiles").tap()
    expect(page.get_by_role("status").filter(has_text="they are in the set")).to_be_visible()

    page.locator("#tabs a").first.tap()
    page.get_by_role("button", name="Your own tiles").first.tap()
    rows = page.locator(".carc-owned")
    expect(rows).to_have_count(10)
    with page.expect_download() as download:
        button(page, "Export Fish huts").tap()
    exported = download.value.path().read_bytes()
    assert len(json.loads(exported)["lessons"]) == 12

    rows.first.get_by_role("button").tap()
    expect(page.locator("dialog")).to_contain_text("Remove this tile?")
    expect(rows).to_have_count(10)
    button(page, "Remove it").tap()
    expect(rows).to_have_count(9)
    file = {"name": "set.json", "mimeType": "application/json", "buffer": exported}
    page.get_by_label("Import a set…").set_input_files(file)
    expect(rows).to_have_count(10)
