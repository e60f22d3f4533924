"""A player says what one of the recent landings really was, and the game is put right if it still can be."""

from dataclasses import replace

from coinbowl.dish.check_up import Testing
from coinbowl.dish.clerk import Clerk
from coinbowl.dish.commands import MendLanding
from coinbowl.dish.lessons import Lessons
from coinbowl.dish.mending_dice import DiceMending
from coinbowl.dish.mount import Face
from coinbowl.dish.rolls import Rolls
from coinbowl.dish.throws import ThrownCoin, ThrownDie
from coinbowl.dish.verdicts import Verdict
from coinbowl.engine.commands import Cancel, Revise
from coinbowl.engine.undoing import last_deed
from coinbowl.rules.bowls import Bowl, keeper
from coinbowl.rules.landings import AboutCoins, CountCoin, Landed
from coinbowl.rules.owed import Flip, Owed
from coinbowl.rules.questions import Refused

TOO_LATE = "It is too late for that to change the game: put the count right on the character’s sheet."


class Mending:
    def __init__(self, clerk: Clerk, lessons: Lessons, rolls: Rolls) -> None:
        self._clerk, self._game, self._lessons = clerk, clerk.game, lessons
        self._dice = DiceMending(clerk, lessons, rolls)

    def do(self, command: MendLanding) -> None:
        memory, was, kind = self._clerk.memory, command.was, command.die
        if (verdict := memory.verdict(command.landing)) is None:
            raise Refused("That landing is no longer among the recent throws.")
        if any(thing.id == verdict.id for throw in memory.held for thing in throw.things):
            raise Refused("That throw waits for the camera’s set-up: finish that first.")
        # A real shot may fall into a check-up that nobody had ended, so afterwards it can be given an archer.
        if verdict.practice and (isinstance(memory.chore, Testing) or command.character is None):
            self._practised(verdict, command)
        elif was == "nothing":
            self._nothing(verdict)
        elif isinstance(was, int):
            kind = self._dice.kind_of(verdict, was, command.die)
            if verdict.flip is not None or verdict.coin:
                self._nothing(verdict)
            self._dice.mend(verdict, kind, was)
        elif command.character is None:
            self._coin(verdict, was, None)
        else:
            self._coin(
                verdict, was, keeper().bowl_named(self._game.state, command.character, command.ammunition)
            )
        no_shot = was == "nothing" and verdict.flip is not None and verdict.outcome != "passed"
        self._clerk.note_said(verdict.thing, "no shot" if no_shot else was, kind)

    def _practised(self, verdict: Verdict, command: MendLanding) -> None:
        """It is outside the game, so it only teaches and is scored."""
        clerk, thing, was = self._clerk, verdict.thing, command.was
        kind = self._dice.kind_of(verdict, was, command.die) if isinstance(was, int) else None
        if isinstance(thing, ThrownDie) and isinstance(was, int) and kind:
            self._lessons.teach_die(thing, kind, was)
        elif isinstance(thing, ThrownCoin) and isinstance(was, str) and was != "nothing":
            self._lessons.teach_coin(thing, was, self._lessons.tag_of(thing))
        elif isinstance(thing, ThrownCoin | ThrownDie):
            self._lessons.take_back(self._lessons.tag_of(thing))
        if isinstance(clerk.memory.chore, Testing):
            clerk.memory = clerk.memory.but(chore=clerk.memory.chore.with_said(thing, was))
        clerk.keep(replace(verdict.practised(was), die=kind))

    def _nothing(self, verdict: Verdict) -> None:
        self._close_questions(verdict)
        if isinstance(verdict.thing, ThrownCoin | ThrownDie):
            self._lessons.take_back(self._lessons.tag_of(verdict.thing))
        if verdict.flip is not None and verdict.outcome != "passed":
            if keeper().shot(self._game.state, verdict.flip):
                self._game.do(keeper().withdraw(verdict.flip))
                return
            if not self._game.state[Owed].get(verdict.flip):
                self._too_late(verdict, None)
                return
        why = "A player said that it was no throw."
        self._clerk.keep(replace(verdict, outcome="passed", why=why, flip=None, denied=True, stray=False))
        self._dice.take_out(verdict)

    def _coin(self, verdict: Verdict, face: Face, bowl: Bowl | None) -> None:
        game, flip = self._game, verdict.flip if verdict.outcome != "passed" else None
        if flip is None:
            self._uncounted_coin(verdict, face, bowl)
            return
        shot, last = keeper().shot(game.state, flip), last_deed(game.history.recent)
        if shot and bowl and bowl != shot.bowl:
            game.do(keeper().reassign(game.state, flip, bowl))
        if game.state[Owed].get(flip):
            game.do(Flip(face, flip), defaults=True)
        elif shot := keeper().shot(game.state, flip):
            if shot.result not in (None, face):
                game.do(keeper().correct(flip, face))
        elif not bowl and last and last.step.id == verdict.step and verdict.result != face:
            game.do(Revise(last.step.id, face, flip=flip))
        elif bowl or verdict.result != face:
            self._too_late(verdict, face)

    def _uncounted_coin(self, verdict: Verdict, face: Face, bowl: Bowl | None) -> None:
        """With no bowl, it settles an owed flip if there is one, and otherwise only teaches."""
        clerk, coin = self._clerk, verdict.coin
        self._dice.take_out(verdict)
        verdict = Verdict(
            verdict.thing, "passed", verdict.why, closed_by=verdict.closed_by, throw=verdict.throw
        )
        if verdict.closed_by:
            self._too_late(verdict, face)
            return
        owed = next((f.id for f in clerk.moment.free if bowl is None or f.character == bowl.character), None)
        if owed is None and bowl is None:
            if coin:
                self._lessons.teach_coin(coin, face, self._lessons.tag_of(coin))
            clerk.keep(replace(verdict, said=face))
            return
        self._close_questions(verdict)
        if coin:  # its flip teaches it afresh, so that mending the shot takes the look back
            self._lessons.take_back(self._lessons.tag_of(coin))
        landed = clerk.moment.landed(coin) if coin else Landed(None, (), verdict.id)
        flip = owed or self._game.state[Owed].next_id
        clerk.keep(replace(verdict, outcome="asked", flip=flip))
        self._game.do(CountCoin(landed.but(result=None), owed, bowl), defaults=True)
        if self._game.state[Owed].get(flip):
            self._game.do(Flip(face, flip, lucky=bool(landed.lucky_for)), defaults=True)

    def _close_questions(self, verdict: Verdict) -> None:
        for question, asked in self._clerk.moment.asking(AboutCoins):
            if asked.landings == (verdict.id,):
                self._game.do(Cancel(question))
            elif verdict.id in asked.landings:
                raise Refused("The table has asked about that whole throw: answer its question first.")

    def _too_late(self, verdict: Verdict, face: Face | None) -> None:
        if coin := verdict.coin:
            lesson = self._lessons.tag_of(coin) if verdict.flip is None else self._lessons.tag(verdict.flip)
            if face:
                self._lessons.teach_coin(coin, face, lesson)
            else:
                self._lessons.take_back(lesson)
        self._clerk.keep(
            replace(verdict, why="A player put it right, too late to change the game.", said=face)
        )
        self._clerk.kit.feed.say(TOO_LATE)
