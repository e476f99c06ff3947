"""Who is the camera, and what the others are told."""

import base64
import threading

import cv2
import numpy as np
import pytest

from companion.camera_switch.phone import PAUSES, SILENT
from companion.camera_switch.switch import TURNED, first_source, goes_by_photos
from companion.games.carcassonne.game import Carcassonne
from companion.games.fish.game import Fish
from companion.web.limits import FRAME_BYTES
from hardware.camera import Frame
from tests.camera_switch.tables import filmed, jpeg
from tests.web.clients import refusal

WIDE, TALL = np.full((180, 320, 3), (60, 120, 180), np.uint8), np.full((320, 180, 3), (60, 120, 180), np.uint8)


class Webcam:
    ended = False

    def __init__(self, level, trouble=None):
        self.picture, self.trouble, self.closed = np.full((150, 200, 3), level, np.uint8), trouble, threading.Event()
        self._frames = 0

    def read(self, timeout):
        self._frames += 1
        if self.trouble or self._frames > 8:
            self.closed.wait(min(timeout, 0.01))
            return None
        return Frame(self.picture, self._frames / 10)

    def close(self):
        self.closed.set()


@pytest.fixture
def site():
    with filmed(Fish()) as site:
        yield site


def test_a_table_with_no_camera_takes_frames_from_whoever_has_the_key(site):
    assert refusal(site.watcher.post("/api/camera", data=jpeg(WIDE), content_type="image/jpeg")) == (403, "forbidden")
    assert site.until(lambda status: status.verdict.reason == "no-camera").camera.state == "none"
    assert site.frame(WIDE).status_code == 200
    assert site.until(lambda status: status.camera.size == (320, 180)).camera.state == "searching"


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        (b"", 400, "is empty"),
        (b"hello", 400, "not a JPEG"),
        (cv2.imencode(".png", WIDE)[1].tobytes(), 400, "not a JPEG"),
        (jpeg(WIDE)[:700], 400, "cut short"),
        (jpeg(WIDE[:8]), 400, "too small"),
        (jpeg(np.zeros((3000, 4000), np.uint8)), 400, "limit is 9 megapixels"),
        (jpeg(WIDE) + bytes(FRAME_BYTES), 413, "limit is 2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_frame_is_refused_and_takes_the_camera_from_nobody(site, body, status, says):
    site.frame(WIDE, "first")
    response = site.frame(body, "second")
    assert refusal(response)[0] == status and says in response.json["error"]
    assert site.frame(WIDE, "first").status_code == 200


def test_a_frame_must_say_that_it_is_a_jpeg(site):
    assert refusal(site.player.post("/api/camera", data=jpeg(WIDE)))[0] == 415


def test_another_phone_takes_over_and_the_first_comes_back_only_if_that_falls_silent(site):
    assert [site.frame(WIDE, sender).status_code for sender in ("first", "second", "second")] == [200] * 3
    assert refusal(site.frame(WIDE, "first")) == refusal(site.frame(WIDE)) == (409, "another-camera")
    before = site.table.seen[0].t
    site.film_clock.now += 5
    assert site.until(lambda status: status.camera.trouble).verdict.text == SILENT
    assert site.frame(WIDE, "first").status_code == 200
    site.until(lambda status: not status.camera.trouble)
    assert site.table.seen[0].t > before


@pytest.mark.parametrize("why", PAUSES)
def test_a_pause_is_told_to_all_until_the_next_frame(site, why):
    site.frame(WIDE, "phone")
    site.player.post("/api/camera/pause", json={"sender": "phone", "why": why})
    site.player.post("/api/camera/pause", json={"sender": "an ousted phone", "why": "stopped"})
    assert site.until(lambda status: status.camera.state == "trouble").verdict.text == PAUSES[why]
    site.frame(WIDE, "phone")
    site.until(lambda status: status.camera.state == "searching")


def test_a_turn_of_the_phone_is_told_for_a_while(site):
    for picture in (WIDE, TALL):
        site.frame(picture, "phone")
    site.until(lambda status: TURNED in status.warnings)
    site.film_clock.now += 9
    site.frame(TALL, "phone")
    site.until(lambda status: not status.warnings)


def test_a_working_webcam_yields_only_to_a_phone_that_asks_and_is_switched_off():
    with filmed(Fish(), own=(lid := Webcam(90))) as site:
        assert refusal(site.frame(WIDE)) == (409, "another-camera")
        assert site.frame(WIDE, "phone").status_code == 200
        assert lid.closed.wait(30)


def test_a_camera_is_picked_by_its_picture_and_remembered():
    plugged_in = {"0": lambda: Webcam(90, "It is in use."), "1": lambda: Webcam(200)}
    with filmed(Fish(), own=Webcam(90), plugged_in=plugged_in) as site:
        assert refusal(site.watcher.get("/api/cameras"))[0] == 403
        [other] = site.player.get("/api/cameras").json["cameras"]
        shown = cv2.imdecode(np.frombuffer(base64.b64decode(other["picture"].partition(",")[2]), np.uint8), 1)
        assert (other["source"], shown.mean()) == ("1", 200)
        assert refusal(site.player.post("/api/cameras", json={"source": "table.mp4"})) == (400, "bad-input")
        assert site.player.post("/api/cameras", json={"source": "1"}).status_code == 200
        site.until(lambda _: site.table.seen and site.table.seen[0].pixels.mean() == 200)
        assert first_source(site.table, "auto", lambda: ["0", "1"]) == "1"
        assert first_source(site.table, "auto", lambda: ["0"]) == "auto"
        assert first_source(site.table, "picam", lambda: ["0", "1"]) == "picam"


def test_a_photo_with_no_board_says_so(site):
    assert refusal(site.photo(WIDE)) == (422, "no-board")


def test_a_refused_photo_does_not_stop_a_phone_that_is_filming(site):
    site.frame(WIDE, "phone")
    assert refusal(site.photo(WIDE)) == (422, "no-board")
    assert site.frame(WIDE, "phone").status_code == 200


def test_a_page_that_reloads_is_not_taken_for_a_locked_phone(site):
    for whys in (("hidden", "left"), ("left", "hidden")):
        site.frame(WIDE, "phone")
        for why in whys:
            site.player.post("/api/camera/pause", json={"sender": "phone", "why": why})
        site.film_clock.now += 5
        site.until(lambda status: status.verdict.text == SILENT)


@pytest.mark.parametrize("why", PAUSES)
@pytest.mark.parametrize("order", [1, -1])
def test_a_reloaded_page_is_heard_before_its_first_frame_whichever_news_comes_first(site, why, order):
    site.frame(WIDE, "phone")
    for news in [{"why": "left", "loaded": 1000.5}, {"why": why, "loaded": 2000.5}][::order]:
        site.player.post("/api/camera/pause", json={"sender": "phone", **news})
    site.film_clock.now += 5
    site.until(lambda status: status.verdict.text == PAUSES[why])


def test_a_photo_takes_over_a_game_by_taps_only_before_its_first_turn(site, shared):
    opening, by_taps = cv2.imread(str(shared / "fish/photos/ffg-opening.jpg")), {"players": ["red", "blue"]}
    site.table.send({"command": "new", **by_taps})
    assert refusal(site.photo(WIDE)) == (422, "no-board") and site.table.status.by_taps
    assert site.photo(opening).status_code == 200
    assert "The board is ready" in site.until(lambda status: not status.by_taps).verdict.text

    site.table.send({"command": "new", **by_taps})
    site.table.send({"command": "play", "entry": "A1"})
    assert refusal(site.photo(opening)) == (409, "by-taps")


def test_photos_are_remembered_until_another_camera_is_chosen(site, shared):
    site.photo(cv2.imread(str(shared / "fish/photos/ffg-opening.jpg")))
    site.until(lambda _: goes_by_photos(site.table, "auto"))
    assert goes_by_photos(site.table, "none") and not goes_by_photos(site.table, "picam")
    site.frame(WIDE, "phone")
    site.until(lambda _: not goes_by_photos(site.table, "auto"))


def test_a_first_photo_of_the_other_game_is_read_as_that(shared):
    with filmed(Fish(), others=[Carcassonne()]) as site:
        assert site.photo(cv2.imread(str(shared / "carcassonne/game/00.jpg"))).status_code == 200
        assert site.until(lambda status: status.board).game == "carcassonne"
