"""Commands about other commands."""

from typing import Annotated

from msgspec import Meta

from coinbowl.rules.fields import Id, Name
from coinbowl.rules.play import Command

Given = Annotated[int, Meta(ge=-9999, le=9999)]
AnyReply = Given | Name | Annotated[tuple[Given, ...], Meta(max_length=100)]


class TurnCommand(Command):
    """A command about other commands: one that waits, or the last step."""


class GiveAnswer(TurnCommand, tag="answer"):
    """Answer a question. With no `value`, the table rolls the dice or takes the default."""

    question: Id
    value: AnyReply | None = None


class Cancel(TurnCommand, tag="cancel"):
    """Drop the command that is waiting on this question. Only the GM may drop what a roll has led to."""

    question: Id


class Undo(TurnCommand, tag="undo"):
    """Cancel the newest waiting command, or else take back the last step, or a throw that came since.

    Of several real rolls, only the last is taken back. A GM's step takes the GM's key. With `version`, it is
    refused if the table has changed since.
    """

    version: Id | None = None


class Redo(TurnCommand, tag="redo"):
    """Bring back what the last undo took away, if nothing else has happened since."""


class Revise(TurnCommand, tag="revise"):
    """Run the last step again with the same dice, and one choice changed or, with no `answer`, its flip.

    `answer` counts the step's choices that have a default, from 0. Of several flips, `flip` names one.
    """

    step: Id
    value: AnyReply
    answer: Id | None = None
    flip: Id | None = None


class CorrectDie(TurnCommand, tag="correct_die"):
    """Change one real die of the last `step`, or of the command that waits on `question`.

    `roll` counts its rolls that everyone sees, and `die` that roll's dice, both from 0.
    """

    roll: Id
    die: Id
    face: Given
    step: Id | None = None
    question: Id | None = None
