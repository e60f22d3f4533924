"""Frames by which nothing could be counted are refused at once, with the cause."""

import numpy as np
import pytest

from coinbowl_vision import VisionError
from coinbowl_vision.cameras import posted
from coinbowl_vision.cameras.posted import NotAFrame, PostedCamera
from coinbowl_vision.pictures import jpeg

FRAME = jpeg(np.zeros((240, 320, 3), np.uint8))


@pytest.fixture
def camera(monkeypatch):
    monkeypatch.setattr(posted, "PATIENCE", 0)
    camera = PostedCamera(lambda: camera.now)
    camera.now = 100.0
    return camera


def post(camera, times):
    for time in times:
        camera.now += 0.1
        camera.offer(FRAME, time, "board")


@pytest.mark.parametrize("shape", [(120, 65000, 3), (2000, 480, 3)])
def test_a_strip_of_a_picture_is_refused(camera, shape):
    with pytest.raises(NotAFrame, match="4 times the other"):
        camera.offer(jpeg(np.zeros(shape, np.uint8)), 1, "board")


@pytest.mark.parametrize(
    ("times", "words"),
    [
        ([1e308], "far too large"),
        ([-1e308], "far too large"),
        ([1.8e12], "not in milliseconds"),
        ([0, 100, 200], "faster than the clock.*not in milliseconds"),
        ([7, 7, 7], "the same time"),
        ([-0.1 * n for n in range(9)], "run backwards"),
        ([n / 10_000 for n in range(9)], "hardly advance"),
        (range(-8, 1), "numbered, and not timed"),
    ],
)
def test_times_that_are_not_seconds_are_refused_and_right_ones_taken_again(camera, times, words):
    with pytest.raises(NotAFrame, match=words):
        post(camera, times)
    post(camera, [0.1, 0.2] if "faster" not in words else [200.1, 200.2])


def test_a_sender_that_truly_takes_a_frame_a_second_is_not_refused(camera):
    for second in range(12):
        camera.now += 1
        camera.offer(FRAME, second, "board")
        camera.read()
    assert camera.taken == 11


def test_idle_frames_that_were_held_up_do_not_pass_for_numbered_ones(camera):
    post(camera, [0.9, *range(1, 13)])
    assert camera.read() is not None


def test_the_page_is_told_the_same_cause(camera):
    with pytest.raises(NotAFrame):
        post(camera, [7, 7, 7])
    camera.read()
    camera.now += 5
    with pytest.raises(VisionError, match="the same time"):
        camera.read()


def test_a_repeat_a_restart_and_a_jump_of_the_clock_are_only_accidents(camera):
    post(camera, [50, 50.1, 50.1, 50.2, 0, 0.1, 1.8e9, 1.8e9 + 0.1])
    assert [camera.read() is not None and camera.taken for _ in range(2)] == [1.8e9, 1.8e9 + 0.1]
