"""The virtual dish, with what goes on round a real one: hands, changing light and a sensor's noise."""

import cmath
import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from coinbowl_vision.pictures import blur, jpeg
from coinbowl_vision.virtual.scene import Scene, Stance
from coinbowl_vision.watcher import Watcher

SKIN, WOOD, FELT = (85, 100, 150), (70, 115, 160), (50, 90, 30)
MAT = (150, 140, 135)
REACH = 0.3  # seconds for a hand to come in, or to go


class Stage(Scene):
    def __init__(self, seed, side=480, radius=0.088):
        super().__init__(seed, side, radius)
        self._ceiling = self.backdrop
        self._hands = []
        self.ambient = lambda time: 1.0  # the light behind the coins
        self.exposure = lambda time: 1.0
        self.lens = lambda frame, time: frame
        self._drawn = None

    def hand(self, start, end, place):
        """Reach in to a place, stay from `start` to `end`, and go. From below it is behind the coins."""
        self._hands.append((start, end, place))

    def nudge(self, thing, start, by, seconds=0.3, turn=0.3):
        self.hand(start - 0.1, start + seconds + 0.1, thing.rest.place + by / 2)
        thing.slide(start, seconds, by, turn)

    def pick_up(self, thing, start):
        self.hand(start - 0.1, start + 0.2, thing.rest.place)
        thing.lift(start)

    def jolt(self, start, by):
        for thing in self.things:
            thing.slide(start, 0.15, by * self.random.uniform(0.7, 1.3), self.random.uniform(-0.2, 0.2))

    def spin(self, face, start, rest, place):
        """Stand on its edge and whirl, then topple."""
        thing = self.lay(face, place)

        def whirl(done):
            return Stance(place + cmath.rect(0.01, 9 * done), lean=complex(0.7 + 40 * done % 1.7, 0.3))

        thing.moves.append((start, rest - 0.45, whirl))
        thing.fall(rest, place)
        thing.shown = start
        return thing

    def frame(self, time):
        hands = [(place, _withdrawn(time, start, end)) for start, end, place in self._hands]
        state = self.state(time), [hand for hand in hands if hand[1] < 1], self.ambient(time)
        if self._drawn is None or self._drawn[0] != state:
            self.backdrop = cv2.convertScaleAbs(self._ceiling, alpha=state[2])
            for place, withdrawn in state[1]:
                self._draw_hand(place + 0.9 * withdrawn * cmath.rect(1, cmath.phase(place)))
            self._drawn = state, self.draw(time)
        seen = self.lens(self._drawn[1], time)
        noise = _noise(self.side)[self.random.randrange(self.side) :][: len(seen), : seen.shape[1]]
        return cv2.addWeighted(seen, self.exposure(time), noise, 1, -8)

    def _draw_hand(self, tip):
        mask, outward = np.zeros((120, 120), np.uint8), cmath.rect(1, cmath.phase(tip))
        for start, end, width in ((0, 0.3, 12), (0.05 + 0.1j, 0.3 + 0.1j, 12), (0.3, 0.9, 40)):
            ends = [(tip + outward * point + 0.5 + 0.5j) * 120 for point in (start, end)]
            cv2.line(mask, *[(round(end.real), round(end.imag)) for end in ends], 255, width)
        cover = cv2.resize(blur(mask.astype(np.float32) / 255, 0.9), (self.side, self.side))
        self.backdrop = cv2.blendLinear(_skin(self.side), self.backdrop, cover, 1 - cover)

    def watch(self, purse, seconds, fps=30, outline=None, dice=False):
        return self.watch_at(purse, [number / fps for number in range(round(seconds * fps))], outline, dice)

    def watch_at(self, purse, times, outline=None, dice=False):
        watcher = Watcher(purse)
        watcher.outline, watcher.dice = outline, dice
        return Watched(
            self, {time: watcher.see(self.frame(time), time) for time in times if watcher.wants(time)}
        )


class Table(Stage):
    """A dish on a wooden table, from above. `edge` is the top of its rim, in the scene's own lengths."""

    def __init__(self, seed, edge, radius=0.06, mat=False):
        super().__init__(seed, radius=radius)
        grain = cv2.GaussianBlur(
            np.random.default_rng(seed).normal(0, 1, (self.side,) * 2), (0, 0), 20, sigmaY=1.2
        )
        self._ceiling = ((1 + 0.1 * grain / grain.std())[..., None] * WOOD).astype(np.uint8)
        if mat:
            self._ceiling[20:-20, 15:-15] = MAT
        for size, colour in ((1, (45, 55, 80)), (0.92, FELT)) if len(edge) else ():
            corners = (edge.mean() + size * (edge - edge.mean()) + 0.5 + 0.5j) * self.side
            points = np.column_stack([corners.real, corners.imag]) * 16
            cv2.fillPoly(self._ceiling, [points.astype(np.int32)], colour, cv2.LINE_AA, 4)


def shifted(frame, by, degrees=0):
    """As from a camera that has moved by so many pixels."""
    matrix = cv2.getRotationMatrix2D((len(frame) / 2,) * 2, degrees, 1)
    matrix[:, 2] += by.real, by.imag
    return cv2.warpAffine(frame, matrix, frame.shape[1::-1], borderMode=cv2.BORDER_REFLECT)


def compressed(frame, quality):
    return cv2.imdecode(np.frombuffer(jpeg(frame, quality), np.uint8), cv2.IMREAD_COLOR)


def _withdrawn(time, start, end):
    return max(0, start - time, time - end) / REACH


@cache
def _skin(side):
    return np.full((side, side, 3), SKIN, np.uint8)


@cache
def _noise(side):
    return np.random.default_rng(0).normal(8.5, 2, (2 * side, side, 3)).clip(0).astype(np.uint8)


@dataclass
class Watched:
    stage: Stage
    floors: dict  # by time

    @property
    def landings(self):
        return [landing for floor in self.floors.values() for landing in floor.landings]

    @property
    def throws(self):
        """The faces seen in each, with 0 for unsure, and its doubt."""
        throws = (throw for floor in self.floors.values() for throw in floor.throws)
        return [(sorted(die.face or 0 for die in throw.dice), throw.doubt) for throw in throws]

    @property
    def passed(self):
        return [(one.thing, one.why) for floor in self.floors.values() for one in floor.passed]

    @property
    def told(self):
        """For each landing, the thing that lies there, and its doubt or else the face seen."""
        return [(self.thing(one.coin, one.time), one.doubt or one.coin.face) for one in self.landings]

    def at(self, time=math.inf):
        return self.floors[max(then for then in self.floors if then <= time)]

    def ids(self, time=math.inf):
        time = min(time, max(self.floors))
        return {self.thing(coin, time): coin.id for coin in self.at(time).coins}

    def thing(self, coin, time):
        place = complex(coin.x, coin.y) / self.stage.side - (0.5 + 0.5j)
        lying = self.stage.state(time)
        return next((thing for thing, stance in lying if abs(stance.place - place) < 0.02), None)
