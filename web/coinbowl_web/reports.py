"""Saving a report: the GM's alone, since its pictures may show the room."""

from datetime import date

from flask import Blueprint, Response, abort, request

from coinbowl_web import access
from coinbowl_web.service import Service


def reports(service: Service) -> Blueprint:
    routes = Blueprint("reports", __name__)

    @routes.before_request
    def only_the_gm() -> None:
        access.require(service.keys, "gm")

    @routes.get("/api/report")
    def report() -> Response:
        chosen = request.args.getlist("clip", type=int) if "clip" in request.args else None
        headers = {"Content-Disposition": f"attachment; filename=coinbowl-report-{date.today()}.zip"}
        return Response(service.bench.report(chosen), mimetype="application/zip", headers=headers)

    @routes.get("/pictures/clip/<int:number>.jpg")
    def contact_sheet(number: int) -> Response:
        sheet = service.bench.reports.contact_sheet(number)
        return Response(sheet or abort(404, "There is no such picture."), mimetype="image/jpeg")

    return routes
