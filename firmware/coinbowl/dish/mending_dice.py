"""Putting a die right wherever it went: an open roll, one that is made, a free roll, or a shot's attack."""

from dataclasses import replace

from coinbowl.dish.clerk import Clerk
from coinbowl.dish.commands import NameDie
from coinbowl.dish.free_rolls import RolledDie
from coinbowl.dish.lessons import Lessons
from coinbowl.dish.moment import Ruling
from coinbowl.dish.rolls import Rolls
from coinbowl.dish.takers import rule_on
from coinbowl.dish.takers.dice import attack_of
from coinbowl.dish.throws import ThrownDie, WholeThrow, picture_of, place_of
from coinbowl.dish.trays import Tray
from coinbowl.dish.verdicts import Verdict
from coinbowl.engine.commands import Cancel, CorrectDie
from coinbowl.engine.undoing import last_deed
from coinbowl.rules.bowls import keeper
from coinbowl.rules.landings import CountCoin, WasCritical
from coinbowl.rules.owed import Owed
from coinbowl.rules.questions import Refused
from coinbowl_vision import Die
from coinbowl_vision.dice.kinds import NUMBERS
from coinbowl_vision.floor import DieKind

ROLL_STANDS = "The roll that it went to has been made: undo that, or let it stand."


class DiceMending:
    def __init__(self, clerk: Clerk, lessons: Lessons, rolls: Rolls) -> None:
        self._clerk, self._game, self._lessons, self._rolls = clerk, clerk.game, lessons, rolls

    def kind_of(self, verdict: Verdict, number: int, named: DieKind | None) -> DieKind:
        if (kind := named or verdict.die or verdict.kind_read) is None:
            raise Refused("Say which die it was.")
        if number not in NUMBERS[kind]:
            raise Refused(f"A {kind} has no {number}.")
        return kind

    def mend(self, verdict: Verdict, kind: DieKind, number: int) -> None:
        tray = self._open_tray(verdict)
        if tray and tray.slots[place := tray.place_of(verdict.id)].kind == kind and kind != "d100":
            self._rolls.name(NameDie(tray.question, number, place))
            return
        why = f"A player said that it was a {kind} showing {number}."
        said = replace(verdict, said=number, die=kind, why=why, flip=None, denied=False)
        if roll := self._clerk.roll_with(verdict.id):
            dice = (
                RolledDie(die.landing, kind, number) if die.landing == verdict.id else die
                for die in roll.dice
            )
            self._clerk.call(roll.but(dice=tuple(dice)), mended=True)
            self._clerk.keep(replace(said, outcome="counted"))
        elif verdict.roll and verdict.outcome == "counted" and not tray:
            self._correct_roll(verdict.roll, said)
        else:
            self.take_out(verdict)
            self._offer(said, kind, number)
        if isinstance(verdict.thing, ThrownDie):
            self._lessons.teach_die(verdict.thing, kind, number)
        self._correct_attack(verdict)

    def take_out(self, verdict: Verdict) -> None:
        """It was no die, or not that one."""
        if roll := self._clerk.roll_with(verdict.id):
            self._clerk.call(
                roll.but(dice=tuple(d for d in roll.dice if d.landing != verdict.id)), mended=True
            )
        if tray := self._open_tray(verdict):
            self._rolls.take_out(tray, verdict.id)
        elif verdict.roll and verdict.outcome == "counted":
            self._clerk.kit.feed.say(ROLL_STANDS)
        self._correct_attack(verdict)

    def _offer(self, said: Verdict, kind: DieKind, number: int) -> None:
        """It is taken as if it had just been read."""
        thing = said.thing
        die = thing.die if isinstance(thing, ThrownDie) else Die(*place_of(thing), 0, None, picture_of(thing))
        throw = WholeThrow((ThrownDie(thing.id, thing.at, replace(die, kind=kind), result=number),))
        ruling = rule_on(replace(self._clerk.moment, unproved=False), throw)
        self._clerk.carry_out(ruling)
        self._clerk.keep(replace(said, outcome=ruling.verdicts[0].outcome, roll=ruling.verdicts[0].roll))

    def _correct_roll(self, used: Tray, said: Verdict) -> None:
        """A roll's die can be changed while that roll is the last thing that happened."""
        game, place = self._game, used.place_of(said.id)
        slot = replace(used.slots[place], shown=said.said if isinstance(said.said, int) else None)
        newest, last = game.waiting.get(max(game.waiting, default=0)), last_deed(game.history.recent)
        records = [({"question": newest.id}, newest.pending.answers)] if newest else []
        records += [({"step": last.step.id}, last.step.record.answers)] if last else []
        for where, answers in records if slot.kind == said.die and slot.face else ():
            rolls = [answer for answer in answers if answer.question.is_open_roll]
            if rolls and (rolls[-1].question.prompt, rolls[-1].reply) == (used.prompt, used.faces):
                fellows = [v for v in self._clerk.memory.verdicts if v.roll == used]
                game.do(CorrectDie(len(rolls) - 1, place, slot.face or 0).but(**where))
                for verdict in (*fellows, said):
                    self._clerk.keep(replace(verdict, roll=used.with_slot(place, slot), step=None))
                return
        self._clerk.keep(said)
        if slot != used.slots[place]:
            self._clerk.kit.feed.say(ROLL_STANDS)

    def _correct_attack(self, mended: Verdict) -> None:
        """A d20 that came with one coin was that shot's attack."""
        clerk, state = self._clerk, self._game.state
        fellows = [verdict for verdict in clerk.memory.verdicts if verdict.throw == mended.throw]
        coins = [
            (v.coin, shot) for v in fellows if v.coin and v.flip and (shot := keeper().shot(state, v.flip))
        ]
        was_d20 = any("d20" in (v.die, v.kind_read) for v in (mended, *fellows) if v.id == mended.id)
        if len(coins) != 1 or not was_d20:
            return
        [(coin, shot)] = coins
        dice = [
            _as_said(v, v.thing)
            for v in fellows
            if isinstance(v.thing, ThrownDie) and not (v.roll or v.denied)
        ]
        if (attack := attack_of(clerk.moment, dice, 1)) == "unsure":
            return
        for question, asked in clerk.moment.asking(WasCritical):
            if asked.flip == shot.flip:
                self._game.do(Cancel(question))
        if shot.critical != (attack == "critical"):
            clerk.carry_out_if_allowed(
                Ruling(commands=(keeper().correct(shot.flip, critical=not shot.critical),))
            )
        if coin.result and self._game.state[Owed].get(shot.flip):
            self._game.do(
                CountCoin(clerk.moment.landed(replace(coin, attack="plain")), shot.flip), defaults=True
            )

    def _open_tray(self, verdict: Verdict) -> Tray | None:
        return next(
            (t for t in self._clerk.memory.trays if any(s.landing == verdict.id for s in t.slots)), None
        )


def _as_said(verdict: Verdict, die: ThrownDie) -> ThrownDie:
    if not isinstance(verdict.said, int):
        return die
    return replace(die, die=replace(die.die, kind=verdict.die), result=verdict.said, guessed=False)
