"""What players say of an open roll's dice: a face that is tapped in, a confirmation, an undo."""

from contextlib import suppress
from dataclasses import replace

from coinbowl.dish.clerk import Clerk
from coinbowl.dish.commands import ConfirmDice, NameDie
from coinbowl.dish.lessons import Lessons
from coinbowl.dish.mount import other_mount
from coinbowl.dish.takers.dice import keep
from coinbowl.dish.trays import PERCENTILE, Slot, Tray
from coinbowl.dish.verdicts import Verdict
from coinbowl.engine.commands import GiveAnswer
from coinbowl.engine.draft import Waiting
from coinbowl.rules.happenings import Happening
from coinbowl.rules.questions import Refused
from coinbowl.rules.roster import name_of
from coinbowl.storage.trouble import Trouble


class Rolls:
    def __init__(self, clerk: Clerk, lessons: Lessons) -> None:
        self._clerk, self._game, self._kit, self._lessons = clerk, clerk.game, clerk.kit, lessons
        self._announced: int | None = None
        self._known: set[int] = set()  # the open rolls, as last seen

    @property
    def in_the_dish(self) -> Tray | None:
        """The roll that the dish waits for first."""
        return (
            next(iter(self._clerk.moment.trays_in_the_dish), None)
            if self._game.runner.dish_reads_dice
            else None
        )

    def keep_up(self) -> None:
        """A roll keeps its dice when its question changes, as by an edge, and when the table restarts."""
        if self._game.waiting:
            unproved = self._clerk.moment.unproved
            for tray in self._clerk.moment.trays:
                waiting = self._game.waiting[tray.question]
                tray = tray if waiting.id in self._known else self._taken_up(tray, waiting, unproved)
                if (faces := tray.sure_faces(unproved=unproved)) != waiting.pending.question.have:
                    with suppress(Trouble):  # the dice stay in memory, and the next step tells of the disk
                        self._game.hold(waiting.id, faces)
        self._known = set(self._game.waiting)

    def _taken_up(self, tray: Tray, waiting: Waiting, unproved: bool) -> Tray:
        memory, question = self._clerk.memory, waiting.pending.question
        old = next((old for old in memory.trays if old.question == waiting.was), None)
        stored = (
            Slot(sides, face or None) for sides, face in zip(question.dice, question.have, strict=False)
        )
        if (filled := tray.holding(old.slots if old else stored)) == tray:
            return tray
        self._clerk.memory = memory.with_tray(filled.checked(unproved=unproved))
        return filled

    def announce(self) -> None:
        """With several rolls open, say whose the next dice are."""
        tray = self.in_the_dish if len(self._game.waiting) > 1 and self._clerk.moment.trays[1:] else None
        if tray and tray.question != self._announced:
            roller = self._game.waiting[tray.question].pending.question.character
            name = None if roller is None else name_of(self._game.state, roller)
            whose = f"{name}’s dice" if name else "the dice"
            self._kit.feed.add(Happening("asked", f"The dish waits for {whose}: {tray.prompt}.", name))
        self._announced = tray.question if tray else None

    def name(self, command: NameDie) -> None:
        tray = self._open(command.question)
        place = tray.wanted if command.die is None else command.die
        if place is None or place >= len(tray.slots):
            raise Refused("That roll has no such die.")
        slot = replace(tray.slots[place], shown=command.face)
        if command.face > slot.faces:
            raise Refused(f"A d{slot.faces} shows 1 to {slot.faces}, not {command.face}.")
        tray = tray.with_slot(place, slot).checked(unproved=self._clerk.moment.unproved)
        self._keep(tray, [slot])

    def confirm(self, command: ConfirmDice) -> None:
        tray, kit = self._open(command.question), self._kit
        if not tray.to_confirm:
            raise Refused("Those dice need no confirming.")
        if command.verdict == "again":
            self._forget(tray)
            return
        if command.verdict == "opposite":
            kit.set_up.say_mount(other_mount(kit.mounting.mount), moved=False)
            tray = replace(tray, slots=tuple(map(self._read_again, tray.slots)))
        kit.set_up.prove("roll")
        if command.verdict == "opposite" and tray.checked(unproved=False).to_confirm:
            self._keep(tray, [])
        else:
            self._keep(replace(tray, to_confirm=False), list(tray.slots))

    def filled(self, command: GiveAnswer) -> GiveAnswer:
        """“Roll for me” rolls only the dice that are missing."""
        tray = next((tray for tray in self._clerk.memory.trays if tray.question == command.question), None)
        if command.value is not None or tray is None:
            return command
        rolled = self._kit.dice(self._game.waiting[tray.question].pending.question)
        return command.but(
            value=tuple(slot.face or face for slot, face in zip(tray.slots, rolled, strict=True))
        )

    def take_back(self) -> bool:
        """Empty the newest question's tray of its last tap, or of its throws. Says whether it held any."""
        newest = max(self._game.waiting, default=None)
        if (
            tray := next((tray for tray in self._clerk.memory.trays if tray.question == newest), None)
        ) is None:
            return False
        tapped = [n for n, slot in enumerate(tray.slots) if slot.shown and not slot.thrown]
        rest = tray.with_slot(tapped[-1], Slot(tray.slots[tapped[-1]].sides)) if tapped else None
        if rest and any(slot.shown or slot.thrown for slot in rest.slots):
            self._clerk.memory = self._clerk.memory.with_tray(rest)
        else:
            self._forget(tray)
        self._kit.feed.add(Happening("undone", "Undone."))
        return True

    def take_out(self, tray: Tray, landing: int) -> None:
        """That thing was no die of this roll."""
        slots = (Slot(s.sides) if s.landing == landing else s for s in tray.slots)
        if (rest := replace(tray, slots=tuple(slots))) != tray:
            self._clerk.memory = self._clerk.memory.with_tray(replace(rest, to_confirm=False))

    def _forget(self, tray: Tray) -> None:
        dice = [slot.thrown for slot in tray.slots if slot.thrown]
        for die in dice:
            self._lessons.unlearn(self._lessons.tag_of(die))
        known = filter(None, (self._clerk.memory.verdict(die.id) for die in dice))
        verdicts = [replace(v, outcome="passed", why="It was taken back.", said=None) for v in known]
        self._clerk.memory = self._clerk.memory.without_tray(tray.question).with_verdicts(verdicts)

    def _read_again(self, slot: Slot) -> Slot:
        if slot.thrown is None or slot.shown != slot.thrown.result:
            return slot
        die = self._kit.mounting.read(slot.thrown)
        return Slot(slot.sides, die.result, die)

    def _keep(self, tray: Tray, said: list[Slot]) -> None:
        """`said` are the slots that a player has just vouched for."""
        verdicts = []
        for slot in said:
            if slot.thrown and slot.shown and slot.kind and slot.sides != PERCENTILE:
                self._lessons.teach_die(slot.thrown, slot.kind, slot.shown)
                why = f"A player said that it was {slot.shown}, for the open roll: {tray.prompt}."
                verdicts.append(
                    Verdict(slot.thrown, "counted", why, said=slot.shown, die=slot.kind, roll=tray)
                )
                self._clerk.note_said(slot.thrown, slot.shown, slot.kind)
        self._clerk.carry_out(
            replace(keep(self._clerk.memory, tray), verdicts=tuple(verdicts)), defaults=False
        )

    def _open(self, question: int) -> Tray:
        for tray in self._clerk.moment.trays:
            if tray.question == question:
                return tray
        raise Refused("That roll is closed: someone else got there first.")
