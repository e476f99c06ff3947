"""The clock, the serious game, the television and Share."""

import json
import time
from urllib.parse import unquote

import cv2
import numpy as np
import pytest

from companion.archive.archive import Archive
from companion.games.registry import GAMES
from companion.table.table import Table
from tests.browser.checks import accessible
from tests.browser.chromium import TELEVISION
from tests.browser.fingers import expect, press
from tests.games.carcassonne.games import START, lay
from tests.web.tables import BOARD, PLACINGS, deal, play_on

pytestmark = pytest.mark.long
MOVES = [lay(START, 0, 0), lay("city:S", 0, -1, "city:S"), lay("road:EW", 1, 0, "field:NL")]


@pytest.fixture
def thought():
    """Seconds that the players have spent, beyond those that the test takes."""
    return []


@pytest.fixture
def table(tmp_path, thought):
    games = {name: make(None) for name, make in GAMES.items()}
    with Archive(tmp_path, games) as archive:
        table = Table(games, "carcassonne", journal=archive.journal, now=lambda: time.monotonic() + sum(thought))
        yield table
        table.stop()


def test_new_game_shows_the_values_in_force_and_sets_a_clock_and_a_serious_game(table, serve, phone):
    page = phone(serve(table))
    press(page, "Start a game", "Red", "Blue")
    sheet = page.locator("dialog")
    expect(sheet.get_by_label("Your box").locator(":checked")).to_have_text("From before 2014")
    expect(sheet.get_by_label("pig herd")).to_have_count(0)
    for switch in ("The Abbot", "The River II", "Play against the clock", "Serious game, with no aids"):
        sheet.get_by_role("switch", name=switch, exact=True).check()
    expect(sheet.get_by_label("Your box").locator(":checked")).to_have_text("From 2014 to 2020")
    expect(sheet.get_by_label("pig herd")).to_be_visible()
    expect(sheet.get_by_label("Time").locator(":checked")).to_have_text("15 minutes each")
    accessible(page)
    press(sheet, "Start")
    expect(page.get_by_role("timer")).to_have_text(["15:00", "15:00"])
    assert table.status.serious


def test_running_out_is_announced_and_a_serious_game_is_tapped_without_aids(table, serve, phone, thought):
    deal(table, entries=MOVES, allowance=900, serious=True)
    page = phone(serve(table))
    expect(page.locator(".clock.running")).to_have_attribute("data-clock", "red")
    expect(page.locator(".carc-details .segments")).to_have_count(0)
    page.locator('.carc-target[data-key="2,0"]').tap()
    expect(page.locator("dialog .carc-stock").first).to_be_visible()
    expect(page.locator("dialog .count")).to_have_count(0)
    press(page, "Close")
    thought.append(901)
    table.send({"command": "pause"})
    expect(page.locator("#spoken, .notice").filter(has_text="Red ran out of time.")).not_to_have_count(0)
    expect(page.locator(".clock.short")).to_contain_text("\N{MINUS SIGN}")
    accessible(page)


@pytest.mark.parametrize("seats", [2, 6])
def test_the_television_has_the_aids_a_code_without_the_key_and_at_the_end_the_sheet(table, serve, phone, seats):
    deal(table, ["red", "blue", "green", "yellow", "black", "pink"][:seats], MOVES, allowance=900)
    server = serve(table)
    page = phone(server, size=TELEVISION)
    page.goto(f"{server.address}scoreboard?fields=lit")
    expect(page.locator(".latest li")).to_contain_text(["+4"])
    expect(page.locator(".latest li")).to_be_in_viewport(ratio=0.99)
    expect(page.locator('[data-colour="blue"] .note')).to_contain_text("3 if it ended")
    expect(page.locator(".left")).to_have_text("69 tiles left.")
    expect(page.locator(".carc-tint")).to_have_count(1)
    code = cv2.imdecode(np.frombuffer(page.locator(".watching img").screenshot(), np.uint8), cv2.IMREAD_COLOR)
    assert cv2.QRCodeDetector().detectAndDecode(cv2.resize(code, None, fx=3, fy=3))[0] == server.address

    table.send({"command": "rules", "rules": {"serious": True}})
    expect(page.locator(".carc-tint")).to_have_count(0)
    expect(page.get_by_text("if it ended").or_(page.get_by_text("tiles left"))).to_have_count(0)
    table.send({"command": "end"})
    for part in (".score-sheet", ".chart", ".carc-map"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_strip_has_only_names_scores_and_clocks(table, serve, phone):
    deal(table, entries=MOVES[:1], allowance=60)
    table.lose_camera("The camera is unplugged.")
    server = serve(table)
    page = phone(server, size=(1920, 120))
    page.goto(f"{server.address}scoreboard?view=strip")
    expect(page.get_by_role("timer")).to_have_count(2)
    assert page.locator("body").inner_text().split() == ["Red", "0", "1:00", "Blue", "0", "1:00"]


def test_share_makes_a_picture_and_a_link_and_sends_nothing(table, serve, phone, thought):
    table.send({"command": "new", "game": "fish"})
    table.send({"command": "names", "names": {"red": "Ann & <b>"}})
    deal(table, entries=PLACINGS, board=BOARD)
    server = serve(table)
    page, fetched = phone(server), []
    expect(page.locator(".fish-board")).to_be_visible()
    expect(page.get_by_role("button", name="Share")).to_have_count(0)
    page.on("request", lambda request: fetched.append(request.url))
    thought.append(6000)
    play_on(table)
    press(page, "Share")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save the picture").click()
    accessible(page)
    picture = cv2.imread(str(saved.value.path()))
    for paint in ((0x3A, 0x2F, 0xD9), (0xE0, 0x6A, 0x1F)):  # each player's tiles, on the board
        assert (picture[130:1030] == paint).all(axis=2).mean() > 0.02

    address, _, data = page.get_by_role("link", name="BG Stats").get_attribute("href").partition("?data=")
    play, status = json.loads(unquote(data)), table.status
    assert address == "https://app.bgstatsapp.com/createPlay.html"
    assert play["game"] == {
        "name": status.title,
        "sourceGameId": "fish",
        "bggId": 8203,
        "highestWins": True,
        "noPoints": False,
    }
    assert [(each["name"], each["score"], each["winner"], each["startPlayer"]) for each in play["players"]] == [
        (each.name, each.score, each.colour in status.winners, each.colour == "red") for each in status.players
    ]
    assert play["durationMin"] == round(sum(status.seconds) / 60) >= 100
    assert time.strptime(play["playDate"], "%Y-%m-%d %H:%M:%S")
    assert all(url.removeprefix("blob:").startswith(server.address) for url in fetched)


def test_a_stored_game_is_shared_from_history(tmp_path, serve, phone):
    games = {name: make(None) for name, make in GAMES.items()}
    record = {"game": "carcassonne", "players": ["red", "blue"], "moves": MOVES, "started": "2026-07-11T21:30+02:00"}
    with Archive(tmp_path, games) as archive:
        archive.history.take_in(json.dumps(record | {"ended": "2026-07-11T22:10+02:00"}).encode())
        server = serve(Table(games, "fish"), archive.history)
        page = phone(server)
        page.goto(f"{server.address}#/history/1")
        expect(page.locator(".carc-map")).to_be_visible()
        press(page, "Share")
        expect(page.locator("dialog img")).to_have_js_property("naturalWidth", 1200)
        link = page.get_by_role("link", name="BG Stats").get_attribute("href")
        play = json.loads(unquote(link.partition("?data=")[2]))
        assert (play["playDate"], play["durationMin"], play["game"]["bggId"]) == ("2026-07-11 19:30:00", 40, 822)
