"""A stored command and its answers, with one thing changed, ready to be run again."""

from collections.abc import Sequence

import msgspec

from coinbowl.engine.commands import CorrectDie, Revise
from coinbowl.rules.catalogue import AnyGameCommand
from coinbowl.rules.owed import Flip
from coinbowl.rules.play import GameCommand
from coinbowl.rules.questions import Answer, Refused, Reply
from coinbowl.storage.journal import Record

_decode_command = msgspec.json.Decoder(AnyGameCommand).decode


def command_of(record: Record) -> GameCommand | None:
    """None if another release stored it, and this one cannot read it."""
    try:
        command: GameCommand = _decode_command(record.command)
    except msgspec.DecodeError:
        return None
    return command


def revised(record: Record, change: Revise | CorrectDie) -> tuple[GameCommand, list[Answer]]:
    if (command := command_of(record)) is None:
        raise Refused("That step was made by another version of coinbowl: undo it instead.")
    if isinstance(change, CorrectDie):
        return command, with_die(record.answers, change)
    if change.answer is None:
        if not isinstance(command, Flip) or change.value not in ("heads", "tails"):
            raise Refused("Name the answer to change, or give a flip heads or tails.")
        return command.but(result=change.value), list(record.answers)
    if change.answer >= len(choices := record.choices):
        raise Refused("Only a choice that has a default can be changed: undo the step instead.")
    return command, _with_reply(record.answers, choices[change.answer], change.value)


def with_die(answers: Sequence[Answer], change: CorrectDie) -> list[Answer]:
    rolls = [answer for answer in answers if answer.question.is_open_roll]
    faces = rolls[change.roll].reply if change.roll < len(rolls) else ()
    if not isinstance(faces, tuple) or change.die >= len(faces):
        raise Refused("There is no such die in that roll.")
    return _with_reply(
        answers, rolls[change.roll], (*faces[: change.die], change.face, *faces[change.die + 1 :])
    )


def _with_reply(answers: Sequence[Answer], old: Answer, reply: Reply) -> list[Answer]:
    return [
        Answer(old.question, old.question.check(reply)) if answer is old else answer for answer in answers
    ]
