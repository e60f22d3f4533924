"""One campaign in play: command -> rules -> journal -> happenings. Only the writer's thread calls it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Protocol

import msgspec

from coinbowl.engine.commands import Cancel, CorrectDie, GiveAnswer, Redo, Revise, TurnCommand, Undo
from coinbowl.engine.draft import Draft, Undone, Waiting, record_of
from coinbowl.engine.feed import Feed
from coinbowl.engine.revising import command_of, revised, with_die, with_new_names
from coinbowl.engine.undoing import is_the_gms, left_by, to_undo
from coinbowl.rules.claims import PurseChanged
from coinbowl.rules.happenings import Happening, happenings
from coinbowl.rules.house import HouseRules
from coinbowl.rules.owed import Owed
from coinbowl.rules.play import Command, GameCommand, Pending, Play
from coinbowl.rules.questions import GM, Answer, Question, Refused, Reply
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, State
from coinbowl.storage.history import History, Past
from coinbowl.storage.journal import Entry, Peek, Step, decode_record

MOST_WAITING = 20
MOST_REDONE = 50

Dice = Callable[[Question], tuple[int, ...]]
Witness = Callable[[Past, bool], str]
"""Words for any secret that a step showed, given whether the GM's key is undoing it. Only views can tell."""


def fair_dice(random: Random) -> Dice:
    return lambda question: tuple(random.randint(1, sides) for sides in question.dice)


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
        self._dice = dice
        self._now = now
        self._feed = feed
        self._listener = listener
        self._witness = witness
        self.version = self._journal.last_id()
        self._waiting: dict[int, Waiting] = {}
        self._draft: Draft | None = None
        self._undone: list[Undone] = []  # since the last change of any other sort
        self.dish_reads_dice = False

    @property
    def state(self) -> State:
        return self._draft.state if self._draft else self.history.state

    @property
    def waiting(self) -> Mapping[int, Waiting]:
        return self._draft.waiting if self._draft else self._waiting

    @property
    def undone(self) -> Undone | None:
        """What a redo would bring back."""
        return self._undone[-1] if self._undone else None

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
                    self._run_again(draft, wait_id, command, record.answers, asking, with_step)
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
                    self._run_again(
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
                    self._begin(draft, command, defaults)
                case GiveAnswer():
                    self._answer(draft, command, defaults)
                case Cancel():
                    self._cancel(draft, self._waiting_on(command.question), gm)
                case Undo():
                    self._undo(draft, command, gm)
                case Redo():
                    self._redo(draft, gm)
                case CorrectDie() if not self.state[HouseRules].real_dice:
                    raise Refused("The table rolled those dice itself: undo the step to roll again.")
                case CorrectDie(question=int() as question):
                    pending = self._waiting_on(question).pending
                    play = self._play(self.state, pending.command, with_die(pending.answers, command), False)
                    self._add(draft, pending.command, play, ends=question)
                case Revise() | CorrectDie():
                    self._revise(draft, command, gm)

    def record(self, command: Command, *facts: Fact) -> None:
        """Store facts that come of a command which is not the rules' own."""
        with self.together(command.id), self._drafting() as draft:
            play = Play(draft.state, lambda question, state: None)
            play.record(*facts)
            play.follow_up()
            self._add(draft, command, play)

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
            self.version, self._undone = ids[-1], draft.undone
        if draft.undoing and draft.undoing.ends:
            self.history.take_back(draft.undoing.ends)
        if step_id and draft.record:
            return self.history.add(Step(step_id, now, draft.record), draft.state)
        return None

    def _add(self, draft: Draft, command: Command, play: Play, *, ends: int | None = None) -> None:
        draft.played, before = True, draft.state
        if ends:
            draft.end(ends)
        if play.facts:
            draft.add(record_of(command, play.answers, play.facts), play.state)
            for happening in happenings(play.facts, before, play.state):
                self._feed.add(happening)
        for pending in play.pending:
            self._ask(draft, pending)

    def _ask(self, draft: Draft, pending: Pending) -> None:
        if not self._twin(pending.command):
            draft.ask(pending)
            self._feed.add(_asked(pending.question, draft.state))

    def _begin(self, draft: Draft, command: GameCommand, defaults: bool) -> None:
        if twin := self._twin(command):
            raise Refused(f"That is already waiting for an answer: {twin.pending.question.prompt}")
        play = self._play(self.state, command, None, defaults)
        if not play.facts and len(self.waiting) >= MOST_WAITING:
            raise Refused(f"{MOST_WAITING} questions are open: answer or cancel one first.")
        subjects = {new.subject for new in (command, *(pending.command for pending in play.pending))} - {None}
        for waiting in [w for w in self.waiting.values() if w.pending.command.subject in subjects]:
            if all(waiting.pending.command != pending.command for pending in play.pending):
                self._drop(draft, waiting)
        self._add(draft, command, play)

    def _answer(self, draft: Draft, command: GiveAnswer, defaults: bool) -> None:
        waiting = self._waiting_on(command.question)
        pending, question = waiting.pending, waiting.pending.question
        reply = command.value
        if reply is None:
            reply = self._dice(question) if question.kind == "roll" else question.default
        if reply is None:
            raise Refused(f"That question has no default: {question.prompt}")
        answers = (*pending.answers, Answer(question, question.check(reply)))
        play = self._play(self.state, pending.command, answers, defaults)
        self._add(draft, pending.command, play, ends=waiting.id)

    def _run_again(
        self,
        draft: Draft,
        wait_id: int,
        command: GameCommand,
        answers: Sequence[Answer],
        asking: Question | None,
        with_step: int | None,
    ) -> None:
        try:
            play = self._play(self.state, command, answers, defaults=False, asking=asking)
        except Refused as refusal:
            draft.end(wait_id)
            self._feed.say(f"A waiting command was cancelled. {refusal}")
            return
        old = self.waiting.get(wait_id)
        new = play.pending[0] if play.pending and not play.facts else None
        same_dice = new is not None and [a.reply for a in new.answers] == [a.reply for a in answers]
        same_command = old is None or old.pending.command == command
        if new and same_dice and same_command and (asking is None or asking.same_as(new.question)):
            age = old.first_later_flip if old else self.state[Owed].next_id
            draft.waiting[wait_id] = Waiting(wait_id, new, age, with_step, old.was if old else None)
            return
        self._add(draft, command, play, ends=wait_id)
        for asked in draft.asked:
            if same_dice and asking and asked.pending.question.key == asking.key:
                draft.waiting[asked.id] = asked.but(was=wait_id)

    def _cancel(self, draft: Draft, waiting: Waiting, gm: bool) -> None:
        if waiting.pending.command.binding and not gm:
            raise Refused("That follows from a roll that stands: answer it, or undo the roll.")
        self._drop(draft, waiting)

    def _drop(self, draft: Draft, waiting: Waiting) -> None:
        draft.end(waiting.id)
        if any(a.question.kind == "roll" and not a.question.hidden for a in waiting.pending.answers):
            self._feed.say("A roll was taken back.")

    def _undo(self, draft: Draft, command: Undo, gm: bool) -> None:
        if command.version not in (None, self.version):
            raise Refused("Something else has just happened: look again before you undo.")
        last = to_undo(self._waiting.values(), self.history.recent)
        if isinstance(last, Waiting):
            self._undo_question(draft, last)
            last = None
        elif last:
            self._undo_step(draft, last, gm)
        else:
            raise Refused("There is nothing to undo.")
        if not (last and any(isinstance(fact, PurseChanged) for fact in last.step.record.facts)):
            draft.undone = [*self._undone, Undone(last, self._waiting)][-MOST_REDONE:]

    def _undo_question(self, draft: Draft, newest: Waiting) -> None:
        earlier = self._before_each_roll(newest.pending.answers)
        command, has_more = (
            newest.pending.command,
            len(earlier) + (newest.pending.question.kind == "roll") > 1,
        )
        if has_more or command.binding:
            play = self._play(self.state, command, earlier[-1] if has_more else (), defaults=False)
            self._add(draft, command, play, ends=newest.id)
        else:
            self._drop(draft, newest)

    def _undo_step(self, draft: Draft, last: Past, gm: bool) -> None:
        record = last.step.record
        again = None if record.also else command_of(record)
        earlier = self._before_each_roll(record.answers)
        self._take_back(draft, last, gm)
        for waiting in left_by(last, self._waiting.values()):
            draft.end(waiting.id)
        if again and earlier[1:]:
            self._add(draft, again, self._play(last.before, again, earlier[-1], defaults=False))
            return
        self._feed.add(Happening("undone", "Undone."))
        if again and again.binding and not (play := self._play(last.before, again, (), False)).facts:
            self._add(draft, again, play)  # the roll still stands, so its question is open again

    def _redo(self, draft: Draft, gm: bool) -> None:
        if (undone := self.undone) is None:
            raise Refused("There is nothing to redo.")
        for waiting in self._waiting.values():
            if all(waiting.pending != old.pending for old in undone.waiting.values()):
                draft.end(waiting.id)
        if undone.step:
            _check_key(undone.step, gm, "bring it back")
            draft.add(undone.step.step.record, undone.step.after)
        draft.undone, draft.is_throw = self._undone[:-1], any(w.with_step for w in undone.waiting.values())
        self._feed.add(Happening("redone", "Redone."))
        for waiting in undone.waiting.values():
            self._ask(draft, waiting.pending)

    def _people_roll(self, roll: Question, state: State) -> bool:
        """The GM's secret dice cannot be thrown in the dish, so beside one they would hold every hunt up."""
        return state[HouseRules].real_dice and (
            roll.is_open_roll if self.dish_reads_dice else not roll.hidden
        )

    def _before_each_roll(self, answers: Sequence[Answer]) -> list[Sequence[Answer]]:
        """For each roll that people made, the answers that came before it."""
        rolls = (n for n, answer in enumerate(answers) if answer.question.kind == "roll")
        return [answers[:n] for n in rolls if self._people_roll(answers[n].question, self.state)]

    def _take_back(self, draft: Draft, last: Past, gm: bool) -> None:
        _check_key(last, gm, "take it back")
        secret = self._witness(last, gm)
        body = msgspec.json.encode(Peek(secret)).decode() if secret else "{}"
        self._listener.undoing(last)
        draft.undoing, draft.state = Entry(self._now(), "undo", body, last.step.id), last.before

    def _revise(self, draft: Draft, change: Revise | CorrectDie, gm: bool) -> None:
        if (last := self.history.last) is None or last.step.id != change.step:
            raise Refused("Only the last step can be changed, and something has happened since.")
        commands, answers = revised(last.step.record, change)
        outdated = {
            w.id: w.pending.command for w in left_by(last, self._waiting.values()) if w.with_step is None
        }
        self._take_back(draft, last, gm)
        for command in commands:
            play = self._play(draft.state, command, answers, defaults=isinstance(change, Revise))
            self._add(draft, command, play)
            answers = answers[len(play.answers) :]
            asked_again = [pending.command for pending in play.pending]
            outdated = {key: old for key, old in outdated.items() if old not in asked_again}
        for question in outdated:
            draft.end(question)

    def _play(
        self,
        state: State,
        command: GameCommand,
        answers: Sequence[Answer] | None,
        defaults: bool,
        asking: Question | None = None,
    ) -> Play:
        def source(question: Question, now: State) -> Reply | None:
            if question.kind != "roll":
                return question.default if defaults else None
            return None if self._people_roll(question, now) else self._dice(question)

        play = Play(state, source, answers, asking)
        play.run(command)
        return play

    def _waiting_on(self, question: int) -> Waiting:
        if question not in self.waiting:
            raise Refused("That question is closed: someone else got there first.")
        return self.waiting[question]

    def _twin(self, command: GameCommand) -> Waiting | None:
        same = (w for w in self.waiting.values() if w.pending.command.but(id=command.id) == command)
        return next(same, None)


def _check_key(past: Past, gm: bool, deed: str) -> None:
    if not gm and is_the_gms(past):
        raise Refused(f"That step was the GM’s, so only the GM can {deed}.")


def _asked(question: Question, state: State) -> Happening:
    name = (
        None if question.character is None or question.character == GM else name_of(state, question.character)
    )
    if question.kind != "roll":
        return Happening("asked", question.prompt, name)
    dice = " and ".join(f"{question.dice.count(sides)} d{sides}" for sides in sorted(set(question.dice)))
    return Happening("asked", f"{question.prompt}: roll {dice}.", name, data={"dice": question.dice})
