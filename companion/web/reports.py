"""Routes for saving what the referee saw. A report is held still, so that the pictures shown are those saved."""

import secrets

from flask import Blueprint, Response
from werkzeug.exceptions import NotFound

from companion.referee.plain import Json
from companion.referee.words import tr
from companion.table.report import RecentViews, Report


def add_report_routes(routes: Blueprint, recent: RecentViews) -> None:
    newest: dict[str, Report] = {}

    def held(name: str) -> Report:
        if (report := newest.get(name)) is None:
            raise NotFound(tr("That report has made way for a newer one."))
        return report

    @routes.post("/report")
    def make() -> Json:
        name, report = secrets.token_hex(4), recent.report()
        newest.clear()
        newest[name] = report
        pictures = [f"/api/report/{name}/{number}.jpg" for number in range(len(report.pictures))]
        return {"file": f"/api/report/{name}.zip", "bytes": len(report.zipped), "pictures": pictures}

    @routes.get("/report/<name>/<int:number>.jpg")
    def picture(name: str, number: int) -> Response:
        if number >= len(pictures := held(name).pictures):
            raise NotFound
        return Response(pictures[number], mimetype="image/jpeg")

    @routes.get("/report/<name>.zip")
    def file(name: str) -> Response:
        zipped, saved_as = held(name).zipped, f'attachment; filename="table-report-{name}.zip"'
        return Response(zipped, mimetype="application/zip", headers={"Content-Disposition": saved_as})
