"""The same app over HTTPS, for the one phone that is the camera. Waitress has no TLS, so this is cheroot."""

import logging
import socket
import threading
from pathlib import Path
from typing import Any

from cheroot import wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

log = logging.getLogger(__name__)


class _Adapter(BuiltinSSLAdapter):
    def wrap(self, sock: socket.socket) -> tuple[Any, dict[str, str]]:
        """Cheroot would shake hands as it accepts, where one silent phone stops every frame."""
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class _Cheroot(wsgi.Server):
    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        log.debug(msg)  # a browser that has yet to accept the certificate hangs up, which is no news


class SecureServer:
    """Making one takes its port, or raises OSError."""

    def __init__(
        self, app: Flask, address: tuple[str, int], certificate: Path, threads: int, largest: int
    ) -> None:
        self._server = _Cheroot(address, app, numthreads=threads, server_name="coinbowl", shutdown_timeout=1)
        self._server.ssl_adapter = _Adapter(str(certificate), str(certificate))
        self._server.max_request_header_size = 16_000
        self._server.max_request_body_size = largest
        self._server.prepare()
        self.port = int(self._server.bind_addr[1])
        threading.Thread(target=self._server.serve, name="https", daemon=True).start()

    def close(self) -> None:
        self._server.stop()
