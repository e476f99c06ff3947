import json
import socket
import ssl
import threading
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection, HTTPSConnection
from types import SimpleNamespace

import ifaddr
import pytest

from companion.referee.plain import BadInput
from companion.table.table import Table
from companion.web import events
from companion.web.address import address
from companion.web.key import TableKey
from companion.web.limits import STREAMS
from companion.web.server import Server
from companion.web.watchers import Watchers
from tests.web.tables import ToldFish


@pytest.fixture
def table():
    return Table({"fish": ToldFish()}, "fish")


def serving(table, port=0):
    return Server(table, None, TableKey(None), "127.0.0.1", port)


def get(connections, server, path):
    connection = connections.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=30)))
    connection.request("GET", path)
    return connections.enter_context(connection.getresponse())


def next_status(stream):
    return next(json.loads(line[5:]) for line in stream if line.startswith(b'data: {"'))


def test_with_every_stream_taken_requests_are_still_answered_and_all_hear_the_news(table):
    with serving(table) as server, ExitStack() as connections:
        streams = [get(connections, server, "/api/events") for _ in range(STREAMS)]
        assert not any(next_status(stream)["paused"] for stream in streams)
        assert get(connections, server, "/api/status").status == 200
        table.send({"command": "pause"})
        assert all(next_status(stream)["paused"] for stream in streams)


def test_a_stalled_phone_holds_up_neither_the_others_nor_the_way_out(table):
    threads = set(threading.enumerate())
    with ExitStack() as connections:
        with serving(table) as server:
            stalled = connections.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            stalled.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
            awake = get(connections, server, "/api/events")
            next_status(awake)
            for number in range(30):
                table.post("ballast", {"number": number, "weight": "x" * 400_000})
                assert next_status(awake)["panels"]["ballast"]["number"] == number
        for thread in set(threading.enumerate()) - threads:
            thread.join(10)
            assert not thread.is_alive()


@pytest.fixture(params=["http", "https"])
def connect(request, table, tmp_path):
    """Gives a function that opens a connection, and the header with the key."""
    key = TableKey(None)
    with ExitStack() as connections, Server(table, None, key, "127.0.0.1", 0) as server:
        make = partial(HTTPConnection, "127.0.0.1", server.port)
        if request.param == "https":
            port = server.serve_https(tmp_path, 0)
            make = partial(HTTPSConnection, "127.0.0.1", port, context=ssl._create_unverified_context())
        yield lambda: connections.enter_context(closing(make(timeout=30))), {"Authorization": f"Bearer {key.value}"}


@pytest.mark.parametrize("megabytes", [1, 31, 61])
@pytest.mark.parametrize("chunked", [False, True])
def test_too_large_a_body_gets_its_413(connect, megabytes, chunked):
    connection, headers = connect[0](), connect[1] | {"Content-Type": "application/json"}
    length = {} if chunked else {"Content-Length": megabytes * 10**6}
    connection.request("POST", "/api/commands", iter([b" " * 10**6] * megabytes), headers | length)
    with connection.getresponse() as answer:
        assert answer.status == 413
        assert (megabytes > 60 and not chunked) or "the limit is" in json.load(answer)["error"]


def test_a_stalled_upload_holds_up_no_other(connect):
    new, headers = connect[0], connect[1] | {"Content-Type": "multipart/form-data; boundary=b"}
    for _ in range(20):
        new().request("POST", "/api/read", b"--b\r\n", headers | {"Content-Length": 10**6})
    form = b'--b\r\nContent-Disposition: form-data; name="photo"; filename="a"\r\n\r\nno picture\r\n--b--\r\n'
    (connection := new()).request("POST", "/api/read", form, headers)
    with connection.getresponse() as answer:
        assert (answer.status, json.load(answer)["reason"]) == (400, "bad-input")


def test_a_phone_that_hangs_up_stops_speaking_for_the_table(connect, monkeypatch):
    def speaker(rank):
        (connection := connect[0]()).request("GET", f"/api/events?sound={rank}")
        stream = connection.getresponse()
        return connection, stream, (next(stream) for line in stream if line == b"event: speaker\n")

    monkeypatch.setattr(events, "HEARTBEAT_SECONDS", 3600)
    first, stream, news = speaker(2)
    speaking = next(news)
    _, other, news = speaker(1)
    with other:
        assert next(news) != speaking
        stream.close()
        first.close()
        assert next(news) == speaking


def test_a_port_in_use_gets_a_sentence_and_is_free_again_afterwards(table):
    with serving(table) as first, ExitStack() as connections:
        get(connections, first, "/api/events")
        with pytest.raises(BadInput, match=f"Port {first.port} is in use"):
            serving(table, first.port)
    with serving(table, first.port) as second:
        assert second.invitation.startswith(f"http://127.0.0.1:{first.port}/?key=")


def test_the_address_is_the_one_on_the_home_network(monkeypatch):
    def adapters(**numbers):
        return [SimpleNamespace(nice_name=name, ips=[ifaddr.IP(ip, 24, name)]) for name, ip in numbers.items()]

    found = adapters(lo="127.0.0.1", docker0="172.17.0.1", tun0="10.8.0.2", eth0="169.254.3.3", wlan0="192.168.1.5")
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert address("0.0.0.0", 8080) == "http://192.168.1.5:8080/"
    del found[1:]
    assert address("0.0.0.0", 8080) == "http://127.0.0.1:8080/"
    assert address("::1", 8080) == "http://[::1]:8080/"


def test_a_watcher_with_many_connections_waiting_does_not_hold_up_a_player(connect, monkeypatch):
    waiting, let_go = threading.Semaphore(0), threading.Event()
    monkeypatch.setattr(Watchers, "referee_is_at_work", True)
    monkeypatch.setattr(Watchers, "wait_for_turn", lambda *_: (waiting.release(), let_go.wait()))
    try:
        for _ in range(STREAMS + 16):
            connect[0]().request("GET", "/api/status")
            assert waiting.acquire(timeout=10)
        (player := connect[0]()).request("GET", "/api/status", headers=connect[1])
        with player.getresponse() as answer:
            assert answer.status == 200
    finally:
        let_go.set()
