"""Commands as JSON, and those that are about the table rather than the game."""

from datetime import datetime
from functools import cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from coinbowl.dish.mount import Mount
from coinbowl.rules.catalogue import any_of
from coinbowl.rules.fields import Id, Name
from coinbowl.rules.owed import Result
from coinbowl.rules.play import Command as Command
from coinbowl.rules.questions import Refused as Refused

Given = Annotated[int, Meta(ge=-9999, le=9999)]
AnyReply = Given | Name | Annotated[tuple[Given, ...], Meta(max_length=100)]


class TurnCommand(Command):
    """A command about other commands: one that waits, or the last step."""


class GiveAnswer(TurnCommand, tag="answer"):
    """Answer a question. With no `value`, the table rolls the dice or takes the default."""

    question: Id
    value: AnyReply | None = None


class Cancel(TurnCommand, tag="cancel"):
    """Drop the command that is waiting on this question."""

    question: Id


class Undo(TurnCommand, tag="undo"):
    """Cancel the newest waiting command, or else take back the last step.

    With `version`, it is refused if the table has changed since.
    """

    version: Id | None = None


class Revise(TurnCommand, tag="revise"):
    """Run the last step again with the same dice, and one choice changed or, with no `answer`, its flip.

    `answer` counts the step's choices that have a default, from 0.
    """

    step: Id
    value: AnyReply
    answer: Id | None = None


class ChoreCommand(Command):
    """A command about the coins on the floor, outside the game."""


class TestFlip(ChoreCommand, tag="test_flip"):
    """Begin flips that spend nothing."""


class NameFace(ChoreCommand, tag="name_face"):
    """Say which face of the test flip is up."""

    result: Result


class TeachCoin(ChoreCommand, tag="teach_coin"):
    """Begin teaching a coin: first some coins heads up, then tails up."""

    name: Name


class CountCoins(ChoreCommand, tag="count_coins"):
    """Begin counting the coins of an archer's bowl, in batches."""

    character: Name


class Look(ChoreCommand, tag="look"):
    """Use the coins that lie on the floor now, for the lesson or the count."""


class EndChore(ChoreCommand, tag="end_chore"):
    """End the test flip, lesson or count. `accept` keeps the lesson, or sets the bowl to the count."""

    accept: bool = True


class RenameCoin(ChoreCommand, tag="rename_coin"):
    """Rename a taught coin."""

    coin: Name
    name: Name


class ForgetCoin(ChoreCommand, tag="forget_coin"):
    """Forget every look of a taught coin."""

    coin: Name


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
    """Change the settings that a phone may change."""

    mute: bool | None = None
    mount: Mount | None = None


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
