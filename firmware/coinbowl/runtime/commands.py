"""Commands as JSON, and those that are about the device rather than the game."""

from datetime import datetime
from functools import cache
from importlib import import_module
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from coinbowl.dish.mount import Mount
from coinbowl.rules.catalogue import any_of
from coinbowl.rules.fields import Name
from coinbowl.rules.play import Command as Command
from coinbowl.rules.questions import Refused as Refused
from coinbowl.runtime.plain_words import in_plain_words
from coinbowl_vision.outline import FEWEST_CORNERS, MOST_CORNERS


class CampaignCommand(Command):
    """A command about whole campaigns."""


class NewCampaign(CampaignCommand, tag="new_campaign"):
    """Start a campaign, and switch to it."""

    name: Name


class SwitchCampaign(CampaignCommand, tag="switch_campaign"):
    """Play another campaign."""

    campaign: Name


class RenameCampaign(CampaignCommand, tag="rename_campaign"):
    """Rename a campaign."""

    campaign: Name
    name: Name


class ArchiveCampaign(CampaignCommand, tag="archive_campaign"):
    """Put a campaign away, or bring it back. Nothing is deleted."""

    campaign: Name
    archived: bool = True


class RestoreBackup(CampaignCommand, tag="restore_backup"):
    """Play on from the newest good backup of a damaged campaign."""

    campaign: Name


class SetDevice(Command, tag="set_device"):
    """Change the settings that a phone may change.

    After a change of `mount`, coins that were taught at the table give no result until `moved` says whether
    the camera has moved since they were taught (true), or the old setting was wrong (false).
    """

    mute: bool | None = None
    mount: Mount | None = None
    moved: bool | None = None
    camera: Annotated[str, Meta(pattern="^(auto|pi|browser|none|usb:[0-9]{1,3})$", max_length=7)] | None = (
        None
    )


class PlayWithoutCamera(Command, tag="play_without_camera"):
    """Stop trying the camera. One that is part of the table is tried again at the next start."""


Share = Annotated[float, Meta(ge=-1, le=2)]
Corners = Annotated[tuple[tuple[Share, Share], ...], Meta(min_length=FEWEST_CORNERS, max_length=MOST_CORNERS)]


class OutlineDish(Command, tag="outline_dish"):
    """Say where the dish is: its corners in order, as shares of the picture. With none, it is found."""

    corners: Corners | None = None
    round: bool = False


class EndCameraSetUp(Command, tag="end_camera_set_up"):
    """Say that the camera's mount and dish are right."""


class ThrowVirtualCoin(Command, tag="throw_virtual_coin"):
    """In the demo, throw an archer's coin, or one that the table has never seen."""

    stranger: bool = False


class ThrowVirtualDice(Command, tag="throw_virtual_dice"):
    """In the demo, throw a set of seven dice."""


class RefitCamera(Command, tag="refit_camera"):
    """Have the camera settle its exposure and focus again."""


class SetTime(Command, tag="set_time"):
    """Tell the table the date, since a Pi has no clock of its own. It dates steps and orders nothing.

    The first date stands, unless the GM gives another. An `offer` does not replace one of the GM's.
    """

    now: Annotated[datetime, Meta(tz=True)]
    offer: bool = False


class ChangeKey(Command, tag="change_key"):
    """Replace a key with a new one. Phones that hold the old one must scan again."""

    gm_only = True

    key: Literal["table", "gm"]


class Malformed(Exception):
    """Some JSON is not a command. The message says why."""


import_module("coinbowl.dish.dish")  # which brings in the dish's commands and the engine's
import_module("coinbowl.runtime.chat")
_AnyCommand = any_of(Command)
_decoder = msgspec.json.Decoder(_AnyCommand)


def decode(text: bytes) -> Command:
    try:
        command: Command = _decoder.decode(text)
    except msgspec.ValidationError as error:
        raise Malformed(in_plain_words(str(error))) from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed("That is not a command that the table knows: it is not valid JSON.") from error
    return command


@cache
def schema() -> dict[str, Any]:
    return msgspec.json.schema(_AnyCommand)
