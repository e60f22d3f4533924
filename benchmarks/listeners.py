"""Phones that only listen, all on one thread, so that they take little from the table that they time."""

import selectors
import socket
import time


class Listeners:
    def __init__(self, port, paths_and_keys):
        self._port, self._selector = port, selectors.DefaultSelector()
        for wanted in paths_and_keys:
            self._connect(wanted)

    def _connect(self, wanted):
        path, key = wanted
        phone = socket.create_connection(("127.0.0.1", self._port))
        phone.sendall(f"GET {path} HTTP/1.0\r\nAuthorization: Bearer {key}\r\n\r\n".encode())
        self._selector.register(phone, selectors.EVENT_READ, (wanted, bytearray()))

    def events(self, patience):
        """Each whole event that has arrived, with its phone and the time. A stream that ends is renewed."""
        for phone, _ in self._selector.select(patience):
            wanted, unread = phone.data
            if not (chunk := phone.fileobj.recv(1 << 20)):
                self._selector.unregister(phone.fileobj).fileobj.close()
                self._connect(wanted)
            unread += chunk
            *whole, unread[:] = unread.split(b"\n\n")
            yield from ((phone.fd, event, time.monotonic()) for event in whole)

    def close(self):
        for phone in self._selector.get_map().values():
            phone.fileobj.close()
        self._selector.close()
