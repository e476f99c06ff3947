from companion.archive.archive import Archive
from companion.table.table import Table
from tests.browser.checks import accessible
from tests.browser.fingers import expect, expect_scores, expect_turns, press, visit
from tests.games.toy.game import Threes


def test_a_game_of_rules_and_a_view_is_played_by_taps_and_found_in_history(serve, phone, tmp_path):
    games = {"threes": Threes()}
    with Archive(tmp_path, games) as archive:
        table = Table(games, "threes", journal=archive.journal)
        table.expect_pictures()
        page = phone(serve(table, archive.history))
        press(page, "Start a game", "Red", "Blue", "Start")
        for count, square in enumerate(("A1", "B1", "A2", "B2", "A3"), 1):
            press(page, square)
            expect_turns(page, count)
        expect_scores(page, 1, 0)
        accessible(page)
        visit(page, "History")
        page.locator(".past-games a").click()
        expect(page.get_by_role("button", name="A3, Red")).to_be_visible()
