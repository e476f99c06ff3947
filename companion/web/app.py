"""The Flask application."""

import time
from collections.abc import Callable, Collection

from flask import Blueprint, Flask, Response, g, jsonify, request
from werkzeug.exceptions import HTTPException, InternalServerError, NotFound, TooManyRequests

from companion.archive.database import ArchiveTrouble
from companion.archive.history import History, NoSuchGame
from companion.camera_switch.switch import CameraSwitch
from companion.referee.match import IllegalTurn
from companion.referee.plain import BadInput, Illegal
from companion.referee.words import Text, joined, quoted, tr
from companion.table.commands import Command
from companion.table.port import TablePort
from companion.table.report import RecentViews
from companion.vision.observation import NoBoard
from companion.web.access import Access
from companion.web.bodies import limit_body
from companion.web.cameras import add_camera_routes
from companion.web.events import Events, Lights
from companion.web.history import add_history_routes
from companion.web.key import TableKey
from companion.web.languages import TranslatingJson, asked_language
from companion.web.limits import BURST, REQUESTS_A_SECOND, UPLOAD_BYTES
from companion.web.page import add_page_routes
from companion.web.pictures import add_picture_routes
from companion.web.play import add_play_routes
from companion.web.rate_limiter import RateLimiter
from companion.web.reports import add_report_routes
from companion.web.watchers import Watchers

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_PLAINER = {
    NotFound.description: tr("There is nothing at this address."),
    InternalServerError.description: tr("The table could not do that, through a fault of its own. The game is safe."),
}


def create_app(
    table: TablePort,
    history: History | None,
    key: TableKey,
    lights: Lights | None = None,
    names: Collection[str] = (),
    clock: Callable[[], float] = time.monotonic,
    sleep: Callable[[float], object] | None = None,
    cameras: CameraSwitch | None = None,
    recent: RecentViews | None = None,
) -> Flask:
    """`names` are host names to answer to, beyond addresses and the machine's own name."""
    app = Flask(__name__, static_folder=None)
    app.json = TranslatingJson(app)
    app.config["OFFERS"] = {"phone_camera": cameras is not None, "https_port": None, "reports": recent is not None}
    access, limiter = Access(key, names, clock), RateLimiter(BURST, REQUESTS_A_SECOND, clock)
    watchers = Watchers(table, clock, sleep)
    events = app.extensions["events"] = Events(table, key, lights, clock, watchers)
    table.offer("let-in", Command, lambda command: access.open_door())

    @app.before_request
    def guard() -> None:
        limit_body(UPLOAD_BYTES)  # First, since after any other answer the server would read all of the body.
        if watchers.referee_is_at_work and not access.trusted and not access.fits(request.args.get("key", "")):
            watchers.wait_for_turn(request.remote_addr)
            g.watched_from = time.thread_time()
        access.refuse_strangers()
        if request.path.startswith("/api/"):
            if limiter.wait(request.remote_addr):
                raise TooManyRequests(tr("That is too many requests at once. Wait a moment."), retry_after=1)
            limiter.spend(request.remote_addr)

    @app.after_request
    def charge(response: Response) -> Response:
        if "watched_from" in g:
            watchers.charge(request.remote_addr, time.thread_time() - g.watched_from)
        return response

    app.after_request(_add_headers)
    for kind in (HTTPException, BadInput, Illegal, NoBoard):
        app.register_error_handler(kind, _refusal)
    add_page_routes(app, table, access, keeps_history=history is not None)
    add_play_routes(app, table, access, events)
    keyed = Blueprint("keyed", __name__, url_prefix="/api")
    keyed.before_request(access.require_key)
    add_picture_routes(keyed, table)
    add_camera_routes(keyed, table, cameras)
    if recent:
        add_report_routes(keyed, recent)
    if history:
        add_history_routes(keyed, table, history)
    app.register_blueprint(keyed)
    return app


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if response.mimetype in ("text/javascript", "text/css"):  # Browsers heed these headers only on documents.
        del response.headers["Content-Security-Policy"], response.headers["Referrer-Policy"]
    if request.path.startswith("/api/") and (language := asked_language()):
        response.content_language.add(language.code)
    return response


def _told(fault: object) -> Text:
    """What is wrong with a program's request or with a file's format is put in English only."""
    return quoted(str(fault), tr("The table cannot use that."))


def _refusal(fault: Exception) -> tuple[Response, int]:
    """Every refusal is one sentence for people and one word for programs."""
    match fault:
        case HTTPException(code=int(code)):
            sentence = _PLAINER.get(fault.description or "", fault.description)
            response = jsonify(error=_told(sentence), reason=fault.name.lower().replace(" ", "-"))
            response.headers.extend((name, value) for name, value in fault.get_headers() if name != "Content-Type")
            return response, code
        case IllegalTurn():
            return jsonify(error=_told(fault), reason=fault.reason, turn=fault.number), 409
        case Illegal():
            return jsonify(error=_told(fault), reason=fault.reason), 409
        case NoSuchGame():
            return jsonify(error=_told(fault), reason="not-found"), 404
        case ArchiveTrouble():
            return jsonify(error=_told(fault), reason="archive-trouble"), 503
        case NoBoard():
            return jsonify(error=joined(tr("No board was found in that picture."), str(fault)), reason="no-board"), 422
    return jsonify(error=_told(fault), reason="bad-input"), 400
