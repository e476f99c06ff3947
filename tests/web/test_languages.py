import json
import re

import pytest

from companion.archive.archive import Archive
from companion.games.registry import GAMES
from companion.languages.catalogue import language
from companion.table.table import Table
from companion.web.languages import short_key
from tests.games.carcassonne.games import random_record
from tests.languages.english import TRANSLATED, english_in
from tests.web.clients import Site, refusal
from tests.web.tables import BOARD, PLACINGS, deal, play_on
from tests.web.test_events import next_event

SENTENCES = {
    "text",
    "mend",
    "label",
    "title",
    "heading",
    "sentence",
    "name",
    "doubt_text",
    "advice",
    "notes",
    "warnings",
}


def sentences(data, key=None):
    if isinstance(data, dict):
        return [text for name, value in data.items() if name != "header" for text in sentences(value, name)]
    if isinstance(data, list):
        return [text for item in data for text in sentences(item, key)]
    return [data] if key in SENTENCES and isinstance(data, str) else []


def page_language(response):
    return re.search(r'<html lang="(\w+)"', response.text)[1]


def test_one_table_serves_each_language_and_without_lang_stays_english(site):
    deal(site.table, entries=[*PLACINGS, "A1-A2"], board=BOARD)
    plain = site.watcher.get("/api/status", headers={"Accept-Language": "de"}).json
    assert plain["verdict"]["text"] == "Red moves from A1 to A2 and takes 1 fish." and "calls" not in plain
    with site.watcher.get("/api/events?lang=de-AT") as german, site.watcher.get("/api/events?lang=fr") as french:
        status = next_event(german)[1]
        assert status["calls"] == {"Rot zieht von A1 nach A2 und nimmt 1 Fisch.": "Rot nimmt 1 Fisch."}
        assert status["ledger"][0]["text"] == status["verdict"]["text"] in status["calls"]
        assert (status["turn"], status["turns"][-1]["entry"]) == ("blue", "A1-A2")
        assert next_event(french)[1]["verdict"]["text"] == "Rouge va de A1 à A2 et prend 1 poisson."

    unknown = site.watcher.get("/api/status?lang=../tlh")
    assert unknown.headers["Content-Language"] == "en" and unknown.json["verdict"] == plain["verdict"]


def test_what_people_type_is_never_translated(site):
    deal(site.table, entries=["A1"], board=BOARD)
    site.send("names", names={"red": "Cities {n}"})
    players = site.watcher.get("/api/status?lang=de").json["players"]
    assert [player["name"] for player in players] == ["Cities {n}", "Blau"]


def test_the_page_gets_a_sentence_with_its_slots_and_nothing_typed_becomes_one(site):
    deal(site.table, entries=["A1"], board=BOARD)
    site.send("names", names={"red": "Red"})
    site.send("points", player="blue", points=2, reason="Rot im Norden")
    status = site.watcher.get("/api/status?lang=de&parts=1").json
    slot, rest = status["turns"][-1]["text"]["$parts"]
    assert (slot, rest.endswith(": Rot im Norden.")) == (["player", "blue", "Blau"], True)
    assert status["players"][0]["name"] == "Red"
    [listed] = site.player.get("/api/games?lang=de").json["games"]
    assert [player["name"] for player in listed["players"]] == ["Red", "Blau"]


def test_refusals_are_translated_and_keep_their_reason(site):
    deal(site.table, entries=PLACINGS, board=BOARD)
    foul = site.player.post("/api/commands?lang=es", json={"command": "play", "entry": "A1-D2"})
    assert refusal(foul) == (409, "not-straight") and foul.json["error"] == "Los pingüinos se mueven en línea recta."
    assert not english_in(site.watcher.post("/api/commands?lang=es", json={}).json["error"], "es")
    malformed = site.player.post("/api/commands?lang=de", json={"command": "play"}).json["error"]
    assert malformed == 'Damit kann der Tisch nichts anfangen. ("entry" is missing from the command.)'


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_stored_game_is_told_in_any_language(site, code):
    deal(site.table, entries=PLACINGS, board=BOARD)
    play_on(site.table)
    for path in ("status", "games", "games/1", "standings"):
        told = sentences(site.player.get(f"/api/{path}?lang={code}").json)
        assert told and not english_in(" ".join(told), code), path
    assert site.player.get(f"/api/games/1/record?lang={code}").data == site.player.get("/api/games/1/record").data


@pytest.mark.parametrize("code", TRANSLATED)
def test_carcassonne_games_with_expansions_are_told_without_english(code, tmp_path):
    games = {"carcassonne": GAMES["carcassonne"](None)}
    records = [random_record(1, ("fishermen", "fish-huts", "abbot")), random_record(2, ("inns-cathedrals",))]
    with Archive(tmp_path, games) as archive:
        site = Site(Table(games, "carcassonne", journal=archive.journal), archive.history)
        archive.history.take_in("\n".join(map(json.dumps, records)).encode())
        told = sentences([site.player.get(f"/api/games/{number}?lang={code}").json for number in (1, 2)])
    assert len(told) > 200 and not english_in(" ".join(told), code)


def test_the_page_follows_the_phone_until_a_language_is_chosen(site):
    phone = {"Accept-Language": "nl, fr-CH;q=0.9, en;q=0.8, de;q=0"}
    assert page_language(site.watcher.get("/", headers=phone)) == "fr"
    assert page_language(site.watcher.get("/?lang=es", headers=phone)) == "es"
    assert page_language(site.watcher.get("/", headers=phone)) == "es"
    assert site.watcher.get("/api/status").json["title"] == "Hey, That's My Fish!"
    assert page_language(site.watcher.get("/?lang=auto", headers=phone)) == "fr"
    assert page_language(site.watcher.get("/", headers={"Accept-Language": "nl"})) == "en"
    assert refusal(site.watcher.get("/languages/nl.js")) == (404, "not-found")


def test_the_card_is_printed_in_the_phones_language(site):
    text = re.sub(r"<style>.*</style>|<[^>]*>|http\S+", " ", site.player.get("/api/card?lang=de").text, flags=re.DOTALL)
    assert "Den Tisch öffnen" in text and not english_in(text, "de")


def test_no_two_messages_of_the_page_share_a_key():
    messages = language("de").for_the_page()["messages"]
    assert len(set(map(short_key, messages))) == len(messages)
