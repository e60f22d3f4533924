"""Commands about the dish, and the buttons."""

from typing import Annotated, Literal

from msgspec import Meta

from coinbowl.rules.fields import Id, Name
from coinbowl.rules.owed import Result
from coinbowl.rules.play import Command
from coinbowl.rules.quiver.bowl import Arrows

Button = Annotated[
    str, Meta(pattern="^(shoot|hunt|recover|heads|tails|next|undo|archer [1-9])$", max_length=8)
]


class Press(Command, tag="press"):
    """Do what a button of the panel does: `shoot`, `archer 2`, `heads`, `undo` and so on."""

    button: Button
    held: bool = False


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


class TipCoins(ChoreCommand, tag="tip_coins"):
    """Begin counting and learning an archer's coins, as they are tipped in. A new name joins the party."""

    character: Name
    ammunition: Name | None = None


class NameHeads(ChoreCommand, tag="name_heads"):
    """Say which of the tipped-in piles show heads. That teaches the coin, claims it, and fills the bowl."""

    piles: Annotated[tuple[Id, ...], Meta(max_length=20)]
    count: Arrows | None = None


class RollCommand(Command):
    """A command about a roll that is given die by die."""

    question: Id


class NameDie(RollCommand, tag="name_die"):
    """Give one die's face: that numbered `die` from 0, or else the next that is wanted."""

    face: Annotated[int, Meta(ge=1, le=100)]
    die: Id | None = None


class ConfirmDice(RollCommand, tag="confirm_dice"):
    """Say how a new camera read its first roll. `opposite` also puts the mount right."""

    verdict: Literal["right", "opposite", "again"] = "right"
