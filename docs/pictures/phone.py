"""Takes phone.png from a simulated game: python -m docs.pictures.phone"""

import io
import math
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from companion.archive.archive import Archive
from companion.games.registry import GAMES
from companion.simulation_controls.controls import attach
from companion.table.table import Table
from companion.table.vision_loop import VisionLoop
from companion.web.key import TableKey
from companion.web.server import Server
from tests.browser.chromium import launch
from tests.web.tables import play_on

WIDTH, HEIGHT, GAP, TURNS = 360, 700, 16, 21


def screens(table, server, browser):
    def screenshot(path, shown, **phone):
        with browser.new_context(viewport={"width": WIDTH, "height": HEIGHT}, reduced_motion="reduce", **phone) as own:
            page = own.new_page()
            page.goto(f"{server.invitation}#/{path}")
            page.wait_for_selector(shown)
            if page.locator(".fish-note").count():
                page.locator(".fish-note button").click()
            page.wait_for_timeout(1000)
            return Image.open(io.BytesIO(page.screenshot()))

    camera = attach(table, players=3, seed=1)
    camera.speed = None
    vision = VisionLoop(table, camera)
    table.send({"command": "names", "names": {"green": "Mia", "blue": "Tom", "yellow": "Oma"}})
    while len(table.status.turns) < TURNS:
        vision.step()
    yield screenshot("", ".fish-board")

    table.send({"command": "sim-set", "playing": False})
    board, pixels = table.status.board, table.status.camera.cells
    start = board["moves"][0].split("-")[0]
    free = [cell["name"] for cell in board["cells"] if not (cell["taken"] or cell["penguin"])]
    illegal = [name for name in free if f"{start}-{name}" not in board["moves"]]
    end = min(illegal, key=lambda name: math.dist(pixels[start], pixels[name]))
    table.send({"command": "sim-drag", "start": list(pixels[start]), "end": list(pixels[end])})
    while table.status.verdict.kind != "foul":
        vision.step()
    yield screenshot("", ".marked-picture img[src]", locale="de")

    table.send({"command": "taps", "by_taps": True})
    play_on(table)
    yield screenshot("history/1", ".fish-board", color_scheme="dark")


if __name__ == "__main__":
    games = {"fish": GAMES["fish"](None)}
    with TemporaryDirectory() as folder, Archive(Path(folder), games) as archive, sync_playwright() as playwright:
        table = Table(games, "fish", journal=archive.journal)
        with Server(table, archive.history, TableKey(None), "127.0.0.1", 0) as server, launch(playwright) as browser:
            sheet = Image.new("RGB", (3 * WIDTH + 2 * GAP, HEIGHT), "white")
            for number, screen in enumerate(screens(table, server, browser)):
                sheet.paste(screen, (number * (WIDTH + GAP), 0))
    sheet.save(Path(__file__).with_name("phone.png"), optimize=True)
