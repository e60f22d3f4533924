"""The app under uvicorn: over HTTP for the players, and over HTTPS for the phone that is the camera."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from pathlib import Path

import uvicorn

from coinbowl_web.app import create_app
from coinbowl_web.bridge import Bridge
from coinbowl_web.door import Door
from coinbowl_web.service import Service
from coinbowl_web.streams import MOST_STREAMS, Streams

SPARE_THREADS = 8  # for all that is not a stream
KEEP_ALIVE = 30  # seconds


class Server:
    """The page and the API, on sockets that are already listening. It takes them over."""

    def __init__(
        self, service: Service, listener: socket.socket, addresses: Callable[[], list[str]] = list
    ) -> None:
        self._streams = Streams(service)
        self._app = create_app(service, self._streams, addresses)
        self._bridge = Bridge(self._app, threads=MOST_STREAMS + SPARE_THREADS)
        self._doors: dict[Door, uvicorn.Server] = {}
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._add(listener, None)

    def add_https(self, listener: socket.socket, certificate: Path) -> None:
        """Before `start`."""
        self._app.config["HTTPS_PORT"] = listener.getsockname()[1]
        self._add(listener, certificate)

    def _add(self, listener: socket.socket, certificate: Path | None) -> None:
        config = uvicorn.Config(
            self._bridge,
            http="h11",
            ws="none",
            lifespan="off",
            ssl_certfile=certificate,
            timeout_keep_alive=KEEP_ALIVE,
            backlog=Door.BACKLOG,
            proxy_headers=False,
            server_header=False,
            log_config=None,
            log_level=logging.ERROR,  # a stranger's garbled request is no news
            access_log=False,  # an address may hold a key
        )
        self._doors[Door(listener)] = uvicorn.Server(config)

    def start(self) -> None:
        self._thread.start()

    def _run(self) -> None:
        async def serve() -> None:
            await asyncio.gather(*(server.serve([door]) for door, server in self._doors.items()))

        # Windows's usual loop does not call `accept`, and stops listening if a phone hangs up too early.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(serve())

    def close(self) -> None:
        self._streams.close()
        for server in self._doors.values():
            server.should_exit = True
        if self._thread.is_alive():
            self._thread.join()
        for door in self._doors:
            door.close()
        self._bridge.close()
