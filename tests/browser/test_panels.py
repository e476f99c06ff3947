from companion.referee.plain import who
from companion.referee.words import tr
from tests.browser.fingers import expect, press, visit
from tests.web.tables import BOARD, deal

PANEL = """
import { html } from "/static/page/dom.js";
export const title = "Notes";
export const place = "%s";
export function mount(root, host) {
  const words = html("p.words");
  root.append(words, html("button", { onclick: () => host.send("pause") }, "Hold on"));
  return { update: (content) => (words.textContent = host.say(content.text)) };
}
"""


def offer_panel(page, name, source):
    page.route(f"**/static/{name}.js", lambda route: route.fulfill(body=source, content_type="text/javascript"))


def test_a_panel_comes_with_its_item_marks_the_board_and_goes_again(table, server, phone):
    deal(table, board=BOARD)
    table.send({"command": "names", "names": {"red": "Waddles"}})
    page = phone(server)
    offer_panel(page, "notes", PANEL % "live")
    text = tr("{player} is next.", player=who("red"))
    table.post("notes", {"text": text, "marks": [{"cell": "B2", "role": "hint"}]})
    expect(page.locator('[data-panel="notes"] p')).to_have_text("Waddles is next.")
    expect(page.locator('[data-mark="hint"]')).to_have_attribute("data-at", "B2")
    table.post("notes", None)
    expect(page.locator("[data-panel], [data-mark]")).to_have_count(0)


def test_a_panel_may_have_a_tab_and_a_broken_one_stops_nothing(table, server, phone, tolerated):
    tolerated.append("out of order")
    page = phone(server)
    offer_panel(page, "broken", 'export const title = "B"; export function mount() { throw Error("out of order"); }')
    offer_panel(page, "notes", PANEL % "tab")
    table.post("broken", {})
    table.post("notes", {"text": "Hello."})
    visit(page, "Notes")
    press(page, "Hold on")
    expect(page.locator(".ruling")).to_have_text("The game is paused.")
    table.post("notes", None)
    expect(page.locator('#tabs [aria-current="page"]')).to_have_text("Game")
    deal(table, board=BOARD)
    expect(page.locator(".player")).to_have_count(2)
    expect(page.locator("[data-panel]")).to_have_count(1)
