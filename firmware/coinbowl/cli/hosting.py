"""What `serve` and `demo` share: the web server, and telling people where to find it."""

import io
import logging
import os
import signal
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext
from functools import lru_cache
from urllib.parse import urlencode

import click
import segno

from coinbowl.cli.wired import WiredService
from coinbowl.runtime import network
from coinbowl.storage import settings
from coinbowl.storage.certificate import ensure_certificate
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.remembered import Remembered
from coinbowl.storage.settings import Settings
from coinbowl.storage.trouble import Trouble
from coinbowl_web.server import Server

ANY_ADDRESS = ("0.0.0.0", "::")
HTTPS_OFFSET = 443 - 80
ADDRESSES_HOLD = 5  # seconds
MAY_SLEEP = "The table cannot keep this computer awake: turn its sleep off while you play."


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise Trouble(f"Cannot serve on port {port} of {host} ({reason.lower()}): choose another.") from error


def address(host: str, port: int) -> str:
    host = network.addresses()[0] if host in ANY_ADDRESS else host
    return f"http://{f'[{host}]' if ':' in host else host}{'' if port == 80 else f':{port}'}/"


def link(page: str, key: str) -> str:
    return f"{page}?{urlencode({'key': key})}"


def _has_a_screen() -> bool:
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


def open_in_browser(page: str) -> None:
    if _has_a_screen():  # or Linux would start a text browser in this terminal
        threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()


def as_served(data: DataFolder) -> Settings:
    """The settings, with the host and port of the running table, which flags may have chosen."""
    chosen, served = settings.load(data.settings), Remembered(data.remembered).notes.served
    return chosen.but(host=served[0], port=served[1]) if served and data.in_use() else chosen


def print_links(page: str, table_key: str, gm_key: str) -> None:
    code = io.StringIO()
    segno.make_qr(link(page, table_key)).terminal(code, compact=True, border=2)
    click.echo(f"Players scan this, or open {link(page, table_key)}\n{code.getvalue()}")
    click.echo(f"For the GM alone: {link(page, gm_key)}")


def _add_https(service: WiredService, server: Server, host: str, port: int, data: DataFolder) -> None:
    """A table with no HTTPS plays on: only a phone cannot be its camera."""
    chosen = service.snapshot.settings.https_port
    try:
        ensure_certificate(data.certificate, ["localhost", "127.0.0.1"])
        try:
            listener = listen(host, (port + HTTPS_OFFSET) % 65536 if chosen is None else chosen)
        except Trouble:
            if chosen is not None:
                raise Trouble(f"Port {chosen} is taken: choose another https_port.") from None
            listener = listen(host, 0)
        server.add_https(listener, data.certificate)
    except Trouble as trouble:
        click.echo(f"No phone can be the camera. {trouble}", err=True)


def _addresses_lately() -> list[str]:
    """A page that lists them is drawn at every step, and Windows is slow to tell them."""
    return _addresses_during(time.monotonic() // ADDRESSES_HOLD)


@lru_cache(maxsize=1)
def _addresses_during(period: float) -> list[str]:
    return network.addresses()


def _kept_awake() -> AbstractContextManager[object]:
    """Nobody touches the laptop during play. Its screen stays on too, as its page may be the camera."""
    if not _has_a_screen():
        return nullcontext()
    from wakepy import keep  # here, as a Pi has no need of it

    return keep.presenting(on_fail=lambda _: click.echo(MAY_SLEEP, err=True))


def host(service: WiredService, listener: socket.socket, data: DataFolder, ready: Callable[[], None]) -> None:
    """Run the table until Ctrl-C or SIGTERM. The server takes the listener over."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("coinbowl.dish").setLevel(logging.INFO)  # each verdict
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    host, port = listener.getsockname()[:2]
    addresses = _addresses_lately if host in ANY_ADDRESS else list
    with closing(Server(service, listener, addresses)) as server, _kept_awake():
        _add_https(service, server, host, port, data)
        service.start()
        server.start()
        try:
            ready()
            if others := addresses()[1:]:
                click.echo(f"If a phone cannot connect, the table is also at {', '.join(others)}.")
            while True:
                time.sleep(3600)
        except KeyboardInterrupt:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second one must not cut the last backup short
