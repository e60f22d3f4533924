"""Discord's “Execute Webhook”: one request, and what its answer means."""

import logging
import re
from importlib.metadata import version
from typing import Literal
from urllib.parse import parse_qsl, urlencode, urlsplit

import certifi
import msgspec
import urllib3

from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Value

API = "https://discord.com/api/v10"
LARGEST_ANSWER = 64_000
LONGEST_WAIT = 24 * 3600.0
PATIENCE = urllib3.Timeout(connect=10, read=30)
SUPPRESS_EMBEDS, SUPPRESS_NOTIFICATIONS = 1 << 2, 1 << 12
NEEDS_A_THREAD = 220001

_DISCORDS_OWN = re.compile(
    r"(?i:https://(?:ptb\.|canary\.)?discord(?:app)?\.com)/api(?:/v\d+)?"
    r"/webhooks/(?P<hook>\d+/[\w-]+)/?(?P<query>\?[\w=&]*)?",
    re.ASCII,
)

logging.getLogger("urllib3").setLevel(logging.CRITICAL)  # its warnings quote the address

Outcome = Literal["posted", "too_fast", "unreachable", "rejected", "forum", "gone"]


class Message(Value):
    text: str
    picture: bytes | None = None  # a PNG
    quiet: bool = False  # it makes nobody's phone buzz


class Reply(Value):
    outcome: Outcome
    wait: float = 0  # seconds, before the next request


class _Error(msgspec.Struct):
    code: int = 0
    retry_after: float = 0


def discords_own(pasted: str) -> str:
    """The address as it is kept. From the page, the table must not be aimed at any other machine."""
    if not (found := _DISCORDS_OWN.fullmatch(pasted.strip().strip("<>\"'"))):
        raise Refused(
            "That is not the address of a Discord webhook. In the channel’s settings, "
            "open Integrations, then Webhooks, and choose Copy Webhook URL."
        )
    return found[0]


def post(address: str, message: Message) -> Reply:
    """Waits for the network. It raises none of its errors, since they quote the address."""
    body, content_type = _encoded(message)
    headers = {"Content-Type": content_type, "User-Agent": f"DiscordBot (coinbowl, {version('coinbowl')})"}
    try:
        # With no retries there are no redirects either, so a message goes to this address or nowhere.
        with (
            urllib3.PoolManager(ca_certs=certifi.where(), timeout=PATIENCE, retries=False) as pool,
            pool.urlopen(
                "POST", _endpoint(address), body=body, headers=headers, redirect=False, preload_content=False
            ) as response,
        ):
            return _reply(response)
    except (urllib3.exceptions.HTTPError, OSError, ValueError):
        return Reply("unreachable")


def _endpoint(address: str) -> str:
    if found := _DISCORDS_OWN.fullmatch(address):  # as copied, it names no version of the API
        address = f"{API}/webhooks/{found['hook']}{found['query'] or ''}"
    parts = urlsplit(address)
    # Unless it is told to wait, Discord gives no error for a message that it fails to save.
    return parts._replace(query=urlencode(dict(parse_qsl(parts.query), wait="true"))).geturl()


def _encoded(message: Message) -> tuple[bytes, str]:
    payload = msgspec.json.encode(
        {
            "content": message.text,
            "allowed_mentions": {"parse": []},
            "flags": SUPPRESS_EMBEDS | (SUPPRESS_NOTIFICATIONS if message.quiet else 0),
        }
    )
    if message.picture is None:
        return payload, "application/json"
    return urllib3.encode_multipart_formdata(
        {"payload_json": payload, "files[0]": ("recap.png", message.picture, "image/png")}
    )


def _reply(response: urllib3.BaseHTTPResponse) -> Reply:
    headers = response.headers
    spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0
    if 200 <= response.status < 300:
        return Reply("posted", wait)
    error = _error(response.read(LARGEST_ANSWER))
    if response.status == 429:
        return Reply("too_fast", max(wait, _seconds(headers.get("Retry-After")), _seconds(error.retry_after)))
    if response.status in (401, 404):
        return Reply("gone")
    if response.status in (403, 408) or response.status >= 500:  # Cloudflare's blocks pass with time
        return Reply("unreachable", wait)
    return Reply("forum" if error.code == NEEDS_A_THREAD else "rejected", wait)


def _error(body: bytes) -> _Error:
    try:
        return msgspec.json.decode(body, type=_Error)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return _Error()


def _seconds(given: str | float | None) -> float:
    try:
        seconds = float(given or 0)
    except ValueError:
        return 0
    return min(seconds, LONGEST_WAIT) if seconds > 0 else 0
