"""The page in German, French and Spanish."""

import re

import pytest

from companion.games.registry import GAMES
from companion.simulation.pieces import Figure
from companion.simulation_controls.controls import attach
from companion.table.table import Table
from companion.table.vision_loop import VisionLoop
from tests.browser.checks import accessible
from tests.browser.fingers import expect, press, ruling, tap, visit
from tests.languages.english import TRANSLATED, english_in
from tests.web.tables import BOARD, PLACINGS, deal, play_on

NARROW = (320, 568)
SMALL_BOARD = [" 1 2 1 3", "2 1 3 1 1", " 1 2 1 2", "1 3 1 2 1"]
_ALL_WORDS = """() => [document.body.innerText, ...["aria-label", "alt", "placeholder"].flatMap((name) =>
    [...document.querySelectorAll(`[${name}]`)].map((element) => element.getAttribute(name)))].join(" ")"""


def expect_no_english(page, code):
    assert not english_in(page.evaluate(_ALL_WORDS), code)
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def watched_foul(serve):
    """A simulated table on which a penguin has just been put on three fish. Gives it, its server and `watch(until)`."""
    table = Table({"fish": GAMES["fish"](None)}, "fish", {"board": SMALL_BOARD, "rules": "printed"})
    camera = attach(table, players=2, seed=1)
    camera.speed = None
    table.send({"command": "sim-set", "playing": False})
    vision, server = VisionLoop(table, camera), serve(table)

    def watch(until):
        assert any(vision.step() and until(table.status) for _ in range(3000))

    watch(lambda status: status.board)
    three = next(cell["name"] for cell in table.status.board["cells"] if cell["fish"] == 3)
    penguin = next(piece for piece in camera.scene.stage.pieces if isinstance(piece, Figure))
    start = camera.scene.stage.optics.lens.pixel(penguin.at, 0.2)
    table.send({"command": "sim-drag", "start": list(map(float, start)), "end": list(table.status.camera.cells[three])})
    watch(lambda status: status.verdict.kind == "foul")
    return table, server, watch


def test_a_game_with_a_foul_is_played_in_german_with_no_english_on_the_screen(serve, phone):
    table, server, watch = watched_foul(serve)
    page, other = phone(server, size=NARROW, locale="de-DE"), phone(server, key=False, locale="es-MX")
    expect(ruling(page)).to_have_text("Ein Pinguin startet auf einer Scholle mit einem Fisch.")
    expect(ruling(other)).to_have_text("Un pingüino empieza en una loseta con un solo pez.")
    expect(page.locator('.marked-picture [data-spot="wrong"]')).to_be_visible()
    expect_no_english(page, "de")
    accessible(page)

    press(page, "Gelten lassen")
    expect(page.locator(".fish-board")).to_be_visible()
    table.send({"command": "sim-set", "playing": True})
    while table.status.phase != "over":
        said = table.status.verdict.text
        watch(lambda status, said=said: status.verdict.text != said)
        expect(page.locator("main .turns li")).to_have_count(len(table.status.turns))
        expect_no_english(page, "de")
        assert not re.search(r"\b[A-H]\d\b", " ".join(page.locator(".words [aria-hidden]").all_inner_texts()))
    expect(ruling(page)).to_contain_text("gewinn")
    for screen in ("Tisch", "Optionen"):
        visit(page, screen)
        expect(page.locator(".play")).to_have_count(0)
        expect_no_english(page, "de")


@pytest.mark.parametrize("code", TRANSLATED)
def test_each_screen_is_in_the_phones_language_and_no_other_is_loaded(code, table, server, phone):
    deal(table, entries=PLACINGS, board=BOARD)
    play_on(table)
    page = phone(server, size=NARROW, locale=code)
    for path, shown in (("", ".won"), ("history", ".past-games a"), ("history/1", ".chart"), ("setup", "select")):
        page.evaluate("path => location.hash = '/' + path", path)
        expect(page.locator(shown).first).to_be_visible()
        expect_no_english(page, code)
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname)")
    assert [path for path in loaded if path.startswith("/languages/")] == [f"/languages/{code}.js"]


def test_a_language_is_chosen_under_set_up_and_kept(table, server, phone):
    deal(table, board=BOARD)
    table.send({"command": "names", "names": {"red": "Zoë"}})
    page = phone(server)
    visit(page, "Set-up")
    page.get_by_label("Language").select_option("Français")
    expect(page.get_by_label("Langue")).to_have_value("Français")
    page.goto(server.address)
    tap(page, "A1")
    expect(page.locator(".ruling [aria-hidden]")).to_have_text("Zoë pose un pingouin.")
    expect(ruling(page)).to_have_text("Zoë pose un pingouin en A1.")
    visit(page, "Réglages")
    page.get_by_label("Langue").select_option("Comme le téléphone")
    expect(page.get_by_label("Language")).to_have_value("Like the phone")


def test_carcassonne_is_tapped_in_german_and_a_side_is_named_as_the_map_is_turned(serve, phone, tolerated):
    tolerated.append("409")
    table = Table({"carcassonne": GAMES["carcassonne"](None)}, "carcassonne")
    deal(table, entries=[{"tile": "city:N road:EW", "at": [0, 0]}])
    page = phone(serve(table), size=NARROW, locale="de")
    page.get_by_role("button", name="Lücke 1 nach oben").click()
    page.locator('dialog [data-tile="city:S"]').click()
    expect(page.get_by_role("button", name="Setz einen Ritter in die Stadt unten (+4)")).to_be_visible()
    expect_no_english(page, "de")
    page.locator('[data-meeple="city:S"]').click()
    expect(ruling(page)).to_contain_text("Stadt: je 2 für 2 Plättchen: 4 für Rot.")
    expect_no_english(page, "de")

    press(page, "Spielfeld drehen")
    send = "(entry) => import('/static/page/api.js').then(({ send }) => send('play', { entry }))"
    page.evaluate(send, {"tile": "city:N", "at": [0, 1]})
    expect(page.locator("#toast")).to_contain_text("Stadt trifft rechts auf Wiese.")


@pytest.mark.parametrize(("locale", "reason"), [("en", "Red wine on the north side"), ("de", "Rot im Norden")])
def test_names_and_sides_go_only_into_their_places(serve, phone, locale, reason):
    table = Table({"carcassonne": GAMES["carcassonne"](None)}, "carcassonne")
    page = phone(serve(table), locale=locale)
    table.send({"command": "new", "players": ["red", "blue"]})
    table.send({"command": "names", "names": {"red": "Ann", "blue": "Red"}})
    table.send({"command": "points", "player": "blue", "points": 2, "reason": reason})
    expect(page.locator(".turns .words").first).to_have_text(re.compile(f"^Red .*: {reason}\\."))
