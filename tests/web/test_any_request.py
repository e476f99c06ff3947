"""Whatever is sent, the answer is a result or a sentence, and the status is still one that a phone can read."""

import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.appliance.appliance import Appliance
from companion.appliance.systemd import Systemd
from companion.archive.archive import Archive
from companion.coach_service.service import attach as attach_coach
from companion.games.registry import GAMES
from companion.simulation_controls.controls import attach as attach_simulation
from companion.table.table import Table
from tests.appliance.lit_table import SETTINGS
from tests.web.clients import Site, refusal
from tests.web.tables import BOARD, PLACINGS, deal

OPENINGS = {
    "fish": {"entries": PLACINGS, "board": BOARD},
    "carcassonne": {"entries": [{"tile": "city:N road:EW", "at": [0, 0]}]},
}
WORDS = ["red", "blue", "A1", "A1-B2", "A3-B3", "printed", "ended", "road:EW", "road:E", "city:N", "river", "", *GAMES]
KEYS = ["board", "players", "rules", "expansions", "farmers", "tile", "at", "meeple", "player", "stand", "scoop"]
KEYS += ["table", "penguins", "turn", "ask", "tiles", "discard", "red"]
FIELDS = {
    "new": ["game", "players", "header"],
    "play": ["entry"],
    "amend": ["turn", "entry"],
    "edit": ["header"],
    "rules": ["rules", "later"],
    "names": ["names"],
    "answer": ["choice"],
    "end": ["how"],
    "pause": ["paused"],
    "taps": ["by_taps"],
    "resume": ["number"],
    "teach": ["lesson"],
    "undo": ["id", "seen"],
    "redo": [],
}

texts = st.text(st.characters(), max_size=12)
plain = st.sampled_from(WORDS) | st.integers(-2, 9) | st.none() | st.booleans() | st.integers() | st.floats() | texts
keys = st.sampled_from(KEYS) | texts
values = st.recursive(plain, lambda v: st.lists(v, max_size=3) | st.dictionaries(keys, v, max_size=3), max_leaves=6)
objects = st.dictionaries(st.sampled_from(KEYS), values, max_size=3)
commands = st.one_of(
    st.fixed_dictionaries({"command": st.just(name)}, optional=dict.fromkeys(fields, plain | objects | values))
    for name, fields in FIELDS.items()
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    games = {name: make(folder) for name, make in GAMES.items()}
    with Archive(folder, games) as archive:
        yield Site(Table(games, "fish", journal=archive.journal), archive.history, step=1.0)


def begin(site, game):
    site.table.send({"command": "new", "game": game})
    deal(site.table, **OPENINGS[game])


def check(site, response):
    assert response.status_code < 500, response.text
    if response.status_code >= 400:
        refusal(response)
    json.loads(site.watcher.get("/api/status").data, parse_constant=pytest.fail)


def post(site, path, body):
    return site.player.post(path, data=json.dumps(body), content_type="application/json")


@settings(max_examples=70)
@given(st.sampled_from(list(OPENINGS)), st.lists(commands, min_size=2, max_size=5))
def test_any_commands(site, game, sent):
    begin(site, game)
    for command in sent:
        before = site.table.match
        response = post(site, "/api/commands", command)
        check(site, response)
        assert response.status_code == 200 or site.table.match is before


@settings(max_examples=30)
@given(st.sampled_from(list(OPENINGS)), objects, plain)
def test_any_question_or_lesson(site, game, question, after):
    begin(site, game)
    check(site, post(site, "/api/ask", {"question": question}))
    check(site, post(site, "/api/games/1/ask", {"question": question, "after": after}))
    check(site, site.player.post("/api/teach", data={"lesson": json.dumps(question)}))


@settings(max_examples=30)
@given(
    st.sampled_from([b"", b"\xff\xd8\xff\xe0", b"\x89PNG\r\n\x1a\n", b"\xff\xfe", b'{"moves": [], "players": ']),
    st.binary(max_size=40),
)
def test_any_upload(site, start, rest):
    for path, field in (("/api/read", "photo"), ("/api/teach", "photo"), ("/api/games", "records")):
        check(site, site.player.post(path, data={"lesson": "{}", field: (io.BytesIO(start + rest), "a")}))
        check(site, site.player.post(path, data=start + rest, content_type="multipart/form-data; boundary=x"))


@settings(max_examples=70)
@given(
    st.sampled_from(["GET", "POST", "DELETE", "PUT"]),
    st.sampled_from(
        ["/?key=", "/static/", "/games/fish/", "/api/turns/", "/api/games/", "/api/games?before=", "/api/"]
    ),
    st.text(max_size=12) | st.integers().map(str) | st.sampled_from(["9" * 5000, "1/turns/" + "9" * 5000, "²", "٣"]),
    st.sampled_from(["Host", "Origin", "Cookie", "Authorization", "Accept-Encoding", "If-None-Match", "Range"]),
    st.text(st.characters(min_codepoint=32, max_codepoint=255), max_size=12),
)
def test_any_address_and_header(site, method, start, rest, header, value):
    headers = {"Authorization": f"Bearer {site.key.value}"}
    client = site.app.test_client(use_cookies=False)
    overrides = {f"HTTP_{header.upper().replace('-', '_')}": value}
    check(site, client.open(start + rest, method=method, headers=headers, environ_overrides=overrides))


ATTACHED = {
    "hint": ["tile"],
    "hints": ["allowed"],
    "computer": ["colour", "level"],
    "settle": [],
    "review": ["number"],
    "sim-drag": ["start", "end"],
    "sim-turn": ["at"],
    "sim-set": ["speed", "dim", "playing", "person"],
    "set-corners": ["corners"],
    "forget-calibration": ["part"],
}
points = st.lists(st.floats(0, 1) | st.floats() | st.integers(0, 700), min_size=2, max_size=2)
arguments = (
    st.sampled_from(["red", "easy", "lens", 1, True]) | points | st.lists(points, min_size=4, max_size=4) | plain
)


@pytest.fixture(scope="module")
def simulation():
    table = Table({"fish": GAMES["fish"](None)}, "fish")
    with Appliance(SETTINGS, None, Systemd({})) as appliance, attach_coach(table, lambda number: table.match):
        camera = attach_simulation(table, 2, 1)
        camera.speed = None
        appliance.correct(camera).read(0)
        appliance.attach(table)
        deal(table, **OPENINGS["fish"])
        yield Site(table, step=1.0), camera


@given(st.sampled_from(list(ATTACHED)), st.data())
def test_any_command_of_the_coach_the_simulation_or_the_calibration(simulation, name, data):
    site, camera = simulation
    command = {"command": name, **{field: data.draw(arguments) for field in ATTACHED[name]}}
    assert site.player.post("/api/commands", data=json.dumps(command), mimetype="application/json").status_code < 500
    camera.skip()
    assert json.dumps(site.table.status.as_json(), allow_nan=False)
