"""A real table with no threads: the test holds its clock, its dice, its camera's reports and its pins."""

import json
import tempfile
from collections import defaultdict, deque
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

import numpy as np
import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from coinbowl.cli.wired import WiredService
from coinbowl.dish.mount import through
from coinbowl.panel.signals import SIGNALS
from coinbowl.rules.clock import Clock
from coinbowl.rules.quiver.bowl import Quivers
from coinbowl.rules.roster import Roster
from coinbowl.runtime import commands
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.settings import Settings
from coinbowl.views.sentences import sentences
from coinbowl.views.tally import tally
from coinbowl_vision import Coin, Floor, Landing, open_photo
from coinbowl_vision.dice.kinds import usual_opposite
from coinbowl_vision.floor import Die, Throw
from coinbowl_vision.pictures import jpeg
from tests.vision.film import render_photo

FACES = {"H": "heads", "T": "tails", "?": None}
EVERY_SYSTEM = dict.fromkeys(["stalk", "load", "care", "golden_fields", "perks"], True)


class Dice:
    """Gives the faces that were loaded for a roll's key, then that key's usual face, then seeded ones."""

    def __init__(self, seed=0):
        self.loaded = defaultdict(deque)
        self.usual = {}
        self.random = Random(seed)

    def load(self, **faces):
        for key, face in faces.items():
            self.loaded[key].extend(face if isinstance(face, list | tuple) else [face])

    def __call__(self, question):
        loaded, usual = self.loaded[question.key], self.usual.get(question.key)
        faces = (loaded.popleft() if loaded else usual or self.random.randint(1, n) for n in question.dice)
        return question.check(tuple(faces))


@cache
def disc_showing(face, seed=0):
    with tempfile.TemporaryDirectory() as folder:
        render_photo(path := Path(folder, "coin.png"), face, seed)
        return open_photo(path).coins()[0].disc


@cache
def die_picture(number):
    """Each is another picture of the same red die."""
    return jpeg(np.full((64 + number % 100, 64 + number // 100, 3), (40, 40, 180), np.uint8))


def command(kind, /, **fields):
    return commands.decode(json.dumps({"type": kind, **fields}).encode())


class Sitting:
    def __init__(self, folder, **settings):
        self.data, self.settings = DataFolder(folder), Settings(**{"mount": "below", **settings})
        self.now, self.dice = 1000.0, Dice()
        self.floor = Floor()
        self.threaded = False
        self._coin_ids = count(1)
        self._open()

    def _open(self):
        self.service = WiredService(self.data, self.settings, dice=self.dice, clock=lambda: self.now)
        self.device = self.service.device

    def close(self):
        self.service.close()

    def restart(self):
        self.close()
        self.threaded = False
        self._open()

    def start(self):
        self.threaded = True
        self.service.start()

    def settle(self):
        if self.threaded:
            self.service.writer.ask(lambda: None).result()
        else:
            while self.service.writer.turn() or self.service.errands.turn():
                pass

    def wait(self, seconds):
        self.now += seconds
        self.settle()

    def send(self, wanted, gm=True):
        done = self.service.writer.ask(lambda: self.device.do(wanted, gm=gm))
        self.settle()
        if errand := done.result():
            errand.result()

    def do(self, kind, /, dice=None, **fields):
        self.dice.load(**(dice or {}))
        self.send(command(kind, **fields))
        assert not any(self.dice.loaded[key] for key in dice or {}), "some dice were never rolled"

    def refuses(self, words, kind, /, **fields):
        before = self.snapshot.version
        with pytest.raises(commands.Refused, match=words):
            self.do(kind, **fields)
        assert self.snapshot.version == before

    def answer(self, value=None, dice=None):
        asked = next(q for q in tally(self.snapshot).questions if q.kind != "flip")
        self.do("answer", dice, question=asked.id, value=value)

    def flip(self, faces):
        for face in faces:
            self.do("flip", result=FACES[face])

    def shoot(self, faces, **fields):
        for face in faces:
            self.do("shoot", **fields)
            self.flip(face)

    def sheet(self, name, **numbers):
        self.do("edit_character", character=name, sheet=numbers)

    @property
    def snapshot(self):
        return self.service.snapshot

    @property
    def mount(self):
        """Where the camera really is: as the table is set, or else above."""
        return self.snapshot.settings.mount or "above"

    @property
    def verdicts(self):
        return [verdict.outcome for verdict in self.snapshot.verdicts]

    @property
    def said(self):
        return [happening.say for happening in self.snapshot.latest if happening.say]

    @property
    def journal(self):
        return self.device._dish.game.history.journal

    @property
    def kinds(self):
        """Of the latest happenings."""
        return [happening.kind for happening in self.snapshot.latest]

    def __getitem__(self, part):
        return self.snapshot.state[part]

    @property
    def question(self):
        return tally(self.snapshot).question

    @property
    def minutes(self):
        return self[Clock].now - self[Clock].start

    @property
    def notice(self):
        return self.snapshot.notice and self.snapshot.notice.text

    @property
    def fault(self):
        return " ".join(self.snapshot.faults.values()) or None

    def told(self, gm=False):
        return " ".join(sentences(self.snapshot.recent[-1], gm))

    def quiver(self, name="Wren"):
        return self[Quivers][self[Roster].named(name).id]

    def coins(self, name="Wren"):
        quiver = self.quiver(name)
        return quiver.bowl, quiver.in_flight, quiver.kept, quiver.lost

    def land(
        self,
        faces,
        *,
        doubt=None,
        kind="Penny",
        truly="heads",
        seed=0,
        moving=False,
        rivals=(),
        by_hand=False,
        dice=(),
    ):
        """Coins come to rest together with these faces up. `?` is one that the reader is unsure of."""
        landings = []
        for face in map(FACES.get, faces):
            seen, shown = (f and through(self.mount, f) for f in (face, face or truly))
            coin = Coin(
                next(self._coin_ids), 0, 0, 80, face and kind, seen, 0.9, disc_showing(shown, seed), rivals
            )
            landings.append(Landing(self.now, coin, doubt, by_hand))
        coins = (*self.floor.coins, *(landing.coin for landing in landings))
        self.see(Floor(tuple(landings), coins, moving, settling=moving, throws=self._throws(dice)))

    def land_as_read(self, up, seed=0):
        """One coin comes to rest, and the real purse reads it."""
        disc = disc_showing(through(self.mount, up), seed)
        read = self.service.purse.read(disc)
        coin = Coin(next(self._coin_ids), 0, 0, 80, read.kind, read.face, 0.9, disc, read.rivals)
        self.see(Floor((Landing(self.now, coin),), (coin,)))

    def throw(self, *dice):
        """Dice come to rest: a d6's pips, or a kind and its number, as they are up. None cannot be read."""
        self.see(Floor(coins=self.floor.coins, throws=self._throws(dice)))

    def _throws(self, dice):
        return (Throw(self.now, tuple(map(self._die, dice))),) if dice else ()

    def _die(self, die):
        kind, face = die if isinstance(die, tuple) else ("d6", die)
        if face is not None and self.mount == "below" and kind != "d4":
            face = usual_opposite(kind, face)
        return Die(0, 0, 60, face, die_picture(next(self._coin_ids)), kind, pips=not isinstance(die, tuple))

    def claim(self, **coins):
        """Teach each archer's kind, and claim it."""
        for name, kind in coins.items():
            self.service.purse.teach(disc_showing("heads"), "heads", kind=kind)
            self.do("claim_coin", character=name, coin=kind)
        return self

    def see(self, floor):
        self.floor = floor.without_news()
        self.service.report(floor)
        self.settle()

    def wire(self):
        """Fit the panel, on mock pins, and note the signals that it plays."""
        self.pins, self.signals, self.powered_off = MockFactory(pin_class=MockPWMPin), [], False
        self.pins.reset()
        self.service.attach_panel(self.pins, lambda: setattr(self, "powered_off", True))
        play = self.service.panel._play
        self.service.panel._play = lambda names: (self.signals.extend(names), play(names))
        return self

    def pin(self, name):
        return self.pins.pin(name if isinstance(name, int) else getattr(self.settings, f"{name}_pin"))

    def press(self, *buttons, seconds=0.1):
        """Returns the signals that the last press brought."""
        for button in buttons:
            self.signals.clear()
            self.pin(button).drive_low()
            self.wait(0)
            self.wait(seconds)
            self.pin(button).drive_high()
            self.wait(0.2)
        assert set(self.signals) <= SIGNALS.keys()
        return list(self.signals)

    def hold(self, button, seconds=1):
        return self.press(button, seconds=seconds)
