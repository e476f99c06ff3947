from tests.archive.test_history import lines
from tests.browser.checks import accessible
from tests.browser.fingers import expect, expect_scores, press, visit
from tests.table.scripted import MOVES, RECORD
from tests.web.tables import BOARD, PLACINGS, deal


def store_a_game(table):
    table.send({"command": "names", "names": {"red": "Waddles", "blue": "<b>Puffin</b>"}})
    deal(table, entries=[*PLACINGS, "B1-B2", "D4-D3"], board=BOARD)
    table.send({"command": "end"})
    table.send({"command": "new"})
    table.send({"command": "names", "names": {"red": "Somebody else"}})


def test_a_past_game_is_stepped_through_under_the_names_that_played_it(table, server, phone):
    store_a_game(table)
    page = phone(server, dark=True)
    visit(page, "History")
    expect(page.get_by_role("rowheader")).to_have_text(["<b>Puffin</b>", "Waddles"])
    accessible(page)
    page.locator(".past-games a").click()
    expect_scores(page, 8, 10)
    press(page, "Turn before")
    expect(page.locator(".caption")).to_have_text("Turn 9 of 10. Waddles moves from B1 to B2 and takes 2 fish.")
    expect_scores(page, 2, 0)
    expect(page.locator(".chart .series")).to_have_count(2)
    accessible(page)
    page.get_by_role("slider").fill("3")
    expect(page.locator("[data-penguin]")).to_have_count(3)
    page.go_back()
    expect(page.locator(".past-games a")).to_have_count(1)


def test_a_game_is_exported_deleted_imported_and_put_back(table, server, phone):
    store_a_game(table)
    page = phone(server)
    page.goto(f"{server.address}#/history/1")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    press(page, "Delete")
    press(page.get_by_role("dialog"), "Delete")
    expect(page.get_by_text("No games yet.")).to_be_visible()
    page.locator("input[type=file]").set_input_files(download.value.path())
    expect(page.locator("#toast")).to_have_text("1 game added.")
    page.locator(".past-games a").click()
    press(page, "Correct", "Put it back on the table", "Put it back", "Undo")
    expect_scores(page, 2, 1)


def test_without_the_key_history_says_how_to_get_in(table, server, phone):
    store_a_game(table)
    page = phone(server, key=False)
    page.goto(f"{server.address}#/history/1")
    expect(page.get_by_text("Past games need the table's key.")).to_be_visible()


def test_a_persons_row_opens_their_record_and_their_games(table, server, phone):
    store_a_game(table)
    page = phone(server)
    visit(page, "History")
    press(page, "Waddles")
    sheet = page.get_by_role("dialog")
    expect(sheet.get_by_role("row", name="<b>Puffin</b>").get_by_role("cell")).to_have_text(["0", "0", "1"])
    accessible(page)
    sheet.get_by_role("link").click()
    expect_scores(page, 8, 10)
    expect(sheet).to_have_count(0)


def test_history_keeps_its_place(archive, server, phone):
    archive.history.take_in(lines(*[{**RECORD, "moves": MOVES[:2], "finished": False}] * 25))
    page = phone(server)
    visit(page, "History")
    press(page, "Earlier games")
    page.locator('a[href="#/history/2"]').click()
    page.get_by_role("link", name="All games").click()
    expect(page.locator('a[href="#/history/2"]')).to_be_in_viewport()


def test_the_live_game_is_shown_as_it_stands(table, server, phone):
    deal(table, entries=PLACINGS, board=BOARD)
    page = phone(server)
    visit(page, "History")
    expect(page.locator(".past-games a")).to_contain_text("8 turns")
    table.send({"command": "play", "entry": "B1-B2"})
    expect(page.locator(".past-games a")).to_contain_text("9 turns")
    page.locator(".past-games a").click()
    expect_scores(page, 2, 0)
    table.send({"command": "play", "entry": "D4-D3"})
    expect_scores(page, 2, 1)


def test_a_double_tap_removes_one_turn_and_that_is_taken_back(table, archive, server, phone):
    store_a_game(table)
    page = phone(server)
    page.goto(f"{server.address}#/history/1")
    press(page, "Correct", "Change turn 10")
    expect(page.locator(".task")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Remove the turn").dblclick()
    expect(page.locator(".caption")).to_contain_text("of 9.")
    press(page, "Take it back")
    expect(page.locator("#toast")).to_have_text("The correction is taken back.")
    assert len(archive.history.record(1)["moves"]) == 10
