"""Open points on a phone: beside the play, in their sheet, and before the winner is named."""

from companion.referee.log import Edit, Open, Play
from tests.browser.checks import accessible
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
    expect(page.locator(".open-point")).to_contain_text("2 points hang on it.")
    expect(page.locator(".open-point img")).to_be_visible()
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    accessible(page)
    press(page, "1 fish")
    expect_scores(page, 1, 0)

    press(page, "1 open question")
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
    accessible(page)
    press(page, "2 fish")
    expect(ruling(page)).to_contain_text("1 question before I name the winner")
    assert not table.status.winners
    press(page, "Skip, and name the winner")
    expect(ruling(page)).to_contain_text("win")
    expect(page.get_by_text("a tile is uncertain")).to_be_visible()


def test_a_penguin_that_is_not_seen_is_shown_by_a_tap_on_the_picture(table, server, phone):
    opening = Open({"game": "fish", "players": ["red", "blue"], "board": BOARD})
    show(table, opening, Play("A1"), Play("A3"))
    board = table.match.position.board
    cells = {name: (30 + 15 * x, 10 + 22 * y) for name, (x, y) in zip(board.names, board.spots, strict=True)}
    point = {"kind": "unseen-figure", "cells": ["A3"], "player": "blue", "turn": 2}
    show(table, Edit({"open_points": [point]}), cells=cells)
    page = phone(server)
    expect(page.locator(".places img")).to_have_js_property("naturalWidth", 160)
    accessible(page)
    page.locator(".places").get_by_role("button", name="C2").tap()
    expect(page.locator(".open-point")).to_have_count(0)
    assert [turn.entry for turn in table.match.turns] == ["A1", "C2"]
