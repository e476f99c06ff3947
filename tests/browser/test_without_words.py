"""The page for a child who cannot read: pictograms, marks on the camera's picture and lessons; and the scoreboard."""

import pytest

from companion.games.registry import GAMES
from companion.referee.log import Open, Play
from companion.table.table import Table
from tests.browser.checks import accessible
from tests.browser.chromium import TELEVISION
from tests.browser.fingers import expect, expect_scores, press
from tests.browser.test_live import FOUL, HEADER, centre
from tests.browser.test_sound import IPHONE
from tests.web.tables import BOARD, PLACINGS, deal, play_on, show

CELLS = {"A1": (30, 20), "B1": (60, 20), "B3": (90, 20), "C1": (30, 50)}
HELD_PAUSES = """() => {
    const later = setTimeout, isPause = (resume) => String(resume).includes("[native code]");
    window.waits = [];
    window.setTimeout = (resume, wait) => (isPause(resume) && wait > 1000 ?
        waits.push([resume, wait]) : later(resume, wait));
}"""


def expect_pictogram(page, *parts):
    names = """[...document.querySelector(".pictogram").children].map(({ dataset }) =>
        dataset.player ?? dataset.sign ?? "tile").join()"""
    page.wait_for_function(f"parts => {names} === parts", arg=",".join(parts))
    expect(page.locator(".pictogram")).to_be_in_viewport(ratio=1)


def test_a_turn_a_foul_and_the_win_show_whose_it_is_and_what_to_do(table, server, phone):
    show(table, Open(HEADER), *map(Play, PLACINGS), cells=CELLS)
    page = phone(server, size=(320, 568))
    expect_pictogram(page, "blue", "done", "red", "go", "tile")

    show(table, verdict=FOUL, cells=CELLS)
    expect_pictogram(page, "blocked", "red", "back", "tile")
    picture = page.locator(".marked-picture img")
    expect(picture).to_have_js_property("naturalWidth", 160)
    box = picture.bounding_box()
    for role, cell in (("put-back", "A1"), ("wrong", "B3")):
        wanted = [box["x"] + CELLS[cell][0] * box["width"] / 160, box["y"] + CELLS[cell][1] * box["height"] / 90]
        assert centre(page, f'[data-spot="{role}"] > .ring') == pytest.approx(wanted, abs=1)
        expect(page.locator(f'[data-spot="{role}"]')).to_be_in_viewport()
    press(page, "Camera's view")
    expect(page.locator(".astray")).to_be_visible()

    show(table, cells=CELLS)
    play_on(table)
    expect_pictogram(page, "won", *table.status.winners)


@pytest.mark.parametrize(
    ("game", "title", "scenes", "seconds"),
    [
        ("fish", "How to play", 8, range(50, 70)),
        ("carcassonne", "How Fish Huts works", 4, range(20, 40)),
    ],
)
def test_a_lesson_is_offered_before_the_first_turn_and_plays_itself_aloud(game, title, scenes, seconds, serve, phone):
    table = Table({game: GAMES[game](None)}, game)
    deal(table, **({"expansions": ["fish-huts"]} if game == "carcassonne" else {}))
    voice = (
        IPHONE + "const say = speechSynthesis.speak; speechSynthesis.speak = (words) => (say(words), words.onend?.());"
    )
    page = phone(serve(table), key=False, script=voice)
    page.get_by_role("link", name=title).click()
    expect(page.locator(".lesson-dots i")).to_have_count(scenes)
    accessible(page)

    page.evaluate(HELD_PAUSES)
    press(page, "Play")
    length = 0
    for scene in range(scenes):
        page.wait_for_function("count => said.length === count", arg=scene + 1)
        expect(page.locator(".lesson-words")).to_have_text(page.evaluate("said.at(-1)[1]"))
        assert page.evaluate("document.querySelector('.lesson').getAnimations({ subtree: true }).length") > 0
        length += page.evaluate("() => { const [resume, wait] = waits.at(-1); resume(); return wait; }")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert length // 1000 in seconds


def test_the_scoreboard_follows_the_game_with_no_controls_and_on_a_transparent_ground(table, server, phone):
    deal(table, entries=PLACINGS, board=BOARD)
    page = phone(server, size=TELEVISION)
    page.goto(f"{server.address.rstrip('/')}/scoreboard?ground=transparent&lang=es")
    table.send({"command": "play", "entry": "A1-A2"})
    expect_scores(page, 1, 0)
    expect(page.locator(".verdict")).to_contain_text("Rojo se lleva 1 pez.")
    expect(page.locator(".fish-board")).to_be_in_viewport(ratio=1)
    expect(page.locator("button:visible, a:visible, [tabindex]")).to_have_count(0)
    grounds = "[document.documentElement, document.body].map((each) => getComputedStyle(each).backgroundColor)"
    assert set(page.evaluate(grounds)) == {"rgba(0, 0, 0, 0)"}
