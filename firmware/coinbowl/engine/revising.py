"""A stored command and its answers, with one thing changed, ready to be run again."""

from collections.abc import Sequence
from typing import get_args, get_type_hints

import msgspec

from coinbowl.engine.commands import CorrectDie, Revise
from coinbowl.rules.catalogue import AnyGameCommand
from coinbowl.rules.fields import Name, folded
from coinbowl.rules.landings import CountCoin
from coinbowl.rules.owed import Flip
from coinbowl.rules.play import GameCommand
from coinbowl.rules.questions import Answer, Refused, Reply
from coinbowl.rules.roster import Roster
from coinbowl.rules.state import State
from coinbowl.storage.journal import Record

_decode_command = msgspec.json.Decoder(AnyGameCommand).decode


def commands_of(record: Record) -> list[GameCommand]:
    """None at all if the rules do not know one of them, as when another release stored it."""
    try:
        return [_decode_command(command) for command in (record.command, *record.also)]
    except msgspec.DecodeError:
        return []


def command_of(record: Record) -> GameCommand | None:
    return next(iter(commands_of(record)), None)


def revised(record: Record, change: Revise | CorrectDie) -> tuple[list[GameCommand], list[Answer]]:
    if not (commands := commands_of(record)):
        raise Refused("That step cannot be changed: undo it instead.")
    if isinstance(change, CorrectDie):
        return commands, with_die(record.answers, change)
    if change.answer is None:
        named = (
            n for n, one in enumerate(commands) if isinstance(one, CountCoin) and one.flip == change.flip
        )
        place = next(named, -1) if change.flip else -1
        commands[place] = _with_face(commands[place], change.value)
        return commands, list(record.answers)
    if change.answer >= len(choices := record.choices):
        raise Refused("Only a choice that has a default can be changed: undo the step instead.")
    return commands, _with_reply(record.answers, choices[change.answer], change.value)


def _with_face(command: GameCommand, face: Reply) -> GameCommand:
    if face in ("heads", "tails") and isinstance(command, Flip):
        return command.but(result=face)
    if face in ("heads", "tails") and isinstance(command, CountCoin):
        return command.but(coin=command.coin.but(result=face, landing=0))
    raise Refused("Name the answer to change, or give a flip heads or tails.")


def with_new_names(command: GameCommand, before: State, after: State) -> GameCommand:
    """Commands know characters by name, and one that waits must go on meaning the same characters."""
    pairs = zip(before[Roster].everyone, after[Roster].everyone, strict=False)
    names = {folded(old.name): new.name for old, new in pairs if old.name != new.name}

    def renamed(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(renamed, value))
        return names.get(folded(value), value) if isinstance(value, str) else value

    if not names:
        return command
    hints = get_type_hints(type(command), include_extras=True)
    fields = (field for field in command.__struct_fields__ if _holds_names(hints[field]))
    return command.but(**{field: renamed(getattr(command, field)) for field in fields})


def _holds_names(hint: object) -> bool:
    return hint == Name or any(map(_holds_names, get_args(hint)))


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
