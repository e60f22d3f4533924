"""The finder of dice: when to read them, and which of them make a throw."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from coinbowl_vision.bag import Bag
from coinbowl_vision.circle import Circle
from coinbowl_vision.dice.arrivals import Lying, outcome
from coinbowl_vision.dice.mirror import Mirror
from coinbowl_vision.dice.networks import warm_up
from coinbowl_vision.dice.reading import read_dice, told_apart
from coinbowl_vision.dice.scene import LARGEST, Scene
from coinbowl_vision.dice.viewpoint import Viewpoint
from coinbowl_vision.floor import Coin, Complaint, Doubt, Floor, Throw
from coinbowl_vision.focus import SHARP_ENOUGH, SURELY_SHARP, is_blurred, sharpness
from coinbowl_vision.pictures import Picture, patches
from coinbowl_vision.watching.arrivals import was_long_covered
from coinbowl_vision.watching.changes import STILL
from coinbowl_vision.watching.light import gain, unlike
from coinbowl_vision.watching.likeness import is_covered
from coinbowl_vision.watching.motion import FACE, SHORT_SIDE, Glimpse, paint, share
from coinbowl_vision.watching.paths import blots_since
from coinbowl_vision.watching.view import SURELY_STILL, View

# All in seconds. Dice are read as soon as all is at rest, or else:
AMONG_SHADOWS = 0.3  # after anything sharp last moved
AMONG_HANDS = 0.7  # after anything sharp last moved by itself
WHATEVER_MOVES = 1.2  # after they themselves last moved
FOCUS_WAIT = 4.0  # after they were first seen out of focus
LONGEST_THROW = 6.0  # that is remembered, as a die may spin on its corner

FOLLOW_EVERY = 0.11  # between looks for what still moves

SHARP = 8  # grey levels of change in a cell's texture
SCENES = 4  # that are remembered, as a hand may rest over old dice in the last few
HIDDEN = 24  # dice that are remembered after they have gone from view, for the same reason
WITNESSES = 2  # dice that are looked at for the picture's health
FEWEST_CELLS = 16  # with edges, on the smallest die
_NEAR = np.ones((7, 7), np.uint8)


class DiceFinder:
    """Adds each throw to the floor, once, while dice are `wanted`.

    Until then it only keeps hold of the last still picture, so that dice which are already in the air
    can be told from those that lay there.
    """

    def __init__(self, view: View, wanted: Callable[[], bool], bag: Bag) -> None:
        self._view, self._wanted, self._began = view, wanted, view.now
        self._read_dice = partial(read_dice, bag=bag, viewpoint=Viewpoint())
        self._scene = Scene(view, self._read_dice)
        self._stills = deque([view.motion.latest], SCENES)
        self._past: list[Glimpse] = []  # since the scene. Empty while dice are not wanted
        self._lying: list[Lying] = []  # where they were read, and in view
        self._early: list[Lying] = []  # read at the first stillness, when a fellow could not yet be
        self._hidden: deque[Lying] = deque(maxlen=HIDDEN)
        self._bare = view.motion.latest  # the last scene with nothing in it, or else the first
        self._mirror = Mirror()
        self._put_off = False  # all was at rest, but with all that was new under a hand or out of focus
        self._blurred_since = math.inf
        self._wanted_since = self._looked = self._followed = -math.inf
        self._moved = self._rolled = -math.inf  # when anything sharp last moved, and moved by itself

    def look(self, floor: Floor) -> Floor:
        view = self._view
        if not self._wanted():
            self._past, self._lying = [], []
            if view.came_to_rest:
                self._remember(Scene(view, self._read_dice, floor.coins))
            return floor
        if view.at_rest:
            warm_up()
            self._mirror.see(one.die for one in self._lying)  # after they are told, as it takes time
        if self._began == view.motion.past[-2].time < view.now:  # it may have begun while they rolled
            self._scene.dice = [one for one in self._scene.dice if one.shows_in(view.motion.latest)]
        self._follow(hand=floor.hand)
        floor = replace(
            floor, landings=tuple(one for one in floor.landings if not self._is_old_die(one.coin))
        )
        if (still_for := self._due(floor)) is not None:
            floor = self._read(floor, still_for)
        elif view.motion.calm == 0:
            latest = view.motion.latest
            self._lying = [
                one for one in self._lying if latest.stir(one.circle) < 0.1 or one.shows_in(latest)
            ]
        dice = tuple(lying.die for lying in self._lying)
        coins = tuple(coin for coin in floor.coins if coin.face or told_apart([coin], dice)[0])
        return replace(floor, coins=coins, dice=dice)

    def _is_old_die(self, coin: Coin) -> bool:
        """Out of focus, a die is as round as a coin."""
        there = (one for one in self._scene.dice if one.circle.apart(coin.place) < 0.3 * coin.radius)
        return not coin.face and any(one.shows_in(self._view.motion.latest) for one in there)

    def _due(self, floor: Floor) -> float | None:
        """If it is time to read the dice, for how long they must have lain still."""
        view = self._view
        unread = self._moved > self._looked
        if self._put_off and view.motion.calm > AMONG_HANDS:
            return AMONG_HANDS
        if self._blurred_since < math.inf and view.motion.past[-2].soft and not view.motion.latest.soft:
            return STILL  # they have lain still meanwhile, and a hand may be on its way
        if view.came_to_rest or (unread and view.now - self._moved > AMONG_SHADOWS):
            return SURELY_STILL
        if unread and view.motion.calm > STILL and not (view.at_rest or floor.settling or floor.hand):
            return STILL
        if unread and view.now - max(self._rolled, self._looked) > AMONG_HANDS:
            return AMONG_HANDS
        if (
            unread
            and view.now - self._looked > AMONG_HANDS
            and view.now - self._past[0].time > WHATEVER_MOVES
        ):
            return WHATEVER_MOVES
        return None

    def complaint(self) -> Complaint | None:
        if self._mirror.found:
            return "mirrored"
        witnesses = self._lying[-WITNESSES:]
        blurred = witnesses and all(is_blurred(self._view.frame, one.circle) for one in witnesses)
        return "blurred" if blurred else None

    def _follow(self, *, hand: bool) -> None:
        """Keep this glimpse, and note whether a die may still be rolling in it."""
        view = self._view
        if not self._past:
            self._wanted_since = self._moved = self._rolled = view.now - SURELY_STILL
            self._past = [one for one in view.motion.past if self._scene.glimpse.time <= one.time < view.now]
        self._past = [one for one in self._past if one.time > view.now - LONGEST_THROW]
        if view.at_rest and not (view.came_to_rest or self._put_off):
            self._past, self._moved = [], -math.inf
        self._past.append(view.motion.latest)
        if view.motion.calm > 0 or len(self._past) < 2 or view.now - self._followed < FOLLOW_EVERY:
            return
        self._followed = view.now
        if movers := _movers(*self._past[-2:]):
            self._moved = view.now
            if not (hand and all(view.hands.touch(view.motion.latest, mover) for mover in movers)):
                self._rolled = view.now

    def _read(self, floor: Floor, still_for: float) -> Floor:
        view, before = self._view, self._scene
        self._put_off = False
        known = [*before.dice, *self._hidden]
        then = next(one for one in self._past if one.time >= view.now - still_for)
        scene = Scene(view, self._read_dice, floor.coins, [*known, *self._early], before)
        self._looked = view.now
        if self._waits_for_focus(before.glimpse, scene.explained):
            self._put_off, self._moved = view.at_rest, view.now + STILL  # so they are still unread
            return floor
        news: Picture = _news(before.glimpse, scene.glimpse, scene.explained) & view.motion.watched
        # Without the floor's own grain, where something has left it.
        things: Picture = news & _news(self._bare, scene.glimpse, ()) if cv2.countNonZero(news) else news
        if cv2.countNonZero(things) < FEWEST_CELLS:
            news[:] = 0
        elif not self._is_worth_reading(things, then, still_for):
            return floor
        scene.news = cv2.dilate(news, _NEAR)
        found = [one for one in scene.dice if one not in known and not self._lay_there(one)]
        # One that lies as an old die did is that die, unless a throw may have put it in the other's place.
        new = found if any(not any(map(one.lies_as, known)) for one in found) else []
        if still_for == STILL and any(one.die.face is None for one in new):  # it may yet tip over
            self._early = [one for one in new if one.die.face is not None]
            return floor
        if not view.at_rest and not (new and all(lying.shows_in(then) for lying in new)):
            return floor
        kept = [one for one in scene.dice if one not in new]
        gone = [lying for lying in before.dice if not any(map(lying.lies_as, kept))]
        floor = self._with_verdicts(floor, new, gone)
        self._hidden += [
            lying
            for lying in gone
            if view.hands.touch(scene.glimpse, lying.circle)
            or is_covered(scene.glimpse, before.glimpse, lying.circle)
        ]
        self._remember(scene)
        if not (floor.coins or scene.dice or view.hands.over(scene.glimpse, view.motion.watched)):
            self._bare = scene.glimpse
        self._past, self._lying = [scene.glimpse], scene.dice
        return floor

    def _with_verdicts(self, floor: Floor, new: list[Lying], gone: list[Lying]) -> Floor:
        """Those that could not be seen well enough get none here, and `Gaps` asks about them."""
        view = self._view
        thrown, passed, seen_coming = outcome(new, gone, self._past, view.hands, self._wanted_since)
        if view.blinded and (gone or not seen_coming):
            return floor
        doubt: Doubt | None = None
        if any(one.soft for one in self._past) and any(one.may_be(old) for one in new for old in gone):
            thrown, passed, doubt = [one.die for one in new], {}, "gap"  # in a blur, none can be followed
        dice = tuple(
            replace(die, face=None) if self._mirror.found and not die.pips else die for die in thrown
        )
        others = (
            view.passed("die", why, die.place)
            for die, why in passed.items()
            if not (why == "laid" and was_long_covered(view.motion.past, die.place))
        )
        return replace(
            floor, throws=(Throw(view.now, dice, doubt),) if dice else (), passed=(*floor.passed, *others)
        )

    def _waits_for_focus(self, before: Glimpse, explained: Sequence[Circle]) -> bool:
        """All that has come is blurred, and the lens may be only hunting."""
        view = self._view
        come = [one for one in blots_since(before, view.motion.latest) if view.in_dish(one)]
        unknown = any(not any(map(one.clashes, explained)) for one in come)
        least = SURELY_SHARP if view.motion.latest.soft else SHARP_ENOUGH
        if not unknown or any(sharpness(view.frame, one) > least for one in come):
            self._blurred_since = math.inf
            return False
        self._blurred_since = min(self._blurred_since, view.now)
        return view.now - self._blurred_since < FOCUS_WAIT

    def _lay_there(self, lying: Lying) -> bool:
        """It shows in one of the last scenes, and its place has not been bare since."""
        for still in reversed(self._stills):
            if lying.shows_in(still):
                return True
            covered = unlike(still.cell_colours, self._bare.cell_colours)
            if share(covered, still.scale / 2, lying.circle, FACE) < 0.1:
                break
        return False

    def _is_worth_reading(self, news: Picture, then: Glimpse, still_for: float) -> bool:
        """Reading is dear. A ringing coin is not, nor is a hand that only pauses."""
        view, latest = self._view, self._view.motion.latest
        stopped = news.copy()
        if not view.at_rest:
            moved = (cv2.absdiff(latest.grain, then.grain) > SHARP / 2).view(np.uint8)
            stopped[cv2.dilate(cv2.medianBlur(moved, 3), _NEAR) > 0] = 0
        if still_for < AMONG_HANDS:
            hands = view.hands.cells(latest, LARGEST / 2 * SHORT_SIDE / latest.scale)
            stopped[cv2.dilate(hands, _NEAR, iterations=2) > 0] = 0
        worth = cv2.countNonZero(stopped) >= FEWEST_CELLS
        self._put_off = view.at_rest and not worth
        return worth

    def _remember(self, scene: Scene) -> None:
        self._scene, self._early, self._blurred_since = scene, [], math.inf
        self._stills.append(scene.glimpse)


def _news(earlier: Glimpse, later: Glimpse, explained: Sequence[Circle]) -> Picture:
    """By cell: 255 on whatever is in focus and was not there, clear of these places."""
    brighter = gain(later.shades, earlier.shades)
    change = np.minimum(abs(later.grain - brighter * earlier.grain), 2 * abs(later.grain))
    sharp = (change > SHARP / 2).view(np.uint8) * np.uint8(255)
    for place in explained:
        paint(sharp, later.scale, replace(place, radius=1.1 * place.radius), 0, margin=3)
    sharp[cv2.blur(sharp, _NEAR.shape) < 45] = 0  # specks and lone lines
    return sharp


def _movers(earlier: Glimpse, later: Glimpse) -> list[Circle]:
    """Where something in focus has moved, each as a circle of a die's usual size."""
    sharp = later.moved * (cv2.absdiff(earlier.grain, later.grain) > SHARP)
    shapes = map(cv2.moments, patches(cv2.dilate(sharp, np.ones((5, 5), np.uint8))))
    return [
        Circle(one["m10"] / one["m00"], one["m01"] / one["m00"], min(sharp.shape) / 16).scaled(
            2 / later.scale
        )
        for one in shapes
        if one["m00"] > 29
    ]
