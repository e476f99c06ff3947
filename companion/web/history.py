"""Routes for stored games. They hold names and dates, so all of them need the key."""

from collections.abc import Iterator

from flask import Blueprint, Response, request

from companion.archive.history import History
from companion.files.documents import compact
from companion.referee.plain import BadInput, Json
from companion.table.port import TablePort
from companion.table.written import game_named
from companion.web.bodies import json_body
from companion.web.languages import asked_language
from companion.web.play import answer, shown_after

_NUMBER = "<int(max=999999999):number>"


def add_history_routes(routes: Blueprint, table: TablePort, history: History) -> None:
    @routes.get("/games")
    def games() -> Json:
        before = request.args.get("before")
        if before is not None and not (before.isdecimal() and len(before) < 10):
            raise BadInput('"before" must be the number of a game.')
        return history.page(before=int(before) if before else None, game_id=request.args.get("id"))

    @routes.get(f"/games/{_NUMBER}")
    def details(number: int) -> Json:
        changes = table.status.changes  # First, so that it is never newer than what is shown.
        state = {"on_table": number == history.on_table, "can_revert": bool(history.match(number).corrections)}
        return history.details(number) | state | {"changes": changes}

    @routes.get(f"/games/{_NUMBER}/turns/<int:turn>")
    def position(number: int, turn: int) -> Json:
        stored = history.stored(number)
        return shown_after(stored.game, stored.match, turn)

    @routes.post(f"/games/{_NUMBER}/ask")
    def ask(number: int) -> Json:
        stored = history.stored(number)
        return answer(stored.game, stored.match)

    @routes.get(f"/games/{_NUMBER}/record")
    def record(number: int) -> Response:
        return _download(compact(history.record(number)) + "\n", f"game-{number}.json", "application/json")

    @routes.get("/standings")
    def standings() -> Json:
        return {"standings": history.standings()}

    @routes.get("/standings/<game>")
    def person(game: str) -> Json:
        return history.person(request.args.get("person", ""), game_named(table.games, game).name)

    @routes.get("/games.jsonl")
    def export() -> Response:
        return _download(history.export(), "games.jsonl", "application/jsonl")

    @routes.get("/results.csv")
    def results() -> Response:
        language = asked_language()
        return _download(history.results_csv(language.code if language else None), "results.csv", "text/csv")

    @routes.post("/games")
    def take_in() -> Json:
        if "records" not in request.files:
            raise BadInput('Send a form with the file in its field "records".')
        replaces = request.files.get("replaces")
        counts = history.take_in(request.files["records"].read(), replaces.read() if replaces else None)
        table.submit(lambda: None)  # so that the status tells other phones
        return counts

    @routes.post(f"/games/{_NUMBER}/commands")
    def correct(number: int) -> Json:
        command = json_body()
        return table.submit(lambda: history.correct(number, command, table)).result()

    @routes.delete(f"/games/{_NUMBER}")
    def delete(number: int) -> Json:
        table.submit(lambda: history.delete(number)).result()
        return {}


def _download(content: str | Iterator[str], name: str, mimetype: str) -> Response:
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"})
