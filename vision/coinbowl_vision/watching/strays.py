"""Whatever is new on the floor, and is no coin or die that an earlier finder has named."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.floor import Complaint, Floor, Landing, Passed
from coinbowl_vision.focus import is_blurred
from coinbowl_vision.pictures import Picture, middle
from coinbowl_vision.watching.arrivals import was_revealed
from coinbowl_vision.watching.changes import STILL
from coinbowl_vision.watching.light import WASHED_OUT, gain
from coinbowl_vision.watching.motion import FACE, Glimpse, at
from coinbowl_vision.watching.newcomers import Newcomers, has_come, is_uncovered
from coinbowl_vision.watching.paths import WITH_SHADOW
from coinbowl_vision.watching.ringing import Ringing
from coinbowl_vision.watching.view import View

# All in seconds.
LAST_CHANCE = 0.45  # of stillness, in which the other finders may yet name a thing
LONGEST_THROW = 5.0  # from one thing of a throw to the next
ASK_EVERY = 0.15  # between looks for the rest of a throw, while no more of it lands
WITH_A_HAND = 1.0  # the same while a hand is over the dish, as its shadow may pass for a thing

MARK, FEWEST_MARKS = 4, 12  # the grey levels and the cells of the faintest thing that comes or goes

_THINGS: dict[str, Literal["coin", "die"]] = {"coin": "coin", "die": "die"}


class Strays:
    """Passes over what it cannot name, or what lies outside the dish, and says when a throw is all in.

    `thing_at` says whether a "coin" or a "die" lies at a place in the frame, and `dice` whether dice
    are looked for.
    """

    def __init__(
        self, view: View, thing_at: Callable[[Picture, Circle], str], dice: Callable[[], bool]
    ) -> None:
        self._view, self._motion, self._thing_at = view, view.motion, thing_at
        self._dice = dice
        self._scene = self._motion.first  # the last still picture that was gone through
        self._rested = self._scene  # the first still picture in which all lay as it does
        self._named: list[Circle] = []  # the things that lay there then
        self._unnamed: list[tuple[Circle, Glimpse]] = []  # each with the picture from before it came
        self._landed: list[Landing] = []  # since the scene
        self._blurred = False  # the last unnamed thing was out of focus
        self._struck = False  # since the scene, an old thing has been
        self._due = False
        self._last_news = self._asked = -math.inf

    def look(self, floor: Floor) -> Floor:
        view = self._view
        if floor.landings or floor.throws:
            self._last_news = view.now
            self._unnamed = []  # the picture is good enough after all
        self._landed += floor.landings
        self._struck |= any(one.why == "struck" for one in floor.passed)
        self._due |= view.changed
        # Out of focus, the others can name little, and a hand may soon take it. `Refocus` waits for them.
        if self._due and self._still_for() > (STILL if self._motion.latest.soft else LAST_CHANCE):
            floor = replace(floor, passed=(*floor.passed, *self._go_through(floor)))
        elif view.came_to_rest and self._was_only_cleared(floor):  # the next throw may come at once
            self._take_scene(floor)
        settling = self._is_settling(floor)
        if not settling:
            self._last_news = -math.inf
        return replace(floor, settling=settling, complaint=self._why_unnamed())

    def complaint(self) -> Complaint | None:
        return None

    def _still_for(self) -> float:
        """Seconds. A television can stir the picture again and again, while all in it lies still."""
        view, latest = self._view, self._motion.latest
        if view.came_to_rest and not _only_relit(self._rested, latest):
            earlier = (one for one in reversed(self._motion.past) if one.time < latest.time - 2 * LAST_CHANCE)
            then = next(earlier, latest)
            self._rested = then if _only_relit(then, latest) else latest
        return max(self._motion.calm, latest.time - self._rested.time if view.at_rest else 0)

    def _why_unnamed(self) -> Complaint | None:
        """A lamp may wash out bright metal and leave a dark floor as it was. More light would not help."""
        if not self._unnamed:
            return None
        latest, (place, _) = self._motion.latest, self._unnamed[-1]
        if middle(at(latest.shades, latest.scale, place, FACE)) > WASHED_OUT:
            return "glare"
        return "blurred" if self._blurred else "faint"

    def _is_settling(self, floor: Floor) -> bool:
        now = self._view.now
        if now - self._last_news > (WITH_A_HAND if floor.hand else LONGEST_THROW):
            return False
        if floor.settling or (self._last_news <= self._asked and now - self._asked < ASK_EVERY):
            return True
        self._asked = now
        return any(
            self._view.in_dish(place) and not self._view.hands.touch(self._motion.latest, place)
            for place, _ in self._newcomers(floor.places(), Ringing(self._view, self._scene)).patches()
        )

    def _go_through(self, floor: Floor) -> list[Passed]:
        view, latest, named = self._view, self._motion.latest, floor.places()
        self._unnamed = [
            (place, before)
            for place, before in self._unnamed
            if has_come(place, before, latest) and not any(map(place.overlaps, named))
        ]
        passed, ringing = [], Ringing(view, self._scene)
        for place in self._new_places(floor, ringing):
            if view.hands.touch(latest, place) or self._was_told(place, floor):
                continue
            if is_uncovered(place, self._motion.first, self._scene, latest):
                continue
            thing = self._thing_at(view.frame, place)
            if not view.in_dish(place):
                if latest.soft:
                    continue
                if not _has_stopped(self._motion.past, place):
                    return []  # movement out there wakes nothing, so come back to it
                if not any(one.upheaval or view.hands.touch(one, place) for one in self._since_scene()):
                    passed.append(view.passed(_THINGS.get(thing, "unknown"), "outside", place))
            elif not self._came_to_light(place, ringing) and (thing != "die" or self._dice()):
                if not (stacked := any(map(place.overlaps, named))):  # or else no light would help
                    self._unnamed.append((place, self._scene))
                self._blurred = latest.soft or is_blurred(view.frame, place)
                passed.append(view.passed("unknown", "unnamed", place, stacked=stacked))
        self._take_scene(floor)
        self._due = False
        return passed

    def _was_only_cleared(self, floor: Floor) -> bool:
        """Things have been taken, and none has come."""
        named = floor.places()
        fewer = len(named) < len(self._named) and all(place.is_among(self._named) for place in named)
        if not fewer or self._landed or self._view.hands.over(self._motion.latest, self._motion.watched):
            return False
        return not self._new_places(floor, Ringing(self._view, self._scene))

    def _take_scene(self, floor: Floor) -> None:
        if not (latest := self._motion.latest).soft:  # or each mark that came into focus would be new
            self._scene, self._named, self._landed, self._struck = latest, floor.places(), [], False

    def _was_told(self, place: Circle, floor: Floor) -> bool:
        """A coin may be lost from view after it was asked about, or under a die after it was counted."""
        lost = (one for one in self._landed if all(one.coin.id != coin.id for coin in floor.coins))
        there = (one for one in lost if place.apart(one.coin.place) < one.coin.radius)
        told = any(
            one.doubt or any(one.coin.place.overlaps(die.place) for die in floor.dice) for one in there
        )
        return told or any(place.clashes(one) for one, _ in self._unnamed)

    def _new_places(self, floor: Floor, ringing: Ringing) -> list[Circle]:
        named, coins = floor.places(), [coin.place for coin in floor.coins]
        plain = self._newcomers(named, ringing).places(coins, struck=self._struck)
        # A die's way in is as busy as a coin's ringing, and may end in its shadow.
        shadows = [replace(die.place, radius=WITH_SHADOW * die.place.radius) for die in floor.dice]
        return [*plain, *ringing.places([*self._named, *named, *shadows, *plain])]

    def _came_to_light(self, place: Circle, ringing: Ringing) -> bool:
        """In an unchanged light, a thing whose coming is no longer remembered has come all the same.

        So has one that rang down before the light changed.
        """
        relit = not 0.8 < gain(self._motion.latest.cells, self._scene.cells) < 1.25
        upset = relit or any(one.upheaval for one in self._since_scene())
        revealed = upset and was_revealed(self._motion.past, place)
        return revealed and not ringing.flashed(place)

    def _newcomers(self, named: Sequence[Circle], ringing: Ringing) -> Newcomers:
        return Newcomers(self._scene, self._motion.latest, self._named, named, ringing)

    def _since_scene(self) -> list[Glimpse]:
        return [one for one in self._motion.past if one.time > self._scene.time]


def _only_relit(then: Glimpse, now: Glimpse) -> bool:
    return bool(np.count_nonzero(now.sharp_change_since(then) > MARK + abs(now.grain) / 2) < FEWEST_MARKS)


def _has_stopped(past: Sequence[Glimpse], place: Circle) -> bool:
    return len(past) > 1 and float(past[-1].pattern(place) @ past[-2].pattern(place)) > 0.6
