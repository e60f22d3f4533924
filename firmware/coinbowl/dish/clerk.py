"""Carries out rulings: the one place where a pure decision meets the game, the purse and the feed."""

import logging
from collections.abc import Iterator
from collections.abc import Set as AbstractSet
from contextlib import contextmanager, suppress
from dataclasses import replace

import msgspec

from coinbowl.dish import following
from coinbowl.dish.free_rolls import FreeRoll, stored_rolls, this_evening
from coinbowl.dish.kit import Kit
from coinbowl.dish.memory import Memory
from coinbowl.dish.moment import Moment, Ruling
from coinbowl.dish.takers import rule_on
from coinbowl.dish.takers.owed_flip import next_flip
from coinbowl.dish.throws import Thing, WholeThrow, place_of
from coinbowl.dish.verdicts import Verdict
from coinbowl.engine.game import Game
from coinbowl.rules.happenings import Happening
from coinbowl.rules.owed import Owed
from coinbowl.rules.questions import Refused
from coinbowl.rules.roster import name_of
from coinbowl.storage.history import Past
from coinbowl.storage.trouble import Trouble
from coinbowl_vision import Floor, Said
from coinbowl_vision.evidence.clips import SaidResult

log = logging.getLogger(__name__)


class Clerk:
    """Holds all that the dish remembers, and changes it together with the game or not at all."""

    def __init__(self, game: Game, kit: Kit) -> None:
        self.game, self.kit = game, kit
        self.memory = Memory()
        self.rolls = this_evening(stored_rolls(game.history.journal), kit.date())
        self.floor = Floor()
        self.now = 0.0

    @property
    def moment(self) -> Moment:
        return Moment(
            self.game.state,
            tuple(self.game.waiting.values()),
            self.memory,
            self.now,
            frozenset(coin.id for coin in self.floor.coins),
            mount_known=self.kit.mounting.mount is not None,
            unproved=not self.kit.set_up.is_proved("roll"),
        )

    @contextmanager
    def together(self, command_id: str | None = None, *, is_throw: bool = False) -> Iterator[None]:
        """One step. The journal is written last, and if anything raises, the rest is put back."""
        before = self.memory, self.rolls
        try:
            with self.kit.purse.together(), self.game.together(command_id, is_throw=is_throw):
                yield
        except BaseException:
            self.memory, self.rolls = before
            raise

    def catch_up(self) -> None:
        self.memory = following.caught_up(self.moment)

    def decide(self, throw: WholeThrow) -> None:
        """Give each thing of a throw its verdict, in one step."""
        busy = bool(self.game.state[Owed].queue or self.game.waiting)
        throw = replace(throw, interrupts=busy)
        unsure, rest = self.moment.unsure.keys(), throw
        try:
            with self.together(is_throw=bool(throw.coins)):
                while rest.things:
                    ruling = rule_on(self.moment, rest)
                    rest = (ruling.throw or rest).without(verdict.thing for verdict in ruling.verdicts)
                    self._try(ruling, throw.id)
        except Trouble:
            self._unsaved(throw)
            raise
        given = [replace(v, version=self.game.version) for v in self.memory.verdicts if v.throw == throw.id]
        self.memory = self.memory.with_verdicts(given)
        self.catch_up()
        self.ask_faces(but_for=unsure)
        for verdict in given:
            log.info("Landing %d, %s: %s", verdict.id, verdict.outcome, verdict.why)
        if any(verdict.outcome == "asked" for verdict in given):
            self.kit.recorder.hold(throw.things[-1].at, "asked about")

    def ask_faces(self, *, but_for: AbstractSet[int]) -> None:
        for flip in self.moment.unsure.keys() - but_for:
            name = name_of(self.game.state, self.game.state[Owed].find(flip).character)
            self.kit.feed.add(Happening("unsure", f"{name}, I can’t tell: heads or tails?", name))

    def carry_out(self, ruling: Ruling, *, defaults: bool = True, throw: int | None = None) -> None:
        with self.together():
            verdicts = (replace(v, throw=throw or self._throw_of(v)) for v in ruling.verdicts)
            self.memory = (ruling.memory or self.memory).with_verdicts(verdicts)
            if ruling.rolled:
                self.call(FreeRoll(self.kit.date(), ruling.rolled[0].landing, ruling.rolled))
            for happening in ruling.says:
                self.kit.feed.add(happening)
            if ruling.notice:
                self.kit.feed.say(ruling.notice.say, ruling.notice.kind, about=ruling.notice_about)
            for command in ruling.commands:
                self.game.do(command, defaults=defaults)

    def keep(self, verdict: Verdict) -> None:
        self.memory = self.memory.with_verdicts([verdict])

    def carry_out_if_allowed(self, ruling: Ruling) -> None:
        with suppress(Refused):
            self.carry_out(ruling)

    def note_said(self, thing: Thing, was: SaidResult, kind: str | None = None) -> None:
        """For a report, which tells where its replay differs from the players."""
        self.kit.recorder.said(thing.at, Said(was, *place_of(thing), kind))

    def note_answers(self, past: Past) -> None:
        for verdict in (verdict for verdict in self.memory.verdicts if verdict.step == past.step.id):
            if verdict.outcome == "passed" or verdict.said:
                log.info("Landing %d, %s: %s", verdict.id, verdict.outcome, verdict.why)
                self.note_said(verdict.thing, "no shot" if verdict.outcome == "passed" else verdict.said or 0)
        for flip, result in following.results_in(past):
            if self.game.runner.dish_reads_dice and not self.memory.coin_of(flip):
                log.info("Flip %d was pressed as %s, and the camera saw no coin for it.", flip, result)
                self.kit.recorder.said(self.now, Said(result))

    def forget_answers(self, past: Past) -> None:
        for verdict in (verdict for verdict in self.memory.verdicts if verdict.step == past.step.id):
            self.kit.recorder.unsay(verdict.thing.at, *place_of(verdict.thing))
            self.kit.recorder.hold(verdict.thing.at, "undone")

    def call(self, roll: FreeRoll, *, mended: bool = False) -> None:
        self.game.store_roll(msgspec.json.encode(roll).decode())
        self.rolls = this_evening([*self.rolls, roll], self.kit.date())
        self.kit.feed.add(roll.happening(mended=mended))

    def roll_with(self, landing: int) -> FreeRoll | None:
        return next((roll for roll in self.rolls if any(die.landing == landing for die in roll.dice)), None)

    def _throw_of(self, verdict: Verdict) -> int:
        return (self.memory.verdict(verdict.id) or verdict).throw

    def _try(self, ruling: Ruling, throw: int) -> None:
        """One thing's refusal must not lose the rest of its throw."""
        try:
            self.carry_out(ruling, throw=throw)
        except Refused as refusal:
            self._pass_over(tuple(verdict.thing for verdict in ruling.verdicts), str(refusal), throw)
            self.kit.feed.refuse(refusal)

    def _unsaved(self, throw: WholeThrow) -> None:
        """A coin holds the flip that it was for, so the table asks for its face."""
        self._pass_over(throw.things, "It could not be saved, so it was not counted.", throw.id)
        for coin in throw.coins:
            if flip := next_flip(self.moment, coin, self.moment.owner(coin)):
                self.keep(Verdict(coin, "asked", "It could not be saved.", flip.id, throw=throw.id))

    def _pass_over(self, things: tuple[Thing, ...], why: str, throw: int) -> None:
        self.memory = self.memory.with_verdicts(
            Verdict(thing, "passed", why, throw=throw) for thing in things
        )
