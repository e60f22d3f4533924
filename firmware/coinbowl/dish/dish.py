"""One open campaign's dish: the way in for commands, and for whatever the camera sees land."""

from dataclasses import replace

from coinbowl.dish import commands, following, taps
from coinbowl.dish.chores import Proving
from coinbowl.dish.clerk import Clerk
from coinbowl.dish.hindsight import in_hindsight
from coinbowl.dish.kit import Kit
from coinbowl.dish.lessons import Lessons
from coinbowl.dish.looks import LookCommand, Looks
from coinbowl.dish.memory import Lately
from coinbowl.dish.mended_rolls import MendedRolls
from coinbowl.dish.mending import Mending
from coinbowl.dish.naming import Naming
from coinbowl.dish.presses import LastFlip, Presses
from coinbowl.dish.rolls import Rolls
from coinbowl.dish.tending import Tending
from coinbowl.dish.throws import Gathering, ThrownCoin, WholeThrow
from coinbowl.engine.commands import GiveAnswer, Redo, TurnCommand, Undo
from coinbowl.engine.game import Game
from coinbowl.rules.bowls import ShotCommand
from coinbowl.rules.claims import ClaimCommand
from coinbowl.rules.happenings import Happening
from coinbowl.rules.owed import Flip, Owed
from coinbowl.rules.play import Command, GameCommand
from coinbowl.rules.questions import Refused
from coinbowl.rules.roster import name_of
from coinbowl.storage.history import History, Past
from coinbowl_vision import Floor


class Dish:
    def __init__(self, campaign: str, history: History, kit: Kit) -> None:
        self.campaign = campaign  # its id
        self._kit, self._feed = kit, kit.feed
        self.game = Game(history, kit.dice, kit.date, kit.feed, self, kit.witness)
        self.clerk = Clerk(self.game, kit)
        self.lessons = Lessons(campaign, kit)
        self._naming = Naming(self.game, kit.purse)
        self.chores = Tending(self.clerk, self.lessons, self._naming)
        self.rolls = Rolls(self.clerk, self.lessons)
        self._mending = Mending(self.clerk, self.lessons, self.rolls)
        self._mended_rolls = MendedRolls(self.clerk, self.lessons)
        self._presses = Presses(self.clerk)
        self._gathering = Gathering(kit.landing_ids)
        self._overdue, self._held = False, 0
        self.played_at: float | None = None

    def tick(self, now: float) -> None:
        self.clerk.now = now
        if self._gathering.things and self._gathering.is_over(
            self.clerk.floor, now, more_wanted=self._wants_more()
        ):
            self._settle_throw()
        self.rolls.keep_up()
        self.clerk.catch_up()
        self.chores.tick()
        self._release_held()
        self._note_held()
        self.rolls.announce()
        was_overdue, self._overdue = self._overdue, self.clerk.moment.overdue
        if self._overdue and not was_overdue:
            name = name_of(self.game.state, self.game.state[Owed].queue[0].character)
            self._feed.add(Happening("overdue", f"{name}, flip your coin.", name))

    def see(self, floor: Floor | None) -> None:
        """None is no camera."""
        self.game.runner.dish_reads_dice = floor is not None and not floor.fault
        floor = floor or Floor()
        self.lessons.follow_claims(self.game.state)
        floor = in_hindsight(self.clerk, self._gathering, floor)
        self.clerk.floor = floor.without_news()
        self._gathering.add(floor, self.clerk.now)
        # Until its throw is decided, a coin may be a shot and no part of a count.
        self.chores.see(replace(floor, moving=True) if self._gathering.things else floor)
        self.tick(self.clerk.now)

    def do(self, command: Command, *, gm: bool) -> None:
        self._settle_throw()  # it landed before this command was given
        unsure, quarrel = self.clerk.moment.unsure.keys(), self.lessons.quarrel
        try:
            with self.clerk.together(command.id):
                if isinstance(command, commands.Press):
                    self._press(command, gm)
                else:
                    self._carry_out(command, panel=False, gm=gm)
        except Exception as error:
            self.lessons.quarrel = quarrel
            if isinstance(command, commands.Press) and isinstance(error, Refused):
                self._presses.refused = command.button, self.clerk.now
                self._feed.refuse(error)
            raise
        self.tick(self.clerk.now)
        self.lessons.follow_claims(self.game.state)
        if not isinstance(command, TurnCommand):
            self.clerk.ask_faces(but_for=unsure)

    def stepped(self, past: Past) -> None:
        clerk, self.played_at = self.clerk, self.clerk.now
        clerk.memory = following.after_step(clerk.memory, past)
        for flip, result in following.results_in(past):
            self._presses.last_flip = LastFlip(flip, result, past.step.id, clerk.now)
        clerk.note_answers(past)
        clerk.memory = self.lessons.stepped(past, clerk.memory)

    def undoing(self, past: Past) -> None:
        self.lessons.undoing(past, self.clerk.memory)
        self.clerk.forget_answers(past)
        self.clerk.memory = following.before_undo(self.clerk.memory, past)
        self._presses.last_flip = None

    def _wants_more(self) -> bool:
        """Whether the rest of the throw could change what becomes of the part that is down."""
        moment, throw = self.clerk.moment, WholeThrow(tuple(self._gathering.things))
        loose = [coin for coin in throw.coins if not moment.owner(coin)]
        several = len({flip.character for flip in moment.free}) > 1 and len(loose) < len(moment.free)
        trays = moment.trays_in_the_dish
        more_dice = bool(trays) and 0 < len(throw.dice) < len(trays[0].to_throw)
        return more_dice or (bool(loose and moment.free) and (moment.free[0].by_the_handful or several))

    def _settle_throw(self) -> None:
        if self._gathering.things:
            self._decide(self._gathering.take())
            self.chores.see(self.clerk.floor)

    def _release_held(self) -> None:
        clerk = self.clerk
        while clerk.memory.held and self._kit.mounting.mount and not self._awaits_proof():
            throw, *rest = clerk.memory.held
            clerk.memory = clerk.memory.but(held=tuple(rest))
            self._decide(throw)

    def _note_held(self) -> None:
        """They are not stored, so the next start must be able to say that they were lost."""
        if (held := sum(len(throw.things) for throw in self.clerk.memory.held)) != self._held:
            self._held = held
            self._kit.set_up.note_held(held)

    def _awaits_proof(self) -> bool:
        return isinstance(chore := self.chores.current, Proving) and chore.coin is not None

    def _decide(self, throw: WholeThrow) -> None:
        read = map(self._kit.mounting.read, throw.things)
        things = (self.lessons.doubted(thing) if isinstance(thing, ThrownCoin) else thing for thing in read)
        self.clerk.decide(replace(throw, things=tuple(things)))

    def _press(self, press: commands.Press, gm: bool) -> None:
        command = self._presses.command_for(press)
        if command is None:
            self._feed.add(Happening("done"))
        elif isinstance(command, ShotCommand):
            self._presses.shots[press.button] = Lately(self._shoot(command, panel=True), self.clerk.now)
        else:
            self._carry_out(command, panel=True, gm=gm)
        self._presses.refused = None

    def _carry_out(self, command: Command, *, panel: bool, gm: bool) -> None:
        match command:
            case ShotCommand():
                self._shoot(command, panel=panel)
            case Flip():
                self.clerk.carry_out(taps.face(self.clerk.moment, command, panel=panel), defaults=panel)
            case ClaimCommand():
                self.game.do(command.but(coin=self._naming.taught(command.coin)))
            case commands.ChoreCommand():
                self.chores.do(command)
            case commands.RenameCoin():
                self._naming.rename(command)
            case commands.ForgetCoin():
                self._naming.forget(command)
            case LookCommand():
                Looks(self.clerk, self._naming).do(command)
            case commands.SettleLesson():
                self.lessons.settle(answer_is_right=command.right == "answer")
            case commands.MendLanding():
                with self._mended_rolls.noting(command.landing):
                    self._mending.do(command)
            case commands.NameDie():
                self.rolls.name(command)
            case commands.ConfirmDice():
                self.rolls.confirm(command)
            case GiveAnswer(question=commands.SET_UP_QUESTION):
                self._answer_set_up(command)
            case GiveAnswer():
                self.game.do(self.rolls.filled(command), defaults=panel)
            case Undo():
                self._undo(command, gm)
            case Redo():
                self._redo(command, gm)
            case GameCommand():
                taps.check_no_shot_is_in_doubt(self.clerk.moment, command)
                self.game.do(command, defaults=panel, gm=gm)
            case TurnCommand():
                self.game.do(command, defaults=panel, gm=gm)

    def _undo(self, command: Undo, gm: bool) -> None:
        if command.version in (None, self.game.version) and self.rolls.take_back():
            return
        last = self.game.to_undo
        self.game.do(command, gm=gm)
        if isinstance(last, Past):
            self._mended_rolls.undone(last)

    def _redo(self, command: Redo, gm: bool) -> None:
        undone = self.game.undone
        self.game.do(command, gm=gm)
        if undone and undone.step:
            self._mended_rolls.redone(undone.step)

    def _answer_set_up(self, answer: GiveAnswer) -> None:
        match answer.value, self._kit.mounting.mount:
            case "above" | "below", None:
                self._kit.set_up.say_mount("above" if answer.value == "above" else "below")
            case "heads" | "tails", _ if self._awaits_proof():
                self.chores.do(commands.NameFace("heads" if answer.value == "heads" else "tails"))
            case _:
                raise Refused("That is no answer to an open question about the set-up.")

    def _shoot(self, press: ShotCommand, *, panel: bool) -> int:
        """Gives the shot's flip."""
        clerk = self.clerk
        if same := taps.same_shot(clerk.moment, press):
            flip, ruling = same
            clerk.carry_out(ruling)
            clerk.carry_out_if_allowed(taps.marks(press, flip))
            return flip
        flip, ruling = taps.new_shot(clerk.moment, press)
        clerk.carry_out(ruling, defaults=panel)
        if paired := taps.coin_before_press(clerk.moment, flip):
            clerk.carry_out(paired)
        return flip
