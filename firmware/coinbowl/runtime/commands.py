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


class RefitCamera(Command, tag="refit_camera"):
    """Have the camera settle its exposure and focus again."""


class SetTime(Command, tag="set_time"):
    """Tell the table the date, since a Pi has no clock of its own. It dates steps and orders nothing."""

    now: Annotated[datetime, Meta(tz=True)]


class ChangeKey(Command, tag="change_key"):
    """Replace a key with a new one. Phones that hold the old one must scan again."""

    gm_only = True

    key: Literal["table", "gm"]


class Malformed(Exception):
    """Some JSON is not a command. The message says why."""


import_module("coinbowl.dish.dish")  # which brings in the dish's commands and the engine's
_AnyCommand = any_of(Command)
_decoder = msgspec.json.Decoder(_AnyCommand)


def decode(text: bytes) -> Command:
    try:
        command: Command = _decoder.decode(text)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed(f"That is not a command that the table knows: {error}.") from error
    return command


@cache
def schema() -> dict[str, Any]:
    return msgspec.json.schema(_AnyCommand)
