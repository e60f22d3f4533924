"""Who is asking, and whether they may."""

from urllib.parse import quote, unquote

from flask import abort, request
from werkzeug import Request, Response

from coinbowl.views import Role
from coinbowl_web.service import Keys

COOKIE = "coinbowl_key"
A_YEAR = 365 * 24 * 3600
RANKS: dict[Role, int] = {"guest": 0, "player": 1, "gm": 2}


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


def require(keys: Keys, needed: Role) -> Role:
    held = role(keys)
    if held == "guest" and needed != "guest":
        abort(401, "That takes the table key: scan the table’s QR code.")
    if RANKS[held] < RANKS[needed]:
        abort(403, "That takes the GM’s key.")
    return held


def remember(response: Response, key: str) -> None:
    response.set_cookie(COOKIE, quote(key, safe=""), max_age=A_YEAR, httponly=True, samesite="Lax")
