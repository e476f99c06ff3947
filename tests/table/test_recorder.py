import json

import pytest

from companion.files.recordings import open_recording
from companion.referee.plain import BadInput
from companion.table.recorder import Recorder
from companion.table.recording import read_about
from companion.table.replay import replay
from tests.table.scripted import HANDS, MOVES, Room, ScriptedFish


def test_a_recording_keeps_only_the_readings_and_replays_to_the_same_events(room, tmp_path):
    Recorder(tmp_path, room.table, room.vision)
    room.send("rules", rules={"tiles_break_ties": True})
    room.show(0, 0, HANDS, HANDS, 1, 1, HANDS, 3, 2, 2)
    assert sorted(path.name for path in tmp_path.glob("*.jpg")) == [f"0000{n}.jpg" for n in range(4)]
    kept = [json.loads(line) for line in (tmp_path / "events.jsonl").read_text().splitlines()]
    *replayed, last = [(call.event, t) for call, t in replay(open_recording(tmp_path), ScriptedFish(), {})]
    assert last == ("unfinished", 3)
    assert replayed == [(event["event"], event["t"]) for event in kept]
    assert replayed == [("move", 1), ("move", 2), ("move", 2), ("takeback", 3)]
    assert json.loads((tmp_path / "game.json").read_text())["moves"] == MOVES[:2]
    assert read_about(tmp_path) == {"version": 1, "game": "fish", "house_rules": {"tiles_break_ties": True}}


def test_a_recording_goes_on_after_a_restart(tmp_path):
    for greys in ((0, 1), (2,)):
        room = Room()
        Recorder(tmp_path, room.table, room.vision)
        room.show(*greys)
    assert len(list(tmp_path.glob("*.jpg"))) == 3


def test_a_folder_of_other_things_is_left_alone(room, tmp_path):
    (tmp_path / "holiday.jpg").write_bytes(b"mine")
    with pytest.raises(BadInput, match="other files"):
        Recorder(tmp_path, room.table, room.vision)
    assert [path.name for path in tmp_path.iterdir()] == ["holiday.jpg"]


def test_play_goes_on_when_the_recording_cannot(room, tmp_path):
    Recorder(tmp_path / "gone", room.table, room.vision)
    (tmp_path / "gone").rename(tmp_path / "moved")
    status = room.show(0, 2)
    assert len(status.turns) == 2
    assert "could not be written" in status.warnings[0]


def test_a_recording_stops_at_its_limit(room, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.table.recorder.MAX_BYTES", 1000)
    Recorder(tmp_path, room.table, room.vision)
    assert "size limit" in room.show(*range(10)).warnings[0]
    assert 0 < sum(path.stat().st_size for path in tmp_path.glob("*.jpg")) <= 1000


def test_a_newer_recording_is_refused_by_name(tmp_path):
    (tmp_path / "recording.json").write_text('{"version": 2}')
    with pytest.raises(BadInput, match="newer Tabletop Companion"):
        read_about(tmp_path)
