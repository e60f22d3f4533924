"""The webcam, a video file and the virtual bowl."""

import weakref

import cv2
import numpy as np
import pytest

from coinbowl_vision import VirtualDish, VisionError, camera_opener
from coinbowl_vision.cameras import usb
from coinbowl_vision.cameras.camera import Pace
from coinbowl_vision.cameras.video import VideoCamera
from coinbowl_vision.watcher import Watcher
from tests.vision.film import render_video


class Clock:
    now = 0.0

    def sleep(self, seconds):
        self.now += seconds

    def pace(self):
        return Pace(lambda: self.now, self.sleep)


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    path = tmp_path_factory.mktemp("video") / "flip.mp4"
    render_video(path, ["heads"], first=1, gap=0, seed=1)
    return path


def test_a_video_plays_once_at_its_own_pace_and_then_rests(video):
    clock = Clock()
    camera = VideoCamera(video, clock.pace())
    frames = [camera.read() for _ in range(60)]
    assert clock.now == pytest.approx(2, abs=0.05)
    assert camera.read() is frames[-1]
    assert clock.now > 2


def test_a_video_that_is_opened_again_does_not_start_again(video, tmp_path):
    opener = camera_opener(str(video), memory=tmp_path)
    assert opener() is opener()


@pytest.mark.parametrize("spec", ["", "usb:", "usb:x", "webcam", "no such.mp4", "x" * 5000])
def test_what_is_no_camera_is_refused(spec, tmp_path):
    with pytest.raises(VisionError, match="is not a camera"):
        camera_opener(spec, memory=tmp_path)


def test_a_file_that_is_no_video_is_refused_at_once(tmp_path):
    (tmp_path / "notes.mp4").write_text("no video")
    with pytest.raises(VisionError, match="not a video"):
        camera_opener(str(tmp_path / "notes.mp4"), memory=tmp_path)


@pytest.fixture
def webcam(tmp_path, monkeypatch):
    """Plugs in USB camera 2, which OpenCV then plays from a file, beside a Pi's codec."""
    for device in ("usb1/video2", "codec/video0"):
        (tmp_path / device).mkdir(parents=True)
        (tmp_path / device.split("/")[1]).symlink_to(tmp_path / device)
    monkeypatch.setattr(usb, "DEVICES", tmp_path)
    monkeypatch.setattr(usb.sys, "platform", "linux")
    capture = cv2.VideoCapture

    def plug(source):
        monkeypatch.setattr(cv2, "VideoCapture", lambda *which: capture(str(source), cv2.CAP_FFMPEG))
        return camera_opener("usb:2", memory=tmp_path)

    return plug


def test_a_webcam_gives_frames_until_it_is_unplugged(webcam, video):
    camera = webcam(video)()
    assert [webcam.number for webcam in usb.webcams()] == [2]
    assert camera.read().shape == (640, 640, 3)
    with pytest.raises(VisionError, match="USB camera 2 has stopped"):
        for _ in range(60):
            camera.read()
    camera.close()


def test_a_webcam_that_is_busy_or_missing_is_named(webcam, tmp_path):
    with pytest.raises(VisionError, match="another program"):
        webcam(tmp_path / "nothing")()
    with pytest.raises(VisionError, match="USB camera 7 is not plugged in"):
        camera_opener("usb:7", memory=tmp_path)()


def test_every_toss_of_the_virtual_bowl_is_read_from_its_frames(purse):
    clock = Clock()
    bowl, watcher = VirtualDish(5, clock.pace()), Watcher(purse)
    bowl.teach(purse)
    bowl.toss(12)
    landings = []
    while clock.now < 10:
        landings += watcher.see(bowl.read(), clock.now).landings
    assert [landing.doubt for landing in landings] == [None] * 12
    assert {landing.coin.face for landing in landings} == {"heads", "tails"}

    # The watcher lets go of the coins that were cleared away, or an evening would fill the memory.
    discs = [weakref.ref(landing.coin.disc) for landing in landings]
    landings.clear()
    assert [disc() is not None for disc in discs] == [False] * 10 + [True] * 2


def test_the_virtual_bowl_repeats_itself_only_for_the_same_seed():
    def last_frame(seed):
        bowl = VirtualDish(seed, Clock().pace())
        bowl.toss()
        return [bowl.read() for _ in range(45)][-1]

    assert np.array_equal(last_frame(1), last_frame(1))
    assert not np.array_equal(last_frame(1), last_frame(2))
