"""What one command or one throw has done so far. It is stored as one step, or not at all."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import msgspec

from coinbowl.rules.owed import Owed
from coinbowl.rules.play import Command, GameCommand, Pending
from coinbowl.rules.questions import Answer, Refused
from coinbowl.rules.state import Fact, State, Value
from coinbowl.storage.history import Past
from coinbowl.storage.journal import Entry, Record
from coinbowl.storage.migrations import FORMAT


class Waiting(Value):
    """A command that waits for an answer."""

    id: int  # also the id of its question. It is below 0 until it is stored
    pending: Pending
    first_later_flip: int  # flips with a lower id were owed before it was asked
    with_step: int | None = None  # the step that the same throw made
    was: int | None = None  # the id that its question had before it changed


class Undone(Value):
    """What an undo took away."""

    step: Past | None
    waiting: Mapping[int, Waiting]  # as it was before


class Draft:
    """The game as it will be, and the rows that will say so."""

    def __init__(self, state: State, waiting: Mapping[int, Waiting]) -> None:
        self.state, self.waiting = state, dict(waiting)
        self.record: Record | None = None
        self.undoing: tuple[Entry, ...] = ()
        self.undone: list[Undone] = []  # what can be redone afterwards
        self.command_id: str | None = None
        self.played = False  # even a command that changed nothing has its id stored
        self.is_throw = False
        self.led_to: tuple[Command, ...] = ()  # begun by a command that is already in the record
        self.rolls: tuple[str, ...] = ()
        self._ended: tuple[int, ...] = ()

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """If the block raises, the draft is as it was."""
        before = vars(self) | {"waiting": dict(self.waiting)}
        try:
            yield
        except BaseException:
            vars(self).update(before)
            raise

    @property
    def asked(self) -> list[Waiting]:
        return [waiting for waiting in self.waiting.values() if waiting.id < 0]

    def waiting_on(self, question: int) -> Waiting:
        if question not in self.waiting:
            raise Refused("That question is closed: someone else got there first.")
        return self.waiting[question]

    def twin_of(self, command: GameCommand) -> Waiting | None:
        same = (w for w in self.waiting.values() if w.pending.command.but(id=command.id) == command)
        return next(same, None)

    def add(self, record: Record, after: State) -> None:
        self.state = after
        self.record = joined(self.record, record) if self.record else record

    def go_on(self, record: Record, after: State) -> None:
        """With one that is `led_to`. It is not listed, or running the step again would run it twice."""
        listed = self.record.also if self.record else ()
        self.add(record, after)
        self.record = self.record and self.record.but(also=listed)

    def ask(self, pending: Pending) -> None:
        number = min([0, *self.waiting]) - 1
        self.waiting[number] = Waiting(number, pending, self.state[Owed].next_id)

    def end(self, question: int) -> None:
        self.waiting.pop(question, None)
        if question > 0:
            self._ended += (question,)

    def entries(self, now: str) -> list[Entry]:
        """The step comes just before its waits, which come last."""
        with_step = self.is_throw and self.record is not None
        rows = [Entry(now, "step", _text(self.record))] if self.record else []
        for pending in (waiting.pending for waiting in self.asked):
            record = record_of(pending.command, pending.answers).but(
                with_step=with_step, asking=pending.question
            )
            rows.append(Entry(now, "wait", _text(record)))
        ended = list(self._ended)
        if rows and ended:
            rows[0] = rows[0]._replace(ends=ended.pop())
        rows = [*self.undoing, *(Entry(now, "cancel", ends=old) for old in ended), *rows]
        if not rows and self.played:
            rows = [Entry(now, "cancel")]
        return [rows[0]._replace(command_id=self.command_id), *rows[1:]] if rows else []


def record_of(command: Command, answers: Sequence[Answer] = (), facts: Iterable[Fact] = ()) -> Record:
    return Record(msgspec.Raw(msgspec.json.encode(command)), tuple(answers), tuple(facts), format=FORMAT)


def joined(first: Record, second: Record) -> Record:
    return first.but(
        also=(*first.also, second.command, *second.also),
        answers=first.answers + second.answers,
        facts=first.facts + second.facts,
    )


def _text(record: Record) -> str:
    return msgspec.json.encode(record).decode()
