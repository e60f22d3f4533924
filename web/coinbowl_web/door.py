"""A listening socket that no crowd of idle connections can block."""

import socket
from collections import Counter
from contextlib import suppress
from typing import Any

MOST_CONNECTIONS = 100  # at each door. A Mac lets a program open 256 files in all
UNHEARD_MS = 20_000  # how long a phone may leave what it was sent unacknowledged


class Door(socket.socket):
    """Past its limit, it hangs up on the oldest connection of whichever device has the most."""

    BACKLOG = 64

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(listener.family, listener.type, fileno=listener.detach())
        self._devices: dict[socket.socket, str] = {}  # by connection, oldest first

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        with suppress(OSError):  # it may have gone already
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            if hasattr(socket, "TCP_USER_TIMEOUT"):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNHEARD_MS)
        self._devices = {other: device for other, device in self._devices.items() if other.fileno() != -1}
        if len(self._devices) >= MOST_CONNECTIONS:
            held = Counter(self._devices.values())
            self._hang_up(max(self._devices, key=lambda other: held[self._devices[other]]))
        self._devices[connection] = address[0]
        return connection, address

    def close(self) -> None:
        """With its connections, or the server would wait for a phone that has left the room."""
        for connection in list(self._devices):
            self._hang_up(connection)
        super().close()

    def _hang_up(self, connection: socket.socket) -> None:
        del self._devices[connection]
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)  # the server sees that, and closes it
