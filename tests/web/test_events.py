import json
from contextlib import ExitStack

import numpy as np

from companion.table.table import Table
from companion.web.events import HEARTBEAT_SECONDS, LIFETIME_SECONDS
from companion.web.limits import STREAMS
from tests.table.scripted import Room
from tests.web.clients import Site, refusal
from tests.web.tables import BOARD, PLACINGS, ToldFish, deal


def next_event(stream):
    fields = dict(line.split(": ", 1) for line in next(stream.response).decode().strip().split("\n"))
    return fields["event"], json.loads(fields["data"])


def test_a_stream_begins_with_the_whole_status_and_a_slow_phone_gets_only_the_newest(site):
    with site.watcher.get("/api/events") as stream:
        assert stream.mimetype == "text/event-stream"
        assert next_event(stream) == ("status", site.watcher.get("/api/status").json)
        deal(site.table, entries=PLACINGS, board=BOARD)
        assert len(next_event(stream)[1]["turns"]) == len(PLACINGS)


def test_a_name_cannot_break_out_of_its_event(site):
    name = 'event: x\\n"data": é'
    site.send("names", names={"red": name})
    with site.watcher.get("/api/events") as stream:
        assert next_event(stream)[1]["names"] == {"red": name}


def test_a_quiet_stream_has_a_heartbeat_and_ends_in_time(site):
    with site.watcher.get("/api/events") as stream:
        next_event(stream)
        site.clock.now += HEARTBEAT_SECONDS
        assert next_event(stream)[0] == "heartbeat"
        site.clock.now += LIFETIME_SECONDS
        assert list(stream.response) == []


def test_the_lights_are_sent_when_they_change():
    colours = np.array([[255, 0, 0], [0, 0, 16]], np.uint8)
    site = Site(Table({"fish": ToldFish()}, "fish"), lights=lambda: colours)
    with site.watcher.get("/api/events") as stream:
        next_event(stream)
        assert next_event(stream) == ("lights", "ff0000000010")
        site.clock.now += HEARTBEAT_SECONDS
        assert next_event(stream)[0] == "heartbeat"
        colours[0] = 1
        assert next_event(stream) == ("lights", "010101000010")


def test_streams_are_limited_and_each_gives_its_place_back(site):
    for _ in range(STREAMS):
        site.watcher.head("/api/events").close()
    with ExitStack() as open_streams:
        streams = [open_streams.enter_context(site.watcher.get("/api/events")) for _ in range(STREAMS)]
        assert {stream.status_code for stream in streams} == {200}
        assert refusal(site.watcher.get("/api/events")) == (503, "service-unavailable")
    with site.watcher.get("/api/events") as stream:
        assert stream.status_code == 200


def test_a_slow_listener_misses_no_call_and_gets_none_from_before_it_came():
    room = Room()
    site = Site(room.table)
    room.show(0, 1)
    with site.watcher.get("/api/events") as stream:
        next_event(stream)
        room.show(2, 3, 2)
        assert len(next_event(stream)[1]["turns"]) == 2
        calls = [{"event": "move", "t": 3}, {"event": "move", "t": 4}, {"event": "takeback", "t": 5}]
        assert [next_event(stream) for _ in calls] == [("call", call) for call in calls]
        site.clock.now += HEARTBEAT_SECONDS
        assert next_event(stream)[0] == "heartbeat"
