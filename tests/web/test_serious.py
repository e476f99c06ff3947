"""A serious game withholds its aids from every route, until it is over."""

import pytest

from companion.archive.archive import Archive
from companion.games.registry import make_games
from companion.referee.plain import Illegal
from companion.table.table import Table
from tests.coach_service.tables import ROW, ROW_PLACINGS, CoachedTable
from tests.games.carcassonne.games import START, lay
from tests.web.clients import Site, refusal
from tests.web.tables import deal


def test_carcassonne_shows_no_projection_fields_or_tiles_left_until_the_end():
    table = CoachedTable()
    site = Site(table)
    site.send("new", game="carcassonne")
    deal(table, entries=[lay(START, 0, 0), lay("road:EW", 1, 0, "road:E")])
    assert table.status.board["players"]["red"]["if_ended"] == 2
    site.send("rules", rules={"serious": True})

    for board in (site.watcher.get(path).json["board"] for path in ("/api/status", "/api/turns/2")):
        assert [board["if_ended"], board["box"], board["left"], board["players"]["red"]["if_ended"]] == [None] * 4
        assert board["gaps"] and not any("fit" in gap for gap in board["gaps"])

    def ask(**question):
        return site.player.post("/api/ask", json={"question": question})

    assert {tile["left"] for tile in ask(ask="fits", at=[2, 0]).json["tiles"]} == {None}
    assert refusal(ask(ask="places", tile="road:EW")) == (409, "serious")
    assert refusal(site.send("hint", tile="road:EW")) == (409, "serious")
    site.send("end")
    assert not table.status.serious and table.status.board["left"] == 70


def test_the_fish_game_has_no_hint_reach_or_safe_fish_even_if_they_were_showing():
    table = CoachedTable()
    deal(table, entries=ROW_PLACINGS, board=ROW)
    table.order("reach")
    table.order("hint")
    assert {"hint", "outlook"} <= table.thought().keys()
    table.order("rules", rules={"serious": True})
    panel = table.thought()
    assert not {"hint", "outlook"} & panel.keys()
    assert (panel["hints"], panel["reach"], panel["marks"]) == (False, None, [])
    with pytest.raises(Illegal, match="serious game"):
        table.order("hint")
    table.order("rules", rules={"serious": False})
    assert table.thought()["hints"] and "outlook" in table.thought()


def test_history_withholds_the_aids_of_the_game_under_way(tmp_path):
    games = make_games()
    with Archive(tmp_path, games) as archive:
        site = Site(Table(games, "carcassonne", journal=archive.journal), archive.history)
        deal(site.table, entries=[lay(START, 0, 0), lay("road:EW", 1, 0, "road:E")], serious=True)
        board = site.player.get("/api/games/1").json["board"]
        assert [board["if_ended"], board["box"], board["left"], board["players"]["red"]["if_ended"]] == [None] * 4
        site.send("end")
        assert site.player.get("/api/games/1").json["board"]["left"] == 70
