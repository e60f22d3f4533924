"""The route by which a recap reaches the group's chat. Its picture is painted by the GM's browser."""

from flask import Blueprint, abort, request

from coinbowl.views import recap
from coinbowl_web import access, uploads
from coinbowl_web.service import Service

LARGEST_PICTURE = 8_000_000  # Discord takes 10 MiB
PNG = b"\x89PNG\r\n\x1a\n"


def chat(service: Service) -> Blueprint:
    routes = Blueprint("chat", __name__, url_prefix="/api/chat")

    @routes.post("/recap")
    def post_recap() -> tuple[dict[str, int], int]:
        access.require(service.keys, "gm")
        picture = uploads.body(LARGEST_PICTURE, "A recap’s picture is at most 8 MB.")
        if picture and not picture.startswith(PNG):
            abort(400, "A recap’s picture must be a PNG.")
        wanted = request.args.get("evening", type=int)
        told = recap.recap(service.snapshot, service.history, wanted, service.free_rolls())
        if not told.evening:
            abort(409, "Nothing has happened yet, so there is no recap.")
        service.chat.post_recap(told.lines, picture or None)
        return {"evening": told.evening}, 202

    return routes
