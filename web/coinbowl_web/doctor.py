"""The routes by which `coinbowl doctor` examines a running table."""

import msgspec
from flask import Blueprint, Response

from coinbowl_web import access
from coinbowl_web.service import Service


def _json(answer: object) -> Response:
    return Response(msgspec.json.encode(answer), mimetype="application/json")


def doctor(service: Service) -> Blueprint:
    routes = Blueprint("doctor", __name__, url_prefix="/api/doctor")

    @routes.before_request
    def only_the_gm() -> None:
        access.require(service.keys, "gm")  # these can take the buttons away from the game

    @routes.post("/status")
    def status() -> Response:
        return _json(service.bench.status())

    @routes.post("/presses")
    def presses() -> Response:
        return _json(service.bench.presses())

    @routes.post("/show/<output>")
    def show(output: str) -> Response:
        service.bench.show(output)
        return _json(None)

    @routes.post("/clip/<int(min=1):seconds>")
    def clip(seconds: int) -> Response:
        return Response(service.bench.clip(seconds), mimetype="video/mp4")

    return routes
