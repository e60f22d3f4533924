"""The routes that a browser uses."""

import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal
from urllib.parse import urlencode

import segno
from flask import Blueprint, Response, abort, after_this_request, redirect, request
from werkzeug import Response as AnyResponse

from coinbowl.views import Past, Role, chronicle, coins
from coinbowl_web import access, charts, downloads
from coinbowl_web.pages import PAGES, Renderer
from coinbowl_web.service import Service
from coinbowl_web.streams import Streams

GUEST_READERS = 2


def site(service: Service, streams: Streams) -> Blueprint:
    routes, renderer = Blueprint("site", __name__), Renderer()
    page_name = f"<any({', '.join(PAGES)}):name>"
    readers = threading.Semaphore(GUEST_READERS)

    def history(role: Role, start: Past | None = None) -> Iterator[Past]:
        """Reading a whole campaign is the one costly thing that needs no key, so guests take turns."""
        if role == "guest":
            if not readers.acquire(blocking=False):
                abort(503, "Others are reading the chronicle: try again in a moment.")

            @after_this_request
            def release(response: AnyResponse) -> AnyResponse:
                response.call_on_close(readers.release)
                return response

        return service.history(start)

    @routes.get("/")
    def home() -> AnyResponse:
        if "key" not in request.args:
            return page("play")
        key = request.args["key"].strip()
        key = key if service.keys.role_of(key) != "guest" else key.lower()  # phones capitalise what is typed
        offered, held = service.keys.role_of(key), access.role(service.keys)
        # The redirect keeps the key out of the address bar and of anything shared from it.
        response = redirect("/#wrong-key" if offered == "guest" else "/", 303)
        if access.RANKS[offered] >= max(1, access.RANKS[held]):
            access.remember(response, key)
        return response

    @routes.get(f"/{page_name}")
    def page(name: str) -> Response:
        role, still = access.role(service.keys), {}
        if name == "chronicle":
            story = chronicle.chronicle(
                service.snapshot, partial(history, role), role, request.args.get("evening", type=int)
            )
            still = {"chronicle": story, "chart": charts.plot(story.chart)}
        if name == "gm" and role == "gm":
            still = {
                "table_key": _invitation(service.keys["table"]),
                "gm_key": _invitation(service.keys["gm"]),
            }
        allowed = access.RANKS[role] >= access.RANKS[PAGES[name].needs]
        return Response(renderer.document(name, service.snapshot, role, **still), 200 if allowed else 403)

    @routes.get(f"/live/{page_name}")
    def live(name: str) -> Response:
        key = access.offered_key(request)
        return streams.response(
            # The role is looked up for each event, so that a changed key takes effect at once.
            lambda snapshot: renderer.event(name, snapshot, service.keys.role_of(key)),
            keyed=service.keys.role_of(key) != "guest",
            heartbeat="event: beat\ndata: 0\n\n",
        )

    @routes.get(f"/chronicle.<any({', '.join(downloads.FORMATS)}):suffix>")
    def download(suffix: str) -> Response:
        (kind, write), role = downloads.FORMATS[suffix], access.role(service.keys)
        text = write(service.snapshot.campaign.name, chronicle.lines(history(role), role))
        headers = {"Content-Disposition": f"attachment; filename=chronicle.{suffix}"}
        return Response(downloads.batched(text), mimetype=kind, headers=headers)

    def picture(take: Callable[[], bytes | None]) -> Response:
        access.require(service.keys, "player")
        return Response(take() or abort(404, "There is no such picture."), mimetype="image/jpeg")

    @routes.get("/pictures/camera.jpg")
    def camera() -> Response:
        return picture(service.camera_picture)

    @routes.get("/pictures/coin.jpg")
    def last_coin() -> Response:
        return picture(lambda: coins.last_coin_picture(service.snapshot))

    @routes.get("/pictures/<any(heads, tails):face>.jpg")
    def portrait(face: Literal["heads", "tails"]) -> Response:
        return picture(lambda: service.portrait(request.args.get("coin", ""), face))

    return routes


def _invitation(key: str) -> dict[str, str]:
    link = f"{request.host_url}?{urlencode({'key': key})}"
    return {"key": key, "code": segno.make_qr(link).svg_data_uri(light="white", scale=5)}
