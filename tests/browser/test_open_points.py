"""Open points on a phone: beside the play, in their sheet, and before the winner is named."""

from companion.referee.log import Edit, Open, Play
from companion.referee.verdict import Verdict
from tests.browser.checks import accessible
from tests.browser.chromium import LAPTOP
from tests.browser.fingers import expect, expect_scores, press, ruling
from tests.table.joined import FISH
from tests.web.tables import BOARD, show


def unknown_tiles(table, *cells):
    show(table, *FISH)
    board = table.match.position.board
    points = [
        {"kind": "tile-value", "cells": [cell], "options": [str(board.fish[board.named[cell]])]} for cell in cells
    ]
    show(table, Edit({"open_points": points}), cells={cell: (40 + 30 * n, 45) for n, cell in enumerate(cells)})


def test_a_point_is_settled_beside_the_play_or_from_its_sheet(table, server, phone):
    unknown_tiles(table, "C1", "A1")
    page, watcher = phone(server), phone(server, key=False)
    expect(watcher.get_by_text("a tile is uncertain")).to_be_visible()
    table.send({"command": "play", "entry": "C1-C2"})
    expect(page.locator(".open-point img")).to_be_visible()
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    accessible(page)
    press(page, "2 fish")
    expect_scores(page, 2, 0)
    press(page, "Take it back")
    expect_scores(page, 3, 0)
    press(page, "1 fish")
    expect_scores(page, 1, 0)

    press(page, "1 open question")
    expect(page.locator("dialog .open-point")).to_contain_text("2 points hang on it.")
    accessible(page)
    press(page, "3 fish")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert not table.status.doubts


def test_the_end_goes_through_them_before_it_names_the_winner(table, server, phone):
    unknown_tiles(table, "C1", "A1")
    page = phone(server)
    table.send({"command": "end"})
    expect(ruling(page)).to_contain_text("2 questions before I name the winner")
    expect(page.locator(".verdict .point-answers img")).to_be_visible()
    expect(page.locator(".verdict")).to_contain_text("2 points hang on it.")
    accessible(page)
    press(page, "2 fish")
    expect(ruling(page)).to_contain_text("1 question before I name the winner")
    assert not table.status.winners
    press(page, "Skip, and name the winner")
    expect(ruling(page)).to_contain_text("win")
    expect(page.get_by_text("a tile is uncertain")).to_be_visible()


def test_during_a_foul_they_give_way_to_the_board_and_are_under_fix(table, server, phone):
    unknown_tiles(table, "C1", "A1")
    page = phone(server)
    expect(page.get_by_role("button", name="2 open questions")).to_be_visible()
    show(table, verdict=Verdict("foul", "Not straight.", player="red"))
    expect(page.get_by_role("button", name="2 open questions")).to_be_hidden()
    press(page, "Fix", "2 open questions")
    expect(page.locator("dialog .open-point")).to_have_count(2)


def test_a_stored_games_point_is_marked_on_its_board_settled_and_taken_back(table, server, phone):
    unknown_tiles(table, "A1")
    for command in ({"command": "end"}, {"command": "answer", "choice": "leave"}, {"command": "new"}):
        table.send(command)
    page = phone(server)
    page.goto(f"{server.address}#/history/1")
    expect_scores(page, 4, 4)
    press(page, "Correct", "How many fish has Red's tile from A1?")
    expect(page.locator("dialog .fish-board")).to_be_visible()
    accessible(page)
    press(page, "3 fish")
    expect_scores(page, 6, 4)
    press(page, "Take it back")
    expect_scores(page, 4, 4)


def test_a_penguin_that_is_not_seen_is_shown_by_a_tap_on_the_picture(table, server, phone):
    opening = Open({"game": "fish", "players": ["red", "blue"], "board": BOARD})
    show(table, opening, Play("A1"), Play("A3"))
    board = table.match.position.board
    cells = {name: (45 + 12 * x, 15 + 19 * y) for name, (x, y) in zip(board.names, board.spots, strict=True)}
    point = {"kind": "unseen-figure", "cells": ["A3"], "player": "blue", "turn": 2}
    show(table, Edit({"open_points": [point]}), cells=cells)
    page = phone(server)
    expect(page.locator(".places img")).to_have_js_property("naturalWidth", 160)
    accessible(page)
    laptop = phone(server, size=LAPTOP)
    for part in (".places", ".actions"):
        expect(laptop.locator(part)).to_be_in_viewport(ratio=0.99)
    page.locator(".places").get_by_role("button", name="C2").tap()
    expect(page.locator(".open-point")).to_have_count(0)
    assert [turn.entry for turn in table.match.turns] == ["A1", "C2"]
