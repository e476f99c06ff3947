"""A family can add the score up, reach any turn, and trust what the page says."""

import re

import pytest

from companion.archive.archive import Archive
from companion.games.carcassonne.game import Carcassonne
from companion.referee.log import Open, Play
from companion.table.table import Table
from companion.web import events
from companion.web.key import TableKey
from tests.browser.checks import accessible
from tests.browser.fingers import expect, expect_scores, expect_turns, press, tap, visit
from tests.browser.test_connection import running
from tests.games.carcassonne.games import START, lay, random_record
from tests.table.test_amending import ICE, PLACED
from tests.web.tables import deal, play_on, show

pytestmark = pytest.mark.long


@pytest.fixture
def carcassonne(tmp_path):
    return Table({"carcassonne": Carcassonne(tmp_path)}, "carcassonne")


def sheet(page):
    return page.get_by_role("dialog")


def adds_up(page, table):
    expect(page.locator(".score-sheet")).to_be_visible()
    rows = [row.locator("td").all_inner_texts() for row in page.locator(".score-sheet tbody tr").all()]
    for player, column in zip(table.status.players, zip(*rows, strict=True), strict=True):
        lines = page.locator(f'main .turns .points[data-player="{player.colour}"]').all_inner_texts()
        assert sum(map(int, lines)) == sum(map(int, column)) == player.score > 0
    expect(page.locator(".score-sheet tfoot td")).to_have_text([str(player.score) for player in table.status.players])
    accessible(page)


@pytest.mark.parametrize("turns", [20, 1000])
def test_the_turns_and_the_sheet_of_a_fish_game_add_up(table, server, phone, turns):
    deal(table)
    play_on(table, turns)
    if table.status.phase != "over":
        table.send({"command": "end"})
    page = phone(server)
    adds_up(page, table)


def test_those_of_carcassonne_add_up_and_show_each_tile(carcassonne, serve, phone):
    moves = random_record(3, tiles=40)["moves"]
    deal(carcassonne, ("red", "blue", "green"), moves)
    carcassonne.send({"command": "end"})
    page = phone(serve(carcassonne))
    expect(page.locator(".turns .carc-turn-tile")).to_have_count(len(moves))
    adds_up(page, carcassonne)


def test_the_sheet_comes_before_the_final_scorings_and_holds_four_long_names(carcassonne, serve, phone):
    colours = ("red", "blue", "green", "yellow")
    names = ("Maximiliane-Charlotte", "Großmutter Wilhelmine", "Bartholomäus", "Konstantinopoulos")
    carcassonne.send({"command": "names", "names": dict(zip(colours, names, strict=True))})
    deal(carcassonne, colours, [lay(START, 0, 0), lay("road:EW", 1, 0, "road:E")])
    carcassonne.send({"command": "end"})
    page = phone(serve(carcassonne), size=(360, 640))
    final, total = (page.locator(part).bounding_box() for part in (".carc-final", ".score-sheet tfoot"))
    assert total["y"] < final["y"] and total["x"] + total["width"] <= 360


def test_the_warning_about_an_unknown_expansion_leads_to_points_by_hand(carcassonne, serve, phone):
    carcassonne.correct(Open({"game": "carcassonne", "players": ["red", "blue"], "unknown_figures": True}))
    page = phone(serve(carcassonne))
    press(page, "Give or take points")
    page.get_by_label("Points", exact=True).fill("10")
    press(page, "Give them")
    expect_scores(page, 10, 0)


def test_a_gap_leads_to_its_turn_and_a_refused_change_offers_the_way_on(table, server, phone, tolerated):
    tolerated.append("409")
    deal(table, entries=[*PLACED, "B1-B2", "D1-D2", "B2-B5", "D2-D3", "A3-A4"], board=ICE)
    table.send({"command": "undo"})
    page = phone(server)
    tap(page, "B1")
    sheet(page).get_by_role("button", name="Red moves from B1 to B2").click()
    expect(page.locator('[data-penguin="B1"]')).to_be_visible()
    tap(page, "B1", "C1")
    expect(sheet(page)).to_contain_text("can no longer be redone")
    press(page, "Change it")
    expect(sheet(page)).to_contain_text("Turn 11")
    press(page, "Take back turns 11 to 12")
    expect_turns(page, 10)


def test_under_the_camera_a_penguin_leads_to_its_turn(table, server, phone):
    show(table, Open({"game": "fish", "players": ["red", "blue"], "board": ICE}), *map(Play, [*PLACED, "B1-B2"]))
    page = phone(server)
    tap(page, "B2")
    expect(sheet(page).locator(".turns li")).to_have_text([re.compile("Red moves from B1 to B2")])


def test_a_misread_colour_is_changed_from_its_tile_and_the_third_player_goes(carcassonne, serve, phone):
    moves = [lay(START, 0, 0), lay("road:EW", 1, 0, "road:E", player="red")]
    moves += [lay("monastery", 0, 1, "monastery", player="blue"), lay("city:S", 0, -1, "city:S", player="pink")]
    carcassonne.correct(Open({"game": "carcassonne", "players": [], "open_seats": True}), *map(Play, moves))
    page = phone(serve(carcassonne))
    page.locator('[data-at="0,-1"]').tap()
    sheet(page).get_by_role("button", name="Pink lays a tile").click()
    page.get_by_role("button", name="The same gap").tap()
    expect(page.locator(".carc-recorded")).to_be_visible()
    page.get_by_role("button", name="Keep the recorded tile").tap()
    expect(sheet(page).get_by_role("button", name="Pink")).to_contain_text("recorded")
    press(sheet(page), "Red")
    page.locator('[data-meeple="city:S"]').tap()
    expect_scores(page, 4, 0)


def test_a_meeple_is_added_after_the_end_and_moved(carcassonne, serve, phone):
    deal(carcassonne, entries=[lay(START, 0, 0), lay("road:EW", 1, 0), lay("monastery", 0, 1)])
    carcassonne.send({"command": "end"})
    page = phone(serve(carcassonne))

    def put(cell, place):
        page.locator(f'.carc-target.tile[data-key="{cell}"]').tap()
        sheet(page).get_by_role("button", name="Red").click()
        page.locator(f'[data-meeple="{place}"]').tap()

    expect(page.locator(".carc-map")).to_be_visible()
    press(page, "Fix", "Add a forgotten meeple")
    put("1,0", "road:E")
    expect_scores(page, 2, 0)
    page.get_by_role("button", name="Red adds a highwayman").click()
    put("0,1", "monastery")
    expect_scores(page, 3, 0)
    expect(page.locator(".won")).to_have_count(1)


def test_a_past_game_is_corrected_and_renamed_beside_the_live_one(table, server, phone):
    table.send({"command": "names", "names": {"red": "Anna"}})
    deal(table, entries=[*PLACED, "B1-B2", "D1-D2", "B2-B5"], board=ICE)
    table.send({"command": "end"})
    deal(table, entries=PLACED[:3], board=ICE)
    live, page = table.status, phone(server)
    page.goto(f"{server.address}#/history/1")
    expect_scores(page, 8, 5)
    press(page, "Correct", "Change another turn")
    sheet(page).get_by_role("button", name="Anna moves from B1 to B2").click()
    expect(page.locator(".task")).to_contain_text("Turn 9 says")
    tap(page, "B1", "B3")
    expect(page.locator(".score-sheet tfoot td")).to_have_text(["9", "5"])
    press(page, "Correct", "Mend the names")
    expect(sheet(page).locator("datalist option").first).to_have_attribute("value", "Anna")
    page.get_by_label("Blue's name").fill("Ben")
    press(page, "Save")
    expect(page.locator(".scores .name")).to_have_text(["Anna", "Ben"])
    assert (table.status.turns, table.status.names) == (live.turns, live.names)
    assert table.send({"command": "undo", "seen": live.changes}) == {}


def test_an_end_sheet_that_was_left_open_does_not_end_the_next_game(table, server, phone, tolerated):
    tolerated.append("409")
    deal(table, entries=PLACED, board=ICE)
    page = phone(server)
    press(page, "End")
    deal(table, entries=PLACED[:2], board=ICE)
    expect_turns(page, 2)
    press(page, "End it and count the score")
    expect(page.locator("#toast")).to_contain_text("Another game has begun")
    assert table.status.phase == "playing"


def test_an_undo_whose_answer_was_lost_is_not_done_twice(table, server, phone, tolerated):
    tolerated.append("net::ERR_")
    deal(table, entries=PLACED, board=ICE)
    page = phone(server)
    page.route("**/api/commands*", lambda route: (route.fetch(), route.abort()))
    press(page, "Undo")
    expect(page.locator("#toast")).to_contain_text("does not answer")
    page.unroute("**/api/commands*")
    with page.expect_response("**/api/commands*"):
        press(page, "Undo")
    assert len(table.status.turns) == len(PLACED) - 1


def test_a_name_typed_offline_says_that_it_is_not_saved(table, server, phone, tolerated):
    tolerated.append("net::ERR_")
    deal(table, board=ICE)
    page = phone(server)
    visit(page, "Set-up")
    page.route("**/api/commands*", lambda route: route.abort())
    page.get_by_label("Red's name").fill("Anna")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Not saved")).to_be_visible()
    expect(page.get_by_label("Red's name")).to_have_value("")


def test_history_recovers_from_an_outage_and_shows_what_other_phones_delete(table, server, phone, tolerated):
    tolerated.append("net::ERR_")
    for _ in range(2):
        deal(table, entries=PLACED, board=ICE)
        table.send({"command": "end"})
    page, other = phone(server), phone(server)
    page.route("**/api/games*", lambda route: route.abort())
    visit(page, "History")
    expect(page.get_by_text("will show once the table answers")).to_be_visible()
    page.unroute("**/api/games*")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator(".past-games a")).to_have_count(2)
    standings, games = (page.locator(part).bounding_box()["y"] for part in (".standings", ".past-games"))
    assert standings < games
    other.goto(f"{server.address}#/history/1")
    press(other, "Delete")
    press(sheet(other), "Delete")
    expect(page.locator(".past-games a")).to_have_count(1)


def test_a_replays_buttons_stay_where_the_thumb_is(carcassonne, serve, phone, tmp_path):
    with Archive(tmp_path, carcassonne.games) as archive:
        table = Table(carcassonne.games, "carcassonne", journal=archive.journal)
        deal(table, ("red", "blue", "green"), random_record(3, tiles=20)["moves"])
        table.send({"command": "end"})
        server = serve(table, archive.history)
        page, places = phone(server), set()
        page.goto(f"{server.address}#/history/1")
        for turn in range(len(table.status.turns), 8, -1):
            expect(page.locator(".caption")).to_contain_text(re.compile(f"^Turn {turn} of"))
            button = page.get_by_role("button", name="Turn before")
            places.add(round(button.bounding_box()["y"]))
            button.dispatch_event("click")
        assert max(places) - min(places) < button.bounding_box()["height"] / 4
        table.stop()


def test_a_phone_learns_that_the_key_was_renewed(tmp_path, phone, monkeypatch, tolerated):
    tolerated.append("403")
    monkeypatch.setattr(events, "HEARTBEAT_SECONDS", 0.1)
    with running(tmp_path) as (table, server):
        deal(table, board=ICE)
        page = phone(server)
        expect(page.get_by_role("button", name="Undo")).to_be_visible()
        TableKey(tmp_path).renew()
        expect(page.get_by_text("You are watching.")).to_be_visible()
        page.close()


def test_a_set_of_tiles_shows_at_once_and_its_rule_goes_with_it(carcassonne, serve, phone):
    page, tile = phone(serve(carcassonne)), {"tile": "city:N road:S", "set": "attic"}
    visit(page, "Set-up")
    carcassonne.teach({"add": tile})
    page.get_by_label("attic").check()
    expect(page.get_by_label("attic")).to_be_checked()
    carcassonne.send({"command": "rules", "rules": {"sets": ["attic"]}})
    carcassonne.teach({"remove": tile})
    expect(page.get_by_label("attic")).to_have_count(0)
    assert not carcassonne.status.house_rules.get("sets")


def test_a_names_sheet_that_was_left_open_does_not_rename_the_next_game(table, server, phone, tolerated):
    tolerated.append("409")
    deal(table, entries=PLACED, board=ICE)
    table.send({"command": "end"})
    page = phone(server)
    press(page, "Fix", "Mend this game's names")
    page.get_by_label("Red's name").fill("Anna")
    deal(table, entries=PLACED[:2], board=ICE)
    expect_turns(page, 2)
    with page.expect_response("**/api/commands*"):
        press(page, "Save")
    assert table.status.players[0].name == "Red"
    expect(page.locator("#toast")).to_contain_text("Another game has begun")


def test_a_name_for_the_next_game_does_not_get_the_last_ones_result(table, archive, server, phone):
    deal(table, entries=PLACED, board=ICE)
    table.send({"command": "end"})
    page = phone(server)
    visit(page, "Set-up")
    expect(page.get_by_text("These are for the next game.")).to_be_visible()
    page.get_by_label("Red's name").fill("Anna")
    with page.expect_response("**/api/commands*"):
        page.keyboard.press("Enter")
    assert table.status.next_names == {"red": "Anna"}
    assert "names" not in archive.history.record(1)


def test_namesakes_are_told_apart_in_sentences_too(table, server, phone):
    table.send({"command": "names", "names": {"red": "Sam", "blue": "Sam"}})
    deal(table, entries=[*PLACED, "B1-B2"], board=ICE)
    table.send({"command": "end"})
    page = phone(server)
    expect_turns(page, 9)
    assert "Sam (red) wins" in page.locator(".ruling").inner_text()
    page.goto(f"{server.address}#/history/1")
    expect(page.locator(".caption")).to_contain_text("Sam (red) moves")
    expect(page.locator(".scores .name")).to_have_text(["Sam (red)", "Sam (blue)"])


def test_a_change_from_history_also_says_that_it_drops_the_undone_turns(table, server, phone):
    deal(table, entries=[*PLACED, "B1-B2", "D1-D2"], board=ICE)
    table.send({"command": "undo"})
    page = phone(server)
    page.goto(f"{server.address}#/history/1")
    press(page, "Correct", "Change turn 9")
    expect(page.locator(".task")).to_contain_text("Turn 9 says")
    tap(page, "B1", "B3")
    expect(page.locator("dialog, #toast p")).to_be_visible()
    assert table.status.can_redo
    expect(sheet(page)).to_contain_text("can no longer be redone")
