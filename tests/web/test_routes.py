import gzip
import io
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from companion.vision.observation import Label, NoBoard, Photo
from companion.web.limits import BURST, COMMAND_BYTES, REQUESTS_A_SECOND, UPLOAD_BYTES
from tests.web.clients import refusal
from tests.web.tables import BOARD, PLACINGS, deal, show


def photo(width=64, height=48):
    return {"photo": (io.BytesIO(cv2.imencode(".png", np.zeros((height, width, 3), np.uint8))[1]), "table.png")}


def decoded(response):
    return cv2.imdecode(np.frombuffer(response.data, np.uint8), cv2.IMREAD_COLOR)


def test_a_command_changes_the_status(site):
    site.send("new", players=["red", "blue"], header={"board": BOARD})
    assert site.send("play", entry="A1").json == {}
    status = site.watcher.get("/api/status").json
    assert (status["turn"], status["turns"][0]["entry"]) == ("blue", "A1")


def test_a_foul_is_refused_with_its_reason(site):
    deal(site.table, entries=["A1"], board=BOARD)
    assert refusal(site.send("play", entry="A1")) == (409, "onto-penguin")


def test_one_correction_from_two_phones_or_sent_twice_is_applied_once(site):
    deal(site.table, entries=PLACINGS[:3], board=BOARD)
    seen = site.table.status.changes
    replies = [site.send("undo", id=sender, seen=seen) for sender in ("first", "first", "second")]
    assert [reply.status_code for reply in replies] == [200, 200, 409]
    assert len(site.table.status.turns) == 2


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"\xff\x00", b"[" * 100_000, b'{"command": "edit", "header": {"x": 1e999}}'], ids=len
)
def test_a_body_that_is_no_command_gets_a_sentence(site, body):
    assert refusal(site.player.post("/api/commands", data=body, content_type="application/json")) == (400, "bad-input")


def test_only_json_is_taken(site):
    response = site.player.post("/api/commands", data='{"command": "pause"}', content_type="text/plain")
    assert refusal(response) == (415, "unsupported-media-type")


@pytest.mark.parametrize(
    ("path", "most", "words"),
    [("commands", COMMAND_BYTES, "256 kB"), ("read", UPLOAD_BYTES, "30 MB"), ("games", UPLOAD_BYTES, "30 MB")],
)
def test_a_large_body_is_refused_by_its_stated_length(site, path, most, words):
    response = site.player.post(f"/api/{path}", json={}, environ_overrides={"CONTENT_LENGTH": str(most + 1)})
    assert refusal(response)[0] == 413 and words in response.json["error"]


def test_a_flood_is_refused_for_that_phone_alone_and_only_for_a_moment(site):
    def answers(count, address="127.0.0.1"):
        return [
            site.watcher.get("/api/status", environ_base={"REMOTE_ADDR": address}).status_code for _ in range(count)
        ]

    assert answers(BURST + 1) == [200] * BURST + [429]
    assert answers(1, "127.0.0.2") == [200]
    site.clock.now += 1
    assert answers(REQUESTS_A_SECOND + 1) == [200] * REQUESTS_A_SECOND + [429]


def test_an_earlier_position_can_be_fetched(site):
    deal(site.table, entries=PLACINGS[:3], board=BOARD)
    shown = site.watcher.get("/api/turns/1").json
    assert shown["turn"] == "blue"
    assert [cell["name"] for cell in shown["board"]["cells"] if cell["penguin"]] == ["A1"]
    assert refusal(site.watcher.get("/api/turns/4")) == (404, "not-found")


def test_a_question_is_put_about_the_position_asked_for(site):
    site.table.game.ask = lambda position, question: {"placed": position and position.placed, **question}
    assert site.watcher.post("/api/ask", json={"question": {"a": 1}}).json == {"placed": None, "a": 1}
    deal(site.table, entries=PLACINGS[:3], board=BOARD)
    assert site.watcher.post("/api/ask", json={"question": {}}).json == {"placed": 3}
    assert site.watcher.post("/api/ask", json={"question": {}, "after": 0}).json == {"placed": 0}


def test_the_camera_gives_each_frame_once_scaled_down_and_with_what_was_found(site):
    assert site.player.get("/api/camera.jpg").status_code == 204
    show(site.table, picture=np.zeros((1440, 2560, 3), np.uint8), labels=(Label((1280, 720), "3"),))
    plain, marked = (site.player.get(f"/api/camera.jpg?overlay={overlay}") for overlay in (0, 1))
    assert decoded(plain).shape == (720, 1280, 3)
    assert decoded(plain).max() < 10 < 150 < decoded(marked).max()
    assert site.player.get(f"/api/camera.jpg?after={plain.headers['X-Frame']}").status_code == 204


@pytest.mark.parametrize(("corner", "shape"), [((100, 100), (131, 131)), ((0, 0), (116, 116)), ((900, 900), (1, 1))])
def test_the_cameras_picture_can_be_cut_down_to_the_board(site, corner, shape):
    x, y = corner
    board = Label((x + 50, y + 50), "3", ((x, y), (x + 100, y), (x + 100, y + 100)))
    show(site.table, picture=np.zeros((480, 640, 3), np.uint8), labels=(board,))
    assert decoded(site.player.get("/api/camera.jpg?close=1")).shape[:2] == shape


def test_a_photo_or_else_the_cameras_picture_is_read(site):
    site.table.game.read = lambda picture: Photo({"width": picture.shape[1]}, "Nothing.", ())
    assert refusal(site.player.post("/api/read")) == (400, "bad-input")
    assert site.player.post("/api/read", data=photo()).json["size"] == [64, 48]
    show(site.table)
    assert site.player.post("/api/read").json["found"] == {"width": 160}


def test_a_photo_without_a_board_and_a_file_that_is_no_photo_are_told_apart(site):
    def read(picture):
        raise NoBoard

    site.table.game.read = read
    assert refusal(site.player.post("/api/read", data=photo())) == (422, "no-board")
    assert refusal(site.player.post("/api/read", data={"photo": (io.BytesIO(b"words"), "a.jpg")})) == (400, "bad-input")


def test_a_lesson_comes_with_a_photo_or_with_the_cameras_picture(site):
    site.table.game.teach = lambda lesson, picture: {**lesson, "width": picture.shape[1]}
    show(site.table)
    assert site.player.post("/api/teach", data={"lesson": '{"a": 1}', **photo()}).json == {"a": 1, "width": 64}
    assert site.player.post("/api/teach", data={"lesson": '{"a": 1}'}).json == {"a": 1, "width": 160}


def test_play_goes_on_while_a_lesson_is_learnt(site):
    deal(site.table, board=BOARD)
    with ThreadPoolExecutor(1) as other_phone:

        def teach(lesson, picture):
            return other_phone.submit(site.table.send, {"command": "play", "entry": "A1"}).result(timeout=30)

        site.table.game.teach = teach
        assert site.player.post("/api/teach", data={"lesson": "{}", **photo()}).status_code == 200
    assert site.table.status.turn == "blue"


def test_a_fault_of_our_own_is_a_sentence_too(site):
    site.table.game.ask = lambda position, question: 1 / 0
    assert refusal(site.watcher.post("/api/ask", json={"question": {}})) == (500, "internal-server-error")


def test_files_are_compressed_and_not_sent_again(site):
    plain = site.watcher.get("/games/fish/board.js")
    packed = site.watcher.get("/games/fish/board.js", headers={"Accept-Encoding": "gzip"})
    assert plain.mimetype == "text/javascript" and gzip.decompress(packed.data) == plain.data
    assert site.watcher.get("/games/fish/board.js", headers={"If-None-Match": plain.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize(
    "path", ["/static/../app.py", "/static/page", "/static/%00.js", "/games/fish/../rules.py", "/games/chess/board.js"]
)
def test_nothing_is_served_but_the_pages_own_files(site, path):
    assert refusal(site.watcher.get(path)) == (404, "not-found")
