"""Real dice: from the dish, or tapped in, one by one until a roll is whole."""

import itertools

from coinbowl.dish.commands import ConfirmDice, NameDie
from coinbowl.dish.kit import Kit
from coinbowl.dish.mount import pips_through
from coinbowl.dish.throws import Gathering
from coinbowl.engine.commands import GiveAnswer
from coinbowl.engine.game import Game, Waiting
from coinbowl.rules.happenings import Happening, spoken
from coinbowl.rules.house import HouseRules
from coinbowl.rules.questions import Refused
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Value
from coinbowl_vision import Floor
from coinbowl_vision.floor import Throw

ON_A_D6 = (2, 3, 6)


class Slot(Value):
    """One die of a roll. A thrown one with no `shown` is unsure."""

    sides: int
    shown: int | None = None  # the number that is up: a thrown die's pips, whatever it stands for
    picture: bytes | None = None  # of a die that was thrown in the dish

    @property
    def thrown(self) -> bool:
        return self.picture is not None

    @property
    def wants_throw(self) -> bool:
        return self.sides in ON_A_D6 and self.shown is None and not self.thrown

    @property
    def face(self) -> int | None:
        return self.shown and (-(-self.shown * self.sides // 6) if self.thrown else self.shown)


class Tray(Value):
    """The dice that one open roll has so far."""

    question: int
    slots: tuple[Slot, ...]
    to_confirm: bool = False
    number: int = 0  # of the rolls since the campaign was opened

    @property
    def wanted(self) -> int | None:
        """The die to ask for next: an unsure one first."""
        blank = [n for n, slot in enumerate(self.slots) if slot.shown is None]
        return min(blank, key=lambda n: not self.slots[n].thrown, default=None)

    def with_slot(self, place: int, slot: Slot) -> "Tray":
        return self.but(slots=(*self.slots[:place], slot, *self.slots[place + 1 :]))


class Rolls:
    """A tray for each open roll. The oldest that still wants a d6 has the dish."""

    def __init__(self, game: Game, kit: Kit) -> None:
        self._game, self._kit = game, kit
        self._trays: dict[int, Tray] = {}
        self._throw = Gathering[Throw]()
        self._floor: Floor | None = None
        self._numbers: dict[int, int] = {}  # by question
        self._count = itertools.count()
        self._announced: int | None = None

    @property
    def trays(self) -> tuple[Tray, ...]:
        rolls = (w for w in self._game.waiting.values() if w.pending.question.kind == "roll")
        return tuple(map(self._tray_of, rolls))

    @property
    def in_the_dish(self) -> Tray | None:
        if not self._game.dish_reads_dice or not self._game.state[HouseRules].real_dice:
            return None
        seen_by_all = (t for t in self.trays if self._game.waiting[t.question].pending.question.is_open_roll)
        return next((tray for tray in seen_by_all if any(slot.wants_throw for slot in tray.slots)), None)

    def tick(self, now: float) -> None:
        self._trays = {key: tray for key, tray in self._trays.items() if key in self._game.waiting}
        self._numbers = {key: n for key, n in self._numbers.items() if key in self._game.waiting}
        if self._throw.is_over(now, moving=bool(self._floor and self._floor.moving)):
            self._take_throw()
        tray = self.in_the_dish if len(self.trays) > 1 else None
        if tray and tray.question != self._announced:
            question = self._game.waiting[tray.question].pending.question
            name = None if question.character is None else name_of(self._game.state, question.character)
            whose = f"{name}’s dice" if name else "the dice"
            self._say("asked", f"The dish waits for {whose}: {question.prompt}.", name)
        self._announced = tray.question if tray else None

    def see(self, floor: Floor | None) -> None:
        """None is no camera."""
        self._floor = floor
        self._game.dish_reads_dice = floor is not None and not floor.fault
        if floor and (tray := self.in_the_dish):
            self._throw.add(floor.throws)
            if sum(len(part.dice) for part in self._throw.parts) >= sum(s.wants_throw for s in tray.slots):
                self._take_throw()

    def name(self, command: NameDie) -> None:
        tray = self._open(command.question)
        place = tray.wanted if command.die is None else command.die
        if place is None or place >= len(tray.slots):
            raise Refused("That roll has no such die.")
        slot = tray.slots[place]
        if command.face > (sides := 6 if slot.thrown else slot.sides):
            raise Refused(f"A d{sides} shows 1 to {sides}, not {command.face}.")
        self._keep(tray.with_slot(place, slot.but(shown=command.face)), command.id)

    def confirm(self, command: ConfirmDice) -> None:
        tray = self._open(command.question)
        if not tray.to_confirm:
            raise Refused("Those dice need no confirming.")
        if command.verdict == "again":
            del self._trays[tray.question]
            return
        self._kit.prove(command.verdict == "right")
        if command.verdict == "opposite":
            turned = (
                s.but(shown=pips_through("below", s.shown)) if s.thrown and s.shown else s for s in tray.slots
            )
            tray = tray.but(slots=tuple(turned))
        self._keep(tray.but(to_confirm=False), command.id)

    def filled(self, command: GiveAnswer) -> GiveAnswer:
        """“Roll for me” rolls only the dice that are missing."""
        if command.value is not None or (tray := self._trays.get(command.question)) is None:
            return command
        rolled = self._kit.dice(self._game.waiting[tray.question].pending.question)
        return command.but(
            value=tuple(slot.face or face for slot, face in zip(tray.slots, rolled, strict=True))
        )

    def take_back(self) -> bool:
        """Empty the newest question's tray of its last tap, or of its throws. Says whether it held any."""
        if (tray := self._trays.pop(max(self._game.waiting, default=0), None)) is None:
            return False
        if tapped := [n for n, slot in enumerate(tray.slots) if slot.shown and not slot.thrown]:
            tray = tray.with_slot(tapped[-1], Slot(tray.slots[tapped[-1]].sides))
            if any(slot.shown or slot.thrown for slot in tray.slots):
                self._trays[tray.question] = tray
        self._say("undone", "Undone.")
        return True

    def _take_throw(self) -> None:
        dice = [die for part in self._throw.take() for die in part.dice]
        if not dice or (tray := self.in_the_dish) is None:
            return
        places = [n for n, slot in enumerate(tray.slots) if slot.wants_throw]
        if len(dice) > len(places):
            self._kit.feed.say(
                f"{spoken(len(dice))} dice are too many: throw {spoken(len(places)).lower()} again.",
                "refused",
            )
            return
        pips = [die.face and pips_through(self._kit.mounting.mount, die.face) for die in dice]
        for place, die, shown in zip(places, dice, pips, strict=False):
            tray = tray.with_slot(place, Slot(tray.slots[place].sides, shown, die.picture))
        read = ", ".join(spoken(shown) for shown in pips if shown).capitalize()
        more = len(places) - len(dice)
        self._say(
            "dice", " ".join(f"{words}." for words in (read, f"{spoken(more)} more" * bool(more)) if words)
        )
        if None in pips:
            self._say("unsure", "I can’t read every die: tap the one that is shown.")
        self._keep(tray, None)

    def _keep(self, tray: Tray, command_id: str | None) -> None:
        thrown = [slot for slot in tray.slots if slot.thrown]
        all_read = all(slot.shown for slot in thrown) and not any(slot.wants_throw for slot in tray.slots)
        to_confirm = bool(thrown) and all_read and self._kit.unproved()
        if to_confirm and not tray.to_confirm:
            self._say("asked", "Did I read those right?")
        self._trays[tray.question] = tray.but(to_confirm=to_confirm)
        if tray.wanted is None and not to_confirm:
            self._game.do(
                GiveAnswer(tray.question, tuple(slot.face or 0 for slot in tray.slots), id=command_id)
            )

    def _open(self, question: int) -> Tray:
        for tray in self.trays:
            if tray.question == question:
                return tray
        raise Refused("That roll is closed: someone else got there first.")

    def _tray_of(self, roll: Waiting) -> Tray:
        if roll.id not in self._numbers:
            self._numbers[roll.id] = next(self._count)
        blank = tuple(map(Slot, roll.pending.question.dice))
        return self._trays.get(roll.id) or Tray(roll.id, blank, number=self._numbers[roll.id])

    def _say(self, kind: str, say: str, name: str | None = None) -> None:
        self._kit.feed.add(Happening(kind, say, name))
