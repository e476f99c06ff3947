import csv
import io

import pytest

from tests.web.clients import refusal
from tests.web.tables import BOARD, PLACINGS, deal, play_on


@pytest.fixture
def scores(site):
    """Stores a game, and gives its final scores."""
    site.send("names", names={"red": "=1+1", "blue": "Pingüino"})
    deal(site.table, board=BOARD)
    play_on(site.table)
    final = [player.score for player in site.table.status.players]
    site.send("new")
    return final


def test_a_game_is_listed_and_can_be_stepped_through(site, scores):
    (game,) = site.player.get("/api/games").json["games"]
    assert [player["score"] for player in game["players"]] == scores
    story = site.player.get(f"/api/games/{game['number']}").json
    assert site.player.get(f"/api/games/1/turns/{game['turns']}").json == {"board": story["board"], "turn": None}
    assert site.player.get("/api/games/1/turns/0").json["board"]["placing"]
    assert refusal(site.player.get("/api/games/1/turns/500")) == (404, "not-found")
    assert site.player.get("/api/games?before=1").json["games"] == []


@pytest.mark.parametrize("path", ["/api/status", "/api/status?lang=de", "/api/events"])
def test_the_names_from_past_games_need_the_key(site, scores, path):
    site.send("names", names={"red": "", "blue": ""})
    for client, told in ((site.player, True), (site.watcher, False), (site.player, True)):
        with client.get(path) as answer:
            assert (b"=1+1" in next(answer.iter_encoded())) == told


def test_an_exported_game_comes_back_whole(site, scores):
    record = site.player.get("/api/games/1/record")
    assert record.headers["Content-Disposition"] == "attachment; filename=game-1.json"
    assert site.player.delete("/api/games/1").status_code == 200
    assert refusal(site.player.get("/api/games/1")) == (404, "not-found")
    saved_on_windows = io.BytesIO(record.text.encode("utf-16"))
    assert site.player.post("/api/games", data={"records": (saved_on_windows, "a.json")}).json["added"] == 1
    assert site.player.get("/api/games.jsonl").text == record.text


def test_results_are_by_name_and_no_name_is_a_formula(site, scores):
    assert {row["name"]: row["best"] for row in site.player.get("/api/standings").json["standings"]} == {
        "=1+1": scores[0],
        "Pingüino": scores[1],
    }
    cells = [cell for row in csv.reader(io.StringIO(site.player.get("/api/results.csv").text)) for cell in row]
    assert "Pingüino" in cells and not any(cell.startswith("=") for cell in cells)


def test_a_bad_import_says_why_and_stores_nothing(site):
    assert refusal(site.player.post("/api/games", data={"records": (io.BytesIO(b'{"moves": ['), "a")}))[0] == 400
    assert refusal(site.player.post("/api/games", json={}))[0] == 400
    assert site.player.get("/api/games").json["total"] == 0


@pytest.mark.parametrize("still_on_the_table", [True, False])
def test_a_stored_game_is_corrected_with_the_key_wherever_it_is(site, still_on_the_table):
    deal(site.table, entries=[*PLACINGS, "B1-B2"], board=BOARD)
    site.table.send({"command": "end"})
    if not still_on_the_table:
        site.table.send({"command": "new"})
    rename = {"command": "names", "names": {"red": "Anna"}}
    assert site.watcher.post("/api/games/1/commands", json=rename).status_code == 403
    assert site.player.post("/api/games/9/commands", json=rename).status_code == 404
    assert site.player.post("/api/games/1/commands", json=rename).json == {}
    refused = site.player.post("/api/games/1/commands", json={"command": "amend", "turn": 3, "entry": "B2"})
    assert (refused.status_code, refused.json["turn"]) == (409, 9)
    assert site.player.get("/api/games/1").json["names"] == {"red": "Anna"} and not site.table.status.next_names
