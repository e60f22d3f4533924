"""Why a stream would not open. OpenCV keeps its reason to itself, so the camera is asked again."""

import socket
from http.client import HTTPException
from urllib import request
from urllib.error import HTTPError
from urllib.parse import SplitResult, unquote

RTSP_PORT = 554


def trouble_at(address: SplitResult, seconds: float) -> str:
    try:
        status, kind = (_ask_rtsp if address.scheme == "rtsp" else _ask_http)(address, seconds)
    except (OSError, ValueError, HTTPException):  # as for `rtsps`, which urllib does not know
        return "does not answer: check its address, and that it is on"
    if status in (401, 403):
        return "is locked: check the name and password in its address"
    if (status, kind) == (200, "text/html"):
        return "gives a web page: use the address of the video itself, which often ends in /video"
    return "has no video at that address: check what follows its port"


def _ask_http(address: SplitResult, seconds: float) -> tuple[int, str]:
    url, passwords = _without_password(address), request.HTTPPasswordMgrWithDefaultRealm()
    passwords.add_password(None, url, unquote(address.username or ""), unquote(address.password or ""))
    handlers = request.HTTPBasicAuthHandler(passwords), request.HTTPDigestAuthHandler(passwords)
    try:
        with request.build_opener(request.ProxyHandler({}), *handlers).open(url, None, seconds) as page:
            return page.status, page.headers.get_content_type()
    except HTTPError as refusal:
        refusal.close()
        return refusal.code, ""


def _ask_rtsp(address: SplitResult, seconds: float) -> tuple[int, str]:
    with socket.create_connection((address.hostname, address.port or RTSP_PORT), seconds) as camera:
        camera.sendall(f"DESCRIBE {_without_password(address)} RTSP/1.0\r\nCSeq: 1\r\n\r\n".encode())
        return int(camera.recv(12).removeprefix(b"RTSP/1.0")), ""


def _without_password(address: SplitResult) -> str:
    return address._replace(netloc=address.netloc.rpartition("@")[2]).geturl()
