"""What an undo takes back, and what goes with it."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from contextlib import suppress

from coinbowl.engine.draft import Waiting
from coinbowl.engine.revising import command_of, commands_of
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Fact, fold
from coinbowl.storage.history import Past


def to_undo(waiting: Iterable[Waiting], recent: Sequence[Past]) -> Waiting | Past | None:
    """The newest question, or else the last step. A binding one goes only with the step that asked it."""
    last = _last_deed(recent)
    loose = (w for w in waiting if w.pending.answers or not w.pending.command.binding)
    newest = max(loose, key=lambda w: w.id, default=None)
    return newest if newest and not (last and newest.with_step == last.step.id) else last


def is_the_gms(past: Past) -> bool:
    command = command_of(past.step.record)
    return command is not None and command.gm_only


def left_by(past: Past, waiting: Collection[Waiting]) -> list[Waiting]:
    """The questions that a step left open, found by running it again."""
    if not waiting:
        return []
    play = Play(past.before, lambda question, state: None, past.step.record.answers)
    with suppress(Refused):  # by a rule that has changed since
        for command in commands_of(past.step.record):
            play.run(command)
    asked = {_topic(pending.command) for pending in play.pending}
    return [w for w in waiting if w.with_step == past.step.id or _topic(w.pending.command) in asked]


def _topic(command: GameCommand) -> Hashable:
    return command.subject or command


def _last_deed(recent: Sequence[Past]) -> Past | None:
    """The last step that did more than look at something, as if it had come after those that only looked."""
    looks: tuple[Fact, ...] = ()
    for past in reversed(recent):
        facts = past.step.record.facts
        if not all(fact.only_looks for fact in facts):
            before = fold(past.before, looks)
            return past.but(before=before, after=fold(before, facts)) if looks else past
        looks = facts + looks
    return None
