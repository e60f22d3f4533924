"""The line to the group's chat: its settings, its thread, and what it tells the table."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from coinbowl.chat.follower import Follower
from coinbowl.chat.outbox import Line, lines_of
from coinbowl.chat.sender import TROUBLES, Result, Sender
from coinbowl.chat.webhook import discords_own
from coinbowl.rules.questions import Refused
from coinbowl.runtime.chat import ChatCommand, ChatStatus, SetChat, StopChat, TryChat
from coinbowl.runtime.commands import Command
from coinbowl.runtime.device import Device
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.runtime.writer import Writer
from coinbowl.storage import settings
from coinbowl.storage.history import EVENING_GAP

log = logging.getLogger(__name__)

TURN = 0.25  # seconds between looks in the outbox
LAST_WORDS = 2.0  # seconds for which a table that is stopping waits for its last message
TEST = "👋 This is a test from the coinbowl table. Its fights and hunts will be posted here."


class Chat:
    """The writer's thread fills the outbox, and only the chat's own waits for the network."""

    def __init__(
        self,
        device: Device,
        writer: Writer,
        file: Path,
        chosen: settings.Settings,
        clock: Callable[[], float],
    ) -> None:
        self._device, self._writer, self._file, self._clock = device, writer, file, clock
        self._sender: Sender | None = None
        self._follower: Follower | None = None
        self._said: dict[str, float] = {}  # each trouble, and when the table was told of it
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="chat", daemon=True)
        device.chat = ChatStatus(rolls=chosen.chat_rolls)
        self._connect(chosen.chat)
        if self._follower:
            self._follower.assume_told()
            with suppress(OSError):  # a file that someone wrote in an editor may be open to every user
                file.chmod(0o600)
        device.hand_over(ChatCommand, self._do)
        device.listen(self._see)
        device.publish()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(LAST_WORDS)

    def turn(self, *, hurry: bool = False) -> bool:
        """Post one message, if one is due. Says whether anything came of it."""
        if (sender := self._sender) and (result := sender.turn(hurry=hurry)):
            self._writer.post(partial(self._report, sender, result))
            return True
        return False

    def post_recap(self, recap: Sequence[str], png: bytes | None) -> None:
        """Any thread but the writer's may call it."""
        lines = [line for text in recap for line in lines_of(text)]
        lines[0].picture = png
        self._writer.ask(lambda: self._post(lines, "The recap")).result()

    def _do(self, command: Command) -> None:
        match command:
            case SetChat():
                self._set(None if command.address is None else discords_own(command.address), command.rolls)
            case TryChat():
                self._post(lines_of(TEST), "The test message")
            case StopChat():
                settings.save(self._file, chat=None)
                self._connect(None)

    def _set(self, address: str | None, rolls: bool | None) -> None:
        if address:
            settings.save(self._file, chat=address)
            self._connect(address)
        if rolls is not None:
            settings.save(self._file, chat_rolls=rolls)
            self._device.chat = self._device.chat.but(rolls=rolls)
            if self._follower:
                self._follower.rolls = rolls

    def _connect(self, address: str | None) -> None:
        """What was waiting was meant for the last address, and is dropped with it."""
        self._device.chat = status = self._device.chat.but(on=address is not None, trouble=None)
        self._sender = sender = Sender(address, self._clock) if address else None
        self._follower = (
            Follower(sender.outbox, self._device.snapshot, rolls=status.rolls) if sender else None
        )
        self._said.clear()

    def _post(self, lines: list[Line], what: str) -> None:
        """Whoever asks for this is told what comes of it, even if the table has said so before."""
        sender, receipt = self._sender, f"{what} is in the group’s chat."
        if sender is None:
            raise Refused("The table has no chat yet: the GM can paste a webhook’s address on the GM’s page.")
        if sender.gone:
            raise Refused(TROUBLES["gone"])
        self._said.clear()
        sender.try_again_now()
        if sender.outbox.holds(receipt):
            raise Refused(f"{what} is already waiting to be posted.")
        lines[0].receipt = receipt
        sender.outbox.add(lines, self._clock())

    def _see(self, snapshot: Snapshot) -> None:
        if self._follower:
            self._follower.see(snapshot, self._clock())

    def _report(self, sender: Sender, result: Result) -> None:
        """A trouble is said once in an evening, and stays on the GM's page while it lasts."""
        if sender is not self._sender:
            return
        now = self._clock()
        self._device.chat = self._device.chat.but(trouble=result.trouble)
        self._said = {said: at for said, at in self._said.items() if now - at < EVENING_GAP.total_seconds()}
        if result.trouble and result.trouble not in self._said:
            self._said[result.trouble] = now
            self._device.say(result.trouble)
        if result.receipt:
            self._device.say(result.receipt)

    def _run(self) -> None:
        stopping = False
        while not stopping:
            stopping = self._stopping.wait(TURN)
            try:
                while self.turn(hurry=stopping):
                    pass
            except Exception as error:  # its text or its traceback could quote the address
                log.error("The chat carries on after an error: %s.", type(error).__name__)
                self._stopping.wait(60)
