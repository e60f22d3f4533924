"""What a rule may ask for, and what counts as an answer."""

from typing import Literal

from coinbowl.rules.state import Value

Reply = int | str | tuple[int, ...]
GM = -1  # in place of a character: the question is the GM's, and so is the sight of its dice


class Refused(Exception):
    """The rules do not allow a command. The message is a sentence that a player understands."""

    kind = "refused"  # of its happening, where the whole room is told


class Option(Value, omit_defaults=True):
    """One answer to a choice."""

    value: str
    label: str
    note: str = ""


class Question(Value, omit_defaults=True):
    """A `roll` wants a face for each of `dice`, a `choice` one of `options`, an `amount` a number."""

    kind: Literal["roll", "choice", "amount"]
    key: str
    prompt: str
    character: int | None = None
    dice: tuple[int, ...] = ()
    options: tuple[Option, ...] = ()
    low: int = 0
    high: int = 0
    default: int | str | None = None
    hidden: bool = False
    have: tuple[int, ...] = ()  # the faces that a roll has so far, with 0 for each that it lacks

    @property
    def is_open_roll(self) -> bool:
        """A roll that the whole table sees."""
        return self.kind == "roll" and not self.hidden and self.character != GM

    def same_as(self, other: "Question") -> bool:
        """Whether an answer to one answers the other. Wording is no part of that."""
        return self._essence() == other._essence()

    def _essence(self) -> object:
        values = [option.value for option in self.options]
        return self.kind, self.key, self.character, self.dice, values, self.low, self.high

    def keeping(self, old: "Question", faces: Reply) -> "Question":
        """With the faces that the same roll had before it changed, as by one more die."""
        if not isinstance(faces, tuple) or (old.key, old.character) != (self.key, self.character):
            return self
        pairs = zip(self.dice, old.dice, faces, strict=False)
        kept = [face if sides == old_sides else 0 for sides, old_sides, face in pairs]
        return self.but(have=(*kept, *[0] * (len(self.dice) - len(kept)))) if any(kept) else self

    def check(self, reply: Reply) -> Reply:
        """The reply in its stored form, or a refusal that says what would do."""
        if self.kind == "roll":
            return self._check_roll((reply,) if isinstance(reply, int) else reply)
        if self.kind == "amount":
            if not isinstance(reply, int) or not self.low <= reply <= self.high:
                raise Refused(f"The answer is a whole number from {self.low} to {self.high}.")
        elif reply not in (values := [option.value for option in self.options]):
            raise Refused(f"The answer is one of: {', '.join(values)}.")
        return reply

    def _check_roll(self, faces: str | tuple[int, ...]) -> tuple[int, ...]:
        if isinstance(faces, str) or len(faces) != len(self.dice):
            raise Refused(f"That roll needs a number for each die: {', '.join(f'd{n}' for n in self.dice)}.")
        for face, sides in zip(faces, self.dice, strict=True):
            if not 1 <= face <= sides:
                raise Refused(f"A d{sides} shows 1 to {sides}, not {face}.")
        return faces


class Answer(Value):
    """A question with its reply, as it is stored."""

    question: Question
    reply: Reply
