"""Commands about the dish, and the buttons."""

from typing import Annotated, Literal

from msgspec import Meta

from coinbowl.rules.fields import Id, Name
from coinbowl.rules.owed import Result
from coinbowl.rules.play import Command
from coinbowl_vision.floor import DieKind

Button = Annotated[
    str, Meta(pattern="^(shoot|hunt|recover|heads|tails|next|undo|archer [1-9])$", max_length=8)
]
SET_UP_QUESTION = 0  # the id of what throws are held for, which no stored question has


class Press(Command, tag="press"):
    """Do what a button of the panel does: `shoot`, `archer 2`, `heads`, `undo` and so on."""

    button: Button
    held: bool = False


class ChoreCommand(Command):
    """A command about the coins on the floor, outside the game."""


class TestFlip(ChoreCommand, tag="test_flip"):
    """Begin flips that spend nothing."""


class CheckUp(ChoreCommand, tag="check_up"):
    """Begin a check-up: twenty flips and some dice outside the game, which `end_chore` scores."""


class NameFace(ChoreCommand, tag="name_face"):
    """Say which face is up, of a test flip or of the flip that ends the set-up."""

    result: Result


class MarkTry(ChoreCommand, tag="mark_try"):
    """In a check-up: the table `missed` a flip, or its last call was `wrong`, or was of `nothing`."""

    mark: Literal["missed", "wrong", "nothing"]


class MendSetUp(ChoreCommand, tag="mend_set_up"):
    """Say why the flip that ends the set-up was read wrongly."""

    wrong: Literal["mount", "faces", "neither"]


class TeachCoin(ChoreCommand, tag="teach_coin"):
    """Begin teaching a coin: first some coins heads up, then tails up."""

    name: Name


class CountCoins(ChoreCommand, tag="count_coins"):
    """Begin counting the coins of an archer's bowl, in batches: of that `ammunition`, or else their first."""

    character: Name
    ammunition: Name | None = None


class Look(ChoreCommand, tag="look"):
    """Use the coins that lie on the floor now, for the lesson or the count."""


class EndChore(ChoreCommand, tag="end_chore"):
    """End the test flip, lesson or count. `accept` keeps the lesson, or sets the bowl to the count."""

    accept: bool = True


class TipCoins(ChoreCommand, tag="tip_coins"):
    """Begin counting and learning an archer's coins, as they are tipped in. A new name joins the party."""

    character: Name
    ammunition: Name | None = None


class NameHeads(ChoreCommand, tag="name_heads"):
    """Say which of the tipped-in piles show heads. That teaches the coin, claims it, and fills the bowl."""

    piles: Annotated[tuple[Id, ...], Meta(max_length=20)]
    count: Annotated[int, Meta(ge=0, le=200)] | None = None


class RenameCoin(Command, tag="rename_coin"):
    """Rename a taught coin."""

    coin: Name
    name: Name


class ForgetCoin(Command, tag="forget_coin"):
    """Forget every look of a taught coin."""

    coin: Name


class SettleLesson(Command, tag="settle_lesson"):
    """An answer contradicts what is known of a coin: say which of the two is `right`."""

    right: Literal["answer", "known"]


class MendLanding(Command, tag="mend_landing"):
    """Say what one of the recent landings really `was`. The game is mended too, if it still can be.

    For a coin, `character` and `ammunition` say whose shot it was. For a die, `die` says its kind.
    """

    landing: Id
    was: Literal["heads", "tails", "nothing"] | Annotated[int, Meta(ge=0, le=90)]
    character: Name | None = None
    ammunition: Name | None = None
    die: DieKind | None = None


class RollCommand(Command):
    """A command about a roll that is given die by die."""

    question: Id


class NameDie(RollCommand, tag="name_die"):
    """Give one die's face: that numbered `die` from 0, or else the next that is wanted."""

    face: Annotated[int, Meta(ge=1, le=100)]
    die: Id | None = None


class ConfirmDice(RollCommand, tag="confirm_dice"):
    """Say whether a roll was read rightly. For a new camera's first, `opposite` also puts the mount right."""

    verdict: Literal["right", "opposite", "again"] = "right"
