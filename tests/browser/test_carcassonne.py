"""Carcassonne on a phone."""

import pytest

from companion.games.carcassonne.game import Carcassonne
from companion.games.carcassonne.judging.reading import Reading
from companion.games.carcassonne.rules.tile import Tile
from companion.table.table import Table
from companion.vision.observation import Observation
from hardware.camera import Frame
from tests.browser.checks import accessible
from tests.browser.fingers import expect
from tests.games.carcassonne.games import START, lay, random_record
from tests.games.carcassonne.pictured import picture
from tests.games.carcassonne.watched import WatchedTable
from tests.web.tables import deal


@pytest.fixture
def table(tmp_path):
    return Table({"carcassonne": Carcassonne(tmp_path)}, "carcassonne")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def place(page, x, y):
    return page.locator(f'.carc-target[data-key="{x},{y}"]')


def tap_turn(page, tile, x, y, meeple=None):
    """The gap, the tile, a turn of it where it fits in several ways, and the meeple."""
    laid = page.locator(".turns li").count()
    place(page, x, y).tap()
    page.locator(", ".join(f'dialog [data-tile="{way}"]' for way in Tile.parse(tile).rotations)).tap()
    for _ in range(3):
        if page.locator(".carc-preview").get_attribute("data-tile") != tile:
            page.get_by_role("button", name="Turn it").tap()
    (page.locator(f'[data-meeple="{meeple}"]') if meeple else page.locator("dialog .primary")).tap()
    expect(page.locator(".turns li")).to_have_count(laid + 1)


def entries(table):
    return [turn.entry for turn in table.match.turns]


def test_a_game_with_a_scored_hut_is_entered_by_taps_alone(serve, phone, table):
    table.send({"command": "rules", "rules": {"expansions": ["fishermen", "fish-huts"]}})
    page = phone(serve(table))
    button(page, "Start a game").tap()
    for name in ("Red", "Blue", "Start"):
        button(page.locator("dialog"), name).tap()

    tap_turn(page, START, 0, 0)
    tap_turn(page, "hut river:EW", 0, 1, "hut")
    tap_turn(page, "river:EW", 1, 1, "field:ER")
    tap_turn(page, "river:EW", -1, 1)
    tap_turn(page, "road:EW", 1, 0, "road:E")
    tap_turn(page, "road:NE", -1, 0)
    tap_turn(page, "river:ES", 1, 2)
    tap_turn(page, "river:SW", -1, 2)

    expect(page.locator(".carc-awards")).to_contain_text("Fish hut: 7, and 2 for each of two river corners: 11")
    expect(page.locator(".carc-details")).to_contain_text("Take back 1 meeple for Red.")
    expect(page.locator(".carc-bonus")).to_have_count(2)
    expect(page.locator(".player .score")).to_have_text(["11", "0"])
    undo, tabs = button(page, "Undo").bounding_box(), page.locator("#tabs").bounding_box()
    assert undo["y"] + undo["height"] <= tabs["y"]
    accessible(page)

    button(page, "End").tap()
    button(page, "End it and count the score").tap()
    expect(page.locator(".carc-awards")).to_contain_text("Unfinished road: 1 for each of 3 tiles: 3")
    expect(page.locator(".player .score")).to_have_text(["11", "3"])
    page.locator(".carc-awards button").last.tap()
    expect(page.locator(".carc-veil")).to_have_count(1)


def test_a_turn_by_keyboard_on_a_turned_board_and_its_correction(serve, phone, table):
    deal(table, entries=[lay(START, 0, 0)])
    page = phone(serve(table), dark=True)
    button(page, "Turn the board").tap()
    page.locator('.carc-target[tabindex="0"]').focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".carc-target:focus")).to_have_attribute("data-key", "1,0")  # north lies to the right now
    page.keyboard.press("Enter")
    button(page, "city at the left, 5 left").press("Enter")
    expect(page.locator(".carc-spot")).to_have_count(2)
    accessible(page)
    button(page, "Put a knight in the city at the left (+4)").press("Enter")
    expect(page.locator(".player .score")).to_have_text(["4", "0"])
    assert entries(table)[1] == lay("city:S", 0, -1, "city:S")

    page.locator(".turns button", has_text="knight").tap()
    expect(page.locator(".task")).to_contain_text("Turn 2")
    place(page, 1, 0).tap()
    button(page, "city at the left, 5 left").tap()
    button(page, "No meeple").tap()
    expect(page.locator(".player .score")).to_have_text(["0", "0"])

    button(page, "Fix").tap()
    button(page, "Add a forgotten meeple").tap()
    place(page, 0, 0).tap()
    button(page.locator("dialog"), "Red").tap()
    page.locator('[data-meeple="road:E"]').tap()
    expect(page.locator(".carc-meeple")).to_have_count(1)
    assert entries(table)[2] == {"at": [0, 0], "meeple": "road:E", "player": "red"}


def test_a_tile_of_ones_own_is_described_counted_and_put_aside(serve, phone, table, tmp_path):
    deal(table, entries=[lay("monastery", 0, 0)])
    page = phone(serve(table))
    button(page, "Tiles left").tap()
    expect(page.locator(".carc-details")).to_contain_text("71 tiles left")
    button(page, "Add tiles of your own").tap()
    button(page, "Add a tile…").tap()
    for side in ("top", "right", "bottom", "left"):
        button(page, f"{side} side: field").tap()
    button(page, "Cities: joined").tap()
    button(page, "pigsty").tap()
    accessible(page)
    button(page, "Use this tile").tap()
    own = "city:E city:N city:S city:W pigsty"
    expect(page.locator(".carc-owned")).to_contain_text(own)
    assert (tmp_path / "carcassonne-tiles.txt").read_text().endswith(f"own: 1 x {own}\n")

    page.locator("#tabs a").first.tap()
    if button(page, "Tiles left").get_attribute("aria-pressed") == "false":
        button(page, "Tiles left").tap()
    expect(page.locator(".carc-details")).to_contain_text("72 tiles left")
    page.locator(f'[data-tile="{own}"]').tap()
    button(page, "Put it aside").tap()
    expect(page.locator(".turns li")).to_have_count(2)
    assert entries(table)[1] == {"tile": own, "discard": True}


def test_the_last_tile_brings_the_final_scoring(serve, phone, table):
    record = random_record(1)
    deal(table, record["players"], record["moves"])
    page = phone(serve(table))
    button(page, "Do the final scoring").tap()
    expect(page.locator(".carc-details")).to_contain_text("Final scoring")
    expect(page.locator(".carc-awards li")).to_have_count(len(table.match.position.awards))


def test_the_board_zooms_and_a_drag_pans_it_without_entering_a_turn(serve, phone, table):
    deal(table, entries=[lay("road:EW", x, 0) for x in range(8)])
    page = phone(serve(table))

    def shown():
        return [float(number) for number in page.locator(".carc-map").get_attribute("viewBox").split()]

    whole = shown()
    button(page, "Zoom in").tap()
    zoomed = shown()
    place(page, 3, -1).hover()
    page.mouse.down()
    gap = place(page, 3, -1).bounding_box()
    page.mouse.move(gap["x"] - 40, gap["y"] + gap["height"] / 2, steps=6)
    page.mouse.up()
    assert zoomed[2] < whole[2]
    assert shown()[0] > zoomed[0]
    place(page, 4, 1).press("0")
    assert shown() == pytest.approx(whole, abs=0.1)
    expect(page.locator("dialog")).to_have_count(0)


def test_a_tile_is_asked_about_in_pictures_that_turn_with_the_board(serve, phone, table):
    watched, toss_up = WatchedTable(), {"city:SE": 0, "city:SE+": 0.3, "city:SW": 0.5}
    for _ in range(2):
        table.hear(Frame(picture({}), watched.t), Observation("clear", Reading(tiles=dict(watched.tiles)))).result()
        watched.lay(toss_up, 0, -1).look()
    page = phone(serve(table))
    pictures = page.locator(".answers button svg")
    expect(pictures).to_have_count(3)
    expect(pictures.nth(1)).to_have_accessible_name("city with 1 shield at the right and bottom")
    expect(page.locator(".sea")).to_be_in_viewport(ratio=0.9)
    accessible(page)
    button(page, "Turn the board").tap()
    button(page.locator(".answers"), "city with 1 shield at the bottom and left").tap()
    expect(pictures).to_have_count(0)
    assert entries(table)[-1]["tile"] == "city:ES+"
