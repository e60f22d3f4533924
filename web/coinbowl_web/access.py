"""Who is asking, and whether they may."""

import re
from collections.abc import Callable, Collection
from ipaddress import ip_address
from typing import TypeVar
from urllib.parse import quote, unquote

from flask import abort, current_app, request
from werkzeug import Request, Response

from coinbowl.views import Role
from coinbowl_web.service import Keys

COOKIE = "coinbowl_key"
A_YEAR = 365 * 24 * 3600
RANKS: dict[Role, int] = {"guest": 0, "player": 1, "gm": 2}
# No site can have one of these.
LOCAL_ENDINGS = (".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal")

Route = TypeVar("Route", bound=Callable[..., object])


def open_to_all(route: Route) -> Route:
    """Every route takes the table key, unless it says this."""
    route.__dict__["open_to_all"] = True
    return route


def guard(keys: Keys, names: Collection[str]) -> None:
    """Before each request. `names` are this table's own, from its settings."""
    _check_host(names)
    if request.endpoint not in (None, "static"):
        route = current_app.view_functions[request.endpoint]
        require(keys, "guest" if hasattr(route, "open_to_all") else "player")


def _check_host(names: Collection[str]) -> None:
    """Another site can point its own name at this machine, and its pages could then read the table."""
    host = re.sub(r"\.?(:\d*)?$", "", request.headers.get("Host", "").lower())
    if "." not in host or host.endswith(LOCAL_ENDINGS) or host in names:
        return
    try:
        ip_address(host.strip("[]"))
    except ValueError:
        abort(400, f"This table is not called {host}: use its address, or add that to the setting `names`.")


def offered_key(asking: Request) -> str:
    scheme, _, token = asking.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip().encode("latin-1").decode(errors="replace")  # WSGI hands headers over as Latin-1
    # Another site can make a browser post with its cookies, but cannot add a header of its own.
    if asking.method not in ("GET", "HEAD") and "X-Coinbowl" not in asking.headers:
        return ""
    return unquote(asking.cookies.get(COOKIE, ""))


def role(keys: Keys) -> Role:
    return keys.role_of(offered_key(request))


def is_outdated(keys: Keys, key: str) -> bool:
    """A phone is only ever given a key that works, so one that does not has been changed since."""
    return bool(key) and keys.role_of(key) == "guest"


def require(keys: Keys, needed: Role) -> Role:
    held = role(keys)
    if needed != "guest" and is_outdated(keys, offered_key(request)):
        abort(401, "That is not the table key, which may have been changed: scan the table’s QR code.")
    if held == "guest" and needed != "guest":
        abort(401, "That takes the table key: scan the table’s QR code.")
    if RANKS[held] < RANKS[needed]:
        abort(403, "That takes the GM’s key.")
    return held


def remember(response: Response, key: str) -> None:
    response.set_cookie(COOKIE, quote(key, safe=""), max_age=A_YEAR, httponly=True, samesite="Lax")
