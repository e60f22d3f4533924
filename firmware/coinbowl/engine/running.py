"""Running a command's rule as far as it will go, and keeping up the questions that it leaves open."""

from collections.abc import Callable, Sequence
from random import Random

from coinbowl.engine.commands import CorrectDie, GiveAnswer
from coinbowl.engine.draft import Draft, Waiting, record_of
from coinbowl.engine.feed import Feed
from coinbowl.engine.revising import with_die
from coinbowl.rules.happenings import Happening, happenings
from coinbowl.rules.house import HouseRules
from coinbowl.rules.owed import Owed
from coinbowl.rules.play import Command, GameCommand, Pending, Play
from coinbowl.rules.questions import GM, Answer, Question, Refused, Reply
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import State

MOST_WAITING = 20

Dice = Callable[[Question], tuple[int, ...]]


def fair_dice(random: Random) -> Dice:
    return lambda question: tuple(random.randint(1, sides) for sides in question.dice)


class Runner:
    """It changes only the draft that it is given, and the feed."""

    def __init__(self, dice: Dice, feed: Feed) -> None:
        self._dice, self._feed = dice, feed
        self.dish_reads_dice = False

    def begin(self, draft: Draft, command: GameCommand, defaults: bool) -> None:
        if twin := draft.twin_of(command):
            raise Refused(f"That is already waiting for an answer: {twin.pending.question.prompt}")
        play = self.play(draft.state, command, None, defaults)
        if not play.facts and len(draft.waiting) >= MOST_WAITING:
            raise Refused(f"{MOST_WAITING} questions are open: answer or cancel one first.")
        subjects = {new.subject for new in (command, *(pending.command for pending in play.pending))} - {None}
        for waiting in [w for w in draft.waiting.values() if w.pending.command.subject in subjects]:
            if all(waiting.pending.command != pending.command for pending in play.pending):
                self.drop(draft, waiting)
        self.add(draft, command, play)

    def answer(self, draft: Draft, command: GiveAnswer, defaults: bool) -> None:
        waiting = draft.waiting_on(command.question)
        pending, question = waiting.pending, waiting.pending.question
        reply = command.value
        if reply is None:
            reply = self._dice(question) if question.kind == "roll" else question.default
        if reply is None:
            raise Refused(f"That question has no default: {question.prompt}")
        answers = (*pending.answers, Answer(question, question.check(reply)))
        play = self.play(draft.state, pending.command, answers, defaults)
        self.add(draft, pending.command, play, ends=waiting.id)

    def correct(self, draft: Draft, question: int, change: CorrectDie) -> None:
        pending = draft.waiting_on(question).pending
        play = self.play(draft.state, pending.command, with_die(pending.answers, change), defaults=False)
        self.add(draft, pending.command, play, ends=question)

    def run_again(
        self,
        draft: Draft,
        wait_id: int,
        command: GameCommand,
        answers: Sequence[Answer],
        asking: Question | None,
        with_step: int | None,
    ) -> None:
        """Something has changed, so a waiting command may now ask another question, or be refused."""
        try:
            play = self.play(draft.state, command, answers, defaults=False, asking=asking)
        except Refused as refusal:
            draft.end(wait_id)
            self._feed.say(f"A waiting command was cancelled. {refusal}")
            return
        old = draft.waiting.get(wait_id)
        new = play.pending[0] if play.pending and not play.facts else None
        same_dice = new is not None and [a.reply for a in new.answers] == [a.reply for a in answers]
        same_command = old is None or old.pending.command == command
        if new and same_dice and same_command and (asking is None or asking.same_as(new.question)):
            age = old.first_later_flip if old else draft.state[Owed].next_id
            draft.waiting[wait_id] = Waiting(wait_id, new, age, with_step, old.was if old else None)
            return
        self.add(draft, command, play, ends=wait_id)
        for asked in draft.asked:
            if same_dice and asking and asked.pending.question.key == asking.key:
                draft.waiting[asked.id] = asked.but(was=wait_id)

    def cancel(self, draft: Draft, question: int, gm: bool) -> None:
        waiting = draft.waiting_on(question)
        if waiting.pending.command.binding and not gm:
            raise Refused("That follows from a roll that stands: answer it, or undo the roll.")
        self.drop(draft, waiting)

    def drop(self, draft: Draft, waiting: Waiting) -> None:
        draft.end(waiting.id)
        if any(a.question.kind == "roll" and not a.question.hidden for a in waiting.pending.answers):
            self._feed.say("A roll was taken back.")

    def add(self, draft: Draft, command: Command, play: Play, *, ends: int | None = None) -> None:
        draft.played, before = True, draft.state
        if ends:
            draft.end(ends)
        if play.facts:
            record = record_of(command, play.answers, play.facts)
            if ends and command in draft.led_to:
                draft.go_on(record, play.state)
            else:
                draft.add(record, play.state)
            draft.led_to = tuple(pending.command for pending in play.pending)
            for happening in happenings(play.facts, before, play.state):
                self._feed.add(happening)
        for pending in play.pending:
            self.ask(draft, pending)

    def ask(self, draft: Draft, pending: Pending) -> None:
        if not draft.twin_of(pending.command):
            draft.ask(pending)
            self._feed.add(_asked(pending.question, draft.state))

    def play(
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

    def before_each_roll(self, draft: Draft, answers: Sequence[Answer]) -> list[Sequence[Answer]]:
        """For each roll that people made, the answers that came before it."""
        rolls = (n for n, answer in enumerate(answers) if answer.question.kind == "roll")
        return [answers[:n] for n in rolls if self._people_roll(answers[n].question, draft.state)]

    def _people_roll(self, roll: Question, state: State) -> bool:
        """The GM's secret dice cannot be thrown in the dish, so beside one they would hold every hunt up."""
        return state[HouseRules].real_dice and (
            roll.is_open_roll if self.dish_reads_dice else not roll.hidden
        )


def _asked(question: Question, state: State) -> Happening:
    name = (
        None if question.character is None or question.character == GM else name_of(state, question.character)
    )
    if question.kind != "roll":
        return Happening("asked", question.prompt, name)
    dice = " and ".join(f"{question.dice.count(sides)} d{sides}" for sides in sorted(set(question.dice)))
    return Happening("asked", f"{question.prompt}: roll {dice}.", name, data={"dice": question.dice})
