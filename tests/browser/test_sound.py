"""Sounds and speech, on a phone that is as strict as an iPhone."""

from companion.feedback.sounds import LOW, TUNES
from companion.referee.log import Open, Play
from tests.browser.fingers import expect, press, tap
from tests.browser.test_live import FOUL, HEADER
from tests.web.tables import BOARD, PLACINGS, deal, show

IPHONE = """
Object.assign(window, { said: [], tones: [] });
let unlocked = false;
speechSynthesis.speak = (words) => {
    unlocked ||= window.event?.isTrusted && ["click", "change"].includes(window.event.type);
    if (unlocked && words.text) said.push([words.lang, words.text]);
};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { tones.push(this.frequency.value); start.call(this, at); };
"""


def expect_speaker(page, state):
    expect(page.locator("#sound")).to_have_attribute("data-state", state)


def switch_on(page):
    with page.expect_response(lambda response: "/api/events" in response.url and "sound=0" not in response.url):
        page.locator("#sound").click()
    expect_speaker(page, "on")


def expect_said(page, text):
    page.wait_for_function("text => said.at(-1)?.[1] === text", arg=text)


def test_one_tap_brings_tunes_and_speech_and_any_tap_brings_them_back_after_a_reload(table, server, phone):
    show(table, Open(HEADER), *map(Play, PLACINGS))
    page = phone(server, script=IPHONE, locale="de-CH")
    switch_on(page)
    show(table, Play("A1-A2"))
    expect_said(page, "Rot nimmt 1 Fisch. Blau ist dran.")
    assert page.evaluate("said.at(-1)[0]") == "de-CH"
    assert page.evaluate("tones") == [TUNES["accepted"][0].hertz, TUNES["done"][0].hertz]

    page.reload()
    expect_speaker(page, "asleep")
    page.locator("#title").click()
    expect_speaker(page, "on")
    show(table, verdict=FOUL)
    page.wait_for_function("said.length > 0")
    assert page.evaluate("said.at(-1)[1]").startswith("Foul von Rot!")
    assert page.evaluate("tones") == [LOW, LOW]


def test_one_phone_speaks_for_the_table(table, server, phone):
    deal(table, board=BOARD)
    first, second = phone(server, script=IPHONE), phone(server, script=IPHONE)
    switch_on(first)
    switch_on(second)
    expect_speaker(first, "elsewhere")
    tap(first, "A1")
    expect_said(second, "Red places a penguin. Blue's turn.")
    expect(first.locator("#spoken")).to_have_text("Red places a penguin on A1. Blue's turn.")
    assert (len(first.evaluate("said")), first.evaluate("tones")) == (1, [])

    press(second, "Switch sound and speech off")
    expect_speaker(first, "on")


def test_the_tap_that_wakes_the_sound_is_called_too(table, server, phone):
    deal(table, board=BOARD)
    page = phone(server, script=IPHONE)
    switch_on(page)
    with page.expect_response("**/api/events*"):
        page.reload()
    expect_speaker(page, "asleep")
    tap(page, "A1")
    expect_said(page, "Red places a penguin. Blue's turn.")


def test_a_phone_without_the_key_is_told_that_it_cannot_take_over_and_can_switch_off(table, server, phone):
    player, watcher = phone(server, script=IPHONE), phone(server, key=False, script=IPHONE)
    switch_on(watcher)
    switch_on(player)
    expect_speaker(watcher, "outranked")
    watcher.locator("#sound").click()
    expect_speaker(watcher, "off")


def test_a_tap_that_breaks_a_rule_is_heard(table, server, phone, tolerated):
    tolerated.append("409")
    deal(table, entries=PLACINGS, board=BOARD)
    page = phone(server, script=IPHONE)
    switch_on(page)
    tap(page, "A1", "D2")
    expect_said(page, "Penguins move in a straight line.")
    assert page.evaluate("tones") == [LOW, LOW]
