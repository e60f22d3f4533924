"""The app under waitress, set so that abandoned and half-sent requests cannot keep a player out."""

import copy
import logging
import socket
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer
from werkzeug import Request

from coinbowl_web.access import offered_key
from coinbowl_web.app import create_app
from coinbowl_web.secure import SecureServer
from coinbowl_web.service import Keys, Service
from coinbowl_web.streams import MOST_STREAMS, Streams
from coinbowl_web.uploads import LARGEST_HEARD, Upload

log = logging.getLogger(__name__)

MOST_CONNECTIONS = 150
LARGEST_BODY = 1_000_000  # of any request but the GM's upload
UNHEARD_MS = 20_000  # how long a phone may leave what it was sent unacknowledged


class _Waitress(TcpWSGIServer):
    active_channels: Any  # the published stubs have the wrong types for these two
    trigger: Any

    def handle_accept(self) -> None:
        """Where waitress would stop accepting, drop the oldest connection that has no whole request."""
        channels = [channel for channel in self.active_channels.values() if not channel.will_close]
        idle = [channel for channel in channels if not channel.requests]
        if len(channels) >= MOST_CONNECTIONS and idle:
            idle[0].will_close = True
        super().handle_accept()


def _channel_class(keys: Keys) -> type[HTTPChannel]:
    """Waitress stores a whole body before the app sees the key, so the limit is chosen from the headers."""

    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            headers = {f"HTTP_{name}": value for name, value in self.headers.items()}
            if keys.role_of(offered_key(Request(headers))) == "gm":
                self.adj = copy.copy(self.adj)
                self.adj.max_request_body_size = LARGEST_HEARD
                if self.body_rcv is not None:
                    self.body_rcv.buf = Upload(self.adj.inbuf_overflow, cast(dict[str, str], self.headers))

    class Channel(HTTPChannel):
        parser_class = Parser

    return Channel


class Server:
    """The page and the API, on a socket that is already listening."""

    def __init__(
        self, service: Service, listener: socket.socket, lan_address: Callable[[], str] | None = None
    ) -> None:
        self._streams = Streams(service)
        self._sockets: dict[int, Any] = {}
        adjustments = Adjustments(
            threads=MOST_STREAMS + 8,
            connection_limit=2 * MOST_CONNECTIONS,
            channel_timeout=30,
            cleanup_interval=5,
            channel_request_lookahead=1,  # lets a stream notice that its phone has hung up
            max_request_header_size=16_000,
            max_request_body_size=LARGEST_BODY,
            inbuf_overflow=64_000,
            # A stream's buffer is renewed at the watermark. At the default it would spill onto the card.
            outbuf_high_watermark=128_000,
            log_socket_errors=False,
            ident="coinbowl",
        )
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            unheard = (socket.SOL_TCP, socket.TCP_USER_TIMEOUT, UNHEARD_MS)
            adjustments.socket_options = [*adjustments.socket_options, unheard]
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a busy moment is no news
        self._app = create_app(service, self._streams)
        self._app.config["LAN_ADDRESS"] = lan_address
        self._secure: SecureServer | None = None
        self._waitress = _Waitress(
            self._app,
            self._sockets,
            _sock=listener,
            adj=adjustments,
            bind_socket=False,
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
        )
        self._waitress.channel_class = _channel_class(service.keys)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def add_https(self, host: str, port: int, certificate: Path) -> int:
        """Serve there as well, at once, and give the port. Raises OSError if it is taken."""
        self._secure = SecureServer(self._app, (host, port), certificate, MOST_STREAMS + 4, LARGEST_BODY)
        self._app.config["HTTPS_PORT"] = self._secure.port
        return self._secure.port

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                wasyncore.loop(timeout=1, use_poll=True, map=self._sockets, count=1)
            except Exception:
                log.exception("The web server carries on after an error.")
                time.sleep(0.5)

    def close(self) -> None:
        self._streams.close()
        if self._secure:
            self._secure.close()
        self._waitress.task_dispatcher.shutdown()
        self._closing.set()
        if self._thread.is_alive():  # the loop must end before its sockets are closed
            self._waitress.trigger.pull_trigger()
            self._thread.join()
        wasyncore.close_all(self._sockets)
