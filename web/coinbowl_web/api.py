"""The HTTP API."""

import io
import math
import tempfile
from contextlib import suppress

import msgspec
from flask import Blueprint, Response, abort, request, send_file

from coinbowl.runtime import commands
from coinbowl.views import Snapshot
from coinbowl.views.tally import tally
from coinbowl_web import access, uploads
from coinbowl_web.service import Service
from coinbowl_web.streams import Streams

LARGEST_COMMAND = 256_000
LARGEST_FRAME = 1_000_000
NO_ROOM = "The table’s temporary folder is full: make room there, and try again."


def _json(snapshot: Snapshot) -> str:
    return msgspec.json.encode(tally(snapshot)).decode()


def _state(snapshot: Snapshot) -> Response:
    return Response(_json(snapshot), mimetype="application/json")


def api(service: Service, streams: Streams) -> Blueprint:
    routes = Blueprint("api", __name__, url_prefix="/api")

    @routes.before_request
    def refuse_what_was_dropped() -> None:
        if why := request.environ.get(f"HTTP_{uploads.DROPPED}"):
            largest = f"That file is over {uploads.LARGEST_UPLOAD // 1_000_000} MB, which no campaign needs."
            abort(413, largest) if why == "large" else abort(503, NO_ROOM)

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
        role = access.require(service.keys, "player")
        if request.args.get("campaign", service.snapshot.campaign.id) != service.snapshot.campaign.id:
            name = service.snapshot.campaign.name
            abort(
                409,
                f"The table has switched to “{name}”: send it again if you meant that.",
            )
        if (request.content_length or 0) > LARGEST_COMMAND:
            abort(413, f"A command is at most {LARGEST_COMMAND // 1000} kB.")
        wanted = commands.decode(request.get_data())
        if wanted.gm_only:
            access.require(service.keys, "gm")
        response = _state(service.send(wanted, gm=role == "gm"))
        if isinstance(wanted, commands.ChangeKey):  # the phone that changed a key keeps its seat
            access.remember(response, service.keys["gm"])
        return response

    @routes.post("/frames")
    def frame() -> tuple[str, int]:
        access.require(service.keys, "player")
        if not math.isfinite(taken := request.args.get("time", math.nan, type=float)):
            abort(400, "A frame needs ?time=SECONDS: when it was taken, by the sender’s own clock.")
        if (request.content_length or 0) > LARGEST_FRAME:
            abort(413, "A frame is at most 1 MB.")
        sender = request.args.get("sender", request.remote_addr or "")
        service.post_frame(request.get_data(), taken, sender, take_over="take_over" in request.args)
        return "", 204

    @routes.get("/campaign")
    def export_campaign() -> Response:
        access.require(service.keys, "gm")  # the journal holds the GM's secrets
        file = tempfile.SpooledTemporaryFile(8_000_000)  # noqa: SIM115 (the response closes it)
        try:
            service.export_campaign(file)
            file.seek(0)
        except OSError:
            with suppress(OSError):
                file.close()
            abort(503, NO_ROOM)
        name = "".join(c if c.isalnum() else "-" for c in service.snapshot.campaign.name)
        return send_file(file, "application/zip", as_attachment=True, download_name=f"{name}.coinbowl")

    @routes.post("/campaign")
    def import_campaign() -> Response:
        access.require(service.keys, "gm")
        body = request.environ["wsgi.input"]  # waitress has already stored it
        return _state(
            service.import_campaign(body if hasattr(body, "seek") else io.BytesIO(request.get_data()))
        )

    return routes
