from companion.referee.log import Open, Play
from companion.referee.verdict import Choice, Verdict
from tests.browser.checks import accessible
from tests.browser.fingers import expect, expect_scores, expect_turns, press, ruling, tap, visit
from tests.web.tables import BOARD, PLACINGS, show

SAFARI_DOUBLE_TAP = """(button) => {
    const taps = [1, 2].map(() => new MouseEvent("click", { bubbles: true, detail: 1 }));
    button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, pointerType: "touch" }));
    button.dispatchEvent(taps[0]);
    document.querySelector("dialog .danger").dispatchEvent(taps[1]);
}"""


def under_the_camera(table, *entries):
    show(table, Open({"game": "fish", "board": BOARD, "players": ["red", "blue"]}), *map(Play, entries))


def test_undo_redo_pause_end_and_abandon(table, server, phone):
    under_the_camera(table, *PLACINGS, "B1-B2")
    page = phone(server)
    press(page, "Undo")
    expect_scores(page, 0, 0)
    press(page, "Redo")
    expect_scores(page, 2, 0)
    press(page, "Pause")
    expect(ruling(page)).to_have_text("The game is paused.")
    press(page, "Resume", "End", "End it and count the score")
    expect(page.locator(".won")).to_have_attribute("data-colour", "blue")
    press(page, "Undo", "End", "Abandon it, with no winner")
    expect(ruling(page)).to_contain_text("unfinished")
    assert table.match.closed == "abandoned"


def test_a_question_is_answered_a_foul_stands_and_the_table_is_accepted(table, server, phone):
    under_the_camera(table, *PLACINGS)
    page = phone(server)
    choices = (Choice("a", "To A2", (Play("A1-A2"),)), Choice("b", "To B2", (Play("A1-B2"),)))
    show(table, verdict=Verdict("question", "Where did Red go?", choices=choices))
    expect(page.locator(".answers button")).to_have_count(2)
    accessible(page)
    press(page, "To A2")
    expect(ruling(page)).to_contain_text("from A1 to A2")

    stand = Choice("stand", "Let it stand", (Play({"stand": "A3-D3", "player": "blue"}, corrected=True),))
    show(table, verdict=Verdict("foul", "Not straight.", player="blue", choices=(stand,)))
    press(page, "Let it stand")
    expect_scores(page, 1, 3)

    as_it_is = {"penguins": {"red": ["B2"], "blue": ["D3"]}, "won": {"red": ["C1", "C3"]}, "turn": "blue"}
    accept = Choice("accept", "Accept the table", (Play({"table": as_it_is}, corrected=True),))
    show(table, verdict=Verdict("question", "What happened?", choices=(accept,)))
    press(page, "Accept the table")
    expect_scores(page, 5, 0)
    expect(page.locator(".turns .chip")).to_have_text(["corrected"] * 2)


def test_fixing_a_tile_and_an_earlier_turn_rescores_the_game(table, server, phone):
    under_the_camera(table, *PLACINGS, "B1-B2", "D4-D3")
    page = phone(server)
    press(page, "Fix", "Fix a tile's fish")
    tap(page, "B1")
    accessible(page)
    press(page, "3 fish")
    expect_scores(page, 3, 1)

    press(page, "Done", "Fix", "Change an earlier turn")
    page.get_by_role("dialog").get_by_role("button", name="Red moves from B1 to B2").click()
    expect(page.locator('[data-penguin="B1"]')).to_be_visible()
    tap(page, "A1", "A2")
    expect_scores(page, 1, 1)
    expect(page.locator(".turns li:has(.chip)")).to_contain_text("Red moves from A1 to A2")
    expect(page.locator(".task")).to_be_hidden()


def test_a_missed_turn_is_entered_and_the_game_goes_on_by_taps(table, server, phone):
    under_the_camera(table, *PLACINGS)
    page = phone(server)
    press(page, "Fix", "Enter a turn by hand")
    tap(page, "B1", "B2")
    expect(page.locator(".turns .chip")).to_have_count(1)
    expect(page.locator(".target")).to_have_count(0)
    press(page, "Fix", "Go on by taps, without the camera")
    tap(page, "D4", "D3")
    expect_scores(page, 2, 1)


def test_two_phones_that_undo_together_undo_one_turn(table, server, phone, tolerated):
    under_the_camera(table, *PLACINGS)
    page = phone(server, script="performance.now = () => 0")
    on_its_way = []
    page.route("**/api/commands*", lambda route: on_its_way.append(route), times=1)
    press(page, "Undo")
    table.send({"command": "undo"})
    expect_turns(page, 7)
    tolerated.append("409")
    on_its_way[0].continue_()
    expect(page.locator("#toast")).to_contain_text("changed meanwhile")

    table.send({"command": "undo"})
    expect_turns(page, 6)
    press(page, "Undo")
    expect(page.locator("#toast")).to_contain_text("Somebody has just undone a turn.")
    assert len(table.status.turns) == 6


def test_rules_change_for_this_game_or_the_next(table, server, phone):
    under_the_camera(table, "A3")
    page = phone(server)
    expect(page.locator(".fish-note")).to_contain_text("The printed rules start penguins on one fish")
    press(page, "OK")
    visit(page, "Set-up")
    page.get_by_label("With equal fish").select_option(label="Most tiles wins")
    press(page, "Now, and rescore this game")
    page.get_by_label("Penguins start").select_option(label="On one fish")
    press(page, "Close")
    expect(page.get_by_label("Penguins start").locator(":checked")).to_have_text("On any tile")
    page.get_by_label("Penguins start").select_option(label="On one fish")
    press(page, "From the next game on")
    expect(page.get_by_text("These rules are for the next game.")).to_be_visible()
    assert table.status.header["tiles_break_ties"] and "place_on_one_fish" not in table.status.header

    page.goto(server.address)
    expect(page.locator(".fish-board")).to_be_visible()
    expect(page.locator(".fish-note")).to_have_count(0)


def test_points_and_the_turn_are_given_by_hand_and_taken_back(table, server, phone):
    under_the_camera(table, *PLACINGS, "B1-B2")
    page = phone(server)
    press(page, "Fix", "Give or take points")
    page.get_by_label("Player", exact=False).last.select_option("blue")
    page.get_by_label("Points", exact=True).fill("3")
    page.get_by_label("What for").fill("late to the table")
    accessible(page)
    press(page, "Take them away")
    expect_scores(page, 2, -3)
    expect(page.locator("main .turns")).to_contain_text("Blue loses 3 fish: late to the table.")
    press(page, "Take it back")
    expect_scores(page, 2, 0)
    press(page, "Fix", "Change whose turn it is", "Red")
    expect(page.locator('.player[aria-current="true"]')).to_have_attribute("data-colour", "red")
    press(page, "Fix", "Take back the last correction")
    expect(page.locator('.player[aria-current="true"]')).to_have_attribute("data-colour", "blue")


def test_a_double_tap_does_a_thing_once(table, server, phone):
    under_the_camera(table, *PLACINGS)
    page = phone(server)
    page.get_by_role("button", name="Undo").dblclick()
    expect_turns(page, 7)
    page.get_by_role("button", name="Pause").dblclick(delay=100)
    expect(ruling(page)).to_have_text("The game is paused.")
    page.get_by_role("button", name="End", exact=True).dblclick()
    expect(page.get_by_role("dialog")).to_be_visible()
    expect(page.locator("#toast")).to_be_empty()
    assert (len(table.status.turns), table.status.paused, table.status.phase) == (7, True, "playing")


def test_a_double_tap_that_safari_does_not_count_misses_the_sheet_that_it_opened(table, server, phone):
    under_the_camera(table, *PLACINGS)
    page = phone(server)
    page.get_by_role("button", name="End", exact=True).evaluate(SAFARI_DOUBLE_TAP)
    press(page, "End it and count the score")
    expect(page.locator(".won")).to_have_count(1)
