"""What `serve` and `demo` share: the web server, and telling people where to find it."""

import io
import logging
import os
import signal
import socket
from collections.abc import Callable
from contextlib import closing
from urllib.parse import urlencode

import click
import segno

from coinbowl.cli.wired import WiredService
from coinbowl.storage.trouble import Trouble
from coinbowl_web.server import Server

ANY_ADDRESS = ("0.0.0.0", "::")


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
            return f"{socket.gethostname()}.local"
        return str(probe.getsockname()[0])


def address(host: str, port: int) -> str:
    host = lan_address() if host in ANY_ADDRESS else host
    return f"http://{f'[{host}]' if ':' in host else host}{'' if port == 80 else f':{port}'}/"


def link(page: str, key: str) -> str:
    return f"{page}?{urlencode({'key': key})}"


def print_links(page: str, table_key: str, gm_key: str) -> None:
    code = io.StringIO()
    segno.make_qr(link(page, table_key)).terminal(code, compact=True, border=2)
    click.echo(f"Players scan this, or open {link(page, table_key)}\n{code.getvalue()}")
    click.echo(f"For the GM alone: {link(page, gm_key)}")


def host(service: WiredService, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Run the table until Ctrl-C or SIGTERM."""
    logging.basicConfig(format="%(message)s")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with closing(Server(service, listener)) as server:
        service.start()
        server.start()
        try:
            ready()
            while True:
                signal.pause()
        except KeyboardInterrupt:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second one must not cut the last backup short
