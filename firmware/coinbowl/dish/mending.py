"""A player says what one of the recent landings really was, and the game is put right if it still can be."""

from dataclasses import replace

from coinbowl.dish.clerk import Clerk
from coinbowl.dish.commands import MendLanding, NameDie
from coinbowl.dish.free_rolls import FreeRoll, RolledDie
from coinbowl.dish.lessons import Lessons
from coinbowl.dish.moment import Ruling
from coinbowl.dish.mount import Face
from coinbowl.dish.rolls import Rolls
from coinbowl.dish.takers import rule_on
from coinbowl.dish.takers.dice import attack_of
from coinbowl.dish.throws import ThrownCoin, ThrownDie, WholeThrow, picture_of, place_of
from coinbowl.dish.verdicts import Verdict
from coinbowl.engine.commands import Cancel, CorrectDie, Revise
from coinbowl.rules.bowls import Bowl, keeper
from coinbowl.rules.landings import AboutCoins, CountCoin, Landed, WasCritical
from coinbowl.rules.owed import Flip, Owed
from coinbowl.rules.questions import Refused
from coinbowl_vision import Die
from coinbowl_vision.dice.kinds import NUMBERS
from coinbowl_vision.floor import DieKind

TOO_LATE = "It is too late for that to change the game: put the count right on the character’s sheet."


class Mending:
    def __init__(self, clerk: Clerk, lessons: Lessons, rolls: Rolls) -> None:
        self._clerk, self._game, self._lessons, self._rolls = clerk, clerk.game, lessons, rolls

    def do(self, command: MendLanding) -> None:
        if (verdict := self._clerk.memory.verdict(command.landing)) is None:
            raise Refused("That landing is no longer among the recent throws.")
        if any(thing.id == verdict.id for throw in self._clerk.memory.held for thing in throw.things):
            raise Refused("That throw waits for the camera’s set-up: finish that first.")
        if isinstance(command.was, int):
            self._die(verdict, command.was, command.die)
        elif command.was == "nothing":
            self._nothing(verdict)
        else:
            named = command.character is not None
            bowl = (
                keeper().bowl_named(self._game.state, command.character, command.ammunition)
                if named
                else None
            )
            self._coin(verdict, command.was, bowl)
        self._clerk.note_said(verdict.thing, command.was, command.die)

    def _nothing(self, verdict: Verdict) -> None:
        self._close_questions(verdict)
        self._take_from_free_roll(verdict)
        if isinstance(verdict.thing, ThrownCoin | ThrownDie):
            self._lessons.unlearn(self._lessons.tag_of(verdict.thing))
        if verdict.flip is not None and verdict.outcome != "passed":
            if keeper().shot(self._game.state, verdict.flip):
                self._game.do(keeper().withdraw(verdict.flip))
                return
            if not self._game.state[Owed].get(verdict.flip):
                self._too_late(verdict, None)
                return
        for tray in self._clerk.memory.trays:
            self._rolls.take_out(tray, verdict.id)
        self._keep(replace(verdict, outcome="passed", why="A player said that it was no throw.", flip=None))

    def _coin(self, verdict: Verdict, face: Face, bowl: Bowl | None) -> None:
        game, flip = self._game, verdict.flip if verdict.outcome != "passed" else None
        if flip is None:
            self._uncounted_coin(verdict, face, bowl)
            return
        shot, last = keeper().shot(game.state, flip), game.history.last
        if shot and bowl and bowl != shot.bowl:
            game.do(keeper().reassign(game.state, flip, bowl))
        if game.state[Owed].get(flip):
            game.do(Flip(face, flip), defaults=True)
        elif (shot := keeper().shot(game.state, flip)) and shot.result not in (None, face):
            game.do(keeper().correct(flip, face))
        elif not shot and verdict.result != face:
            if last and last.step.id == verdict.step and not last.step.record.also:
                game.do(Revise(last.step.id, face))
            else:
                self._too_late(verdict, face)

    def _uncounted_coin(self, verdict: Verdict, face: Face, bowl: Bowl | None) -> None:
        """With no bowl, it settles an owed flip if there is one, and otherwise only teaches."""
        self._take_from_free_roll(verdict)
        free = [flip for flip in self._clerk.moment.free if bowl is None or flip.character == bowl.character]
        if free or bowl:
            self._close_questions(verdict)
            verdict = replace(verdict, flip=None, die=None, said=None, roll=None, teaches=True)
            self._keep(verdict)
            coin = self._clerk.moment.landed(verdict.coin) if verdict.coin else Landed(None, (), verdict.id)
            flip = free[0].id if free else self._game.state[Owed].next_id
            self._game.do(CountCoin(coin.but(result=None), free[0].id if free else None, bowl), defaults=True)
            self._keep(replace(verdict, outcome="asked", flip=flip, teaches=True, stray=False))
            if self._game.state[Owed].get(flip):
                self._game.do(Flip(face, flip, lucky=bool(coin.lucky_for)), defaults=True)
            return
        if verdict.coin:
            self._lessons.teach_coin(verdict.coin, face, self._lessons.tag_of(verdict.coin))
        self._keep(replace(verdict, said=face, die=None))

    def _die(self, verdict: Verdict, number: int, named: DieKind | None) -> None:
        thing = verdict.thing
        seen = thing if isinstance(thing, ThrownDie) else None
        if (kind := named or verdict.die or verdict.kind_read) is None:
            raise Refused("Say which die it was.")
        if number not in NUMBERS[kind]:
            raise Refused(f"A {kind} has no {number}.")
        for tray in self._clerk.memory.trays:
            for place, slot in enumerate(tray.slots):
                if slot.landing == verdict.id and slot.kind == kind:
                    self._rolls.name(NameDie(tray.question, number, place))
                    return
            self._rolls.take_out(tray, verdict.id)
        if seen:
            self._lessons.teach_die(seen, kind, number)
        said = replace(
            verdict, said=number, die=kind, why=f"A player said that it was a {kind}, and {number}."
        )
        if roll := self._free_roll_of(verdict):
            dice = (
                RolledDie(die.landing, kind, number) if die.landing == verdict.id else die
                for die in roll.dice
            )
            self._clerk.call(roll.but(dice=tuple(dice)), mended=True)
            self._keep(replace(said, outcome="counted"))
        elif seen and verdict.outcome == "counted":
            self._correct_roll(verdict, kind, number)
            self._keep(said)
        else:
            self._nothing(verdict)
            die = seen.die if seen else Die(*place_of(thing), 0, None, picture_of(thing))
            self._offer(ThrownDie(thing.id, thing.at, replace(die, kind=kind), result=number), said)
        self._correct_attack(verdict.throw)

    def _offer(self, die: ThrownDie, said: Verdict) -> None:
        """It was passed over, and is now taken as if it had just been read."""
        ruling = rule_on(replace(self._clerk.moment, unproved=False), WholeThrow((die,)))
        self._clerk.carry_out(ruling)
        outcome = ruling.verdicts[0].outcome
        self._keep(replace(said, outcome=outcome, flip=None))

    def _correct_roll(self, verdict: Verdict, kind: DieKind, number: int) -> None:
        """A roll's die can be changed while that roll is the last thing that happened."""
        used, game = verdict.roll, self._game
        if used is None or verdict.result == number:
            return
        newest = game.waiting.get(max(game.waiting, default=0))
        records = [({"question": newest.id}, newest.pending.answers)] if newest else []
        if last := game.history.last:
            records.append(({"step": last.step.id}, last.step.record.answers))
        for where, answers in records:
            rolls = [answer for answer in answers if answer.question.is_open_roll]
            if rolls and (rolls[-1].question.prompt, rolls[-1].reply) == (used.prompt, used.faces):
                slot = replace(used.slots[place := used.place_of(verdict.id)], shown=number)
                if slot.kind == kind and slot.face:
                    game.do(CorrectDie(len(rolls) - 1, place, slot.face).but(**where))
                    return
        self._clerk.kit.feed.say(
            "It is too late for that to change the roll, but the table has learnt from it."
        )

    def _correct_attack(self, throw: int) -> None:
        """A d20 that came with one coin was that shot's attack."""
        fellows = [verdict for verdict in self._clerk.memory.verdicts if verdict.throw == throw]
        rolled = [v for v in fellows if isinstance(v.thing, ThrownDie) and v.roll is None]
        dice = [
            replace(v.thing, die=replace(v.thing.die, kind=v.die), result=v.said, guessed=False)
            if isinstance(v.said, int)
            else v.thing
            for v in rolled
            if isinstance(v.thing, ThrownDie)
        ]
        shots = [shot for v in fellows if v.flip and (shot := keeper().shot(self._game.state, v.flip))]
        attack = attack_of(self._clerk.moment, dice, len(shots))
        if len(shots) == 1 and attack != "unsure" and any("d20" in (v.die, v.kind_read) for v in rolled):
            asked = [Cancel(n) for n, c in self._clerk.moment.asking(WasCritical) if c.flip == shots[0].flip]
            self._clerk.carry_out(Ruling(commands=tuple(asked)))
            if shots[0].critical != (attack == "critical"):
                self._game.do(keeper().correct(shots[0].flip, critical=attack == "critical"))
            coin = self._clerk.memory.coin_of(shots[0].flip)
            if coin and coin.coin and coin.coin.result and self._game.state[Owed].get(shots[0].flip):
                self._game.do(CountCoin(self._clerk.moment.landed(coin.coin), shots[0].flip), defaults=True)

    def _free_roll_of(self, verdict: Verdict) -> FreeRoll | None:
        return next((r for r in self._clerk.rolls if any(die.landing == verdict.id for die in r.dice)), None)

    def _take_from_free_roll(self, verdict: Verdict) -> None:
        if roll := self._free_roll_of(verdict):
            self._clerk.call(
                roll.but(dice=tuple(d for d in roll.dice if d.landing != verdict.id)), mended=True
            )

    def _close_questions(self, verdict: Verdict) -> None:
        for question, asked in self._clerk.moment.asking(AboutCoins):
            if asked.landings == (verdict.id,):
                self._game.do(Cancel(question))
            elif verdict.id in asked.landings:
                raise Refused("The table has asked about that whole throw: answer its question first.")

    def _too_late(self, verdict: Verdict, face: Face | None) -> None:
        self._lessons.unlearn_flip(verdict.flip or 0)
        if verdict.coin and face:
            self._lessons.teach_coin(verdict.coin, face, self._lessons.tag_of(verdict.coin))
        why = f"A player said that it was {face or 'no flip'}, too late to change the game."
        self._keep(replace(verdict, why=why, said=face))
        self._clerk.kit.feed.say(TOO_LATE)

    def _keep(self, verdict: Verdict) -> None:
        self._clerk.memory = self._clerk.memory.with_verdicts([verdict])
