"""Test flips, and the check-up that grows out of them: throws outside the game, which a player marks."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import mean
from typing import Literal, get_args

from PIL import Image, ImageOps, ImageStat

from coinbowl.dish.mount import Face
from coinbowl.dish.throws import Thing, ThrownCoin, ThrownDie, Unthrown, picture_of, place_of
from coinbowl.rules.happenings import Happening, spoken
from coinbowl_vision import Floor

FLIPS, DICE = 20, 6  # in a check-up
MOST_TRIES = 100
EDGE = 0.25  # of the dish's width or height
DARK, WASHED_OUT = 60, 215  # mean grey, of 255

Mark = Literal["read", "asked", "wrong", "invented", "missed"]


@dataclass(frozen=True)
class Try:
    """One thing that was thrown, or that the table thought was."""

    thing: Thing | None  # None if the camera saw nothing at all
    said: Face | int | Literal["wrong", "nothing"] | None = None  # the player's correction

    @property
    def mark(self) -> Mark:
        if self.said == "nothing":
            return "invented"
        if not isinstance(self.thing, ThrownCoin | ThrownDie) or _was_no_flip_to_the_table(self.thing):
            return "missed"
        if self.thing.result is None:
            return "asked"
        return "read" if self.said in (None, self.thing.result) else "wrong"

    @property
    def is_die(self) -> bool:
        return self.said != "nothing" and (isinstance(self.thing, ThrownDie) or isinstance(self.said, int))

    @property
    def is_flip(self) -> bool:
        return self.said != "nothing" and not self.is_die


def passed_over(thing: Thing) -> bool:
    """The table did not call it, so it is a try only once a player says that it was thrown."""
    return isinstance(thing, Unthrown) or (isinstance(thing, ThrownCoin) and thing.may_be_old)


def _was_no_flip_to_the_table(thing: ThrownCoin | ThrownDie) -> bool:
    return isinstance(thing, ThrownCoin) and (thing.landing.by_hand or thing.may_be_old)


@dataclass(frozen=True)
class Testing:
    """Throws that spend nothing."""

    tries: tuple[Try, ...] = ()
    is_check_up: bool = False
    missed_at: float = 0.0  # when a player last said that a flip was missed

    @property
    def flips(self) -> int:
        return sum(one.is_flip for one in self.tries)

    @property
    def dice(self) -> int:
        return sum(one.is_die for one in self.tries)

    def with_tries(self, tries: Iterable[Try]) -> "Testing":
        return replace(self, tries=(*self.tries, *tries)[-MOST_TRIES:])

    def has(self, thing: Thing) -> bool:
        return any(one.thing and one.thing.id == thing.id for one in self.tries)

    def with_said(self, thing: Thing, said: Face | int | Literal["nothing"]) -> "Testing":
        if passed_over(thing) and said == "nothing":
            return replace(self, tries=tuple(t for t in self.tries if not t.thing or t.thing.id != thing.id))
        if passed_over(thing) and not self.has(thing):
            return self.with_tries([Try(thing, said)])
        tries = (
            replace(one, said=said) if one.thing and one.thing.id == thing.id else one for one in self.tries
        )
        return replace(self, tries=tuple(tries))

    def with_last(self, last: Try) -> "Testing":
        return replace(self, tries=(*self.tries[:-1], last))

    def progress(self, *, since: "Testing") -> list[Happening]:
        """What to throw next, for someone who has only the voice or the buzzer."""
        if self.is_check_up and since.flips < FLIPS <= self.flips:
            return prompt(f"That is {spoken(FLIPS).lower()}. Now throw some dice, or end the check-up.")
        if self.is_check_up and self.flips >= FLIPS and since.dice < DICE <= self.dice:
            return prompt("That is enough. End the check-up for its score.")
        return []


def prompt(say: str) -> list[Happening]:
    """A question makes no sound on the panel, so a beep goes with it."""
    return [Happening("done"), Happening("asked", say)]


@dataclass(frozen=True)
class Score:
    tally: str  # such as “17 read, 1 asked, 2 missed, both at the left edge.”
    cure: str


def tally_of(tries: Sequence[Try]) -> str:
    marks = Counter(one.mark for one in tries)
    return ", ".join(f"{marks[mark]} {mark}" for mark in get_args(Mark) if marks[mark] or mark == "read")


def tells_of_mistakes(tally: str) -> bool:
    """A question is no mistake."""
    return re.search(r"\d (wrong|invented|missed)", tally) is not None


def score(tries: Sequence[Try], floor: Floor) -> Score:
    marks, tally = Counter(one.mark for one in tries), tally_of(tries)
    worst = next((mark for mark in ("wrong", "missed", "invented", "asked") if marks[mark]), None)
    failed = [one.thing for one in tries if one.mark == worst]
    seen = [thing for thing in failed if thing]
    edge, light = (_edge(seen, floor), _light(seen)) if len(seen) == len(failed) else (None, None)
    where = [f"at the {edge} edge"] if edge else []
    where += [f"where the light {'is poor' if light == 'dark' else 'glares'}"] if light else []
    if where:
        which = {1: "", 2: "both "}.get(len(failed), "all ")
        last = next(mark for mark in reversed(get_args(Mark)) if marks[mark])
        tally += (f", {which}" if worst == last else f"; {worst} ") + ", ".join(where)
    return Score(f"{tally}.", _cure(worst, marks, seen, edge, light) if worst else "Nothing needs mending.")


def _cure(
    worst: str, marks: Counter[Mark], seen: Sequence[Thing], edge: str | None, light: str | None
) -> str:
    if worst == "wrong" and marks["wrong"] > marks["read"]:
        return "Most were upside down: check where the camera is, or swap the faces on the Coins page."
    if worst == "wrong" and any(isinstance(thing, ThrownCoin) for thing in seen):
        return "A look may have been learnt wrongly: find it on the Coins page, and turn it over."
    if light:
        return (
            "Light that part of the dish."
            if light == "dark"
            else "Move the lamp lower and to one side, or shade it."
        )
    whys = Counter(thing.passed.why for thing in seen if isinstance(thing, Unthrown))
    if whys["outside"] or (edge and worst == "missed"):
        return "On the Camera page, see that the outline and the picture take in all of the dish."
    if any(isinstance(thing, Unthrown) and thing.passed.stacked for thing in seen):
        return "Take each coin out before the next flip, so that none lands on another."
    if whys["unnamed"]:
        return "That coin is too like the floor: use a brighter one, or a floor of another colour."
    if whys["slid"] or whys["struck"] or worst == "invented":
        return "Take each coin out before the next flip, and stand the camera on something firm."
    if worst == "missed":
        return "Flip from higher up, and keep your hand clear. If it still misses, save a report."
    if any(isinstance(thing, ThrownCoin) for thing in seen):
        return "It has seen too little of that coin. Each face that you give teaches it, so try again."
    return "Bring the camera nearer to the dice, and light them evenly."


def _edge(things: Sequence[Thing], floor: Floor) -> str | None:
    """The edge of the dish, as the camera's picture shows it, that they all lay at."""
    if not things or floor.size is None:
        return None
    corners = floor.outline.edge(*floor.size) if floor.outline else [0j, complex(*floor.size)]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    across = [(x - min(xs)) / (max(xs) - min(xs)) for x, _ in map(place_of, things)]
    down = [(y - min(ys)) / (max(ys) - min(ys)) for _, y in map(place_of, things)]
    gaps = {"left": max(across), "right": 1 - min(across), "top": max(down), "bottom": 1 - min(down)}
    return min((edge for edge in gaps if gaps[edge] < EDGE), key=gaps.__getitem__, default=None)


def _light(things: Sequence[Thing]) -> Literal["dark", "glare"] | None:
    pictures = [Image.open(io.BytesIO(picture)) for thing in things if (picture := picture_of(thing))]
    if not pictures:
        return None
    # Round the thing itself is the floor, which may well be black.
    middles = (ImageOps.crop(picture, min(picture.size) // 4) for picture in pictures)
    grey = mean(ImageStat.Stat(middle.convert("L")).median[0] for middle in middles)
    return "dark" if grey < DARK else "glare" if grey > WASHED_OUT else None
