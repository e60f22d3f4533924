"""Folding a journal's steps into states."""

from collections.abc import Iterator

from coinbowl.rules.state import State, Value, fold
from coinbowl.storage.journal import Damaged, Journal, Step


class Past(Value):
    """A step, between the states on either side of it."""

    step: Step
    before: State
    after: State


def replay(journal: Journal) -> Iterator[Past]:
    state = State()
    for step in journal.steps():
        try:
            past = Past(step, state, fold(state, step.record.facts))
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            raise Damaged(f"{journal.path.name} is damaged: step {step.id} does not follow.") from error
        state = past.after
        yield past
