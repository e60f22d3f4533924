"""The dice that an open roll has so far: thrown in the dish, or tapped in."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from coinbowl.dish.throws import ThrownDie
from coinbowl.rules.questions import Question
from coinbowl_vision.floor import DieKind

# The die that is thrown for each number of sides. Any other is tapped in.
KINDS: dict[int, DieKind] = {2: "d6", 3: "d6", 4: "d4", 6: "d6", 8: "d8", 10: "d10", 12: "d12", 20: "d20"}
PERCENTILE = 100  # sides, which take a d100 and a d10


@dataclass(frozen=True)
class Slot:
    """One die of a roll. A thrown one with no `shown` is unsure."""

    sides: int
    shown: int | None = None  # the number that is up, whatever it stands for
    thrown: ThrownDie | None = None

    @property
    def kind(self) -> DieKind | None:
        return "d100" if self.sides == PERCENTILE else KINDS.get(self.sides)

    @property
    def landing(self) -> int | None:
        return self.thrown.id if self.thrown else None

    @property
    def faces(self) -> int:
        """Of the die that is really there: a d3 is thrown as a d6."""
        return 6 if self.thrown and self.kind == "d6" else self.sides

    @property
    def wants_throw(self) -> bool:
        return self.kind is not None and self.shown is None and not self.thrown

    def is_doubted(self, *, unproved: bool) -> bool:
        """A new camera's first dice are confirmed, and so is a die seen from below whose rule is unknown."""
        die = self.thrown
        return die is not None and self.shown == die.result and bool(unproved or die.guessed or die.doubt)

    @property
    def face(self) -> int | None:
        return self.shown and -(-self.shown * self.sides // self.faces)


@dataclass(frozen=True)
class Tray:
    question: int
    prompt: str
    slots: tuple[Slot, ...]
    seen_by_all: bool = True
    to_confirm: bool = False

    @classmethod
    def empty(cls, number: int, question: Question) -> "Tray":
        return cls(number, question.prompt, tuple(map(Slot, question.dice)), question.is_open_roll)

    @property
    def to_throw(self) -> list[DieKind]:
        return [slot.kind for slot in self.slots if slot.wants_throw and slot.kind]

    @property
    def wanted(self) -> int | None:
        """The die to ask for next: an unsure one first."""
        blank = [n for n, slot in enumerate(self.slots) if slot.shown is None]
        return min(blank, key=lambda n: not self.slots[n].thrown, default=None)

    @property
    def faces(self) -> tuple[int, ...] | None:
        """The roll's answer, once nothing more is wanted."""
        whole = self.wanted is None and not self.to_confirm
        return tuple(slot.face or 0 for slot in self.slots) if whole else None

    def place_of(self, landing: int) -> int:
        return [slot.landing for slot in self.slots].index(landing)

    def with_slot(self, place: int, slot: Slot) -> "Tray":
        return replace(self, slots=(*self.slots[:place], slot, *self.slots[place + 1 :]))

    def checked(self, *, unproved: bool) -> "Tray":
        all_read = all(slot.shown for slot in self.slots if slot.thrown) and not self.to_throw
        doubted = any(slot.is_doubted(unproved=unproved) for slot in self.slots)
        return replace(self, to_confirm=all_read and doubted)

    def sure_faces(self, *, unproved: bool) -> tuple[int, ...]:
        """As a question's `have`."""
        faces = tuple(0 if slot.is_doubted(unproved=unproved) else slot.face or 0 for slot in self.slots)
        return faces if any(faces) else ()

    def holding(self, slots: Iterable[Slot]) -> "Tray":
        """With those of another tray's dice that fit it."""
        fitting = [
            old if old.sides == new.sides else new for new, old in zip(self.slots, slots, strict=False)
        ]
        return replace(self, slots=(*fitting, *self.slots[len(fitting) :]))


def percent(tens: int, units: int) -> int:
    """A d10's 10 is its 0, and two noughts are a hundred."""
    return tens + units % 10 or 100
