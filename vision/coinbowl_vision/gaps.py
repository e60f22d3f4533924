"""What came while the camera could not see?

The finders tell only of what they saw arrive. Whatever else turns up on the floor is looked for here, in
the pictures from before, which outlast a `View`.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from coinbowl_vision.circle import Circle
from coinbowl_vision.floor import Coin, Die, Floor, Landing, Throw, faces_differ
from coinbowl_vision.watching.drift import Shift
from coinbowl_vision.watching.lately import LatelyBare
from coinbowl_vision.watching.light import gain, is_other_light
from coinbowl_vision.watching.likeness import rough_likeness
from coinbowl_vision.watching.memories import TOO_DARK, Memory, Thing, aligned, brighter, could_see
from coinbowl_vision.watching.motion import AROUND, Glimpse
from coinbowl_vision.watching.view import SURELY_STILL, View

SPELLS = 3  # that are remembered, as the last few may have been dark or blocked
ACCOUNTED = 500  # things that are remembered as told, as a hand may hide one for a while
LONGEST_WAIT = 2.5  # seconds for a coin to ring down, before it is asked about all the same
SAME_PLACE = 0.7  # how well a place must correlate to have held the same thing
JOLT = 1.2  # radii that a thing may slide unseen, and still be known

Verdict = Literal["old", "new", "slid", "revealed"]


class Gaps:
    """Gives a verdict on each coin and die that lies on the floor, and that no finder has told of."""

    def __init__(self) -> None:
        self._view: View | None = None
        self._spells: deque[Memory] = deque(maxlen=SPELLS)
        self._memory: Memory | None = None  # of the present spell
        self._bare = LatelyBare()
        self._accounted: deque[object] = deque(maxlen=ACCOUNTED)
        self._unnamed: list[Circle] = []
        self._blind_at: float | None = None  # the camera has not seen all that came since it last remembered
        self._found: dict[object, tuple[Thing, Glimpse]] = {}  # since then, each as it was first seen
        self._ringing: dict[Thing, float] = {}  # those of them that had not stopped after all, and since when
        self._dice_since = math.inf  # they have been looked for
        self._astray: Sequence[Thing] = ()  # what lay there before this view, until its first rest
        self._in_play = False  # something has been thrown

    def look(self, view: View, floor: Floor, *, dice: bool) -> Floor:
        self._dice_since = min(self._dice_since, view.now) if dice else math.inf
        if view is not self._view or view.motion.latest.upheaval or (view.at_rest and self._relit(view)):
            self._end_spell(view)
        if floor.landings or floor.throws or floor.passed:
            floor = self._doubted(floor)
            self._note(floor)
        floor = self._rung_down(view, self._taken_too_soon(view, floor))
        if not view.at_rest:
            return floor
        if self._spells and view.now - (self._blind_at or -1) < SURELY_STILL:
            return floor
        if view.came_to_rest:
            self._note_the_rest(view.now)
        things = _things(floor)
        untold = [thing for thing in things if _key(thing) not in self._accounted]
        if untold and (self._memory or self._spells):
            floor = self._judged(view, floor, untold)
        self._accounted += map(_key, untold)
        if view.came_to_rest and not (floor.hand or floor.complaint):
            self._drop_spells_like(view.motion.latest, things)
        self._blind_at, self._found, self._astray = None, {}, ()
        of_a_dish = bool(self._in_play or things or view.has_dish)
        if not (floor.hand and self._memory):  # a hand would keep it from being known again
            self._memory = Memory(view.motion.latest, tuple(things), Shift(), of_a_dish)
        return floor

    def _doubted(self, floor: Floor) -> Floor:
        """Watching may begin afresh in a throw, and the finders then know nothing of what it struck."""
        gone = [old for old in self._astray if not any(map(old.place.clashes, floor.places()))]
        return floor.doubting(lambda new: any(_may_be(new, old) for old in gone), coins="gap", dice="gap")

    def _taken_too_soon(self, view: View, floor: Floor) -> Floor:
        """A hand may take a thing that came unseen before the dish rests, and so before its verdict."""
        if not (self._memory or self._spells):
            return floor
        found, latest = self._found, view.motion.latest
        lying = floor.coins if self._blind_at is None else _things(floor)
        self._found = {_key(one): found.get(_key(one), (one, latest)) for one in lying}
        things, new = [thing for thing, _ in found.values()], []
        for name, (thing, then) in found.items():
            read_again = isinstance(thing, Die) and any(map(thing.place.clashes, floor.places()))
            if name in self._found or read_again or name in self._accounted or _rolled_on(view, thing, then):
                continue
            self._accounted.append(name)
            self._note_the_rest(view.now)
            [verdict] = self._verdicts([thing], things, then)
            if verdict in ("new", "revealed") and _was_ringing(view, thing):
                self._ringing[thing] = view.now
            elif verdict == "new":
                new.append(thing)
        return _with_doubted(floor, new, view.now) if new else floor

    def _rung_down(self, view: View, floor: Floor) -> Floor:
        """Nobody can say what a coin shows while it still spins, so its question waits."""
        due = [one for one, since in self._ringing.items() if view.at_rest or view.now - since > LONGEST_WAIT]
        self._ringing = {one: since for one, since in self._ringing.items() if one not in due}
        return _with_doubted(floor, due, view.now) if due else floor

    def _relit(self, view: View) -> bool:
        """The light has faded up or down, too slowly for an upheaval."""
        if not (self._memory and view.changed):
            return False
        return is_other_light(gain(view.motion.latest.shades, self._memory.glimpse.shades))

    def _end_spell(self, view: View) -> None:
        self._note_the_rest(view.now)
        same_place = bool(self._view and view.banded and not self._view.banded)  # only the lamp is new
        spells = [*self._spells, self._memory] if self._memory else self._spells
        self._spells = deque((replace(one, unmoved=one.unmoved and same_place) for one in spells), SPELLS)
        if self._view and view is not self._view:
            shift = self._view.shift
            moved = (
                replace(spell, shift=shift.after(spell.shift), of_a_dish=spell.of_a_dish or same_place)
                for spell in self._spells
            )
            self._spells, self._unnamed = deque(moved, SPELLS), []
            self._bare, self._found = LatelyBare(), {}
            self._astray = self._spells[-1].things if self._spells else self._astray
        self._view, self._memory, self._blind_at = view, None, view.now

    def _drop_spells_like(self, now: Glimpse, things: Sequence[Thing]) -> None:
        """The same floor is seen as well as it was then, so what lay there and does not show has gone."""
        alike = [one for one in self._spells if 0.6 < brighter(now, one.glimpse) < 1.6]
        for spell in (one for one in alike if aligned(one, now, things)):
            self._spells.remove(spell)

    def _note_the_rest(self, now: float) -> None:
        if self._memory:
            self._bare.note(self._memory.glimpse, {_key(one): one.place for one in self._memory.things}, now)

    def _note(self, floor: Floor) -> None:
        """Take in what the finders have told."""
        told = floor.told()
        self._in_play |= bool(told)
        if told and self._memory:
            self._memory = replace(self._memory, things=(*self._memory.things, *told))
            self._spells.clear()
        self._unnamed += [one.place for one in floor.passed if one.why == "unnamed"]
        del self._unnamed[:-8]
        places = [
            *(thing.place for thing in told),
            *(one.place for one in floor.passed if one.thing != "unknown"),
        ]
        self._accounted += (
            _key(thing) for thing in _things(floor) if any(thing.place.apart(place) < 1 for place in places)
        )

    def _verdicts(self, untold: Sequence[Thing], things: Sequence[Thing], now: Glimpse) -> list[Verdict]:
        memories = [self._memory] if self._memory else self._spells
        if earlier := [found for memory in memories if (found := aligned(memory, now, things))]:
            return [self._by_place(thing, earlier, now, things) for thing in untold]
        return list(_by_count(untold, memories, now))

    def _judged(self, view: View, floor: Floor, untold: Sequence[Thing]) -> Floor:
        verdicts = self._verdicts(untold, _things(floor), view.motion.latest)
        new = [thing for thing, verdict in zip(untold, verdicts, strict=True) if verdict == "new"]
        return replace(
            _with_doubted(floor, new, view.now),
            passed=floor.passed
            + tuple(
                view.passed("coin" if isinstance(thing, Coin) else "die", verdict, thing.place)
                for thing, verdict in zip(untold, verdicts, strict=True)
                if verdict not in ("old", "new")
            ),
        )

    def _by_place(
        self, thing: Thing, earlier: Sequence[Memory], now: Glimpse, things: Sequence[Thing]
    ) -> Verdict:
        place, olds = thing.place, [old for memory in earlier for old in memory.things]
        here = [old for old in olds if old.place.apart(place) < 0.4 * place.radius]
        if any(_may_be(thing, old) for old in here):
            return "old"
        if isinstance(thing, Die) and any(isinstance(old, Coin) and not old.face for old in here):
            return "new"  # it passed for a coin while it was out of focus
        if unnamed := next(
            (
                one
                for one in self._unnamed
                if one.apart(place) < place.radius < 1.6 * one.radius < 2.6 * place.radius
            ),
            None,
        ):
            self._unnamed.remove(unnamed)
            return "new"
        if self._memory:  # the camera saw all that happened, but perhaps too poorly, as out of focus
            return "new" if self._came_lately(thing, now, things) else "revealed"
        gone = [old for old in olds if all(old.place.apart(one.place) > 0.4 * place.radius for one in things)]
        # If any has been taken, this one may have been too, and its like have landed nearby.
        none_taken = all(any(_may_have_slid(one, old) for one in things) for old in gone)
        if none_taken and any(_may_have_slid(thing, old) for old in gone):
            return "slid"
        seen = [memory.glimpse for memory in earlier if could_see(memory, now, place)]
        changed = any(rough_likeness(then, now, place) < SAME_PLACE for then in seen)
        # A round thing on a round thing leaves its place much as it was.
        on_old = any(old.place.apart(place) < place.radius for old in olds if old not in gone)
        return "new" if here or changed or on_old else "revealed"

    def _came_lately(self, thing: Thing, now: Glimpse, things: Sequence[Thing]) -> bool:
        if isinstance(thing, Die):  # it cannot have lain under another
            return self._bare.has_changed(thing.place, now, since=self._dice_since)
        elsewhere = [_key(one) for one in things if not one.place.overlaps(thing.place)]
        return self._bare.was_free(thing.place, now, elsewhere)


def _rolled_on(view: View, thing: Thing, then: Glimpse) -> bool:
    """A die was seen there once, in the first frame after the gap, and no hand has taken it."""
    past = view.motion.past
    return isinstance(thing, Die) and then is past[-2] and not view.hands.touch(past[-1], thing.place)


def _was_ringing(view: View, thing: Thing) -> bool:
    """A coin was read in the first frame, and has moved by itself at once. So it had not lain there."""
    latest, place = view.motion.latest, thing.place
    if not (view.motion.has_just_begun and thing.face) or latest.upheaval or view.hands.touch(latest, place):
        return False
    return latest.stir(place) > 0.5 > latest.stir(place, AROUND)


def _with_doubted(floor: Floor, new: Sequence[Thing], now: float) -> Floor:
    landings = (Landing(now, one, "gap") for one in new if isinstance(one, Coin))
    dice = tuple(one for one in new if isinstance(one, Die))
    throws = (Throw(now, dice, "gap"),) if dice else ()
    return replace(floor, landings=(*floor.landings, *landings), throws=(*floor.throws, *throws))


def _by_count(untold: Sequence[Thing], memories: Sequence[Memory], now: Glimpse) -> Iterator[Verdict]:
    """The camera has moved, so places mean nothing. Each old thing accounts for one that is like it."""
    # The latest that could see as well as now. Else, as the light may have failed by degrees, the fullest.
    alike = (one for one in reversed(memories) if one.of_a_dish and 0.8 < brighter(now, one.glimpse) < 1.25)
    fullest = max(reversed(memories), key=lambda memory: (len(memory.things), memory.of_a_dish))
    memory = next(alike, fullest)
    olds, well_lit = list(memory.things), 1 / TOO_DARK < brighter(now, memory.glimpse) < TOO_DARK
    for thing in untold:
        likes = sorted((old for old in olds if _may_be(thing, old)), key=lambda old: old.face != thing.face)
        if likes:
            olds.remove(likes[0])
        yield "old" if likes or not memory.of_a_dish else "new" if well_lit else "revealed"


def _things(floor: Floor) -> list[Thing]:
    return [*floor.coins, *floor.dice]


def _key(thing: Thing) -> object:
    return thing.id if isinstance(thing, Coin) else thing


def _may_have_slid(thing: Thing, old: Thing) -> bool:
    return _may_be(thing, old) and old.place.apart(thing.place) < JOLT * thing.place.radius


def _may_be(thing: Thing, old: Thing) -> bool:
    if type(thing) is not type(old) or faces_differ(thing, old):
        return False
    if isinstance(thing, Coin) and isinstance(old, Coin) and thing.kind and old.kind:
        return not {thing.kind, *thing.rivals}.isdisjoint({old.kind, *old.rivals})
    return True
