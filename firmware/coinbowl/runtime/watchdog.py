"""Tells systemd that the table has started, and then that its writer is still turning."""

import os
import socket
from collections.abc import Callable
from contextlib import suppress

INTERVAL = 5.0


def _notify(message: bytes) -> None:
    if path := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.sendto(message, socket.MSG_DONTWAIT, "\0" + path[1:] if path[0] == "@" else path)


def start(every_tick: Callable[[Callable[[float], None]], None]) -> None:
    due = 0.0

    def tick(now: float) -> None:
        nonlocal due
        if now >= due:
            due = now + INTERVAL
            _notify(b"WATCHDOG=1")

    _notify(b"READY=1")
    every_tick(tick)
