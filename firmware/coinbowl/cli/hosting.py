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
from contextlib import closing
from urllib.parse import urlencode

import click
import segno

from coinbowl.cli.wired import WiredService
from coinbowl.runtime.network import local_name
from coinbowl.storage import settings
from coinbowl.storage.certificate import ensure_certificate
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.remembered import Remembered
from coinbowl.storage.settings import Settings
from coinbowl.storage.trouble import Trouble
from coinbowl_web.server import Server

ANY_ADDRESS = ("0.0.0.0", "::")
HTTPS_OFFSET = 443 - 80


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise Trouble(f"Cannot serve on port {port} of {host} ({reason.lower()}): choose another.") from error


def lan_address() -> str:
    """The address by which phones reach this machine."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("224.0.0.251", 5353))  # sends nothing: it only asks which interface would be used
        except OSError:
            return local_name()
        return str(probe.getsockname()[0])


def address(host: str, port: int) -> str:
    host = lan_address() if host in ANY_ADDRESS else host
    return f"http://{f'[{host}]' if ':' in host else host}{'' if port == 80 else f':{port}'}/"


def link(page: str, key: str) -> str:
    return f"{page}?{urlencode({'key': key})}"


def open_in_browser(page: str) -> None:
    # With no display, Linux would start a text browser in this terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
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


def _add_https(service: WiredService, server: Server, listener: socket.socket, data: DataFolder) -> None:
    """A table with no HTTPS plays on: only a phone cannot be its camera."""
    host, port = listener.getsockname()[:2]
    chosen = service.snapshot.settings.https_port
    try:
        ensure_certificate(data.certificate, ["localhost", "127.0.0.1"])
        try:
            server.add_https(
                host, (port + HTTPS_OFFSET) % 65536 if chosen is None else chosen, data.certificate
            )
        except OSError:
            if chosen is not None:
                raise Trouble(f"Port {chosen} is taken: choose another https_port.") from None
            server.add_https(host, 0, data.certificate)
    except Trouble as trouble:
        click.echo(f"No phone can be the camera. {trouble}", err=True)


def host(service: WiredService, listener: socket.socket, data: DataFolder, ready: Callable[[], None]) -> None:
    """Run the table until Ctrl-C or SIGTERM."""
    logging.basicConfig(format="%(message)s")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    on_the_network = listener.getsockname()[0] in ANY_ADDRESS
    with closing(Server(service, listener, lan_address if on_the_network else None)) as server:
        _add_https(service, server, listener, data)
        service.start()
        server.start()
        try:
            ready()
            while True:
                time.sleep(3600)
        except KeyboardInterrupt:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second one must not cut the last backup short
