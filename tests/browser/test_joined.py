"""A game that the camera found under way, on a phone."""

from typing import Any

from companion.games.carcassonne.game import Carcassonne
from companion.referee.log import Edit
from companion.referee.verdict import Verdict
from companion.table.table import Table
from tests.browser.checks import accessible
from tests.browser.fingers import expect, expect_scores, press, ruling, visit
from tests.table.joined import CARCASSONNE, FISH
from tests.web.tables import show


def test_points_are_asked_for_while_play_goes_on(table: Table, server: Any, phone: Any, tolerated: list[str]) -> None:
    table.send({"command": "names", "names": {"blue": "<b>Puffin</b>"}})
    show(table, *FISH, verdict=Verdict("foul", "Penguins move in a straight line.", "Put it back.", "red"))
    page, watcher = phone(server), phone(server, key=False)
    expect(watcher.get_by_text("earlier points are missing")).to_be_visible()
    expect(watcher.get_by_role("button", name="Add points")).to_have_count(0)
    expect(ruling(page)).to_be_in_viewport(ratio=1)
    accessible(page)

    press(page, "Add points")
    page.get_by_label("Red's points").fill("2")
    page.get_by_label("<b>Puffin</b>'s points").fill("8")
    accessible(page)
    table.send({"command": "play", "entry": "C1-C2"})
    expect_scores(page, 3, 0)
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("The score has changed meanwhile.")
    tolerated.append("400")
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Red has won 3 fish since")
    page.get_by_label("Red's points").fill("12")
    page.keyboard.press("Enter")
    expect_scores(watcher, 12, 8)
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="Add points")).to_have_count(0)

    press(page, "Fix", "Change the points so far")
    expect(page.get_by_label("Red's points")).to_have_value("12")
    page.get_by_label("Red's points").fill("13")
    press(page, "Save")
    expect_scores(page, 13, 8)


def test_a_player_whom_the_camera_has_not_seen_is_added(serve: Any, phone: Any) -> None:
    table = Table({"carcassonne": Carcassonne()}, "carcassonne")
    table.correct(*CARCASSONNE)
    page = phone(serve(table), dark=True)
    press(page, "Add points")
    page.get_by_label("Red's points").fill("4")
    page.get_by_label("Add a player").select_option("green")
    page.get_by_label("Green's points").fill("9")
    accessible(page)
    press(page, "Save")
    expect_scores(page, 4, 9)


def test_a_doubt_is_told_on_the_page_and_in_the_history(table: Table, server: Any, phone: Any) -> None:
    show(table, *FISH, Edit({"doubts": ["packed-up"]}))
    table.send({"command": "end"})
    page = phone(server)
    press(page, "Skip, and name the winner")
    doubt = page.get_by_text("The score needs checking: the game was packed up")
    expect(doubt).to_be_visible()
    visit(page, "History")
    expect(page.locator(".past-games a")).to_contain_text("joined")
    expect(doubt).to_be_visible()
    accessible(page)
    page.locator(".past-games a").click()
    expect(page.locator(".caption")).to_contain_text("joined a game under way")
    expect(doubt).to_be_visible()
