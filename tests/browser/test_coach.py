from contextlib import ExitStack

import pytest

from companion.archive.archive import Archive
from companion.coach_service.service import attach
from companion.referee.log import Edit, Open, Play
from companion.table.table import Table
from tests.browser.checks import accessible
from tests.browser.fingers import expect, press
from tests.coach_service.tables import QUICK, ROW, ROW_PLACINGS, SteadyFish
from tests.web.tables import deal, show


@pytest.fixture
def coached(serve, tmp_path):
    games = {"fish": SteadyFish()}
    with ExitStack() as stack:
        archive = stack.enter_context(Archive(tmp_path, games))
        table = Table(games, "fish", journal=archive.journal)
        stack.enter_context(attach(table, archive.history.match, QUICK))
        stack.callback(table.stop)
        yield table, serve(table, archive.history)


def hinted(page):
    return page.locator('[data-mark="hint"]').evaluate_all("(marks) => marks.map((mark) => mark.dataset.at)")


def test_a_hint_a_settled_result_and_the_review(coached, phone):
    table, server = coached
    deal(table, entries=ROW_PLACINGS, board=ROW)
    table.send({"command": "names", "names": {"blue": "<b>Bo"}})
    page = phone(server)
    card = page.locator('[data-panel="coach"]')
    card.evaluate("(card) => card.scrollIntoView()")
    press(page, "Hint")
    expect(card).to_contain_text("It cuts <b>Bo off from 11 fish")
    assert hinted(page) == ["A2", "A7"]
    expect(page.locator(".sea")).to_be_in_viewport(ratio=0.99)
    expect(card.locator('[data-advice="hint"]')).to_be_in_viewport(ratio=0.99)
    accessible(page)
    press(page, "Switch hints off")
    expect(card).not_to_contain_text("Safe fish")
    assert not hinted(page)

    table.send({"command": "play", "entry": "A2-A1"})
    press(page, "Finish with these scores")
    press(page, "Finish")
    expect(card).to_contain_text("Red's costliest move was A2 to A1 in turn 9: 23 fish.")
    assert table.match.position.scores == {"red": 5, "blue": 16}
    expect(card.get_by_role("img", name="ending at Red \u221211, <b>Bo +11")).to_be_visible()
    press(page, "Show on the board: Red's move")
    expect(page.locator('dialog [data-arrow="hint"]')).to_be_attached()
    assert hinted(page) == ["A2", "A7"]
    press(page, "Done")

    page.goto(f"{server.address}#/history/1")
    press(page, "Review this game")
    press(page, "Show on the board: Red's move")
    expect(page.locator(".caption")).to_contain_text("Turn 8 of")
    assert hinted(page) == ["A2", "A7"]


def test_a_computer_is_seated_and_announces_its_move(coached, phone):
    table, server = coached
    show(table, Open({"game": "fish", "board": ROW, "players": []}))
    show(table, Edit({"players": ["red", "blue"]}), *map(Play, ROW_PLACINGS))
    page = phone(server)
    press(page, "Computer player")
    press(page.get_by_role("group", name="Red"), "Strong")
    press(page, "Done")
    expect(page.locator("#spoken")).to_contain_text("The computer's move: Red moves from A2 to A7")
    assert hinted(page) == ["A2", "A7"]
    expect(page.get_by_role("button", name="Hint", exact=True)).to_be_disabled()


def test_after_an_undo_nobody_is_asked_to_tap_the_computers_turn(coached, phone):
    table, server = coached
    deal(table, entries=ROW_PLACINGS[:2], board=ROW)
    table.send({"command": "undo"})
    table.send({"command": "computer", "colour": "blue", "level": "easy"})
    page = phone(server)
    expect(page.locator(".doing")).to_have_text('Waiting for "Let it play"')
    press(page, "Let it play")
    expect(page.locator(".doing")).to_have_text("Waiting for Red to tap a turn")
