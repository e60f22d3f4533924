"""The finder of dice: which of those that lie there are new, and which make a throw."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

import cv2

from coinbowl_vision.bag import Bag
from coinbowl_vision.dice.arrivals import was_seen_rolling
from coinbowl_vision.dice.lying import Lying
from coinbowl_vision.dice.networks import warm_up
from coinbowl_vision.dice.outcome import outcome
from coinbowl_vision.dice.reading import DiceReader, told_apart
from coinbowl_vision.dice.scene import FEWEST_CELLS, NEAR, Scene, news_between
from coinbowl_vision.dice.timing import Timing
from coinbowl_vision.floor import Coin, Complaint, Floor, Throw
from coinbowl_vision.focus import is_blurred
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.arrivals import was_long_covered
from coinbowl_vision.watching.changes import STILL
from coinbowl_vision.watching.light import is_other_light, unlike
from coinbowl_vision.watching.likeness import is_covered
from coinbowl_vision.watching.motion import FACE, share
from coinbowl_vision.watching.view import View

SCENES = 4  # that are remembered, as a hand may rest over old dice in the last few
HIDDEN = 24  # dice that are remembered after they have gone from view, for the same reason
WITNESSES = 2  # dice that are looked at for the picture's health


class DiceFinder:
    """Adds each throw to the floor, once, while dice are `wanted`.

    Until then it only keeps hold of the last still picture, so that dice which are already in the air
    can be told from those that lay there.
    """

    def __init__(self, view: View, wanted: Callable[[], bool], bag: Bag) -> None:
        self._view, self._wanted = view, wanted
        self._reader = DiceReader(bag)
        self._scene = Scene(view, self._reader)
        self._stills = deque([view.motion.latest], SCENES)
        self._timing = Timing(view)
        self._lying: list[Lying] = []  # where they were read, and in view
        self._early: list[Lying] = []  # read at the first stillness, when a fellow could not yet be
        self._hidden: deque[Lying] = deque(maxlen=HIDDEN)
        self._bare = view.motion.latest  # the last scene with nothing in it, or else the first

    def look(self, floor: Floor) -> Floor:
        view = self._view
        if not self._wanted():
            self._lying = []
            self._timing.stop()
            if view.came_to_rest:
                self._remember(Scene(view, self._reader, floor.coins))
            return floor
        if view.at_rest:
            warm_up()
        if view.motion.has_just_begun:  # it may have begun while they rolled
            self._scene.dice = [one for one in self._scene.dice if one.shows_in(view.motion.latest)]
        self._timing.follow(self._scene.glimpse, hand=floor.hand)
        floor = replace(
            floor, landings=tuple(one for one in floor.landings if not self._is_old_die(one.coin))
        )
        if (still_for := self._timing.due(floor)) is not None:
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

    def complaint(self) -> Complaint | None:
        if self._reader.mirrored:
            return "mirrored"
        witnesses = self._lying[-WITNESSES:]
        blurred = witnesses and all(is_blurred(self._view.frame, one.circle) for one in witnesses)
        return "blurred" if blurred else None

    def _read(self, floor: Floor, still_for: float) -> Floor:
        view, before, timing = self._view, self._scene, self._timing
        known = [*before.dice, *self._hidden]
        then = next(one for one in timing.past if one.time >= view.now - still_for)
        scene = Scene(view, self._reader, floor.coins, [*known, *self._early])
        if view.at_rest:
            scene.look_on_coins(before, self._bare, view.hands)
        if timing.waits_for_focus(before.glimpse, scene.explained):
            return floor
        news: Picture = news_between(before.glimpse, scene.glimpse, scene.explained) & view.motion.watched
        # Without the floor's own grain, where something has left it.
        things: Picture = (
            news & news_between(self._bare, scene.glimpse, ()) if cv2.countNonZero(news) else news
        )
        if cv2.countNonZero(things) < FEWEST_CELLS:
            news[:] = 0
        elif timing.waits_for_rest(things, then, still_for):
            return floor
        scene.news = cv2.dilate(news, NEAR)
        found = [one for one in scene.dice if one not in known and not self._lay_there(one)]
        # One that lies as an old die did is that die, unless a throw may have put it in the other's place.
        new = [] if all(any(self._is_still(one, old) for old in known) for one in found) else found
        if still_for == STILL and any(one.die.face is None for one in new):  # it may yet tip over
            self._early = [one for one in new if one.die.face is not None]
            timing.look_again(moved=False)
            return floor
        if not (view.at_rest or new):
            return floor
        if not (view.at_rest or all(lying.shows_in(then) for lying in new)):
            timing.look_again(moved=True)
            return floor
        kept = [one for one in scene.dice if one not in new]
        gone = [lying for lying in before.dice if not any(map(lying.lies_as, kept))]
        floor = self._with_verdicts(floor, new, gone)
        self._keep_hidden(gone)
        self._remember(scene)
        if not (floor.coins or scene.dice or view.hands.over(scene.glimpse, view.motion.watched)):
            self._bare = scene.glimpse
        self._lying = scene.dice
        timing.begin_at(scene.glimpse)
        return floor

    def _is_still(self, lying: Lying, old: Lying) -> bool:
        """It lies as the old die did, whose place has not been seen bare since. It may be thrown back."""
        if not lying.lies_as(old):
            return False
        clear = (one for one in self._timing.past if not (one.soft or one.upheaval))
        bare = (one for one in clear if old.has_left_in(one))
        return all(self._view.hands.touch(one, old.circle) for one in bare)

    def _keep_hidden(self, gone: list[Lying]) -> None:
        """Under a hand, a sleeve or a pencil, until the floor is seen at their places."""
        now, hands = self._view.motion.latest, self._view.hands
        still_there = (
            one
            for one in dict.fromkeys([*self._hidden, *gone])
            if one.may_be_hidden_in(now)
            or hands.touch(now, one.circle)
            or is_covered(now, one.seen, one.circle)
        )
        self._hidden = deque(still_there, HIDDEN)

    def _with_verdicts(self, floor: Floor, new: list[Lying], gone: list[Lying]) -> Floor:
        """Those that could not be seen well enough get none here, and `Gaps` asks about them."""
        view, past = self._view, self._timing.past
        with_coin = not all(map(self._scene.has, floor.coins))
        thrown, passed, seen_coming, doubt = outcome(
            new, gone, past, view, self._timing.wanted_since, with_coin=with_coin
        )
        if view.blinded and (gone or not seen_coming):
            return floor
        if any(one.soft for one in past) and any(one.may_be(old) for one in new for old in gone):
            thrown, passed, doubt = [one.die for one in new], {}, "gap"  # in a blur, none can be followed
        if all(any(map(one.lies_near, self._hidden)) for one in new):
            doubt = doubt or "nudge"  # the hand that hid it may have moved it
        if any(self._may_be_old(one) and not was_seen_rolling(one, past) for one in new):
            doubt = doubt or "nudge"
        others = (
            view.passed("die", why, die.place)
            for die, why in passed.items()
            if not (why == "laid" and was_long_covered(view.motion.past, die.place))
        )
        throws = (Throw(view.now, tuple(thrown), doubt),) if thrown else ()
        return replace(floor, throws=throws, passed=(*floor.passed, *others))

    def _may_be_old(self, lying: Lying) -> bool:
        """A sleeve of the floor's own colour makes its place seem bare, and in the dark it may go unfound."""
        was_dark = any(one.brighter > 1 and is_other_light(one.brighter) for one in self._timing.past)
        return was_dark or any(map(lying.shows_in, self._stills))

    def _lay_there(self, lying: Lying) -> bool:
        """It shows in one of the last scenes, and its place has not been bare since."""
        for still in reversed(self._stills):
            if lying.shows_in(still):
                return True
            covered = unlike(still.cell_colours, self._bare.cell_colours)
            if share(covered, still.scale / 2, lying.circle, FACE) < 0.1:
                break
        return False

    def _remember(self, scene: Scene) -> None:
        self._scene, self._early = scene, []
        self._stills.append(scene.glimpse)
