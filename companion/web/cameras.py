"""Routes by which a phone becomes the camera, and by which one of the table's own is picked."""

import threading

from flask import Blueprint, request
from pydantic import BaseModel, Field, FiniteFloat
from werkzeug.exceptions import TooManyRequests, UnsupportedMediaType

from companion.camera_switch.phone import Pause
from companion.camera_switch.switch import CameraSwitch
from companion.files.pictures import decode_frame
from companion.referee.plain import BadInput, Illegal, Json
from companion.referee.shapes import checked
from companion.referee.words import joined, tr
from companion.table.finding import observe_once, tiles_by_game
from companion.table.port import TablePort
from companion.vision.arrays import shrink
from companion.vision.observation import NoBoard
from companion.web.bodies import json_body, limit_body
from companion.web.limits import FRAME_BYTES, FRAMES_AT_ONCE
from companion.web.uploads import uploaded_photo
from hardware.camera import Frame, Picture
from hardware.jpeg import data_url

_THUMBNAIL_PIXELS = 400


class _Sender(BaseModel):
    sender: str = Field(default="", max_length=64)


class _Paused(_Sender):
    why: Pause
    loaded: FiniteFloat = 0


class _Picked(BaseModel):
    source: str


def add_camera_routes(routes: Blueprint, table: TablePort, switch: CameraSwitch | None) -> None:
    under_way = threading.BoundedSemaphore(FRAMES_AT_ONCE)

    def cameras() -> CameraSwitch:
        if switch is None:
            raise Illegal("another-camera", tr("A simulated table has a camera of its own."))
        return switch

    @routes.post("/camera")
    def frame() -> Json:
        if request.mimetype != "image/jpeg":
            raise UnsupportedMediaType('Send one frame, with the header "Content-Type: image/jpeg".')
        limit_body(FRAME_BYTES)
        sender, jpeg = checked(_Sender, request.args.to_dict(), "the address").sender, request.get_data()
        if not under_way.acquire(blocking=False):
            raise TooManyRequests(tr("Wait for the answer to one frame before you send the next."), retry_after=1)
        try:
            cameras().send(decode_frame(jpeg), sender or request.remote_addr or "", takes_over=bool(sender))
        finally:
            under_way.release()
        return {}

    @routes.post("/camera/pause")
    def pause() -> Json:
        paused = checked(_Paused, json_body(), "the request")
        cameras().pause(paused.sender or request.remote_addr or "", paused.why, paused.loaded)
        return {}

    @routes.post("/camera/photo")
    def photo() -> Json:
        with uploaded_photo() as reduced:
            if reduced is None:
                raise BadInput('Send a form with the file in its field "photo".')
            _admit_photo(table, cameras(), reduced.picture)
            cameras().send(reduced.picture, "", takes_over=True, photo=True)
        camera = table.submit(lambda: table.status).result().camera  # queued behind the photo's reading
        if camera.state == "searching":
            raise _no_board(camera.advice)
        return {}

    @routes.get("/cameras")
    def others() -> Json:
        return {"cameras": [{"source": name, "picture": _thumbnail(picture)} for name, picture in cameras().others()]}

    @routes.post("/cameras")
    def pick() -> Json:
        cameras().choose(checked(_Picked, json_body(), "the request").source)
        return {}


def _admit_photo(table: TablePort, cameras: CameraSwitch, picture: Picture) -> None:
    """Raises for a photo that the referee would not go by, before it has displaced a camera or a game by taps."""
    status, current = table.status, table.current
    playing = status.phase == "playing"
    if status.paused:
        raise Illegal("paused", tr("The game is paused."))
    if status.by_taps and playing:
        raise Illegal("by-taps", tr("This game is being scored by taps."))
    if status.by_taps or not cameras.by_photos:
        frame, others = Frame(picture, 0), (game for game in table.games.values() if game is not current.game)
        observation = observe_once(current.game, frame, None if status.by_taps else current.match)
        if observation.state == "searching" and (playing or not tiles_by_game(others, frame)):
            raise _no_board(observation.advice)
    if status.by_taps:
        table.send({"command": "new", "seen": status.changes})


def _no_board(advice: tuple[str, ...]) -> NoBoard:
    return NoBoard(joined(*advice) or tr("Take it again from above, with the whole board in it."))


def _thumbnail(picture: Picture) -> str:
    return data_url(shrink(picture, min(1, _THUMBNAIL_PIXELS / max(picture.shape[:2]))))
