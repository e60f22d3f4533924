"""A camera over a dish that is not there."""

import math
import threading
from collections import deque
from collections.abc import Iterable

from coinbowl_vision.cameras.camera import Pace
from coinbowl_vision.coins.disc import FACES, Disc, Face
from coinbowl_vision.coins.purse import Purse
from coinbowl_vision.dice.kinds import NUMBERS
from coinbowl_vision.floor import DieKind
from coinbowl_vision.photos import Photo
from coinbowl_vision.pictures import Picture
from coinbowl_vision.virtual.dice import Cube, Pips
from coinbowl_vision.virtual.mint import Struck, demo_coin, silver_coin, strange_coin
from coinbowl_vision.virtual.numbered import Numbered
from coinbowl_vision.virtual.scene import FLIGHT, Rolled, Scene, Stance, Thing

DEMO_COIN, SILVER_COIN = "Stag and bow", "Keep and ship"
COINS = {DEMO_COIN: demo_coin, SILVER_COIN: silver_coin}
FRAME = 1 / 30
MOST_COINS = 5  # on the floor at once
MOST_DICE = 8  # in one throw
DICE = (Cube(), Cube(body=(0.12, 0.1, 0.75), ink=(0.95, 0.95, 0.95)))
LINGER = 1.0  # seconds that a coin lies there before it may be cleared away


class VirtualDish:
    """Only frames come out of it: which face fell is for the reader to see."""

    live = False

    def __init__(self, seed: int | None = None, pace: Pace | None = None) -> None:
        self._scene = Scene(seed)
        self._pace = pace or Pace()
        self._lock = threading.Lock()
        self._owed: deque[Struck] = deque()  # each coin still to be tossed, by the face that it will show
        self._dice: deque[list[Rolled | Struck]] = deque()  # each throw that is still to come
        self._clearing = False
        self._time = 0.0
        self._next_toss = 0.5  # a coin in a watcher's first frames would not be a landing
        self._state: list[tuple[Thing, Stance]] = []
        self._frame = self._scene.draw(0)

    def toss(self, count: int = 1, kind: str = DEMO_COIN) -> None:
        with self._lock:
            self._owed += [COINS[kind]()[self._scene.random.choice(FACES)] for _ in range(count)]

    def toss_a_stranger(self) -> None:
        """A coin like none before it."""
        with self._lock:
            self._owed.append(strange_coin(self._scene.random.getrandbits(32)))

    def throw_dice(self, count: int) -> None:
        """Throw so many dice with pips."""
        self.throw(["d6"] * count)

    def throw(
        self, dice: Iterable[DieKind | tuple[DieKind, int]], coins: Iterable[tuple[str, Face]] = ()
    ) -> None:
        """Clear the floor and throw these together: in several throws, if it does not hold them all.

        A die is a kind, or a kind with the number that it will show the camera. A coin is a kind and a face.
        """
        with self._lock:
            things = [*(COINS[kind]()[face] for kind, face in coins), *map(self._die, dice)]
            self._dice += [things[first : first + MOST_DICE] for first in range(0, len(things), MOST_DICE)]

    def _die(self, die: DieKind | tuple[DieKind, int]) -> Rolled | Struck:
        luck = self._scene.random
        kind, number = (die, luck.choice(NUMBERS[die])) if isinstance(die, str) else die
        return Pips(number, luck.choice(DICE)) if kind == "d6" else Numbered(kind, number, tip_away=True)

    def lay_out(self, count: int, face: Face | None = None) -> None:
        """Clear the floor, and put in as many of these coins as it holds, showing the camera this face."""
        with self._lock:
            faces = (face or FACES[n % 2] for n in range(min(count, MOST_COINS)))
            self._clearing, self._owed = True, deque(demo_coin()[shown] for shown in faces)

    def teach(self, purse: Purse, kind: str = DEMO_COIN) -> None:
        """Teach one of its coins from photos of it, as a player would."""
        examples = [(_disc(COINS[kind]()[face], seed), face) for face in FACES for seed in range(3)]
        purse.teach_all(examples, kind=kind)

    def read(self) -> Picture:
        # The scene's time goes frame by frame, so a busy machine slows a toss and never skips it.
        self._pace.wait_until(math.floor(self._pace.elapsed() / FRAME + 1.001) * FRAME)
        self._time += FRAME
        with self._lock:
            if (self._owed or self._dice or self._clearing) and self._time >= self._next_toss:
                self._toss_or_clear()
        if (state := self._scene.state(self._time)) != self._state:
            self._state, self._frame = state, self._scene.draw(self._time)
        return self._frame

    def refit(self) -> None:
        pass

    def close(self) -> None:
        pass

    def _toss_or_clear(self) -> None:
        scene, now = self._scene, self._time
        scene.things = [thing for thing in scene.things if thing.gone > now]
        self._clearing &= bool(scene.things)
        if self._dice and not scene.things:
            self._throw()
        elif len(scene.things) < MOST_COINS and not self._clearing and not self._dice:
            if self._owed:
                scene.toss(self._owed.popleft(), now + FLIGHT)
                self._next_toss = now + 0.2
        elif now > scene.things[-1].shown + FLIGHT + LINGER:
            for thing in scene.things:
                thing.lift(now)
            self._next_toss = now + 0.7

    def _throw(self) -> None:
        for thing in self._dice.popleft():
            seconds = FLIGHT * self._scene.random.uniform(0.7, 1)
            if isinstance(thing, Struck):
                self._scene.toss(thing, self._time + seconds, seconds=seconds)
            else:
                self._scene.throw(thing, self._time + seconds, seconds=seconds)
        self._next_toss = self._time + FLIGHT + LINGER


def photograph(face: Struck, seed: int) -> Picture:
    """One coin, close up, turned and lit at random."""
    scene = Scene(seed, side=320, radius=0.3)
    scene.backdrop[:] = scene.random.randrange(25, 70)
    scene.lay(face)
    return scene.draw(0)


def _disc(face: Struck, seed: int) -> Disc:
    return Photo(photograph(face, seed)).coins()[0].disc
