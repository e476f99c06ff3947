"""Routes for the game under way."""

from typing import Any

from flask import Flask, Response
from pydantic import BaseModel
from werkzeug.exceptions import NotFound

from companion.games.kit import Askable, Game
from companion.referee.match import Match
from companion.referee.plain import BadInput, Json
from companion.referee.shapes import checked
from companion.referee.words import tr
from companion.table.port import TablePort
from companion.table.switches import permitted
from companion.web.access import Access
from companion.web.bodies import json_body
from companion.web.events import Events
from companion.web.languages import asked_language
from companion.web.qr_codes import qr_code


class Question(BaseModel):
    """For `Askable.ask`, about the position after so many turns, or else the latest."""

    question: Json
    after: int | None = None


def add_play_routes(app: Flask, table: TablePort, access: Access, events: Events) -> None:
    def under_way() -> tuple[Game[Any], Match[Any] | None]:
        """Fetched on the table's thread, so that no turn is shown before it is stored."""
        current = table.submit(lambda: table.current).result()
        return current.game, current.match

    @app.get("/api/status")
    def status() -> Response:
        return Response(events.encode(table.status, asked_language(), access.trusted), mimetype="application/json")

    @app.get("/api/events")
    def stream() -> Response:
        return events.respond(access.trusted)

    @app.get("/api/watch.svg")
    def code_to_watch_by() -> Response:
        """The page's address without the key, since anybody may see a television."""
        return qr_code()

    @app.post("/api/commands")
    def commands() -> Json:
        access.require_key()
        return table.send(json_body())

    @app.get("/api/turns/<int:number>")
    def position(number: int) -> Json:
        return shown_after(*under_way(), number)

    @app.post("/api/ask")
    def ask() -> Json:
        return answer(*under_way())


def shown_after(game: Game[Any], match: Match[Any] | None, number: int) -> Json:
    position = _after(match, number)
    return {"board": permitted(game, match, game.view(position)), "turn": position.turn}


def answer(game: Game[Any], match: Match[Any] | None) -> Json:
    asked = checked(Question, json_body(), "the request")
    latest = match.position if match else None
    position = latest if asked.after is None else _after(match, asked.after)
    if not isinstance(game, Askable):
        raise BadInput(f"The board of {game.title} has no questions to answer.")
    return permitted(game, match, game.ask(position, asked.question), asked.question)


def _after(match: Match[Any] | None, number: int) -> Any:
    if match is None or not 0 <= number <= len(match.turns):
        raise NotFound(tr("The game has no such turn."))
    return match.position if number == len(match.turns) else match.after(number)
