"""The webhook against receivers on loopback that answer, refuse and hang."""

import json
import queue
import socket
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from companion.referee.plain import BadInput
from companion.settings import load_settings
from companion.web import webhook
from companion.web.webhook import Webhook
from tests.table.scripted import Room
from tests.web.clients import Clock

PATIENCE = 60


class Receiver(BaseHTTPRequestHandler):
    """Gives each post the next of its server's `answers`, and waits until there is one."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.heard.put((self.path, self.headers["Content-Type"], body))
        if code := self.server.answers.get():
            self.send_response_only(code)
            self.send_header("Location", "/elsewhere")
            self.end_headers()


@pytest.fixture
def receiver():
    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.heard, server.answers = queue.SimpleQueue(), queue.SimpleQueue()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        for _ in range(10):
            server.answers.put(None)
        server.shutdown()


@pytest.fixture
def hook():
    with ExitStack() as stack:

        def hook(port):
            room = Room()
            room.clock = Clock()
            stack.enter_context(Webhook(room.table, f"http://127.0.0.1:{port}/api/webhook/secret?a=1", room.clock))
            return room

        yield hook


def warnings_become(table, count):
    status = table.status
    while len(status.warnings) != count:
        before, status = status, table.wait(status.revision, PATIENCE)
        assert status is not before
    return status.warnings


def test_each_call_is_posted_in_order_as_replay_prints_it(receiver, hook):
    hook(receiver.server_port).show(0, 1, 2, 1)
    for event, t in (("move", 2), ("move", 3), ("takeback", 4)):
        heard = receiver.heard.get(timeout=PATIENCE)
        assert heard == ("/api/webhook/secret?a=1", "application/json", {"event": event, "t": t})
        receiver.answers.put(200)


@pytest.mark.parametrize("code", [404, 500, 302, None])
def test_a_refusal_is_reported_once_without_the_address_until_it_is_mended(receiver, hook, caplog, code):
    room = hook(receiver.server_port)
    for _ in range(3):
        receiver.answers.put(code)
    room.show(0, 1, 2, 3, 4)
    assert "secret" not in warnings_become(room.table, 1)[0]
    receiver.answers.put(204)
    warnings_become(room.table, 0)
    assert len(caplog.records) == 1 and "secret" not in caplog.text


def test_a_closed_port_is_reported(hook):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        room = hook(unheard.getsockname()[1])
        room.show(0, 1)
        assert "webhook" in warnings_become(room.table, 1)[0]


def test_a_receiver_that_hangs_holds_up_no_turn_and_gets_no_stale_calls(receiver, hook, monkeypatch):
    monkeypatch.setattr(webhook, "_PATIENCE_SECONDS", PATIENCE)
    room = hook(receiver.server_port)
    room.show(0, 1)
    receiver.heard.get(timeout=PATIENCE)
    assert len(room.show(2, 3, 4).turns) == 4
    room.clock.sleep(11)
    room.show(3)
    receiver.answers.put(200)
    assert receiver.heard.get(timeout=PATIENCE)[2]["event"] == "takeback"


def test_a_receiver_that_hangs_is_given_up_and_reported(receiver, hook, monkeypatch):
    monkeypatch.setattr(webhook, "_PATIENCE_SECONDS", 0.01)
    room = hook(receiver.server_port)
    room.show(0, 1)
    assert "webhook" in warnings_become(room.table, 1)[0]


@pytest.mark.parametrize(
    "url",
    [
        "localhost:8123/a",
        "file:///a",
        "http://",
        "http://localhost/a b",
        "http://a:b@localhost/",
        "http://localhost:81234/",
    ],
)
def test_the_setting_takes_only_web_addresses(tmp_path, url):
    (tmp_path / "settings.toml").write_text(f'[web]\nwebhook = "{url}"')
    with pytest.raises(BadInput, match=r"webhook.*https://"):
        load_settings(tmp_path / "settings.toml")
