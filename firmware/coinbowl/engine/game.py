"""One campaign in play: command -> rules -> journal -> happenings. Only the writer's thread calls it."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol

import msgspec

from coinbowl.engine.commands import Cancel, CorrectDie, GiveAnswer, Revise, TurnCommand, Undo
from coinbowl.engine.feed import Feed
from coinbowl.engine.revising import command_of, revised, with_die
from coinbowl.rules.happenings import Happening, happenings
from coinbowl.rules.house import HouseRules
from coinbowl.rules.owed import Owed
from coinbowl.rules.play import GameCommand, Pending, Play
from coinbowl.rules.questions import GM, Answer, Question, Refused, Reply
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import State, Value
from coinbowl.storage.history import History, Past
from coinbowl.storage.journal import Entry, Peek, Record, Step, decode_record

MOST_WAITING = 20

Dice = Callable[[Question], tuple[int, ...]]


def fair_dice(random: Random) -> Dice:
    return lambda question: tuple(random.randint(1, sides) for sides in question.dice)


class Waiting(Value):
    """A command that is stored, and waits for an answer."""

    id: int  # also the id of its question
    pending: Pending
    first_later_flip: int  # flips with a lower id were owed before it was asked


class Listener(Protocol):
    """Whoever must keep up with the steps."""

    def stepped(self, past: Past) -> None:
        """A step is on disk."""

    def undoing(self, past: Past) -> None:
        """A step is about to be taken back."""


class Game:
    """One open campaign: its state, its past, and the commands that wait for an answer."""

    def __init__(
        self, history: History, dice: Dice, now: Callable[[], str], feed: Feed, listener: Listener
    ) -> None:
        self.history = history
        self._journal = history.journal
        self._dice = dice
        self._now = now
        self._feed = feed
        self._listener = listener
        self.version = self._journal.last_id()
        self.waiting: dict[int, Waiting] = {}
        self.dish_reads_dice = False

    @property
    def state(self) -> State:
        return self.history.state

    def waiting_for(self, kind: type[GameCommand]) -> Waiting | None:
        return next((w for w in self.waiting.values() if isinstance(w.pending.command, kind)), None)

    def resume(self) -> None:
        """Take up the commands that were waiting when the table last stopped."""
        for wait_id, body in self._journal.waits():
            try:
                record = decode_record(body)
            except msgspec.DecodeError:
                record = None
            if record and (command := command_of(record)):
                self._run_again(wait_id, command, record.answers)
            else:
                self._cancel(wait_id, "A waiting command was cancelled: this coinbowl cannot read it.")

    def do(self, command: GameCommand | TurnCommand, *, defaults: bool = False, gm: bool = False) -> None:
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
                self._undo(command, gm)
            case CorrectDie() if not self.state[HouseRules].real_dice:
                raise Refused("The table rolled those dice itself: undo the step to roll again.")
            case CorrectDie(question=int() as question):
                pending = self._waiting_on(question).pending
                play = self._play(self.state, pending.command, with_die(pending.answers, command), False)
                self._commit(pending.command, play, ends=question, command_id=command.id)
            case Revise() | CorrectDie():
                self._revise(command, gm)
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
        [self.version] = self._journal.append([Entry(self._now(), "cancel", "{}", wait_id, command_id)])
        self.waiting.pop(wait_id, None)
        if sentence:
            self._feed.say(sentence)

    def _drop(self, waiting: Waiting, command: TurnCommand) -> None:
        rolled = any(a.question.kind == "roll" and not a.question.hidden for a in waiting.pending.answers)
        self._cancel(waiting.id, "A roll was taken back." * rolled, command_id=command.id)

    def _undo(self, command: Undo, gm: bool) -> None:
        if command.version not in (None, self.version):
            raise Refused("Something else has just happened: look again before you undo.")
        if self.waiting:
            newest = self.waiting[max(self.waiting)]
            earlier = self._before_each_roll(newest.pending.answers)
            if len(earlier) + (newest.pending.question.kind == "roll") < 2:
                self._drop(newest, command)
                return
            play = self._play(self.state, newest.pending.command, earlier[-1], defaults=False)
            self._commit(newest.pending.command, play, ends=newest.id, command_id=command.id)
            return
        if (last := self.history.last) is None:
            raise Refused("There is nothing to undo.")
        undoing, again = self._undoing(last, gm), command_of(last.step.record)
        if again and len(earlier := self._before_each_roll(last.step.record.answers)) > 1:
            play = self._play(last.before, again, earlier[-1], defaults=False)
            self._listener.undoing(last)
            self._commit(again, play, command_id=command.id, undoing=undoing)
            return
        self._listener.undoing(last)
        [self.version] = self._journal.append([undoing._replace(command_id=command.id)])
        self.history.take_back()
        self._feed.add(Happening("undone", "Undone."))

    def _people_roll(self, roll: Question, state: State) -> bool:
        """The GM's secret dice cannot be thrown in the dish, so beside one they would hold every hunt up."""
        return state[HouseRules].real_dice and (
            roll.is_open_roll if self.dish_reads_dice else not roll.hidden
        )

    def _before_each_roll(self, answers: Sequence[Answer]) -> list[Sequence[Answer]]:
        """For each roll that people made, the answers that came before it."""
        rolls = (n for n, answer in enumerate(answers) if answer.question.kind == "roll")
        return [answers[:n] for n in rolls if self._people_roll(answers[n].question, self.state)]

    def _undoing(self, last: Past, gm: bool) -> Entry:
        """The row that takes the last step back."""
        record = last.step.record
        if not gm and (command := command_of(record)) and command.gm_only:
            raise Refused("That step was the GM’s, so only the GM can take it back.")
        secrets = [] if gm else [secret for fact in record.facts if (secret := fact.secret())]
        body = msgspec.json.encode(Peek(" and ".join(secrets))).decode() if secrets else "{}"
        return Entry(self._now(), "undo", body, last.step.id)

    def _revise(self, change: Revise | CorrectDie, gm: bool) -> None:
        if (last := self.history.last) is None or last.step.id != change.step:
            raise Refused("Only the last step can be changed, and something has happened since.")
        undoing, (command, answers) = self._undoing(last, gm), revised(last.step.record, change)
        play = self._play(last.before, command, answers, defaults=isinstance(change, Revise))
        self._listener.undoing(last)
        self._commit(command, play, command_id=change.id, undoing=undoing)

    def _play(
        self, state: State, command: GameCommand, answers: Sequence[Answer] | None, defaults: bool
    ) -> Play:
        def source(question: Question, now: State) -> Reply | None:
            if question.kind != "roll":
                return question.default if defaults else None
            return None if self._people_roll(question, now) else self._dice(question)

        play = Play(state, source, answers)
        play.run(command)
        return play

    def _commit(
        self,
        command: GameCommand,
        play: Play,
        *,
        ends: int | None = None,
        command_id: str | None = None,
        undoing: Entry | None = None,
    ) -> None:
        now = self._now()
        record = _record(command, play.answers).but(facts=tuple(play.facts))
        pending = [p for p in play.pending if (twin := self._twin(p.command)) is None or twin.id == ends]
        entries = [undoing] if undoing else []
        if record.facts:
            entries.append(Entry(now, "step", _text(record)))
        entries += [Entry(now, "wait", _text(_record(p.command, p.answers))) for p in pending]
        first, *rest = entries or [Entry(now, "cancel")]
        ids = self._journal.append([first._replace(ends=first.ends or ends, command_id=command_id), *rest])

        self.version = ids[-1]
        self.waiting.pop(ends or 0, None)
        if undoing:
            self.history.take_back()
        if record.facts:
            past = self.history.add(Step(ids[-1 - len(pending)], now, record), play.state)
            for happening in happenings(record.facts, past.before, past.after):
                self._feed.add(happening)
        for wait_id, waits in zip(ids[len(ids) - len(pending) :], pending, strict=True):
            self.waiting[wait_id] = Waiting(wait_id, waits, self.state[Owed].next_id)
            self._feed.add(_asked(waits.question, self.state))
        if record.facts:
            self._listener.stepped(past)

    def _waiting_on(self, question: int) -> Waiting:
        if question not in self.waiting:
            raise Refused("That question is closed: someone else got there first.")
        return self.waiting[question]

    def _twin(self, command: GameCommand) -> Waiting | None:
        same = (w for w in self.waiting.values() if w.pending.command.but(id=command.id) == command)
        return next(same, None)


def _asked(question: Question, state: State) -> Happening:
    name = (
        None if question.character is None or question.character == GM else name_of(state, question.character)
    )
    if question.kind != "roll":
        return Happening("asked", question.prompt, name)
    dice = " and ".join(f"{question.dice.count(sides)} d{sides}" for sides in sorted(set(question.dice)))
    return Happening("asked", f"{question.prompt}: roll {dice}.", name)


def _record(command: GameCommand, answers: Sequence[Answer]) -> Record:
    return Record(msgspec.Raw(msgspec.json.encode(command)), tuple(answers))


def _text(record: Record) -> str:
    return msgspec.json.encode(record).decode()
