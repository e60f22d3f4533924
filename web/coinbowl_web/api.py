"""The HTTP API."""

import tempfile

import msgspec
from flask import Blueprint, Response, abort, request, send_file

from coinbowl.runtime import commands
from coinbowl.views import Snapshot
from coinbowl.views.tally import tally
from coinbowl_web import access
from coinbowl_web.service import Service
from coinbowl_web.streams import Streams

LARGEST_COMMAND = 256_000


def _json(snapshot: Snapshot) -> str:
    return msgspec.json.encode(tally(snapshot)).decode()


def _state(snapshot: Snapshot) -> Response:
    return Response(_json(snapshot), mimetype="application/json")


def api(service: Service, streams: Streams) -> Blueprint:
    routes = Blueprint("api", __name__, url_prefix="/api")

    @routes.get("/commands")
    def schema() -> Response:
        return Response(msgspec.json.encode(commands.schema()), mimetype="application/json")

    @routes.get("/state")
    def state() -> Response:
        return _state(service.snapshot)

    @routes.get("/events")
    def events() -> Response:
        return streams.response(
            _json, keyed=access.role(service.keys) != "guest", heartbeat=": still here\n\n"
        )

    @routes.post("/commands")
    def command() -> Response:
        access.require(service.keys, "player")
        if (request.content_length or 0) > LARGEST_COMMAND:
            abort(413, f"A command is at most {LARGEST_COMMAND // 1000} kB.")
        wanted = commands.decode(request.get_data())
        if wanted.gm_only:
            access.require(service.keys, "gm")
        response = _state(service.send(wanted))
        if isinstance(wanted, commands.ChangeKey):  # the phone that changed a key keeps its seat
            access.remember(response, service.keys["gm"])
        return response

    @routes.get("/campaign")
    def export_campaign() -> Response:
        access.require(service.keys, "gm")  # the journal holds the GM's secrets
        file = tempfile.SpooledTemporaryFile(8_000_000)  # noqa: SIM115 (the response closes it)
        service.export_campaign(file)
        file.seek(0)
        name = "".join(c if c.isalnum() else "-" for c in service.snapshot.campaign.name)
        return send_file(file, "application/zip", as_attachment=True, download_name=f"{name}.coinbowl")

    @routes.post("/campaign")
    def import_campaign() -> Response:
        access.require(service.keys, "gm")
        with tempfile.SpooledTemporaryFile(8_000_000) as file:
            while chunk := request.stream.read(65536):
                file.write(chunk)
            return _state(service.import_campaign(file))

    return routes
