"""Edges in, presses and holds out. It keeps time by the edges' own stamps, so tests need no sleep."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from coinbowl.dish.presses import shoots

# All in seconds.
SETTLE = 0.06  # a contact that closes again this soon has only bounced
HOLD = 0.8
SHUTDOWN_HOLD = 5.0
STUCK = 15.0
ONE_BOUNCE = 0.02  # closings this near together count as one towards chatter
CHATTER_EDGES, CHATTER_WITHIN = 6, 0.6  # faster than any thumb, and known before it could pass for a hold
QUIET = 2.0  # how long a chattering button must rest before it is believed again


@dataclass
class _Contact:
    down_at: float | None = None
    up_at: float | None = None
    spent: bool = False  # this closing has had its effect, or must have none
    fault: str | None = None
    closings: deque[float] = field(default_factory=lambda: deque(maxlen=CHATTER_EDGES))


class Gestures:
    """Tells presses and holds from bounces, and from buttons that stick or chatter."""

    def __init__(
        self, down: Iterable[str], now: float, press: Callable[[str], None], hold: Callable[[str], None]
    ) -> None:
        """The buttons in `down` are closed at start-up, and count for nothing until they are released."""
        self._contacts = {button: _Contact(down_at=now, spent=True) for button in down}
        self._press = press
        self._hold = hold

    @property
    def faults(self) -> dict[str, str]:
        return {button: contact.fault for button, contact in self._contacts.items() if contact.fault}

    def edge(self, button: str, down: bool, now: float) -> None:
        self.tick(now)
        contact = self._contacts.setdefault(button, _Contact())
        if not down:
            contact.up_at = now if contact.down_at is not None else None
            return
        if not contact.closings or now - contact.closings[-1] >= ONE_BOUNCE:
            contact.closings.append(now)
        if len(contact.closings) == CHATTER_EDGES and now - contact.closings[0] < CHATTER_WITHIN:
            contact.fault, contact.spent = "chatters", True
        if contact.down_at is not None:
            contact.up_at = None
        else:
            contact.down_at, contact.spent = now, contact.fault is not None
            if shoots(button) and not contact.spent:
                self._press(button)

    def tick(self, now: float) -> None:
        for button, contact in self._contacts.items():
            if contact.down_at is None:
                if contact.fault and (contact.fault == "is stuck" or now - contact.closings[-1] > QUIET):
                    contact.fault = None
            elif contact.up_at is None:
                self._while_down(button, contact, now - contact.down_at)
            elif now - contact.up_at >= SETTLE:
                tapped = button == "next" or contact.up_at - contact.down_at < HOLD
                contact.down_at = contact.up_at = None
                if tapped and not contact.spent and not shoots(button):
                    self._press(button)

    def _while_down(self, button: str, contact: _Contact, seconds: float) -> None:
        if seconds >= STUCK:
            contact.fault, contact.spent = contact.fault or "is stuck", True
        elif (
            button != "next"
            and not contact.spent
            and seconds >= (SHUTDOWN_HOLD if button == "undo" else HOLD)
        ):
            contact.spent = True
            self._hold(button)
