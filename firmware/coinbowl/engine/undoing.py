"""Taking things back: an undo, a redo, or a change to the last step."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import reduce
from itertools import takewhile

import msgspec

from coinbowl.engine.commands import CorrectDie, Revise
from coinbowl.engine.draft import Draft, Undone, Waiting, joined
from coinbowl.engine.feed import Feed
from coinbowl.engine.revising import command_of, commands_of, revised
from coinbowl.engine.running import Runner
from coinbowl.rules.claims import PurseChanged
from coinbowl.rules.happenings import Happening
from coinbowl.rules.landings import CoinSeen, CoinsPassedOver, MaybeShots
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Fact, fold
from coinbowl.storage.history import History, Past
from coinbowl.storage.journal import Entry, Peek

MOST_REDONE = 50

Witness = Callable[[Past, bool], str]
"""Words for any secret that a step showed, given whether the GM's key is undoing it. Only views can tell."""


class Undoer:
    """`undoing` is told of each step that is about to be taken back."""

    def __init__(
        self,
        history: History,
        runner: Runner,
        feed: Feed,
        now: Callable[[], str],
        witness: Witness,
        undoing: Callable[[Past], None],
    ) -> None:
        self._history, self._runner, self._feed = history, runner, feed
        self._now, self._witness, self._undoing = now, witness, undoing
        self.undone: list[Undone] = []  # since the last change of any other sort, a look aside

    def undo(self, draft: Draft, gm: bool) -> None:
        waiting = dict(draft.waiting)
        last = to_undo(draft.waiting.values(), self._history.recent)
        if isinstance(last, Waiting):
            self._undo_question(draft, last)
            last = self._undo_first_coins(draft, last, gm)
        elif last:
            self._undo_step(draft, last, gm)
        else:
            raise Refused("There is nothing to undo.")
        if not (last and any(isinstance(fact, PurseChanged) for fact in last.step.record.facts)):
            draft.undone = [*self.undone, Undone(last, waiting)][-MOST_REDONE:]

    def redo(self, draft: Draft, gm: bool) -> None:
        if not self.undone:
            raise Refused("There is nothing to redo.")
        undone = self.undone[-1]
        for waiting in list(draft.waiting.values()):
            if all(waiting.pending != old.pending for old in undone.waiting.values()):
                draft.end(waiting.id)
        if undone.step:
            _check_key(undone.step, gm, "bring it back")
            draft.add(record := undone.step.step.record, fold(draft.state, record.facts))
        draft.undone, draft.is_throw = self.undone[:-1], any(w.with_step for w in undone.waiting.values())
        self._feed.add(Happening("redone", "Redone."))
        for waiting in undone.waiting.values():
            self._runner.ask(draft, waiting.pending)

    def revise(self, draft: Draft, change: Revise | CorrectDie, gm: bool) -> None:
        if (last := last_deed(self._history.recent)) is None or last.step.id != change.step:
            raise Refused("Only the last step can be changed, and something has happened since.")
        commands, answers = revised(last.step.record, change)
        outdated = {
            w.id: w.pending.command for w in _left_by(last, draft.waiting.values()) if w.with_step is None
        }
        self._take_back(draft, last, gm)
        for command in commands:
            play = self._runner.play(draft.state, command, answers, defaults=isinstance(change, Revise))
            self._runner.add(draft, command, play)
            answers = answers[len(play.answers) :]
            asked_again = [pending.command for pending in play.pending]
            outdated = {key: old for key, old in outdated.items() if old not in asked_again}
        for question in outdated:
            draft.end(question)

    def _undo_question(self, draft: Draft, newest: Waiting) -> None:
        earlier = self._runner.before_each_roll(draft, newest.pending.answers)
        command = newest.pending.command
        has_more = len(earlier) + (newest.pending.question.kind == "roll") > 1
        if has_more or command.binding:
            play = self._runner.play(draft.state, command, earlier[-1] if has_more else (), defaults=False)
            self._runner.add(draft, command, play, ends=newest.id)
        else:
            self._runner.drop(draft, newest)
            self._feed.add(Happening("undone", "Undone."))

    def _undo_first_coins(self, draft: Draft, question: Waiting, gm: bool) -> Past | None:
        """A poured handful is one throw to the players. Gives its first coins' steps as one, for a redo."""
        flips = _poured_before(question.pending.command)
        steps = list(takewhile(lambda past: _counts_only(past, flips), reversed(self._history.recent)))
        for past in steps:
            self._take_back(draft, past, gm)
        if not steps:
            return None
        record = reduce(joined, (past.step.record for past in reversed(steps)))
        return steps[0].but(step=steps[0].step.but(record=record), before=steps[-1].before)

    def _undo_step(self, draft: Draft, last: Past, gm: bool) -> None:
        record = last.step.record
        again = None if record.also else command_of(record)
        earlier = self._runner.before_each_roll(draft, record.answers)
        self._take_back(draft, last, gm)
        for waiting in _left_by(last, draft.waiting.values()):
            draft.end(waiting.id)
        if again and earlier[1:]:
            self._runner.add(draft, again, self._runner.play(last.before, again, earlier[-1], defaults=False))
            return
        self._feed.add(Happening("undone", "Undone."))
        passed_over = CoinsPassedOver in map(type, record.facts)
        if again and (again.binding or passed_over or _poured_before(again)):  # its question still stands
            play = self._runner.play(last.before, again, (), defaults=False)
            if not play.facts:
                self._runner.add(draft, again, play)

    def _take_back(self, draft: Draft, last: Past, gm: bool) -> None:
        _check_key(last, gm, "take it back")
        secret = self._witness(last, gm)
        body = msgspec.json.encode(Peek(secret)).decode() if secret else "{}"
        self._undoing(last)
        draft.undoing += (Entry(self._now(), "undo", body, last.step.id),)
        draft.state = last.before


def to_undo(waiting: Iterable[Waiting], recent: Sequence[Past]) -> Waiting | Past | None:
    """The newest question, unless a coin has landed since. A binding one goes only with its step."""
    last = last_deed(recent)
    loose = (w for w in waiting if w.pending.answers or not w.pending.command.binding)
    newest = max(loose, key=lambda w: w.id, default=None)
    if newest and last and newest.with_step != last.step.id:
        thrown_since = last.step.id > newest.id and CoinSeen in map(type, last.step.record.facts)
        return last if thrown_since else newest
    return last or newest


def _poured_before(command: GameCommand) -> tuple[int, ...]:
    """The shots that a handful's first coins made, before the table could tell that it was a handful."""
    return command.counted if isinstance(command, MaybeShots) else ()


def _counts_only(past: Past, flips: Collection[int]) -> bool:
    seen = {fact.flip for fact in past.step.record.facts if isinstance(fact, CoinSeen)}
    return bool(seen) and seen <= set(flips)


def _check_key(past: Past, gm: bool, deed: str) -> None:
    if not gm and (command := command_of(past.step.record)) and command.gm_only:
        raise Refused(f"That step was the GM’s, so only the GM can {deed}.")


def _left_by(past: Past, waiting: Collection[Waiting]) -> list[Waiting]:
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


def last_deed(recent: Sequence[Past]) -> Past | None:
    """The last step that did more than look at something, as if it had come after those that only looked."""
    looks: tuple[Fact, ...] = ()
    for past in reversed(recent):
        facts = past.step.record.facts
        if not past.step.record.only_looks:
            before = fold(past.before, looks)
            return past.but(before=before, after=fold(before, facts)) if looks else past
        looks = facts + looks
    return None
