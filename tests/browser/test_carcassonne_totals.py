"""The totals of a table that is scored from a photo, and what becomes of them."""

import pytest

from companion.archive.archive import Archive
from companion.games.carcassonne.game import Carcassonne
from companion.table.table import Table
from tests.browser.checks import accessible
from tests.browser.fingers import expect, press
from tests.browser.test_carcassonne_photo import send, tap
from tests.games.carcassonne.pictured import VILLAGE, picture

pytestmark = pytest.mark.long

MONK = [("red", (0, 1))]


@pytest.fixture
def archive(tmp_path):
    with Archive(tmp_path, {"carcassonne": Carcassonne(tmp_path)}) as archive:
        yield archive


@pytest.fixture
def page(archive, serve, phone, tmp_path):
    table = Table({"carcassonne": Carcassonne(tmp_path)}, "carcassonne", journal=archive.journal)
    table.send({"command": "names", "names": {"red": "Anna"}})
    return phone(serve(table, archive.history))


def so_far(page, name):
    return page.get_by_label(f"{name}'s points so far")


def test_players_are_added_the_winner_is_named_and_the_result_is_saved(page, archive):
    send(page, "Score this table", picture(VILLAGE, MONK))
    press(page, "Add Blue")
    so_far(page, "Anna").fill("40")
    for impossible in ("-3", "2.5", "1000"):
        so_far(page, "Blue").fill(impossible)
        expect(page.locator(".carc-winner")).to_contain_text("whole number from 0 to 999")
        expect(page.get_by_role("button", name="Save to History")).to_be_disabled()
    so_far(page, "Blue").fill("44")
    expect(page.locator(".carc-winner")).to_have_text("Anna wins with 45.")
    accessible(page)
    press(page, "Save to History")
    expect(page.get_by_text("It is saved in History.")).to_be_visible()
    (game,) = archive.history.page()["games"]
    assert [(each["name"], each["score"], each["won"]) for each in game["players"]] == [
        ("Anna", 45, True),
        ("Blue", 44, False),
    ]


def test_a_table_without_meeples_has_totals_and_a_retake_keeps_the_typed_points(page):
    send(page, "Score this table", picture(VILLAGE))
    press(page, "Add Anna", "Add Green")
    so_far(page, "Green").fill("9")
    expect(page.locator(".carc-winner")).to_have_text("Green wins with 9.")
    send(page, "Choose a photo", picture(VILLAGE, MONK))
    expect(page.locator(".carc-totals tbody b")).to_have_text(["5", "9"])


def test_the_scoring_survives_a_reload_and_a_failed_request(page, tolerated):
    tolerated.append("net::ERR_")
    send(page, "Score this table", picture(VILLAGE, MONK))
    so_far(page, "Anna").fill("40")
    page.reload()
    expect(page.locator(".carc-totals tbody b")).to_have_text(["45"])
    expect(page.locator(".carc-snapshot image")).to_have_count(1)
    page.route("**/api/ask*", lambda route: route.abort())
    tap(page, "monastery")
    tap(page.locator("dialog"), "Yes, that is right")
    expect(page.get_by_text("could not be scored just now")).to_be_visible()
    page.unroute("**/api/ask*")
    press(page, "Try again")
    expect(page.locator(".carc-totals tbody b")).to_have_text(["45"])


def test_a_table_that_is_mended_and_saved_again_is_one_game(page, archive):
    send(page, "Score this table", picture(VILLAGE, MONK))
    press(page, "Add Blue")
    for points in ("4", "44"):
        so_far(page, "Blue").fill(points)
        press(page, "Save to History")
        expect(page.get_by_text("It is saved in History.")).to_be_visible()
    assert [(row["name"], row["won"], row["played"]) for row in archive.history.standings()] == [
        ("Blue", 1, 1),
        ("Anna", 0, 1),
    ]


def save(page):
    press(page, "Save to History")
    expect(page.get_by_text("It is saved in History.")).to_be_visible()


def saved(archive):
    return [[(each["name"], each["score"]) for each in game["players"]] for game in archive.history.page()["games"]]


def test_a_saved_table_follows_history_and_a_retake_asks_which_game_it_is(page, archive):
    send(page, "Score this table", picture(VILLAGE))
    press(page, "Add Anna", "Add Blue", "Who played?")
    page.get_by_label("Red's name").fill("Mara")
    press(page, "Save")
    so_far(page, "Mara").fill("40")
    save(page)
    address = page.url.partition("#")[0]
    page.request.post(f"{address}api/games/1/commands", data={"command": "names", "names": {"blue": "Jon"}})
    expect(so_far(page, "Jon")).to_be_visible()

    send(page, "Choose a photo", picture(VILLAGE, MONK))
    press(page, "Yes, it is a better photo")
    save(page)
    assert saved(archive) == [[("Mara", 45), ("Jon", 0)]]
    page.request.delete(f"{address}api/games/{archive.history.page()['games'][0]['number']}")
    save(page)

    send(page, "Choose a photo", picture(VILLAGE, MONK))
    press(page, "No, it is another game", "Add Blue")
    save(page)
    assert saved(archive) == [[("Anna", 5), ("Blue", 0)], [("Mara", 45), ("Jon", 0)]]
