"""`run` and `simulate` as real processes, on loopback."""

import json
import signal
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from companion.files.lock import claim
from tests.cli.processes import flags_for, started
from tests.table.scripted import MOVES, NEW_BY_TAPS


@pytest.fixture
def flags(tmp_path):
    return flags_for(tmp_path)


@pytest.fixture
def start(flags):
    with ExitStack() as running:
        yield lambda *words: running.enter_context(started(*words, *flags))


@pytest.mark.long
def test_a_game_by_taps_outlives_a_kill_and_a_simulation_beside_it(start, companion, flags):
    table = start("run", "--camera", "none")
    assert table.ask("/api/status")["camera"]["state"] == "none"
    for command in (NEW_BY_TAPS, *({"command": "play", "entry": move} for move in MOVES[:10])):
        table.ask("/api/commands", command)
    assert json.loads(companion("export", *flags).stdout)["moves"] == MOVES[:10]
    table.stop(signal.SIGKILL)

    simulation = start("simulate", "--seed", "1", "--players", "3", "--rules", "printed")
    status = simulation.ask("/api/status")
    assert (status["turns"], status["house_rules"], status["by_taps"]) == ([], {"rules": "printed"}, False)
    assert "simulation" in status["panels"]
    assert simulation.stop(signal.SIGTERM) == (0, b"")

    table = start("run", "--camera", "none")
    status = table.ask("/api/status")
    assert ([turn["entry"] for turn in status["turns"]], status["house_rules"]) == (MOVES[:10], {})
    assert table.stop(signal.SIGTERM) == (0, b"")


@pytest.mark.parametrize("words", [("run", "--camera", "none"), ("simulate",)])
def test_key_gives_the_port_of_the_table_that_runs(start, companion, flags, words):
    def port(*more):
        return urlsplit(companion("key", *flags, *more, "--json").objects[0]["invitation"]).port

    table = start(*words)
    assert (port(), port("--port", 81)) == (table.url.port, 81)
    table.stop(signal.SIGKILL)
    assert port() == 0


def test_a_damaged_key_is_told_on_the_page_and_in_the_terminal(start, companion, flags, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "key.json").write_text("{")
    assert "key-damaged-1.json" in companion("key", *flags).stderr
    (tmp_path / "data" / "key.json").write_text("{")
    table = start("run", "--camera", "none")
    (warning,) = table.ask("/api/status")["warnings"]
    assert "scan the QR code again" in warning and warning.encode() in table.stop(signal.SIGTERM)[1]


@pytest.mark.long
def test_a_restarted_simulation_keeps_its_calibration_and_says_that_the_table_is_new(start):
    table = start("simulate", "--seed", "1")
    table.until(lambda status: status["turns"] and "calibrate" in status["panels"])
    table.ask("/api/commands", {"command": "set-corners", "corners": [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]]})
    assert table.stop(signal.SIGTERM) == (0, b"")

    table = start("simulate", "--seed", "2")
    status = table.until(lambda status: "calibrate" in status["panels"])
    assert status["panels"]["calibrate"]["corners"]
    assert "lays a new table" in status["warnings"][0]
    table.ask("/api/commands", {"command": "new"})
    assert not table.ask("/api/status")["warnings"]
    assert b"lays a new table" in table.stop(signal.SIGTERM)[1]


def assert_refused(result, says):
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert says in result.stderr


def test_a_port_in_use(companion, flags):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_refused(companion("run", "--camera", "none", *flags, "--port", taken.getsockname()[1]), "is in use")


def test_a_second_table_on_the_same_folder(companion, flags, tmp_path):
    with claim(tmp_path / "data"):
        assert_refused(companion("run", "--camera", "none", *flags), "already running")


def test_a_data_folder_that_is_a_file(companion, flags, tmp_path):
    (tmp_path / "data").write_text("")
    assert_refused(companion("run", "--camera", "none", *flags), "it is a file")


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (("run", "--camera", "no-such-film.mp4"), "does not exist"),
        (("run", "--camera", "/dev/no-such-camera"), "no-such-camera"),
        (("run", "--leds", "neon"), "wled"),
        (("simulate", "--players", "5"), "2 to 4 players"),
    ],
)
def test_what_cannot_start_says_why(companion, flags, words, says):
    assert_refused(companion(*words, *flags), says)


def test_a_real_table_has_a_clock_a_coach_and_a_webhook_and_a_kill_leaves_no_process_behind(start, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as receiver:
        settings, url = tmp_path / "settings.toml", f"http://127.0.0.1:{receiver.getsockname()[1]}/hook"
        settings.write_text(settings.read_text().replace("[web]", f'[web]\nwebhook = "{url}"'))
        table = start("run", "--camera", "none")
        table.ask("/api/commands", NEW_BY_TAPS | {"header": NEW_BY_TAPS["header"] | {"allowance": 1}})
        for command in ({"command": "play", "entry": MOVES[0]}, {"command": "hint"}):
            table.ask("/api/commands", command)
        table.until(lambda status: status["panels"]["coach"]["hint"].get("entry"))
        receiver.settimeout(60)
        with receiver.accept()[0] as connection, connection.makefile("rb") as posted:
            connection.sendall(b"HTTP/1.1 204 No Content\r\n\r\n")
            assert b'{"event": "out-of-time"' in posted.read()
    table.stop(signal.SIGKILL)  # It reads the pipes to their end, which a child that lived on would hold open.
