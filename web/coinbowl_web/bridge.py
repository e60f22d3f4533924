"""Between uvicorn's one loop and Flask's threads. No thread is left waiting for a phone that has gone."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import Receive, ReceiveEvent, Send, SendEvent
from flask import Flask
from werkzeug.exceptions import ClientDisconnected

PATIENCE = 10.0  # seconds for each piece of a request's body


class Bridge:
    """The app as uvicorn wants it. Its threads are started only as they are needed."""

    def __init__(self, app: Flask, threads: int) -> None:
        def wsgi(environ: Any, start_response: Any) -> Iterable[bytes]:
            return app(environ | {"wsgi.input_terminated": True}, start_response)  # lets a body be chunked

        self._threads = WSGIMiddleware(wsgi, workers=threads)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] == "GET":
            hanging_up = asyncio.create_task(_until_hung_up(receive))
            await self._threads(scope | {"hung_up": hanging_up.done}, receive, send)
        else:
            upload = _Upload(receive, send)
            await self._threads(scope, upload.receive, upload.send)

    def close(self) -> None:
        self._threads.executor.shutdown()


async def _until_hung_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


class _Upload:
    """A request that may have a body."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send, self._more = receive, send, True

    async def receive(self) -> ReceiveEvent:
        self._more = False
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                event = await self._receive()
            if event["type"] == "http.request":
                self._more = event.get("more_body", False)
                return event
        raise ClientDisconnected("Only a part of that arrived: send it again.")

    async def send(self, event: SendEvent) -> None:
        """Hear a refused body out before the answer ends: to hang up on it would lose the reason."""
        if event["type"] == "http.response.body" and not event.get("more_body"):
            with suppress(ClientDisconnected):
                while self._more:
                    await self.receive()
        await self._send(event)
