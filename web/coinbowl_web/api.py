"""The HTTP API."""

import math
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import IO

import msgspec
from flask import Blueprint, Response, abort, request, send_file

from coinbowl.runtime import commands
from coinbowl.views import Snapshot
from coinbowl.views.tally import tally
from coinbowl.views.throws import landings
from coinbowl_web import access, uploads
from coinbowl_web.service import Service
from coinbowl_web.streams import Streams

LARGEST_COMMAND = 256_000
LARGEST_FRAME = 1_000_000
LARGEST_CAMPAIGN = 64_000_000
NO_ROOM = "The table’s temporary folder is full: make room there, and try again."


def _json(snapshot: Snapshot) -> str:
    return msgspec.json.encode(tally(snapshot)).decode()


def _state(snapshot: Snapshot) -> Response:
    return Response(_json(snapshot), mimetype="application/json")


def _spooled(write: Callable[[IO[bytes]], None]) -> IO[bytes]:
    """A file that is kept in memory while it is small, written and ready to be read."""
    file = tempfile.SpooledTemporaryFile(8_000_000)  # noqa: SIM115 (the caller closes it)
    try:
        write(file)
        file.seek(0)
    except Exception as error:
        with suppress(OSError):
            file.close()
        if isinstance(error, OSError):
            abort(503, NO_ROOM)
        raise
    return file


def api(service: Service, streams: Streams) -> Blueprint:
    routes = Blueprint("api", __name__, url_prefix="/api")

    @routes.get("/commands")
    @access.open_to_all
    def schema() -> Response:
        return Response(msgspec.json.encode(commands.schema()), mimetype="application/json")

    @routes.get("/state")
    @access.open_to_all
    def state() -> Response:
        return _state(service.snapshot)

    @routes.get("/landings")
    def recent_landings() -> Response:
        return Response(msgspec.json.encode(landings(service.snapshot)), mimetype="application/json")

    @routes.get("/events")
    @access.open_to_all
    def events() -> Response:
        return streams.response(
            _json, keyed=access.role(service.keys) != "guest", heartbeat=": still here\n\n"
        )

    @routes.post("/commands")
    def command() -> Response:
        role = access.role(service.keys)
        if request.args.get("campaign", service.snapshot.campaign.id) != service.snapshot.campaign.id:
            name = service.snapshot.campaign.name
            abort(
                409,
                f"The table has switched to “{name}”: send it again if you meant that.",
            )
        wanted = commands.decode(uploads.body(LARGEST_COMMAND, "A command is at most 256 kB."))
        if wanted.gm_only:
            access.require(service.keys, "gm")
        response = _state(service.send(wanted, gm=role == "gm"))
        if isinstance(wanted, commands.ChangeKey):  # the phone that changed a key keeps its seat
            access.remember(response, service.keys["gm"])
        return response

    @routes.post("/frames")
    def frame() -> tuple[str, int]:
        if not math.isfinite(taken := request.args.get("time", math.nan, type=float)):
            abort(400, "A frame needs ?time=SECONDS: when it was taken, by the sender’s own clock.")
        jpeg = uploads.body(LARGEST_FRAME, "A frame is at most 1 MB.")
        sender = request.args.get("sender", request.remote_addr or "")
        service.post_frame(jpeg, taken, sender, take_over="take_over" in request.args)
        return "", 204

    @routes.get("/campaign")
    def export_campaign() -> Response:
        access.require(service.keys, "gm")  # the journal holds the GM's secrets
        file = _spooled(service.export_campaign)
        name = "".join(c if c.isalnum() else "-" for c in service.snapshot.campaign.name)
        return send_file(file, "application/zip", as_attachment=True, download_name=f"{name}.coinbowl")

    @routes.post("/campaign")
    def import_campaign() -> Response:
        access.require(service.keys, "gm")
        too_large = f"That file is over {LARGEST_CAMPAIGN // 1_000_000} MB, which no campaign needs."
        with _spooled(partial(uploads.save, LARGEST_CAMPAIGN, too_large)) as file:
            return _state(service.import_campaign(file))

    return routes
