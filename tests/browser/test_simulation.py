"""Playing by hand on the virtual table, judged through its camera."""

import pytest

from companion.games.registry import GAMES
from companion.simulation.pieces import Figure
from companion.simulation_controls.controls import attach
from companion.table.table import Table
from companion.table.vision_loop import VisionLoop
from tests.browser.checks import accessible
from tests.browser.fingers import expect


@pytest.fixture
def simulation(serve):
    table = Table({name: make(None) for name, make in GAMES.items()}, "fish", {"rules": "printed"})
    camera = attach(table, players=2, seed=1)
    table.send({"command": "sim-set", "playing": False, "speed": 2})
    vision = VisionLoop(table, camera)
    while not table.status.board:
        vision.step(1)
    server = serve(table)
    vision.start()
    yield server, table, camera.scene
    camera.close()
    vision.stop()


@pytest.mark.long
def test_a_foul_is_dragged_called_and_mended_by_taps(simulation, phone):
    server, table, scene = simulation
    page = phone(server)
    page.get_by_role("link", name="Table").click()
    view = page.locator(".sim-view")
    expect(view.locator("img")).to_have_js_property("naturalWidth", 960)

    def on_page(pixel):
        box = view.bounding_box()
        return box["x"] + pixel[0] * box["width"] / 960, box["y"] + pixel[1] * box["height"] / 720

    def cell_with(fish):
        name = next(cell["name"] for cell in table.status.board["cells"] if cell["fish"] == fish)
        return name, on_page(table.status.camera.cells[name])

    (_, three_fish), (right, one_fish) = cell_with(3), cell_with(1)
    penguin = next(piece for piece in scene.stage.pieces if isinstance(piece, Figure))
    page.mouse.move(*on_page(scene.stage.optics.lens.pixel(penguin.at, 0.2)))
    page.mouse.down()
    page.mouse.move(*three_fish, steps=3)
    page.mouse.up()
    expect(page.locator("main").get_by_text("A penguin starts on a tile with one fish.")).to_be_in_viewport()
    accessible(page)

    page.touchscreen.tap(*three_fish)
    page.touchscreen.tap(*one_fish)
    expect(page.get_by_text(f"places a penguin on {right}.").first).to_be_visible()

    view.focus()
    for key in ("ArrowDown", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("You turned a piece.")).to_be_visible()

    page.get_by_role("button", name="Bump the camera").click()
    for name in ("4\N{MULTIPLICATION SIGN}", "Dim the light", "Play"):
        button = page.get_by_role("button", name=name, exact=True)
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_text(f"{scene.colours[1].capitalize()} places a penguin").first).to_be_visible()
