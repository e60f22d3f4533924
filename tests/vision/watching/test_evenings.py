"""Throws and fidgets in random order: each throw is told once, and nothing else is."""

import cmath
import math
from collections import Counter

import pytest

from coinbowl_vision.coins.disc import FACES
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import FLOOR
from tests.vision.mint import gaming_die
from tests.vision.stage import Stage


class Evening:
    """Each doing is scripted from `now`, and moves `now` on to its end."""

    def __init__(self, seed, seconds):
        self.stage = stage = Stage(seed)
        self.random = stage.random
        self.now, self.thrown, self._lights = 0.5, {}, {0: 1}
        self.twins = {}  # by a thrown coin: one with the same face, whose place it took
        self.lying = [stage.lay(demo_coin()[face]) for face in FACES]
        stage.ambient = lambda time: self._lights[max(since for since in self._lights if since <= time)]
        doings = [self.throw] * 3 + [self.strike, self.nudge, self.jolt, self.pick_up, self.roll, self.light]
        while self.now < seconds:
            self.pick_up() if len(self.lying) > 4 else self.random.choice(doings)()
            self.now += self.random.uniform(0.6, 1.2)

    def throw(self, place=None):
        for _ in range(self.random.choice([1, 1, 2]) if place is None else 1):
            face, rest = self.random.choice(FACES), self.now + self.random.uniform(1, 1.3)
            self.lying.append(self.stage.toss(demo_coin()[face], rest, place))
            self.thrown[self.lying[-1]] = face
        self.now += 1.3

    def strike(self):
        if way := self._clear_way(2.4):
            coin, by = way
            place = coin.rest.place + by / 10
            coin.slide(self.now + 0.5, 0.3, by, self.random.uniform(-1.5, 1.5))
            self.throw(place)
            if self.lying[-1].face is coin.face:
                self.twins[self.lying[-1]] = coin

    def nudge(self):
        if way := self._clear_way(self.random.uniform(0.2, 2)):
            coin, by = way
            self.stage.nudge(coin, self.now + 0.4, by, self.random.uniform(0.2, 0.7))
            self.now += 1.5

    def jolt(self):
        by = self._somewhere(0.015)
        for coin in self.lying:
            coin.slide(self.now, 0.15, by, self.random.uniform(-0.2, 0.2))

    def pick_up(self):
        if self.lying:
            self.stage.pick_up(self.lying.pop(self.random.randrange(len(self.lying))), self.now + 0.4)
            self.now += 0.9

    def roll(self):
        self.stage.pick_up(self.stage.toss(gaming_die(), self.now + 0.9), self.now + 2)
        self.now += 2.5

    def light(self):
        self._lights[self.now] = self.random.choice([0.35, 1, 1.8, 2.6])

    def _somewhere(self, far):
        return cmath.rect(far, self.random.uniform(0, math.tau))

    def _clear_way(self, radii):
        """A coin, and a push of this length that meets neither another coin nor the wall."""
        radius = self.stage.radius
        for coin in self.lying * 20:
            by = self._somewhere(radii * radius)
            way = [coin.rest.place + by * part for part in (0.3, 0.6, 1)]
            gaps = [abs(place - other.rest.place) for place in way for other in self.lying if other != coin]
            if abs(way[-1]) < FLOOR - 1.1 * radius and min(gaps, default=1) > 2 * radius:
                return coin, by
        return None


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.soak) for n in range(1, 40))])
def test_each_throw_is_told_once_with_its_face_and_nothing_else_is(taught, seed):
    evening = Evening(seed, 18)
    told = evening.stage.watch(taught, evening.now).told
    # Nothing tells two such coins apart once they lie still, and either gives the same result.
    stand_ins = {coin: twin for coin, twin in evening.twins.items() if coin not in dict(told)}
    expected = [(stand_ins.get(coin, coin), face) for coin, face in evening.thrown.items()]
    assert Counter(told) == Counter(expected)
