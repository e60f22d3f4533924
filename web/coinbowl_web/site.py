"""The routes that a browser uses."""

import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from flask import Blueprint, Response, abort, after_this_request, redirect, request
from werkzeug import Response as AnyResponse

from coinbowl.views import Past, Role, chronicle, coins, recap
from coinbowl_web import access, charts, downloads, links
from coinbowl_web.pages import PAGES, Renderer
from coinbowl_web.service import Service
from coinbowl_web.streams import Streams

GUEST_READERS = 2
KEYS: tuple[Literal["table", "gm"], ...] = ("table", "gm")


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
        then = request.args.get("then")
        # The redirect keeps the key out of the address bar and of anything shared from it.
        response = redirect("/#wrong-key" if offered == "guest" else f"/{then if then in PAGES else ''}", 303)
        if access.RANKS[offered] >= max(1, access.RANKS[held]):
            access.remember(response, key)
        return response

    def evening_recap(role: Role) -> recap.Recap:
        return recap.recap(service.snapshot, partial(history, role), request.args.get("evening", type=int))

    def still_parts(name: str, role: Role) -> dict[str, object]:
        """What a page holds that no snapshot does."""
        if name == "chronicle":
            evening, peeks = request.args.get("evening", type=int), service.peeks if role == "gm" else None
            story = chronicle.chronicle(service.snapshot, partial(history, role), role, evening, peeks)
            return {"chronicle": story, "chart": charts.plot(story.chart)}
        if name == "recap":
            return {"recap": evening_recap(role)}
        if name == "gm" and role == "gm":
            return {f"{which}_key": links.invitation(service.keys[which]) for which in KEYS}
        if name in ("camera", "send") and role != "guest":
            return {
                "sender_link": links.secure_sender(),
                "cameras": service.camera_choices() if name == "camera" else [],
            }
        return {}

    @routes.get("/recap.svg")
    def recap_picture() -> Response:
        drawn = renderer.drawing("recap.svg", recap=evening_recap(access.role(service.keys)))
        return Response(drawn, mimetype="image/svg+xml")

    @routes.get(f"/{page_name}")
    def page(name: str) -> Response:
        role = access.role(service.keys)
        still = still_parts(name, role)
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
        text = write(
            service.snapshot.campaign.name,
            chronicle.lines(history(role), role, service.peeks(0, 2**62) if role == "gm" else ()),
        )
        headers = {"Content-Disposition": f"attachment; filename=chronicle.{suffix}"}
        return Response(downloads.batched(text), mimetype=kind, headers=headers)

    def picture(take: Callable[[], bytes | None]) -> Response:
        access.require(service.keys, "player")
        return Response(take() or abort(404, "There is no such picture."), mimetype="image/jpeg")

    @routes.get("/pictures/be-the-camera.svg")
    def sender_code() -> Response:
        access.require(service.keys, "player")
        link = links.secure_sender(service.keys["table"]) if links.reachable() else None
        return Response(
            links.code(link or abort(404, "No phone can reach this table.")), mimetype="image/svg+xml"
        )

    @routes.get("/pictures/camera.jpg")
    def camera() -> Response:
        return picture(service.camera_picture)

    @routes.get("/pictures/coin.jpg")
    def last_coin() -> Response:
        return picture(lambda: coins.last_coin_picture(service.snapshot))

    @routes.get("/pictures/tipped/<int:coin>.jpg")
    def tipped_coin(coin: int) -> Response:
        return picture(lambda: coins.tipped_picture(service.snapshot, coin))

    @routes.get("/pictures/die/<int:question>/<int:die>.jpg")
    def die(question: int, die: int) -> Response:
        return picture(lambda: coins.die_picture(service.snapshot, question, die))

    @routes.get("/pictures/<any(heads, tails):face>.jpg")
    def portrait(face: Literal["heads", "tails"]) -> Response:
        return picture(lambda: service.portrait(request.args.get("coin", ""), face))

    return routes
