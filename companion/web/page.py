"""Routes for the page itself, and for what it needs to know before it can start."""

import gzip
import re
import time
from dataclasses import asdict
from typing import Any

from flask import Flask, Response, make_response, render_template, request
from werkzeug.exceptions import NotFound

from companion.feedback.sounds import TUNES
from companion.games.kit import Game, Watchable
from companion.languages.catalogue import CODES
from companion.languages.translating import translated
from companion.referee.plain import COLOURS, Json
from companion.referee.words import ENGLISH, tr
from companion.table.port import TablePort
from companion.table.switches import options_of
from companion.web.access import Access
from companion.web.assets import STATIC, serve, serve_file
from companion.web.card import render_card
from companion.web.languages import asked_language, chosen_code, keep_choice, page_language, page_script
from companion.web.limits import UPLOAD_BYTES
from companion.web.qr_codes import qr_code

_WORDS = {
    "lights": tr("The table's lights"),
    "screens": tr("Screens"),
    "no_script": tr("The scoreboard needs JavaScript."),
}


def add_page_routes(app: Flask, table: TablePort, access: Access, keeps_history: bool) -> None:
    modules = sorted(file.name for file in (STATIC / "page").glob("*.js"))

    def render(scoreboard: bool = False) -> Response:
        language = page_language()
        look = {"lang": language.code, "chosen": chosen_code(), "scoreboard": scoreboard}
        response = make_response(
            render_template("page.html", modules=modules, words=translated(_WORDS, language), **look)
        )
        if request.accept_encodings["gzip"]:
            response.data, response.content_encoding = gzip.compress(response.data), "gzip"
        return response

    def camera_link() -> str | None:
        """It carries the key, since the browser that opens it may not share its cookies with this one."""
        if not (access.trusted and (port := app.config["OFFERS"]["https_port"])):
            return None
        return f"https://{re.sub(r':[0-9]+$', '', request.headers['Host'])}:{port}/?key={access.key.value}#/camera"

    @app.get("/")
    def page() -> Response:
        key = request.args.get("key")
        admitted = access.trusted or access.fits(key or "") or access.enter()
        if key is None:
            response = render()
        else:  # Moving on takes the key out of the address bar, from where it might be shared by mistake.
            response = Response(status=303, headers={"Location": "/" if admitted else "/#/old-key"})
        if admitted:
            access.hand_key(response)
        keep_choice(response)
        return response

    @app.get("/scoreboard")
    def scoreboard() -> Response:
        return render(scoreboard=True)

    @app.get("/languages/<code>.js")
    def catalogue(code: str) -> Response:
        if code not in CODES:
            raise NotFound
        return serve(page_script(code), ".js")

    @app.get("/static/<path:name>")
    def own_file(name: str) -> Response:
        return serve_file(STATIC, name)

    @app.get("/games/<game>/<path:name>")
    def game_file(game: str, name: str) -> Response:
        if game not in table.games:
            raise NotFound
        return serve_file(table.games[game].static, name)

    @app.get("/api/table")
    def about() -> Json:
        return {
            "trusted": access.trusted,
            "games": [_about(game) for game in table.games.values()],
            "colours": COLOURS,
            "history": keeps_history,
            "upload_bytes": UPLOAD_BYTES,
            "foul_tune": TUNES["foul"],
            "clock": time.monotonic(),
            "camera_link": camera_link(),
            **app.config["OFFERS"],
        }

    @app.get("/api/invitation.svg")
    def code_to_play_by() -> Response:
        access.require_key()
        screen = "#/camera" if request.args.get("camera") == "1" else ""
        return qr_code(f"?key={access.key.value}{screen}")

    @app.get("/api/card")
    def card() -> str:
        access.require_key()
        hotspot = table.send({"command": "show-hotspot"}) if "network" in table.status.panels else None
        return render_card(access.key.value, int(request.environ["SERVER_PORT"]), hotspot, asked_language() or ENGLISH)


def _about(game: Game[Any]) -> Json:
    return {
        "name": game.name,
        "title": game.title,
        "seats": list(game.seats),
        "options": [asdict(option) for option in options_of(game)],
        "watchable": isinstance(game, Watchable),
    }
