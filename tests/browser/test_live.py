import numpy as np

from companion.referee.log import Open, Play
from companion.referee.plain import COLOURS, Mark
from companion.referee.verdict import Choice, Verdict
from tests.browser.checks import accessible
from tests.browser.chromium import TABLET, TELEVISION
from tests.browser.fingers import expect, expect_scores, expect_turns, press, ruling, tap, visit
from tests.web.tables import BOARD, PLACINGS, deal, show

HEADER = {"game": "fish", "board": BOARD, "players": ["red", "blue"]}
FOUL = Verdict(
    "foul",
    "Penguins cannot jump over other penguins.",
    "Put Red's penguin back on A1.",
    "red",
    "over-penguin",
    (Mark("A1", "put-back"), Mark("B3", "to"), Mark("B1", "blocked")),
    (Choice("stand", "Let it stand"),),
)
LISTENING = "window.said = []; speechSynthesis.speak = (words) => said.push(words.text);"


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def test_a_whole_game_is_scored_by_taps(table, server, phone):
    page = phone(server)
    press(page, "Start a game", "Blue", "Green")
    accessible(page)
    press(page, "Start")
    expect(page.locator("[data-fish]")).to_have_count(60)
    assert [player.colour for player in table.status.players] == ["blue", "green"]

    table.send({"command": "edit", "header": {"board": BOARD}})
    while table.status.phase != "over":
        played = len(table.status.turns)
        expect(page.locator('.player[aria-current="true"]')).to_have_attribute("data-colour", table.status.turn)
        expect(page.locator("[data-tile]")).to_have_count(14)
        tap(page, *table.status.board["moves"][0].split("-"))
        expect_turns(page, played + 1)
    expect_scores(page, *(player.score for player in table.status.players))
    expect(page.locator(".won")).to_have_count(len(table.status.winners))
    accessible(page)


def test_a_real_board_is_copied_from_a_photo_before_the_first_penguin(table, server, phone, shared):
    deal(table, board=BOARD)
    page = phone(server)
    page.get_by_label("Copy your board from a photo").set_input_files(shared / "fish/photos/ffg-opening.jpg")
    expect(page.locator("[data-tile]")).to_have_count(60)
    assert table.status.board["rows"][:2] == [" 2 3 2 3 1 2 1", "1 1 3 2 1 3 2 2"]
    tap(page, "A5")
    expect(page.get_by_text("Copy your board")).to_have_count(0)


def test_a_turn_is_played_by_keyboard_and_an_illegal_tap_is_explained(table, server, phone, tolerated):
    deal(table, entries=PLACINGS, board=BOARD)
    page = phone(server)
    page.get_by_role("button", name="A1, Red's penguin on 1 fish").focus()
    for key in ("Enter", "Tab", "Space"):
        page.keyboard.press(key)
    expect(ruling(page)).to_have_text("Red moves from A1 to A2 and takes 1 fish.")
    expect(page.locator(".fish-board :focus")).to_have_count(1)

    tolerated.append("409")
    tap(page, "A3", "D3")
    expect(page.locator("#toast")).to_have_text("Penguins move in a straight line.")


def test_a_foul_shows_the_path_and_the_way_back_on_every_screen(table, server, phone):
    show(table, Open(HEADER), *map(Play, PLACINGS))
    show(table, verdict=FOUL)
    page = phone(server)
    expect(page.locator(".verdict")).to_contain_text("Foul by Red")
    expect(page.locator("[data-arrow]")).to_have_count(2)
    expect(page.locator('.ghost[data-penguin="A1"]')).to_be_visible()
    assert np.linalg.norm(centre(page, ".astray") - centre(page, '[data-tile="B3"]')) < 15

    for (width, height), scheme in (
        ((360, 640), "light"),
        (TABLET, "dark"),
        (TELEVISION, "light"),
        ((740, 360), "dark"),
    ):
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        for part in (".scores", ".ruling", ".fish-board"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        accessible(page)

    show(table)
    expect(page.locator(".astray")).to_have_count(0)


def test_the_page_says_what_the_referee_is_waiting_for(table, server, phone):
    page = phone(server)
    doing = page.locator(".doing")
    show(table, state="searching", advice=("It is too dark.",))
    expect(doing).to_have_text("Looking for the board")
    expect(page.locator(".welcome .soft")).to_have_text("It is too dark.")
    expect(page.locator(".welcome .camera")).to_have_js_property("naturalWidth", 160)
    show(table, Open(HEADER), Play("A1"), advice=("It is too dark.",))
    expect(page.locator(".notices")).to_have_text("It is too dark.")
    show(table)
    expect(doing).to_have_text("Watching for Blue's turn")
    show(table, state="busy")
    expect(doing).to_have_text("Waiting for a clear view")
    table.lose_camera("The camera is unplugged.")
    table.warn("disk", "The disk is full.")
    expect(page.locator(".verdict")).to_contain_text("The camera is unplugged.")
    expect(page.locator(".notices")).to_have_text("The disk is full.")


def test_names_stay_text_on_the_page_and_in_speech(table, server, phone):
    deal(table, board=BOARD)
    page = phone(server, script=LISTENING)
    visit(page, "Set-up")
    for colour, name in (("Red", "<img src=x> $& Blue"), ("Blue", "W" * 40)):
        page.get_by_label(f"{colour}'s name").fill(name)
        page.keyboard.press("Enter")
    page.get_by_label("Speak the referee's calls").check()
    accessible(page)
    visit(page, "Game")
    expect(page.locator(".player .name")).to_have_text(["<img src=x> $& Blue", "W" * 40])
    tap(page, "A1")
    expect(ruling(page)).to_have_text("<img src=x> $& Blue places a penguin on A1.")
    expect(page.locator("#spoken")).to_contain_text("<img src=x> $& Blue places")
    assert page.evaluate("said.at(-1)") == f" img src=x  $& Blue places a penguin. {'W' * 40}'s turn."
    expect(page.locator("img[src=x]")).to_have_count(0)
    accessible(page)


def test_the_board_turns_to_the_viewer_and_stays_so(table, server, phone):
    deal(table, board=BOARD)
    page = phone(server, key=False)

    def along_the_row():
        return np.sign((centre(page, '[data-tile="A3"]') - centre(page, '[data-tile="A1"]')).round(-1)).tolist()

    assert along_the_row() == [1, 0]
    press(page, "Turn the board")
    assert along_the_row() == [0, 1]
    page.reload()
    assert along_the_row() == [0, 1]


def test_a_phone_without_the_key_sees_the_score_and_the_lights_but_no_controls(table, serve, phone):
    show(table, Open(HEADER), *map(Play, [*PLACINGS, "B1-B2"]), verdict=FOUL)
    page = phone(serve(table, lights=lambda: np.array([[255, 0, 0], [0, 0, 255]], np.uint8)), key=False)
    expect_scores(page, 2, 0)
    expect(page.locator("#strip i").last).to_have_css("color", "rgb(0, 0, 255)")
    expect(page.locator("main").get_by_role("button")).to_have_count(1)
    visit(page, "Set-up")
    expect(page.get_by_role("heading", level=2)).to_have_text(["You are watching", "This screen"])


def test_every_colour_has_a_shape_of_its_own_and_writing_that_can_be_read(server, phone):
    script = """async (colours) => {
        const { emblem, ink, paint } = await import("/static/page/players.js");
        return colours.map((colour) => [emblem(colour), ink(colour), paint(colour)]);
    }"""
    looks = phone(server).evaluate(script, list(COLOURS))
    assert len({shape for shape, _, _ in looks}) == len(COLOURS)
    for _, *pair in looks:
        channels = np.array([list(bytes.fromhex(colour[1:])) for colour in pair]) / 255
        light = ((channels + 0.055) / 1.055) ** 2.4 @ (0.2126, 0.7152, 0.0722) + 0.05
        assert light.max() / light.min() >= 4.5, pair


def test_a_player_whom_the_camera_has_yet_to_see_can_be_named(table, server, phone):
    show(table, Open(HEADER))
    page = phone(server)
    visit(page, "Set-up")
    expect(page.get_by_label("Yellow's name")).to_be_visible()
