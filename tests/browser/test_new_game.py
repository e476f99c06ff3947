"""New game, the Table tab's own scores and Hint, and long names."""

from contextlib import ExitStack

import pytest

from companion.coach_service import service
from companion.games.registry import GAMES
from companion.simulation.pieces import Figure
from companion.simulation_controls.controls import attach
from companion.table.table import Table
from companion.table.vision_loop import VisionLoop
from tests.browser.checks import accessible
from tests.browser.chromium import PHONE, TELEVISION
from tests.browser.fingers import expect, expect_scores, press, visit
from tests.coach_service.tables import QUICK
from tests.web.tables import deal, show

pytestmark = pytest.mark.long


@pytest.fixture
def table():
    return Table({name: make(None) for name, make in GAMES.items()}, "fish")


@pytest.fixture
def simulate(table, serve):
    """Gives the server, the camera, and a function that runs the simulation until something has happened."""
    with ExitStack() as stack:

        def simulate(game):
            table.send({"command": "new", "game": game})
            stack.enter_context(service.attach(table, None, QUICK))
            camera = attach(table, players=2, seed=1)
            camera.speed = None
            vision = VisionLoop(table, camera)

            def until(happened):
                for _ in range(1000):
                    for _ in range(2):
                        if not camera.scene.stage.clear:  # pictures of hands cost time and settle nothing
                            camera.skip()
                    vision.step()
                    table.submit(lambda: None).result()
                    if happened():
                        return
                pytest.fail(f"It did not happen. The referee says: {table.status.verdict.text}")

            until(lambda: True)
            return serve(table), camera, until

        yield simulate


def start(page):
    accessible(page)
    expect(page.get_by_role("button", name="Start", exact=True)).to_be_in_viewport(ratio=0.99)
    press(page, "Start")
    expect(page.locator("dialog")).to_have_count(0)


def test_players_names_and_expansions_are_set_in_one_sheet(table, serve, phone):
    page = phone(serve(table))
    press(page, "Start a game", "Carcassonne", "Pink", "Red")
    page.get_by_label("Pink's name").fill("<b>Ida")
    page.get_by_role("switch", name="The Abbot").check()
    page.get_by_label("Farmers").select_option(label="Without, for beginners")
    start(page)
    assert [player.name for player in table.status.players] == ["<b>Ida", "Red"]
    assert table.status.header.items() >= table.status.house_rules.items()
    assert table.status.house_rules == {"expansions": ["abbot"], "farmers": False}

    visit(page, "Set-up")
    press(page, "New game")
    sheet = page.locator("dialog")
    expect(sheet.get_by_label("Pink's name")).to_have_value("<b>Ida")
    sheet.get_by_role("switch", name="The Abbot").uncheck()
    press(sheet, "Close")
    assert table.status.house_rules["expansions"] == ["abbot"]


def test_under_a_camera_the_sheet_sets_names_and_rules(table, serve, phone):
    show(table, state="searching")
    page = phone(serve(table))
    visit(page, "Set-up")
    press(page, "New game")
    page.locator("dialog").get_by_label("Blue's name").fill("Ben")
    page.locator("dialog").get_by_role("combobox", name="Rules").first.select_option(label="As printed")
    start(page)
    status = table.status.as_json()
    assert (status["by_taps"], status["house_rules"]) == (False, {"rules": "printed"})
    assert status.get("next_names", status["names"]) == {"blue": "Ben"}


def test_the_sheet_lays_the_virtual_table(table, simulate, phone):
    server, camera, until = simulate("carcassonne")
    page = phone(server)
    visit(page, "Set-up")
    press(page, "New game")
    sheet = page.locator("dialog")
    expect(sheet.get_by_label("Fish Huts")).to_be_checked()
    sheet.get_by_label("Fish Huts").uncheck()
    chosen = (*camera.scene.colours, "pink")
    press(sheet, "Pink")
    start(page)
    until(lambda: table.status.turns)
    assert (camera.scene.colours, table.status.header["expansions"]) == (chosen, ["river"])


@pytest.mark.parametrize("game", GAMES)
def test_the_table_tab_has_the_scores_the_turn_and_a_hint(table, simulate, phone, game):
    server, camera, until = simulate(game)
    until(lambda: len(table.status.players) == 2 and table.status.turn)
    page = phone(server)
    visit(page, "Table")
    expect_scores(page, *(player.score for player in table.status.players))
    expect(page.locator('.player[aria-current="true"]')).to_have_attribute("data-colour", table.status.turn)
    press(page, "Hint")
    expect(page.locator('[data-advice="hint"]')).to_be_in_viewport()
    expect(page.locator('.sim-layer [style*="mark-hint"]').first).to_be_in_viewport()
    accessible(page)
    if game == "carcassonne":
        assert camera.scene.in_hand["tile"]
        press(page, "Show which way round")
        expect(page.locator("dialog .sea svg").first).to_be_visible()
        press(page, "Done")

    table.send({"command": "sim-set", "person": camera.scene.colours[0]})
    table.send({"command": "end"})
    until(lambda: True)
    expect(page.get_by_text("The result stays")).to_be_visible()
    press(page, "New game")
    start(page)
    expect(page.locator(".sim-view")).to_be_visible()
    assert table.status.phase == "setup"


def test_two_fingers_zoom_the_table_and_one_still_moves_a_piece(table, simulate, phone):
    server, camera, until = simulate("fish")
    table.send({"command": "sim-set", "playing": False})
    until(lambda: table.status.board)
    page = phone(server)
    visit(page, "Table")
    view, touches = page.locator(".sim-view"), page.context.new_cdp_session(page)
    expect(view).to_have_js_property("clientWidth", PHONE[0])
    penguin = next(piece for piece in camera.scene.stage.pieces if isinstance(piece, Figure))
    pixel = camera.scene.stage.optics.lens.pixel(penguin.at, 0.2)

    def penguin_on_page():
        box = view.bounding_box()
        return box["x"] + pixel[0] * box["width"] / 960, box["y"] + pixel[1] * box["height"] / 720

    x, y = penguin_on_page()
    for kind, spread in (("touchStart", 20), ("touchMove", 40), ("touchMove", 60), ("touchEnd", None)):
        points = [{"x": x, "y": y + side * spread, "id": side + 1} for side in (-1, 1) if spread]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(view).to_have_js_property("clientWidth", 3 * PHONE[0])
    assert penguin_on_page() == pytest.approx((x, y), abs=3)

    with page.expect_response("**/api/commands*") as first_command:
        for _ in range(2):
            page.touchscreen.tap(*penguin_on_page())
    assert first_command.value.request.post_data_json["command"] == "sim-turn"
    until(lambda: table.status.panels["simulation"]["note"] == f"You turned a {penguin.name}.")
    press(page, *["Zoom out"] * 3)
    expect(view).to_have_js_property("clientWidth", PHONE[0])


@pytest.mark.parametrize("size", [PHONE, TELEVISION])
def test_long_names_are_shown_whole(table, serve, phone, size):
    colours = ["red", "blue", "green", "yellow", "black", "pink"]
    names = {colour: f"Grandmother Elisabeth {number}" for number, colour in enumerate(colours)}
    table.send({"command": "names", "names": names})
    table.send({"command": "new", "game": "carcassonne"})
    page = phone(serve(table), size=size)
    for count in (2, 4, 6):
        deal(table, colours[:count])
        shown = page.locator(".scores .name")
        expect(shown).to_have_text(list(names.values())[:count])
        assert shown.evaluate_all("names => names.every((name) => name.scrollWidth <= name.clientWidth)")
        accessible(page)
