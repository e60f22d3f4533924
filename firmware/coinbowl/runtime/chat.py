"""What may be asked of the group's chat, and what may be shown of it. The folder `chat` does the posting."""

from typing import Annotated

from msgspec import Meta

from coinbowl.rules.play import Command
from coinbowl.rules.state import Value


class ChatStatus(Value):
    """It leaves out the webhook's address, with which anyone could post."""

    on: bool = False
    rolls: bool = False
    trouble: str | None = None


class ChatCommand(Command):
    """A command about the group's chat."""

    gm_only = True


class SetChat(ChatCommand, tag="set_chat"):
    """Post to the Discord webhook at `address`. With `rolls`, every roll and flip is posted too."""

    address: Annotated[str, Meta(max_length=500)] | None = None
    rolls: bool | None = None


class TryChat(ChatCommand, tag="test_chat"):
    """Post a test message to the group's chat."""


class StopChat(ChatCommand, tag="stop_chat"):
    """Stop posting to the group's chat, and forget its address."""
