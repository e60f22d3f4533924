"""The bounded queue of what has yet to be posted, and how it is gathered into messages."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass

from coinbowl.chat.markup import LONGEST_MESSAGE, as_lines, length
from coinbowl.chat.webhook import Message
from coinbowl.storage.history import EVENING_GAP

MOST_LINES = 200
LULL = 3.0  # seconds with nothing new, which end a volley
LONGEST_VOLLEY = 10.0  # seconds that a line waits for others
LEFT_OUT = "(Some lines were left out while the chat could not be reached.)"


@dataclass(eq=False)
class Line:
    """One line of a message, already escaped."""

    text: str
    minor: bool = False  # a roll or a flip: it is posted quietly, and is the first to be left out
    picture: bytes | None = None
    receipt: str | None = None  # for a line that someone asked for: what they are told once it is posted
    added: float = 0
    tried: bool = False  # the chat may have it, even if no answer came


def lines_of(text: str, *, minor: bool = False) -> list[Line]:
    return [Line(line, minor) for line in as_lines(text)]


def message_of(lines: list[Line]) -> Message:
    text = "\n".join(line.text for line in lines)
    return Message(text, lines[0].picture, quiet=all(line.minor for line in lines))


class Outbox:
    """Any thread may call it. Its lock is never held while the network is waited for."""

    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._lock = threading.Lock()

    def add(self, lines: Iterable[Line], now: float) -> None:
        with self._lock:
            for line in lines:
                line.added = now
                self._lines.append(line)
            while len(self._lines) > MOST_LINES:
                self._leave_one_out()

    def holds(self, receipt: str) -> bool:
        with self._lock:
            return any(line.receipt == receipt for line in self._lines)

    def withdraw(self, lines: list[Line]) -> bool:
        """Take lines back, unless the chat may already have one of them."""
        with self._lock:
            if any(line.tried for line in lines):
                return False
            self._drop(lines)
            return True

    def next_batch(self, now: float, *, hurry: bool = False) -> list[Line]:
        """One message's lines, if it is time. They stay here until they are `done`."""
        with self._lock:
            self._drop([line for line in self._lines if now - line.added > EVENING_GAP.total_seconds()])
            if not self._lines or not (hurry or self._is_due(now)):
                return []
            batch: list[Line] = []
            room = LONGEST_MESSAGE + 1  # the last line needs no line break
            for line in self._lines:
                room -= length(line.text) + 1
                if batch and (room < 0 or line.receipt):  # what was asked for heads a message of its own
                    break
                line.tried = True
                batch.append(line)
            return batch

    def done(self, batch: list[Line]) -> None:
        with self._lock:
            self._drop(batch)

    def _is_due(self, now: float) -> bool:
        first, last = self._lines[0], self._lines[-1]
        asked_for = any(line.receipt for line in self._lines)
        return asked_for or now - last.added >= LULL or now - first.added >= LONGEST_VOLLEY

    def _leave_one_out(self) -> None:
        spare = [line for line in self._lines if line.text != LEFT_OUT]
        if len(spare) == len(self._lines):
            self._lines.insert(0, Line(LEFT_OUT, minor=True, added=spare[0].added))
        self._lines.remove(next((line for line in spare if line.minor), spare[0]))

    def _drop(self, lines: list[Line]) -> None:
        gone = set(lines)
        self._lines = [line for line in self._lines if line not in gone]
