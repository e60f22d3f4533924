"""Server-sent events. Each stream holds a thread, so there is a cap, and a newcomer displaces the stalest."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from flask import Response, abort, request

from coinbowl.views import Snapshot
from coinbowl_web.service import Service

MOST_STREAMS = 32
HEARTBEAT = 4.0
LIFE = 600.0  # a phone that leaves the Wi-Fi closes nothing; one that is still here reconnects


@dataclass(eq=False)
class _Seat:
    keyed: bool
    taken: bool = True


class Streams:
    """The seats of all who follow the table."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._changed = threading.Condition()
        self._seats: list[_Seat] = []  # oldest first
        self._closed = False
        service.listen(self._wake)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def response(self, data: Callable[[Snapshot], str], *, keyed: bool, heartbeat: str) -> Response:
        """Send `data` of the snapshot at once, and again whenever it differs."""
        seat = self._seat(keyed)
        gone = request.environ.get("asgi.scope", {}).get("hung_up", lambda: False)
        response = Response(self._events(seat, data, heartbeat, gone), mimetype="text/event-stream")
        response.call_on_close(lambda: self._leave(seat))
        return response

    def _seat(self, keyed: bool) -> _Seat:
        with self._changed:
            if len(self._seats) >= MOST_STREAMS:
                stalest = min(self._seats, key=lambda seat: seat.keyed)
                if stalest.keyed and not keyed:
                    abort(503, "The table is full of players, and has no room for another watcher.")
                self._leave(stalest)
            self._seats.append(_Seat(keyed))
            return self._seats[-1]

    def _leave(self, seat: _Seat) -> None:
        with self._changed:
            if seat.taken:
                seat.taken = False
                self._seats.remove(seat)
                self._changed.notify_all()

    def _wake(self, snapshot: Snapshot) -> None:
        with self._changed:
            self._changed.notify_all()

    def _events(
        self, seat: _Seat, data: Callable[[Snapshot], str], heartbeat: str, gone: Callable[[], bool]
    ) -> Iterator[str]:
        sent, spoke = None, time.monotonic()
        end = spoke + LIFE
        while True:
            snapshot = self._service.snapshot
            if (text := data(snapshot)) != sent:
                sent, spoke = text, time.monotonic()
                yield f"data: {text}\n\n"
            elif time.monotonic() - spoke >= HEARTBEAT:
                spoke = time.monotonic()
                yield heartbeat
            if not self._wait(seat, snapshot, spoke + HEARTBEAT - time.monotonic()) or gone() or spoke > end:
                return

    def _wait(self, seat: _Seat, shown: Snapshot, seconds: float) -> bool:
        """Wait for news, and say whether the stream still has its seat."""
        with self._changed:
            self._changed.wait_for(
                lambda: self._closed or not seat.taken or self._service.snapshot is not shown, seconds
            )
            return seat.taken and not self._closed
