"""The routes that a browser uses."""

from collections.abc import Callable
from typing import Literal

from flask import Blueprint, Response, abort, redirect, request
from werkzeug import Response as AnyResponse

from coinbowl.views import Role, chores, chronicle, coins, recap, throws
from coinbowl_web import access, charts, downloads, embedding, links
from coinbowl_web.pages import PAGES, Renderer
from coinbowl_web.service import Service
from coinbowl_web.streams import Streams
from coinbowl_web.thumbnails import SIDES, thumbnail

KEYS: tuple[Literal["table", "gm"], ...] = ("table", "gm")


def site(service: Service, streams: Streams, addresses: Callable[[], list[str]]) -> Blueprint:
    routes, renderer = Blueprint("site", __name__), Renderer(addresses)
    page_name = f"<any({', '.join(PAGES)}):name>"

    @routes.get("/")
    @access.open_to_all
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

    def evening_recap() -> recap.Recap:
        wanted = request.args.get("evening", type=int)
        return recap.recap(service.snapshot, service.history, wanted, service.free_rolls())

    def still_parts(name: str, role: Role) -> dict[str, object]:
        """What a page holds that no snapshot does."""
        if name == "chronicle":
            evening, peeks = request.args.get("evening", type=int), service.peeks if role == "gm" else None
            story = chronicle.chronicle(service.snapshot, service.history, role, evening, peeks)
            return {"chronicle": story, "chart": charts.plot(story.chart)}
        if name == "recap":
            return {"recap": evening_recap(), "can_post": role == "gm" and service.snapshot.chat.on}
        if name == "report":
            return {"clips": service.bench.reports.clips()}
        if name == "gm":
            return {f"{which}_key": links.invitation(service.keys[which]) for which in KEYS}
        if name in ("camera", "send"):
            return {
                "sender_link": links.secure_sender(),
                "cameras": service.camera_choices() if name == "camera" else [],
            }
        return {}

    @routes.get("/recap.svg")
    def recap_picture() -> Response:
        evening = evening_recap()
        portraits = embedding.portraits(evening, service.portrait)
        drawn = renderer.drawing("recap.svg", recap=evening, portraits=portraits, font=embedding.font())
        return Response(drawn, mimetype="image/svg+xml")

    @routes.get(f"/{page_name}")
    @access.open_to_all  # each page says what it needs, and without that it asks for the key
    def page(name: str) -> Response:
        role = access.role(service.keys)
        allowed = access.RANKS[role] >= access.RANKS[PAGES[name].needs]
        still = still_parts(name, role) if allowed else {}
        old_key = access.is_outdated(service.keys, access.offered_key(request))
        document = renderer.document(name, service.snapshot, role, old_key=old_key, **still)
        return Response(document, 200 if allowed else 403)

    @routes.get(f"/live/{page_name}")
    @access.open_to_all
    def live(name: str) -> Response:
        key = access.offered_key(request)
        return streams.response(
            # The role is looked up for each event, so that a changed key takes effect at once.
            lambda snapshot: renderer.event(
                name, snapshot, service.keys.role_of(key), old_key=access.is_outdated(service.keys, key)
            ),
            keyed=service.keys.role_of(key) != "guest",
            heartbeat="event: beat\ndata: 0\n\n",
        )

    @routes.get(f"/chronicle.<any({', '.join(downloads.FORMATS)}):suffix>")
    def download(suffix: str) -> Response:
        (kind, write), role = downloads.FORMATS[suffix], access.role(service.keys)
        role = "player" if "for_players" in request.args else role
        lines = chronicle.lines(service.history(), role, service.peeks(0, 2**62) if role == "gm" else ())
        text = write(service.snapshot.campaign.name, lines, role == "gm")
        name = "chronicle-with-secrets" if role == "gm" else "chronicle"
        headers = {"Content-Disposition": f"attachment; filename={name}.{suffix}"}
        return Response(downloads.batched(text), mimetype=kind, headers=headers)

    def picture(take: Callable[[], bytes | None]) -> Response:
        jpeg, side = take() or abort(404, "There is no such picture."), request.args.get("side", 0, type=int)
        return Response(thumbnail(jpeg, side) if side in SIDES else jpeg, mimetype="image/jpeg")

    @routes.get("/pictures/be-the-camera.svg")
    def sender_code() -> Response:
        address = next((known for known in addresses() if known == request.args.get("address")), None)
        link = links.secure_sender(service.keys["table"], address) if links.reachable() else None
        return Response(
            links.code(link or abort(404, "No phone can reach this table.")), mimetype="image/svg+xml"
        )

    @routes.get("/pictures/camera.jpg")
    def camera() -> Response:
        return picture(service.camera_picture)

    @routes.get("/pictures/landing/<int:landing>.jpg")
    def landed(landing: int) -> Response:
        return picture(lambda: throws.landing_picture(service.snapshot, landing))

    @routes.get("/pictures/look/<look>.jpg")
    def learnt(look: str) -> Response:
        return picture(lambda: coins.look_picture(service.snapshot, look))

    @routes.get("/pictures/tipped/<int:coin>.jpg")
    def tipped_coin(coin: int) -> Response:
        return picture(lambda: chores.tipped_picture(service.snapshot, coin))

    @routes.get("/pictures/quarrel/<any(known, answer):which>.jpg")
    def quarrel(which: str) -> Response:
        return picture(lambda: chores.quarrel_picture(service.snapshot, which))

    @routes.get("/pictures/<any(heads, tails):face>.jpg")
    def portrait(face: Literal["heads", "tails"]) -> Response:
        return picture(lambda: service.portrait(request.args.get("coin", ""), face))

    return routes
