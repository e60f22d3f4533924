"""Each fault of the camera is shown, mends by itself, and makes no sure flip."""

import threading
from itertools import groupby

import cv2
import numpy as np
import pytest

from coinbowl_vision import Lookout, VisionError
from coinbowl_vision.cameras.camera import Pace
from coinbowl_vision.cameras.video import VideoCamera
from coinbowl_vision.virtual.mint import demo_coin
from tests.vision.film import render_video
from tests.vision.stage import Stage

HEADS, TAILS = demo_coin().values()


class Rig:
    """A lookout on a staged camera. Time passes only as frames are read and pauses are taken."""

    live = True

    def __init__(self, purse):
        self.stage, self.now, self.until = Stage(7), 0.0, 0.0
        self.floors, self.pauses, self.cues = [], [], []
        self.opened = self.closed = 0
        self.opening = self.reading = lambda: None
        self.camera = self
        self.lookout = Lookout(self._open, purse, self.report, clock=lambda: self.now, pause=self._pause)
        self._done = threading.Event()

    def run(self, until):
        self.until = until
        self.lookout.start()
        assert self._done.wait(60)
        self.lookout.stop()

    def report(self, floor):
        if self.now <= self.until:
            self.floors.append(floor)

    def sleep(self, seconds):
        self.now += seconds
        while self.cues and self.cues[0][0] <= self.now:
            self.cues.pop(0)[1]()
        if self.now > self.until:
            self._done.set()

    def _pause(self, seconds):
        self.pauses.append(seconds)
        self.sleep(seconds)

    def _open(self):
        self.opening()
        self.opened += 1
        return self.camera

    def read(self):
        self.sleep(0.1)
        frame = self.reading()
        return self.stage.frame(self.now) if frame is None else frame

    def close(self):
        self.closed += 1

    @property
    def faults(self):
        return [fault for fault, _ in groupby(floor.fault for floor in self.floors)]

    @property
    def faces(self):
        return [landing.doubt or landing.coin.face for floor in self.floors for landing in floor.landings]


@pytest.fixture
def rig(taught):
    return Rig(taught)


def unplugged(rig):
    raise VisionError("The camera is unplugged.")


def broken(rig):
    raise ZeroDivisionError


def black(rig):
    return np.zeros((480, 480, 3), np.uint8)


def frozen(rig):
    return rig.stage.draw(0)


@pytest.mark.parametrize(
    ("fault", "words"),
    [(unplugged, "unplugged"), (broken, "ZeroDivisionError"), (black, "black"), (frozen, "frozen")],
)
def test_a_fault_is_shown_until_it_mends_and_what_came_meanwhile_is_in_doubt(rig, fault, words):
    rig.reading = lambda: fault(rig) if 1 < rig.now < 8 else None
    rig.stage.toss(HEADS, 3), rig.stage.toss(TAILS, 11.5)
    rig.run(12)
    assert [fault and words in fault for fault in rig.faults] == [None, True, None]
    assert rig.faces == ["gap", "tails"]
    assert len(rig.floors[-1].coins) == 2
    assert rig.opened == rig.closed


def test_a_busy_camera_is_tried_less_and_less_often(rig):
    rig.opening = lambda: unplugged(rig) if rig.now < 20 else None
    rig.run(24)
    assert rig.pauses == [0.5, 1, 2, 4, 8, 8]
    assert rig.faults == ["The camera is unplugged.", None]


def test_a_still_video_is_not_a_frozen_camera(rig, tmp_path):
    render_video(tmp_path / "late.mp4", ["heads"], first=6, gap=0, seed=0)
    rig.camera = VideoCamera(tmp_path / "late.mp4", Pace(lambda: rig.now, rig.sleep))
    rig.run(14)
    assert rig.faults == [None]
    assert rig.faces == ["tails"]


def test_a_still_floor_is_reported_once(rig):
    rig.stage.lay(HEADS)
    rig.run(5)
    assert [len(floor.coins) for floor in rig.floors] == [1]


def test_asleep_it_sees_nothing_and_complains_of_nothing(rig):
    rig.cues = [(1, rig.lookout.sleep), (4, rig.lookout.wake)]
    rig.reading = lambda: black(rig) if 1.1 < rig.now < 4.1 else None
    rig.stage.toss(HEADS, 2), rig.stage.toss(TAILS, 5.5)
    rig.run(6)
    assert rig.faults == [None]
    assert rig.faces == ["gap", "tails"]


def test_a_coin_that_comes_during_a_refit_is_in_doubt_and_one_that_lay_there_is_not(rig):
    rig.stage.lay(TAILS)
    rig.cues = [(1, rig.lookout.refit)]
    rig.refit = lambda: rig.stage.lay(HEADS)
    rig.run(2)
    assert len(rig.floors[-1].coins) == 2
    assert rig.faces == ["gap"]


def test_what_lies_before_another_camera_is_not_new(rig):
    def switch():
        rig.stage.lay(HEADS)
        rig.lookout.switch(lambda: rig)

    rig.cues = [(1, switch)]
    rig.run(2)
    assert (len(rig.floors[-1].coins), rig.faces) == (1, [])


def test_a_listener_that_fails_does_not_stop_the_watch(taught):
    class Careless(Rig):
        def report(self, floor):
            super().report(floor)
            raise RuntimeError

    rig = Careless(taught)
    rig.stage.toss(HEADS, 1), rig.stage.toss(TAILS, 2)
    rig.run(2.5)
    assert rig.faces == ["heads", "tails"]


def test_its_picture_is_the_latest_frame_with_the_coins_ringed(rig):
    assert rig.lookout.picture() is None
    rig.stage.lay(HEADS, 0)
    rig.run(0.5)
    picture = cv2.imdecode(np.frombuffer(rig.lookout.picture(), np.uint8), cv2.IMREAD_COLOR)
    _, green, red = picture[190:205, 240].astype(int).T
    assert (green - red).max() > 50


def test_a_repeated_frame_is_not_a_coin_at_rest(rig):
    thrown = rig.stage.toss(HEADS, 1, 0.2)
    thrown.slide(1, 0.3, -0.25)
    stalled = rig.stage.frame(1.01)
    rig.reading = lambda: stalled if 0.95 < rig.now < 1.45 else None
    rig.run(2.5)
    [landing] = [landing for floor in rig.floors for landing in floor.landings]
    assert landing.coin.x == pytest.approx(0.45 * rig.stage.side, abs=3)
