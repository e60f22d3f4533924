"""What a bad room does to a film. Each spoiler is given frames in order, and may drop some."""

import math
import random

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Picture, blur, jpeg
from coinbowl_vision.watching.light import gain, unlike


class Spoiler:
    """Its strength is drawn from `chance`. `excuses` are the complaints that would be true of it."""

    excuses: tuple[str, ...] = ()

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance

    def drops(self, time: float) -> bool:
        return False

    def spoil(self, frame: Picture, time: float) -> Picture:
        return frame

    def turned(self, time: float) -> bool:
        return False


class Spells:
    """Now and then, for a while."""

    def __init__(
        self, chance: random.Random, every: tuple[float, float], lasting: tuple[float, float]
    ) -> None:
        self._random, self._every, self._lasting = random.Random(chance.random()), every, lasting
        self._spells = [(0.0, 0.0)]

    def share(self, time: float) -> float | None:
        """How much of the present spell has gone by, if there is one."""
        while self._spells[-1][1] <= time:
            start = self._spells[-1][1] + self._random.uniform(*self._every)
            self._spells.append((start, start + self._random.uniform(*self._lasting)))
        return next(((time - a) / (b - a) for a, b in self._spells if a <= time < b), None)


def lit(frame: Picture, gains: np.ndarray) -> Picture:
    """Times a small picture of gains, of up to 2, which is stretched over it."""
    steps = np.broadcast_to(gains * 128, (*gains.shape[:2], 3)).clip(0, 255).round().astype(np.uint8)
    return cv2.multiply(frame, cv2.resize(steps, frame.shape[1::-1]), scale=1 / 128)


class Bands(Spoiler):
    """A dimmed LED lamp goes on and off while the sensor's rows are read. A phone may lie either way."""

    excuses = ("flicker",)

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self._count, self._depth = chance.uniform(8, 45), chance.uniform(0.06, 0.25)
        self._duty, self._upright = chance.uniform(0.3, 0.7), chance.random() < 0.25
        self._hertz = chance.uniform(300, 1000)

    def spoil(self, frame: Picture, time: float) -> Picture:
        lines = frame.shape[self._upright]
        on = (np.arange(lines) / lines * self._count + self._hertz * time) % 1 < self._duty
        gains = 1 + 2 * self._depth * (blur(on.astype(np.float32), lines / self._count / 8) - self._duty)
        return lit(frame, gains.reshape((1, -1, 1) if self._upright else (-1, 1, 1)))


class Mains(Spoiler):
    """A lamp that flickers at 100 or 120 Hz draws two or three broad bands, which roll."""

    excuses = ("flicker",)

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self._hertz, self._depth = chance.choice([100, 119.7]), chance.uniform(0.05, 0.2)
        self._readout = chance.uniform(0.012, 0.033)

    def spoil(self, frame: Picture, time: float) -> Picture:
        times = time + np.linspace(0, self._readout, len(frame))
        return lit(frame, 1 + self._depth * np.sin(math.tau * self._hertz * times).reshape(-1, 1, 1))


class Exposure(Spoiler):
    """The exposure hunts, and now and then jumps."""

    excuses = ("dark", "glare", "faint")

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self._swing, self._period = chance.uniform(0.15, 0.35), chance.uniform(1, 3)
        self._jumps = Spells(chance, (3, 8), (0.3, 2))

    def spoil(self, frame: Picture, time: float) -> Picture:
        jump = 1 if self._jumps.share(time) is None else 0.62
        return cv2.convertScaleAbs(
            frame, alpha=jump * math.exp(self._swing * math.sin(math.tau * time / self._period))
        )


class Focus(Spoiler):
    """The focus hunts: the picture swells a little and blurs, and comes back."""

    excuses = ("blurred", "faint")

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self._spells, self._most = Spells(chance, (2, 6), (0.5, 1.5)), chance.uniform(0.004, 0.009)

    def spoil(self, frame: Picture, time: float) -> Picture:
        if not (share := self._spells.share(time)):
            return frame
        off, size = math.sin(math.pi * share), frame.shape[1::-1]
        swell = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), 0, 1 + 0.01 * off)
        return blur(cv2.warpAffine(frame, swell, size), 0.01 + off * self._most * min(size))


class Television(Spoiler):
    """It lights one side of the table more, in another colour with each cut."""

    excuses = ("faint",)

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        y, x = np.mgrid[-1:1:9j, -1:1:9j]
        angle = chance.uniform(0, math.tau)
        self._nearness = np.exp(0.6 * (x * math.cos(angle) + y * math.sin(angle)))[..., None]
        self._cut, self._colour = -math.inf, np.zeros(3)

    def spoil(self, frame: Picture, time: float) -> Picture:
        if time > self._cut:
            self._cut, strength = time + self.chance.uniform(0.3, 2.5), self.chance.uniform(0, 0.35)
            self._colour = strength * np.array([self.chance.uniform(0.4, 1) for _ in "bgr"])
        return lit(frame, 0.8 + self._nearness * self._colour * (1 + 0.15 * math.sin(9 * time)))


class Turns(Spoiler):
    """A phone that lies flat turns its picture half round."""

    excuses = ("moving",)

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self._spells = Spells(chance, (2, 7), (2, 7))

    def turned(self, time: float) -> bool:
        return self._spells.share(time) is not None

    def spoil(self, frame: Picture, time: float) -> Picture:
        return cv2.rotate(frame, cv2.ROTATE_180) if self.turned(time) else frame


class Stalls(Spoiler):
    """The Wi-Fi loses every frame for a while."""

    excuses = ("stalled",)

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self._spells = Spells(chance, (3, 9), (0.4, 4))

    def drops(self, time: float) -> bool:
        return self._spells.share(time) is not None


class Slow(Spoiler):
    """Five to nine frames a second, as in dim light."""

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self._period, self._next = 1 / chance.uniform(5, 9), 0.0

    def drops(self, time: float) -> bool:
        if time < self._next:
            return True
        self._next = max(self._next, time - self._period) + self._period
        return False


class Jpeg(Spoiler):
    """A sensor's noise, heavily compressed."""

    excuses = ("blurred", "faint", "grainy")

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self._quality, self._noise = chance.randint(15, 35), np.zeros(0, np.uint8)

    def spoil(self, frame: Picture, time: float) -> Picture:
        if not self._noise.size:
            self._noise = np.random.default_rng(0).normal(12.5, 3, 2 * frame.size).clip(0).astype(np.uint8)
        noise = self._noise[self.chance.randrange(frame.size) :][: frame.size].reshape(frame.shape)
        packed = jpeg(cv2.addWeighted(frame, 1, noise, 1, -12), self._quality)
        return cv2.imdecode(np.frombuffer(packed, np.uint8), cv2.IMREAD_COLOR)


class BareFloor(Spoiler):
    """Whatever the first frame shows is painted over, but for the `things` that lie in it."""

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self.things: list[Circle] = []
        self._first: tuple[Picture, Picture] | None = None  # with the things, and without

    def spoil(self, frame: Picture, time: float) -> Picture:
        half = cv2.pyrDown(frame)
        if self._first is None:
            self._first = half, cv2.inpaint(half, self._discs(self.things, half), 5, cv2.INPAINT_TELEA)
        first, empty = self._first
        brighter, changed = gain(half[..., 1], first[..., 1]), unlike(half, first)
        new = cv2.morphologyEx(unlike(half, empty) & changed & 1, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        for contour in cv2.findContours(new, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            small = cv2.contourArea(contour) < new.size / 20  # a coin may be of the floor's colour in parts
            cv2.fillPoly(new, [cv2.convexHull(contour) if small else contour], (1,))
        unmoved = [one for one in self.things if cv2.mean(changed, self._discs([one], half))[0] < 128]
        new |= self._discs(unmoved, half)
        kept = cv2.resize(blur(cv2.dilate(new, None).astype(np.float32), 1), frame.shape[1::-1])
        height, width = first.shape[:2]
        middle = first[height // 3 : -height // 3 : 3, width // 3 : -width // 3 : 3]
        floor = cv2.resize(
            (brighter * np.median(middle, axis=(0, 1))).clip(0, 255).astype(np.uint8)[None, None],
            frame.shape[1::-1],
        )
        return cv2.blendLinear(frame, floor, kept, 1 - kept)

    def _discs(self, things: list[Circle], half: Picture) -> Picture:
        mask = np.zeros(half.shape[:2], np.uint8)
        for thing in things:
            cv2.circle(
                mask, (round(thing.x / 2), round(thing.y / 2)), round(0.58 * thing.radius), (1,), cv2.FILLED
            )
        return mask


# In the order in which they would come about.
SPOILERS: dict[str, type[Spoiler]] = {
    "bare": BareFloor,
    "television": Television,
    "mains": Mains,
    "bands": Bands,
    "focus": Focus,
    "exposure": Exposure,
    "turns": Turns,
    "jpeg": Jpeg,
    "slow": Slow,
    "stalls": Stalls,
}
