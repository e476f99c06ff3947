"""Games that are filmed or photographed by a phone, and reports of them."""

import io
import json
import zipfile
from contextlib import closing
from itertools import islice

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion import cli
from companion.files.folder import list_pictures
from companion.files.pictures import read_picture
from companion.files.recordings import open_recording
from companion.games.carcassonne.game import Carcassonne
from companion.games.fish.game import Fish
from companion.table import report
from tests.camera_switch.tables import filmed
from tests.web.clients import refusal

FILM, PRINTED = "fish/traced/propped-phone-3p", {"rules": "printed"}


def frames(shared, seconds):
    with closing(open_recording(shared / f"{FILM}.mp4")) as film:
        yield from islice(iter(lambda: film.read(0), None), round(10 * seconds))


def truth(shared, seconds):
    return [each for each in json.loads((shared / f"{FILM}.json").read_text())["events"] if each["t"] < seconds]


def doings(events):
    return [(each["event"], each["player"]) for each in events if each["event"] in ("place", "move", "foul")]


def in_the_hand(picture, rng):
    """As from another place each time, with the phone held either way."""
    height, width = picture.shape[:2]
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    moved = (corners - (width / 2, height / 2)) * rng.uniform(0.8, 0.95) + (width / 2, height / 2)
    view = cv2.getPerspectiveTransform(corners, np.float32(moved + rng.normal(0, 0.025 * height, (4, 2))))
    seen = cv2.warpPerspective(picture, view, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return cv2.convertScaleAbs(np.rot90(seen, rng.integers(4)).copy(), alpha=rng.uniform(0.85, 1.1))


@pytest.mark.long
def test_a_game_goes_on_through_a_turn_of_the_phone_a_break_and_another_phone(shared):
    with filmed(Fish(), PRINTED) as site:
        for frame in frames(shared, 66):
            if 30 < frame.t < 36:
                site.film_clock.now += 0.1
            else:
                picture = np.rot90(frame.pixels) if 13 < frame.t < 47 else frame.pixels
                assert site.frame(picture, "first" if frame.t < 47 else "second").status_code == 200
    assert doings(site.said) == doings(truth(shared, 66))


def photograph_the_fish_game(site, shared, seconds):
    rng = np.random.default_rng(1)
    moments = {0, *(round(10 * each["t"]) + 3 for each in truth(shared, seconds) if doings([each]))}
    for frame in frames(shared, seconds + 1):
        if round(10 * frame.t) in moments:
            # One that is refused is taken again.
            assert any(site.photo(in_the_hand(frame.pixels, rng)).status_code == 200 for _ in range(2))


@pytest.mark.long
def test_a_fish_game_by_a_photo_after_each_turn(shared):
    with filmed(Fish(), PRINTED) as site:
        photograph_the_fish_game(site, shared, 352)
    assert [each for each in doings(site.said) if each[0] != "foul"] == [
        each for each in doings(truth(shared, 352)) if each[0] != "foul"
    ]
    assert site.said[-1]["scores"] == json.loads((shared / f"{FILM}.json").read_text())["scores"]


@pytest.mark.long
def test_carcassonne_by_a_photo_after_each_turn(shared):
    rng = np.random.default_rng(1)
    with filmed(Carcassonne()) as site:
        for path in list_pictures(shared / "carcassonne/game"):
            site.photo(in_the_hand(read_picture(path), rng))
            if choices := [choice for choice in site.table.status.verdict.choices if choice.guess]:
                site.send("answer", choice=choices[0].id)
        site.send("end", how="ended")
        scores = {player.colour: player.score for player in site.table.status.players}
        doubts = {*site.table.status.doubts}
    true = {"red": 117, "yellow": 76}
    assert scores == pytest.approx(true, abs=1)
    assert scores == true or doubts & {"extra-tile", "unclear-tile"}  # One tile is misread as a ninth straight road.
    assert not [each for each in site.said if each["event"] == "foul"]


@pytest.mark.long
def test_a_report_holds_the_pictures_shown_and_replays_from_where_the_game_stood(shared, tmp_path, monkeypatch):
    monkeypatch.setattr(report, "SECONDS", 3)
    with filmed(Fish(), PRINTED) as site:
        assert refusal(site.player.post("/api/report")) == (400, "bad-input")
        site.send("names", names={"blue": "Wilhelmina"})
        photograph_the_fish_game(site, shared, 24)
        made = site.player.post("/api/report").json
        assert {site.watcher.get(path).status_code for path in (made["file"], *made["pictures"])} == {403}
        saved, shown = site.player.get(made["file"]).data, [site.player.get(path).data for path in made["pictures"]]
    with zipfile.ZipFile(io.BytesIO(saved)) as files:
        assert [files.read(name) for name in files.namelist() if name.endswith(".jpg")] == shown
        assert "opencv" in json.loads(files.read("recording.json"))["versions"]
        kept = [json.loads(line) for line in files.read("events.jsonl").splitlines()]
    assert b"Wilhelmina" not in saved
    (tmp_path / "report.zip").write_bytes(saved)
    replayed = CliRunner().invoke(cli.companion, ["replay", str(tmp_path / "report.zip"), "--json"])
    assert doings(map(json.loads, replayed.stdout.splitlines())) == doings(kept) == doings(truth(shared, 24))[-4:]


def test_a_large_photo_is_answered_in_its_own_pixels(shared):
    photo = read_picture(shared / f"{FILM}-midgame.jpg")
    with filmed(Fish()) as site:
        small, large = (site.photo(each, "/api/read").json for each in (photo, cv2.resize(photo, None, fx=4, fy=4)))
    assert large["size"] == [5120, 2880]
    for part in (lambda reply: reply["found"]["tiles"], lambda reply: reply["labels"]):
        places = [np.array([each["at"] for each in part(reply)]) for reply in (small, large)]
        assert np.linalg.norm(4 * places[0][:, None] - places[1], axis=2).min(axis=1).max() < 40
