"""One campaign in play: command -> rules -> journal -> listener. Only the writer's thread calls it."""

from collections import deque
from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol

import msgspec

from coinbowl.rules.catalogue import AnyGameCommand
from coinbowl.rules.house import HouseRules
from coinbowl.rules.owed import Flip, Owed
from coinbowl.rules.play import GameCommand, Pending, Play
from coinbowl.rules.questions import Answer, Question, Refused, Reply
from coinbowl.rules.state import State, Value
from coinbowl.runtime.commands import Cancel, GiveAnswer, Revise, TurnCommand, Undo
from coinbowl.storage.history import Past, replay
from coinbowl.storage.journal import Entry, Journal, Record, Step, decode_record

# Undo reaches further than this, by folding the journal again.
STEPS_IN_MEMORY = 200
MOST_WAITING = 20

Dice = Callable[[Question], tuple[int, ...]]

_decode_command = msgspec.json.Decoder(AnyGameCommand).decode


def fair_dice(random: Random) -> Dice:
    return lambda question: tuple(random.randint(1, sides) for sides in question.dice)


class Waiting(Value):
    id: int  # also the id of its question
    pending: Pending
    first_later_flip: int  # flips with a lower id were owed before it was asked


class Listener(Protocol):
    def stepped(self, past: Past) -> None:
        """A step is on disk."""

    def undoing(self, past: Past) -> None:
        """A step is about to be taken back."""

    def say(self, sentence: str) -> None:
        """Something happened that no step records."""


class Table:
    def __init__(self, journal: Journal, dice: Dice, now: Callable[[], str], listener: Listener) -> None:
        self.journal = journal
        self._dice = dice
        self._now = now
        self._listener = listener
        self.version = journal.last_id()
        self.recent = deque(replay(journal), STEPS_IN_MEMORY)
        self.state = self.recent[-1].after if self.recent else State()
        self.waiting: dict[int, Waiting] = {}

    def resume(self) -> None:
        """Take up the commands that were waiting when the table last stopped."""
        for wait_id, body in self.journal.waits():
            try:
                record = decode_record(body)
                command = _decode_command(record.command)
            except msgspec.DecodeError:
                self._cancel(wait_id, "A waiting command was cancelled: this coinbowl cannot read it.")
            else:
                self._run_again(wait_id, command, record.answers)

    def do(self, command: GameCommand | TurnCommand, *, defaults: bool = False) -> None:
        """Carry out a command, or raise `Refused`. With `defaults`, a question that has one takes it."""
        version = self.version
        match command:
            case GameCommand():
                self._begin(command, defaults)
            case GiveAnswer():
                self._answer(command, defaults)
            case Cancel():
                self._drop(self._waiting_on(command.question), command)
            case Undo():
                self._undo(command)
            case Revise():
                self._revise(command)
        while version != self.version:
            version = self.version
            for waiting in list(self.waiting.values()):
                self._run_again(waiting.id, waiting.pending.command, waiting.pending.answers)

    def _begin(self, command: GameCommand, defaults: bool) -> None:
        if twin := self._twin(command):
            raise Refused(f"That is already waiting for an answer: {twin.pending.question.prompt}")
        play = self._play(self.state, command, None, defaults)
        if not play.facts and len(self.waiting) >= MOST_WAITING:
            raise Refused(f"{MOST_WAITING} questions are open: answer or cancel one first.")
        self._commit(command, play, command_id=command.id)

    def _answer(self, command: GiveAnswer, defaults: bool) -> None:
        waiting = self._waiting_on(command.question)
        pending, question = waiting.pending, waiting.pending.question
        reply = command.value
        if reply is None:
            reply = self._dice(question) if question.kind == "roll" else question.default
        if reply is None:
            raise Refused(f"That question has no default: {question.prompt}")
        answers = (*pending.answers, Answer(question, question.check(reply)))
        play = self._play(self.state, pending.command, answers, defaults)
        self._commit(pending.command, play, ends=waiting.id, command_id=command.id)

    def _run_again(self, wait_id: int, command: GameCommand, answers: tuple[Answer, ...]) -> None:
        try:
            play = self._play(self.state, command, answers, defaults=False)
        except Refused as refusal:
            self._cancel(wait_id, f"A waiting command was cancelled. {refusal}")
            return
        old = self.waiting.get(wait_id)
        new = play.pending[0] if play.pending and not play.facts else None
        same_dice = new is not None and [a.reply for a in new.answers] == [a.reply for a in answers]
        if new and same_dice and (old is None or old.pending.question.same_as(new.question)):
            age = old.first_later_flip if old else self.state[Owed].next_id
            self.waiting[wait_id] = Waiting(wait_id, new, age)
        else:
            self._commit(command, play, ends=wait_id)

    def _cancel(self, wait_id: int, sentence: str = "", *, command_id: str | None = None) -> None:
        [self.version] = self.journal.append([Entry(self._now(), "cancel", "{}", wait_id, command_id)])
        self.waiting.pop(wait_id, None)
        if sentence:
            self._listener.say(sentence)

    def _drop(self, waiting: Waiting, command: TurnCommand) -> None:
        rolled = any(a.question.kind == "roll" and not a.question.hidden for a in waiting.pending.answers)
        self._cancel(waiting.id, "A roll was taken back." * rolled, command_id=command.id)

    def _undo(self, command: Undo) -> None:
        if command.version not in (None, self.version):
            raise Refused("Something else has just happened: look again before you undo.")
        if self.waiting:
            self._drop(self.waiting[max(self.waiting)], command)
            return
        if not self.recent:
            raise Refused("There is nothing to undo.")
        last = self.recent[-1]
        self._listener.undoing(last)
        [self.version] = self.journal.append([Entry(self._now(), "undo", "{}", last.step.id, command.id)])
        self.state = self.recent.pop().before
        self._refill()

    def _refill(self) -> None:
        if not self.recent:
            self.recent.extend(replay(self.journal))

    def _revise(self, revise: Revise) -> None:
        if not self.recent or (last := self.recent[-1]).step.id != revise.step:
            raise Refused("Only the last step can be changed, and something has happened since.")
        command, answers = _revised(last.step.record, revise)
        play = self._play(last.before, command, answers, defaults=True)
        self._listener.undoing(last)
        self._commit(command, play, command_id=revise.id, undoes=last)

    def _play(
        self, state: State, command: GameCommand, answers: Sequence[Answer] | None, defaults: bool
    ) -> Play:
        def source(question: Question, now: State) -> Reply | None:
            if question.kind != "roll":
                return question.default if defaults else None
            return self._dice(question) if question.hidden or not now[HouseRules].real_dice else None

        play = Play(state, source, answers)
        play.then(command)
        return play

    def _commit(
        self,
        command: GameCommand,
        play: Play,
        *,
        ends: int | None = None,
        command_id: str | None = None,
        undoes: Past | None = None,
    ) -> None:
        now = self._now()
        record = _record(command, play.answers).but(facts=tuple(play.facts))
        pending = [p for p in play.pending if (twin := self._twin(p.command)) is None or twin.id == ends]
        entries = [Entry(now, "undo", ends=undoes.step.id)] if undoes else []
        if record.facts:
            entries.append(Entry(now, "step", _text(record)))
        entries += [Entry(now, "wait", _text(_record(p.command, p.answers))) for p in pending]
        first, *rest = entries or [Entry(now, "cancel")]
        ids = self.journal.append([first._replace(ends=first.ends or ends, command_id=command_id), *rest])

        self.version = ids[-1]
        self.waiting.pop(ends or 0, None)
        before = self.recent.pop().before if undoes else self.state
        self.state = play.state
        for wait_id, waits in zip(ids[len(ids) - len(pending) :], pending, strict=True):
            self.waiting[wait_id] = Waiting(wait_id, waits, self.state[Owed].next_id)
        if record.facts:
            self.recent.append(Past(Step(ids[-1 - len(pending)], now, record), before, self.state))
            self._listener.stepped(self.recent[-1])
        elif undoes:
            self._refill()

    def _waiting_on(self, question: int) -> Waiting:
        if question not in self.waiting:
            raise Refused("That question is closed: someone else got there first.")
        return self.waiting[question]

    def _twin(self, command: GameCommand) -> Waiting | None:
        same = (w for w in self.waiting.values() if w.pending.command.but(id=command.id) == command)
        return next(same, None)


def _record(command: GameCommand, answers: Sequence[Answer]) -> Record:
    return Record(msgspec.Raw(msgspec.json.encode(command)), tuple(answers))


def _text(record: Record) -> str:
    return msgspec.json.encode(record).decode()


def _revised(record: Record, revise: Revise) -> tuple[GameCommand, list[Answer]]:
    answers = list(record.answers)
    try:
        command = _decode_command(record.command)
    except msgspec.DecodeError:
        raise Refused("That step was made by another version of coinbowl: undo it instead.") from None
    if revise.answer is None:
        if not isinstance(command, Flip) or revise.value not in ("heads", "tails"):
            raise Refused("Name the answer to change, or give a flip heads or tails.")
        return command.but(result=revise.value), answers
    if revise.answer >= len(choices := record.choices):
        raise Refused("Only a choice that has a default can be changed: undo the step instead.")
    place = next(n for n, answer in enumerate(answers) if answer is choices[revise.answer])
    answers[place] = Answer(answers[place].question, answers[place].question.check(revise.value))
    return command, answers
