"""Routes for pictures: the camera's view going out, and photos coming in."""

import threading
from dataclasses import asdict, replace
from typing import Any

import cv2
from cv2.typing import MatLike
from flask import Blueprint, Response, request

from companion.files.limits import MAX_TEXT_BYTES
from companion.files.pictures import Reduced
from companion.files.sheets import decode_sheet
from companion.referee.plain import BadInput, Json
from companion.referee.words import ENGLISH, tr
from companion.table import close_ups
from companion.table.photos import read_in_full, rescaled
from companion.table.port import TablePort
from companion.vision.observation import Observation
from companion.vision.overlay import close_up, draw_overlay
from companion.web.bodies import json_object
from companion.web.languages import asked_language
from companion.web.uploads import uploaded_photo
from hardware.camera import Frame
from hardware.jpeg import encoded

_VIEW_PIXELS = 1280
_JPEG_QUALITY = 70


class CameraView:
    """Encodes a frame only when a phone asks for it, and then once for all."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._newest: dict[tuple[bool, ...], tuple[Frame, bytes]] = {}

    def jpeg(self, frame: Frame, observation: Observation[Any], overlay: bool, close: bool, english: bool) -> bytes:
        """The overlay's font has no accents, so in other languages it keeps its numbers and drops its words."""
        kind = overlay, close, english
        with self._lock:
            if kind not in self._newest or self._newest[kind][0] is not frame:
                labels = (
                    each if english or each.text.isdigit() else replace(each, text="") for each in observation.labels
                )
                whole = draw_overlay(frame.pixels, labels) if overlay else frame.pixels
                picture: MatLike = close_up(whole, observation.labels) if close else whole
                if (scale := _VIEW_PIXELS / max(picture.shape[:2])) < 1:
                    picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
                self._newest[kind] = (frame, encoded(picture, _JPEG_QUALITY))
            return self._newest[kind][1]


def add_picture_routes(routes: Blueprint, table: TablePort) -> None:
    view = CameraView()

    @routes.get("/camera.jpg")
    def camera() -> Response:
        seen = table.seen
        if seen is None or request.args.get("after") == str(seen[0].t):
            return Response(status=204)
        english = asked_language() in (None, ENGLISH)
        jpeg = view.jpeg(*seen, request.args.get("overlay") == "1", request.args.get("close") == "1", english)
        return Response(jpeg, mimetype="image/jpeg", headers={"X-Frame": str(seen[0].t)})

    @routes.get("/open-points/<point>.jpg")
    def open_point(point: str) -> Response:
        jpeg = close_ups.jpeg(table.recalled(close_ups.NOTE) or {}, table.status.game_id, point)
        return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)

    @routes.post("/read")
    def read() -> Json:
        with uploaded_photo() as photo:
            if photo is None:
                if (seen := table.seen) is None:
                    raise BadInput(tr("The camera has no picture. Send a photo."))
                photo = Reduced.whole(seen[0].pixels)
            return {**asdict(read_in_full(table.current.game, photo)), "size": photo.size}

    @routes.post("/teach")
    def teach() -> Json:
        request.max_form_memory_size = MAX_TEXT_BYTES  # A lesson may be a whole set, with its pictures.
        with uploaded_photo(decode_sheet) as photo:
            lesson = json_object(request.form.get("lesson", "").encode(), "The lesson")
            picture, factor = (photo.picture, photo.factor) if photo else (None, 1)
            reply = table.teach(rescaled(lesson, 1 / factor), picture)
            return reply if "picture" in reply else rescaled(reply, factor)  # its own picture has its own pixels
