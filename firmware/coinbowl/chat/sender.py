"""Empties an outbox into one webhook, no faster than Discord allows."""

from collections.abc import Callable

from coinbowl.chat import webhook
from coinbowl.chat.outbox import Outbox, message_of
from coinbowl.rules.state import Value

FIRST_PAUSE, LONGEST_PAUSE = 2.0, 60.0  # seconds between tries, doubling from one to the other

TROUBLES: dict[webhook.Outcome, str] = {
    "unreachable": "The group’s chat cannot be reached. The table will post when it can.",
    "rejected": "The group’s chat refused a message, so it was left out.",
    "forum": "The group’s chat is a forum, and takes no messages: use a text channel’s webhook.",
    "gone": "The group’s chat does not know that webhook, so nothing is posted: the GM can paste a new one.",
}


class Result(Value):
    """What people should know of one try. With no `trouble`, all is well."""

    trouble: str | None = None
    receipt: str | None = None


class Sender:
    """Only the chat's thread calls `turn`."""

    def __init__(self, address: str, clock: Callable[[], float]) -> None:
        self._address, self._clock = address, clock
        self.outbox = Outbox()
        self.gone = False  # Discord restricts those who go on posting to a deleted webhook
        self._allowed_at = self._retry_at = clock()
        self._pause = FIRST_PAUSE

    def try_again_now(self) -> None:
        """This ends the table's own pause, and never a wait that Discord has asked for."""
        self._retry_at = self._clock()

    def turn(self, *, hurry: bool = False) -> Result | None:
        """Post one message, if one is due. None if there is nothing new to tell."""
        now = self._clock()
        if self.gone or now < max(self._allowed_at, self._retry_at):
            return None
        if not (batch := self.outbox.next_batch(now, hurry=hurry)):
            return None
        reply = webhook.post(self._address, message_of(batch))
        self._allowed_at = self._clock() + reply.wait
        if reply.outcome == "too_fast":
            if not reply.wait:
                self._back_off()
            return None
        if reply.outcome == "unreachable":
            first_failure = self._pause == FIRST_PAUSE  # one lost packet is not worth a word
            self._back_off()
            return None if first_failure else Result(TROUBLES["unreachable"])
        self._pause, self.gone = FIRST_PAUSE, reply.outcome == "gone"
        self.outbox.done(batch)
        return (
            Result(receipt=batch[0].receipt) if reply.outcome == "posted" else Result(TROUBLES[reply.outcome])
        )

    def _back_off(self) -> None:
        self._retry_at = self._clock() + self._pause
        self._pause = min(2 * self._pause, LONGEST_PAUSE)
