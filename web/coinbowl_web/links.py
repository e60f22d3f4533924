"""Addresses for other devices to open."""

import io
from urllib.parse import quote, urlencode, urlsplit

import segno
from flask import current_app, request

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def _host(*, elsewhere: bool) -> str:
    host = urlsplit(request.host_url).hostname or ""
    if elsewhere and host in LOOPBACK:
        host = next(iter(current_app.config["ADDRESSES"]()), host)
    return f"[{host}]" if ":" in host else host


def invitation(key: str) -> dict[str, str]:
    port = urlsplit(request.host_url).port
    link = (
        f"{request.scheme}://{_host(elsewhere=True)}{f':{port}' if port else ''}/?{urlencode({'key': key})}"
    )
    return {"key": key, "code": f"data:image/svg+xml,{quote(code(link))}"}


def secure_sender(key: str | None = None, address: str | None = None) -> str | None:
    """The page that makes a device the camera: this device or, with a key, another."""
    if (port := current_app.config.get("HTTPS_PORT")) is None:
        return None
    path = f"?{urlencode({'key': key, 'then': 'send'})}" if key else "send"
    return f"https://{address or _host(elsewhere=key is not None)}:{port}/{path}"


def reachable() -> bool:
    """Whether another device could open the table at all."""
    return _host(elsewhere=True).strip("[]") not in LOOPBACK


def code(link: str) -> str:
    """A QR code, as SVG."""
    segno.make_qr(link).save(drawn := io.BytesIO(), kind="svg", light="white", scale=5)
    return drawn.getvalue().decode()
