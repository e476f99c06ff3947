import socket

import pytest
import segno

from companion.web import address
from companion.web.access import DOOR_SECONDS
from companion.web.address import is_ours
from companion.web.key import TableKey
from tests.web.clients import refusal
from tests.web.tables import BOARD, deal, show

FORBIDDEN = (403, "forbidden")


def trusted(client):
    return client.get("/api/table").json["trusted"]


@pytest.mark.parametrize("path", ["/", "/api/status", "/api/table", "/api/turns/0"])
def test_anyone_may_watch_and_is_never_told_the_key(site, path):
    deal(site.table, entries=["A1"], board=BOARD)
    response = site.watcher.get(path)
    assert response.status_code == 200
    assert site.key.value not in response.text + str(response.headers)


@pytest.mark.parametrize("path", ["/api/camera.jpg", "/api/invitation.svg", "/api/games.jsonl", "/api/results.csv"])
def test_the_camera_the_code_and_whole_exports_need_the_key(site, path):
    show(site.table)
    assert refusal(site.watcher.get(path)) == FORBIDDEN
    assert site.player.get(path).status_code == 200


@pytest.mark.parametrize(
    "path", ["games", "games/1", "games/1/turns/1", "games/1/record", "standings", "standings/fish?person=Red"]
)
def test_past_games_need_the_key(site, path):
    deal(site.table, entries=["A1"], board=BOARD)
    assert refusal(site.watcher.get(f"/api/{path}")) == FORBIDDEN
    assert site.player.get(f"/api/{path}").status_code == 200


def test_every_route_that_changes_something_needs_the_key(site):
    rules = [rule for rule in site.app.url_map.iter_rules() if rule.rule != "/api/ask"]
    changing = [(method, rule) for rule in rules for method in rule.methods - {"GET", "HEAD", "OPTIONS"}]
    assert len(changing) >= 5
    for method, rule in changing:
        path = rule.build({"number": 1}, append_unknown=False)[1]
        assert refusal(site.watcher.open(path, method=method, json={"command": "pause"})) == FORBIDDEN
    assert not site.table.status.paused


def test_the_invitation_leaves_a_cookie_and_a_clean_address(site):
    response = site.watcher.get(f"/?key={site.key.value}")
    assert (response.status_code, response.location) == (303, "/")
    assert {"HttpOnly", "SameSite=Lax"} <= set(response.headers["Set-Cookie"].split("; "))
    assert trusted(site.watcher)


@pytest.mark.parametrize("key", ["", "wrong", "schlüssel", "\x00"])
def test_a_wrong_key_only_watches(site, key):
    assert site.watcher.get("/", query_string={"key": key}).location == "/#/old-key"
    assert not trusted(site.watcher)


@pytest.mark.parametrize(("reached", "given"), [("10.0.0.7:80", "10.0.0.7:80"), ("localhost:80", "192.168.1.5:80")])
def test_the_code_on_the_page_has_an_address_that_other_phones_can_reach(site, monkeypatch, reached, given):
    links, make_qr = [], segno.make_qr
    monkeypatch.setattr(segno, "make_qr", lambda link: links.append(link) or make_qr(link))
    headers = {"Host": reached, "Authorization": f"Bearer {site.key.value}"}
    site.watcher.get("/api/invitation.svg", headers=headers, environ_overrides={"SERVER_NAME": "192.168.1.5"})
    assert links == [f"http://{given}/?key={site.key.value}"]


def test_a_program_sends_the_key_as_a_bearer_token(site):
    headers = {"Authorization": f"Bearer {site.key.value}"}
    assert site.watcher.post("/api/commands", json={"command": "pause"}, headers=headers).status_code == 200
    assert site.table.status.paused


def test_a_key_renewed_by_another_process_shuts_old_phones_out_at_once(site, tmp_path):
    renewed = TableKey(tmp_path).renew()
    assert refusal(site.send("pause")) == FORBIDDEN
    site.player.get(f"/?key={renewed}")
    assert site.send("pause").status_code == 200


def test_the_open_door_lets_one_new_phone_in(site):
    site.send("let-in")
    first, second = site.app.test_client(), site.app.test_client()
    for client in (site.player, first, second):
        client.get("/")
    assert (trusted(first), trusted(second)) == (True, False)


def test_the_door_shuts_by_itself(site):
    site.send("let-in")
    site.clock.now += DOOR_SECONDS + 1
    site.watcher.get("/")
    assert not trusted(site.watcher)


@pytest.mark.parametrize("origin", ["http://example.com", "null", "http://localhost:81", "http://localhost.example"])
def test_other_sites_are_refused_even_with_the_key(site, origin):
    response = site.player.post("/api/commands", json={"command": "pause"}, headers={"Origin": origin})
    assert refusal(response) == FORBIDDEN
    assert "Access-Control-Allow-Origin" not in response.headers
    assert not site.table.status.paused


def test_a_foreign_host_gets_nothing(site):
    for path in ("/", "/api/status", "/static/page/main.js"):
        assert refusal(site.player.get(path, headers={"Host": "example.com"})) == FORBIDDEN


def test_the_names_that_the_table_answers_to(monkeypatch, tmp_path):
    (tmp_path / "resolv.conf").write_text("# search example\nsearch Router.Test. other.test\nnameserver 192.0.2.1\n")
    monkeypatch.setattr(address, "_RESOLVER", tmp_path / "resolv.conf")
    monkeypatch.setattr(socket, "gethostname", lambda: "Tabletop")
    ours = [
        "192.168.1.5:8080",
        "[::1]:80",
        "localhost",
        "tabletop",
        "TABLETOP.local.:80",
        "tabletop-2.local",
        "den.box",
        "tabletop.fritz.box:8080",
        "tabletop.router.test",
    ]
    foreign = ["", "tabletop.example", "localhost.example", "192.168.1.5.example", "xtabletop.local", "a@localhost"]
    foreign += ["other.fritz.box", "other.router.test", "tabletop.fritz.box.example"]
    assert [host for host in ours + foreign if is_ours(host, ["Den.box"])] == ours
