"""One campaign in play: command -> rules -> journal -> happenings. Only the writer's thread calls it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Protocol

import msgspec

from coinbowl.engine.commands import Cancel, CorrectDie, GiveAnswer, Redo, Revise, TurnCommand, Undo
from coinbowl.engine.draft import Draft, Undone, Waiting
from coinbowl.engine.feed import Feed
from coinbowl.engine.revising import command_of, with_new_names
from coinbowl.engine.running import Dice, Runner
from coinbowl.engine.undoing import Undoer, Witness, to_undo
from coinbowl.rules.house import HouseRules
from coinbowl.rules.play import Command, GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Fact, State
from coinbowl.storage.history import History, Past
from coinbowl.storage.journal import Entry, Record, Step, decode_record


class Listener(Protocol):
    """Whoever must keep up with the steps."""

    def stepped(self, past: Past) -> None:
        """A step is on disk."""

    def undoing(self, past: Past) -> None:
        """A step is about to be taken back."""


class Game:
    """One open campaign: its state, its past, and the commands that wait for an answer."""

    def __init__(
        self,
        history: History,
        dice: Dice,
        now: Callable[[], str],
        feed: Feed,
        listener: Listener,
        witness: Witness,
    ) -> None:
        self.history = history
        self._journal = history.journal
        self._now = now
        self._feed = feed
        self._listener = listener
        self.runner = Runner(dice, feed)
        self._undoer = Undoer(history, self.runner, feed, now, witness, listener.undoing)
        self.version = self._journal.last_id()
        self._waiting: dict[int, Waiting] = {}
        self._draft: Draft | None = None

    @property
    def state(self) -> State:
        return self._draft.state if self._draft else self.history.state

    @property
    def waiting(self) -> Mapping[int, Waiting]:
        return self._draft.waiting if self._draft else self._waiting

    @property
    def record_so_far(self) -> Record | None:
        """Of the step that is being made."""
        return self._draft.record if self._draft else None

    @property
    def to_undo(self) -> Waiting | Past | None:
        return to_undo(self.waiting.values(), self.history.recent)

    @property
    def undone(self) -> Undone | None:
        """What a redo would bring back."""
        return self._undoer.undone[-1] if self._undoer.undone else None

    def waiting_for(self, kind: type[GameCommand]) -> Waiting | None:
        return next((w for w in self.waiting.values() if isinstance(w.pending.command, kind)), None)

    def resume(self) -> None:
        """Take up the commands that were waiting when the table last stopped."""
        last, waits = self.history.last, self._journal.waits()
        trays = self._journal.trays(after=waits[0][0]) if waits else {}
        for wait_id, body in waits:
            try:
                record = decode_record(body)
            except msgspec.DecodeError:
                record = None
            with self._drafting() as draft:
                if record and (command := command_of(record)):
                    with_step = last.step.id if record.with_step and last and last.step.id < wait_id else None
                    asking = record.asking and record.asking.but(have=trays.get(wait_id, record.asking.have))
                    self.runner.run_again(draft, wait_id, command, record.answers, asking, with_step)
                else:
                    draft.end(wait_id)
                    self._feed.say("A waiting command was cancelled: this coinbowl cannot read it.")

    @contextmanager
    def together(self, command_id: str | None = None, *, is_throw: bool = False) -> Iterator[None]:
        """All that is done in the block is one step. If it raises, none of it happened."""
        version, outermost, named = self.version, self._draft is None, self.state
        with self._drafting() as draft:
            draft.command_id = draft.command_id or command_id
            draft.is_throw |= is_throw
            yield
        while outermost and version != self.version:
            version = self.version
            for waiting in list(self._waiting.values()):
                with self._drafting() as draft:
                    pending = waiting.pending
                    command = with_new_names(pending.command, named, self.state)
                    self.runner.run_again(
                        draft, waiting.id, command, pending.answers, pending.question, waiting.with_step
                    )
            named = self.state

    def do(self, command: GameCommand | TurnCommand, *, defaults: bool = False, gm: bool = False) -> None:
        """Carry out a command, or raise `Refused`. With `defaults`, a question that has one takes it.

        An undo, a redo or a change to the last step must be alone in its block, if it is in one.
        """
        with self.together(command.id), self._drafting() as draft:
            match command:
                case GameCommand():
                    self.runner.begin(draft, command, defaults)
                case GiveAnswer():
                    self.runner.answer(draft, command, defaults)
                case Cancel():
                    self.runner.cancel(draft, command.question, gm)
                case Undo() if command.version not in (None, self.version):
                    raise Refused("Something else has just happened: look again before you undo.")
                case Undo():
                    self._undoer.undo(draft, gm)
                case Redo():
                    self._undoer.redo(draft, gm)
                case CorrectDie() if not self.state[HouseRules].real_dice:
                    raise Refused("The table rolled those dice itself: undo the step to roll again.")
                case CorrectDie(question=int() as question):
                    self.runner.correct(draft, question, command)
                case Revise() | CorrectDie():
                    self._undoer.revise(draft, command, gm)

    def record(self, command: Command, *facts: Fact) -> None:
        """Store facts that come of a command which is not the rules' own."""
        with self.together(command.id), self._drafting() as draft:
            play = Play(draft.state, lambda question, state: None)
            play.record(*facts)
            play.follow_up()
            self.runner.add(draft, command, play)

    def store_roll(self, body: str) -> None:
        """A free roll is stored with its throw, and is no step."""
        with self._drafting() as draft:
            draft.rolls += (body,)

    def hold(self, question: int, faces: tuple[int, ...]) -> None:
        """Store the dice that an open roll has so far. It is no step, and the question keeps its id."""
        waiting = self._waiting[question]
        pending = waiting.pending.but(question=waiting.pending.question.but(have=faces))
        self._waiting = self._waiting | {question: waiting.but(pending=pending)}
        self._journal.append([Entry(self._now(), "tray", msgspec.json.encode((question, faces)).decode())])

    @contextmanager
    def _drafting(self) -> Iterator[Draft]:
        if self._draft:
            with self._draft.attempt(), self._feed.together():
                yield self._draft
            return
        draft = self._draft = Draft(self.history.state, self._waiting)
        with self._feed.together():
            try:
                yield draft
            finally:
                self._draft = None
            stored = self._store(draft)
        if stored:
            self._listener.stepped(stored)

    def _store(self, draft: Draft) -> Past | None:
        now, asked = self._now(), draft.asked
        rolls, entries = [Entry(now, "roll", body) for body in draft.rolls], draft.entries(now)
        ids = self._journal.append([*rolls, *entries])[len(rolls) :] if rolls or entries else []
        step_id = ids[-1 - len(asked)] if draft.record else None
        with_step = step_id if draft.is_throw else None
        self._waiting = {key: waiting for key, waiting in draft.waiting.items() if key > 0}
        for wait_id, waiting in zip(ids[len(ids) - len(asked) :], asked, strict=True):
            self._waiting[wait_id] = waiting.but(id=wait_id, with_step=with_step)
        if ids:
            self.version = ids[-1]
            if not (draft.record and draft.record.only_looks):
                self._undoer.undone = draft.undone
        if draft.undoing:
            self.history.take_back(*filter(None, (undo.ends for undo in draft.undoing)))
        if step_id and draft.record:
            return self.history.add(Step(step_id, now, draft.record), draft.state)
        return None
