"""A running table that takes pictures over its routes."""

import io
from contextlib import ExitStack, contextmanager

import cv2
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from companion.camera_switch.switch import CameraSwitch
from companion.table.lookout import Lookout
from companion.table.report import RecentViews
from companion.table.table import Table
from companion.table.vision_loop import NoCamera, VisionLoop
from tests.web.clients import Clock, Site


def jpeg(picture):
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes()


class Filmed(Site):
    """Its camera's clock moves a tenth of a second with each frame."""

    def frame(self, picture, sender=None):
        self.film_clock.now += 0.1
        body = picture if isinstance(picture, bytes) else jpeg(picture)
        query = {"sender": sender} if sender else {}
        return self.player.post("/api/camera", data=body, content_type="image/jpeg", query_string=query)

    def photo(self, picture, path="/api/camera/photo"):
        boundary, form = encode_multipart({"photo": FileStorage(io.BytesIO(jpeg(picture)), "table.jpg")})
        return self.player.post(path, data=form, content_type=f'multipart/form-data; boundary="{boundary}"')

    def until(self, wanted):
        status = self.table.submit(lambda: self.table.status).result()
        for _ in range(60):
            if wanted(status):
                return status
            status = self.table.wait(status.revision, 1)
        raise AssertionError(status.verdict)


@contextmanager
def filmed(game, house_rules=None, own=None, plugged_in=None, others=(), follows=True):
    """`plugged_in` has a function for each source, which opens it."""
    games = {each.name: each for each in (game, *others)}
    table, clock, plugged_in = Table(games, game.name, house_rules), Clock(), plugged_in or {}
    source, own = ("auto", own) if own else ("none", NoCamera())
    switch = CameraSwitch(table, source, own, lambda name: plugged_in[name](), lambda: list(plugged_in), clock)
    vision, recent, said = VisionLoop(table, switch, lookout=Lookout(table, follows)), RecentViews(table), []
    switch.listeners.append(lambda _: vision.start_afresh())
    vision.listeners.append(recent.see)
    table.calls += [recent.hear, lambda call, t: said.append({"event": call.event, "t": t, **call.details})]
    site = Filmed(table, step=0.1, cameras=switch, recent=recent)
    site.film_clock, site.said = clock, said
    with ExitStack() as running:
        running.callback(switch.close)
        for part in (table, vision):
            part.start()
            running.callback(part.stop)
        yield site
